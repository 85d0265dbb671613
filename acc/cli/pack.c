/* acc pack: an atlas from image files and folders, with no project. */
#include "acc/art/art.h"
#include "acc/build/depfile.h"
#include "acc/build/watch.h"
#include "base/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct Packing {
    LooseFiles files;
    PackOptions options;
    const char *folder, *depfile;
    bool watches;
    Watch watch;
} Packing;

static bool write_depfile(const Packing *packing, const Output *output, Diagnostics *diagnostics) {
    char *target = path_join(packing->folder, output->files.items[output->files.count - 1].name);
    bool written = depfile_write(packing->depfile, target, &packing->watch.inputs, diagnostics);
    free(target);
    return written;
}

static int pack(Packing *packing) {
    Progress progress = progress_start();
    Diagnostics diagnostics = {0};
    Inputs *inputs = &packing->watch.inputs;
    inputs_free(inputs);
    inputs->stamps_only = !packing->watches && !packing->depfile;
    Art art = {.options = packing->options,
               .progress = &progress,
               .inputs = inputs,
               .diagnostics = &diagnostics};
    Output output = {
        .folder = packing->folder, .name = pack_atlas_name(&packing->options), .may_spill = true};
    Summary summary;
    bool made = art_pack(&art, &packing->files, &output, &summary);
    for (size_t i = 0; made && i < output.files.count; i++)
        summary.bytes += output.files.items[i].size;
    if (made && (!packing->depfile || write_depfile(packing, &output, &diagnostics)) &&
        output_commit(&output, inputs, &diagnostics))
        progress_finish(&progress, packing->folder, &summary);
    progress_clear(&progress);
    watch_restart(&packing->watch, made, output.was_busy);
    output_free(&output);
    return diagnostics_finish(&diagnostics);
}

static int run(const Arguments *arguments) {
    Packing packing = {.files = {arguments->operands.items, arguments->operands.count,
                                 .strips_extension = option_value(arguments, "strip-extension")},
                       .folder = option_value(arguments, "output"),
                       .depfile = option_value(arguments, "depfile"),
                       .watches = option_value(arguments, "watch")};
    if (!packing.folder)
        return usage_error(arguments, "name the folder to write with -o");
    if (!pack_options_read(arguments, &packing.options))
        return EXIT_BAD_USAGE;
    ARRAY(const char *) exclusions = {0};
    for (size_t i = 0; i < arguments->options.count; i++)
        if (strcmp(arguments->options.items[i].name, "exclude") == 0)
            ARRAY_PUSH(&exclusions, arguments->options.items[i].value);
    packing.files.exclusions = exclusions.items;
    packing.files.exclusion_count = exclusions.count;

    int status = pack(&packing);
    if (packing.watches && progress_start().visible)
        fputs("Watching for changes, until Ctrl-C.\n", stderr);
    while (packing.watches) // NOLINT(bugprone-infinite-loop): a signal ends it
        if (watch_wait(&packing.watch, INT_MAX))
            pack(&packing);
    watch_free(&packing.watch);
    free(exclusions.items);
    return status;
}

static const Option own_options[] = {
    {"output", 'o', "OUT", "the folder to write"},
    {"exclude", 0, "PATTERN", "leave out the files and folders that match; may be repeated"},
    {"strip-extension", 0, NULL, "name a frame hero/walk1, and not hero/walk1.png"},
    {"watch", 0, NULL, "pack again whenever an image is saved, until interrupted"},
    {"depfile", 0, "FILE", "write what the atlas depends on, for make or ninja"},
    {0},
};

static const Option mistaken[] = {{.name = "except", .help = "did you mean '--exclude'?"}, {0}};

const Command pack_command = {
    .name = "pack",
    .synopsis = "PATH... -o OUT [OPTIONS]",
    .summary = "Packs image files and folders into atlas pages.",
    .details = "Each frame is named by its path below the given folder, such as hero/walk1.png.\n"
               "In the formats of other engines, numbered files are an animation too.",
    .example = "acc pack art -o atlas --format phaser --exclude '*.jpg'",
    .options = {own_options, ATLAS_OPTIONS},
    .mistaken = mistaken,
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .run = run,
};
