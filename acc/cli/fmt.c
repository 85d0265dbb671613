/* acc fmt: gives scripts and lists one layout. */
#include "acc/editor/format.h"
#include "acc/editor/workspace.h"
#include "base/command_line.h"
#include "base/folder_listing.h"
#include "base/output.h"
#include "base/path.h"
#include "runtime/io/confine.h"

#include <errno.h>
#include <stdlib.h>

static const Option options[] = {
    {"check", 0, NULL, "change nothing, and fail if a file would change"},
    {0},
};

typedef struct Job {
    bool only_checks, failed;
    ARRAY(char *) done; /* the identities of the files so far */

    /* The project of the last script, which is mostly that of the next one too. */
    ScriptSet scripts;
    Diagnostics reading; /* holds its sources; the messages are ignored */
} Job;

static void forget_project(Job *job) {
    script_set_free(&job->scripts);
    diagnostics_free(&job->reading);
}

/* A macro in any file of a project can take the word of a statement. */
static const HiddenStatements *hidden_in(Job *job, const char *path) {
    char *identity = path_identity(path);
    if (language_of(path) == OBJ_TXT && !script_set_find(&job->scripts, identity)) {
        forget_project(job);
        read_scripts_around(&job->scripts, path, &job->reading);
    }
    free(identity);
    return &job->scripts.hidden;
}

static bool is_new(Job *job, const char *path) {
    char *identity = path_identity(path);
    for (size_t i = 0; i < job->done.count; i++) {
        if (strcmp(job->done.items[i], identity) == 0) {
            free(identity);
            return false;
        }
    }
    ARRAY_PUSH(&job->done, identity);
    return true;
}

/* Points at the first line that differs, in the source that format_file has added. */
static void report_layout(Diagnostics *diagnostics, const Buffer *old, const Buffer *new) {
    const Source *source = diagnostics->sources.items[0];
    const char *line = source->text;
    for (size_t i = 0; i < MIN(old->count, new->count) && old->items[i] == new->items[i]; i++)
        if ((old->items[i] == '\n' || (old->items[i] == '\r' && old->items[i + 1] != '\n')) &&
            strchr(line, '\n')[1])
            line = strchr(line, '\n') + 1;
    report_line(diagnostics, source->start + (Place)(line - source->text),
                "'acc fmt' would change this file, first on this line");
}

static void format_one(Job *job, const char *path) {
    if (!is_new(job, path))
        return;
    Diagnostics diagnostics = {0};
    Buffer old = {0}, new = {0};
    old.items = acc_file_read(path, SOURCE_LIMIT, &old.count);
    if (!old.items) {
        report_file(&diagnostics, path, "%s",
                    errno == EFBIG ? SOURCE_LIMIT_MESSAGE : strerror(errno));
    } else if (format_file(path, &old, hidden_in(job, path), &diagnostics, &new) &&
               (new.count != old.count || memcmp(new.items, old.items, old.count) != 0)) {
        if (job->only_checks)
            report_layout(&diagnostics, &old, &new);
        else if (file_is_read_only(path))
            report_file(&diagnostics, path, "this file is read-only, so it was not formatted");
        else if (output_write(OUTPUT_FILE, path, &new, NULL, &diagnostics))
            printf("Formatted %s\n", path);
    }
    free(old.items);
    free(new.items);
    job->failed |= diagnostics_finish(&diagnostics) != EXIT_SUCCESS;
}

/* Other text files, such as notes and charts, are known to be scripts only by being included. */
static void format_includes(Job *job, const char *script, const char *top) {
    Diagnostics ignored = {0};
    ScriptSet set = {0};
    script_set_read(&set, script, &ignored);
    for (size_t i = 0; i < set.scripts.count; i++)
        if (acc_path_is_within(set.scripts.items[i].identity, top))
            format_one(job, set.scripts.items[i].source->path);
    script_set_free(&set);
    diagnostics_free(&ignored);
}

/* Gives the count of sources that it found. It follows no link, so it stays within `top`. */
static size_t format_folder(Job *job, const char *folder, const char *top) {
    Listing listing;
    size_t found = 0;
    if (!listing_read(&listing, folder)) {
        Diagnostics diagnostics = {0};
        report_file(&diagnostics, folder, "cannot read the folder: %s", strerror(errno));
        job->failed = diagnostics_finish(&diagnostics);
    }
    for (size_t i = 0; i < listing.entries.count; i++) {
        const ListingEntry *entry = &listing.entries.items[i];
        char *path = path_join(folder, entry->name);
        bool is_source =
            entry->kind == ACC_REGULAR && (is_source_name(path) || path_ends_in(path, ".acc"));
        bool counts =
            (is_source || entry->kind == ACC_FOLDER) && *entry->name != '.' && !file_is_link(path);
        if (counts && is_source) {
            found++;
            format_one(job, path);
            if (language_of(path) == OBJ_TXT)
                format_includes(job, path, top);
        } else if (counts) {
            found += format_folder(job, path, top);
        }
        free(path);
    }
    listing_free(&listing);
    return found;
}

static void format_path(Job *job, const char *path) {
    char *top = path_identity(path);
    Diagnostics diagnostics = {0};
    acc_stamp stamp;
    if (acc_file_stamp(path, &stamp) && stamp.kind == ACC_REGULAR && is_other_text(path))
        report_file_warning(&diagnostics, path,
                            "its project does not include this file, so it is left as it is");
    else if (stamp.kind != ACC_FOLDER)
        format_one(job, path);
    else if (format_folder(job, path, top) == 0)
        report_file(&diagnostics, path,
                    "there is no obj.txt, sprites.txt, textures.txt or .acc file in or below this "
                    "folder");
    job->failed |= diagnostics_finish(&diagnostics) != EXIT_SUCCESS;
    free(top);
}

static int run(const Arguments *arguments) {
    Job job = {.only_checks = option_value(arguments, "check")};
    if (arguments->operands.count == 0)
        format_path(&job, ".");
    for (size_t i = 0; i < arguments->operands.count; i++)
        format_path(&job, arguments->operands.items[i]);
    for (size_t i = 0; i < job.done.count; i++)
        free(job.done.items[i]);
    free(job.done.items);
    forget_project(&job);
    return job.failed ? EXIT_BAD_INPUT : EXIT_SUCCESS;
}

const Command fmt_command = {
    .name = "fmt",
    .synopsis = "[PATH...] [--check]",
    .summary = "Gives scripts and lists one layout.",
    .details = "A folder, by default the current one, stands for each obj.txt, sprites.txt,\n"
               "textures.txt and .acc file in or below it, and for the files there that they\n"
               "include. A file with a syntax error is left as it is.",
    .example = "acc fmt hello",
    .options = {options},
    .max_operands = SIZE_MAX,
    .run = run,
};
