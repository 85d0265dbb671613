/* Opens the files that have frames, and hands those to the timeline. */
#include "acc/art/animation_files.h"

#include "acc/art/import/animation.h"
#include "base/names.h"
#include "runtime/io/parallel.h"

#include <stdlib.h>
#include <string.h>

struct AnimationFile {
    const char *path;
    void *bytes;
    uint64_t version; /* of the bytes and the choice of layers */
    Animation animation;
    bool is_open;
    ImageProblem problem;
    size_t first_sheet; /* in the catalog */
};

typedef struct OpenJob {
    const Entry *entry;
    const FoundImage *files;
    AnimationFile **opened;
    Memo *memo;
} OpenJob;

static void file_free(AnimationFile *file) {
    free(file->animation.wanted.found);
    free(file->animation.unwanted.found);
    animation_free(&file->animation);
    free(file->bytes);
    free(file);
}

void animation_files_free(Catalog *catalog) {
    for (size_t i = 0; i < catalog->animation_files.count; i++)
        file_free(catalog->animation_files.items[i]);
    free(catalog->animation_files.items);
}

/* Most files are still PNGs, and their first bytes say so. */
static bool may_have_frames(const FoundImage *file, Memo *memo) {
    uint64_t key = key_with_text(file->version, "still image");
    if (memo_recall(memo, key, NULL, 0)) {
        memo_note(memo, key, NULL, 0);
        return false;
    }
    const FileKind *named = file_kind_by_name(file->path);
    if (named && named->open && !named->is_still)
        return true;
    acc_stamp stamp; /* to open a pipe would wait for its writer */
    bool is_regular =
        file->version || (acc_file_stamp(file->path, &stamp) && stamp.kind == ACC_REGULAR);
    FILE *stream = is_regular ? acc_file_open(file->path) : NULL;
    if (!stream)
        return false;
    uint8_t start[FILE_START_SIZE];
    setvbuf(stream, NULL, _IONBF, 0);
    size_t size = fread(start, 1, sizeof start, stream);
    bool may = animation_reader_for(start, size) != NULL;
    if (!may && !ferror(stream))
        memo_note(memo, key, NULL, 0);
    fclose(stream);
    return may;
}

static uint64_t key_with_layers(uint64_t key, const Entry *entry) {
    for (EntryOption option = OPTION_LAYERS; option <= OPTION_WITHOUT; option++)
        for (size_t i = 0; i < entry->options[option].texts.count; i++)
            key =
                key_with_text(key_with_number(key, option), entry->options[option].texts.items[i]);
    return key;
}

static LayerNames layer_names(const Entry *entry, EntryOption option) {
    const OptionValues *values = &entry->options[option];
    return (LayerNames){values->texts.items, memory_zeroed(values->texts.count + 1, sizeof(bool)),
                        values->texts.count};
}

static void open_file(void *context, size_t index, uint32_t worker) {
    (void)worker;
    const OpenJob *job = context;
    const char *path = job->files[index].path;
    size_t size = 0;
    void *bytes = may_have_frames(&job->files[index], job->memo)
                      ? acc_file_read(path, ACC_PNG_MAX_FILE, &size)
                      : NULL;
    AnimationReader *open = bytes ? animation_reader_for(bytes, size) : NULL;
    job->opened[index] = NULL;
    if (!open) {
        free(bytes);
        return;
    }
    AnimationFile *file = memory_zeroed(1, sizeof *file);
    *file =
        (AnimationFile){.path = path,
                        .bytes = bytes,
                        .version = key_with_layers(key_with(EMPTY_KEY, bytes, size), job->entry),
                        .animation = {.bytes = bytes,
                                      .size = size,
                                      .wanted = layer_names(job->entry, OPTION_LAYERS),
                                      .unwanted = layer_names(job->entry, OPTION_WITHOUT)}};
    file->is_open = open(&file->animation, &file->problem);
    if (file->is_open && file->animation.is_still)
        file_free(file);
    else
        job->opened[index] = file;
}

static bool report_problem(Catalog *catalog, const Entry *entry, const char *path,
                           const ImageProblem *problem) {
    return entry->place == NO_PLACE
               ? report_file(catalog->diagnostics, path, "%s", problem->text)
               : report(catalog->diagnostics, entry->place, "%s: %s", path, problem->text);
}

/* Names each layer of the files once. */
static void note_layers(Diagnostics *diagnostics, const OpenJob *job, size_t count) {
    enum { MOST_NAMED = 30 };
    const char *named[MOST_NAMED];
    size_t named_count = 0;
    bool has_more = false;
    Buffer text = {0};
    for (size_t i = 0; i < count && !has_more; i++)
        for (size_t j = 0; job->opened[i] && j < job->opened[i]->animation.layer_names.count; j++) {
            const char *name = job->opened[i]->animation.layer_names.items[j];
            size_t known = 0;
            while (known < named_count && strcmp(named[known], name) != 0)
                known++;
            has_more |= known == MOST_NAMED;
            if (known < named_count || has_more)
                continue;
            buffer_format(&text, "%s\"%s\"", named_count ? ", " : "", name);
            named[named_count++] = name;
        }
    report_note(diagnostics, NO_PLACE, "the layers are %s%s", text.items,
                has_more ? " and more" : "");
    free(text.items);
}

/* Each name must be that of a layer in at least one of the files. */
static bool check_layer_name(Catalog *catalog, const OpenJob *job, size_t count, EntryOption option,
                             size_t index) {
    const OptionValues *values = &job->entry->options[option];
    Nearest nearest = {.wanted = values->texts.items[index]};
    bool has_layers = false;
    for (size_t i = 0; i < count; i++) {
        const Animation *animation = job->opened[i] ? &job->opened[i]->animation : NULL;
        if (!animation)
            continue;
        if ((option == OPTION_LAYERS ? animation->wanted : animation->unwanted).found[index])
            return true;
        has_layers |= animation->layer_names.count > 0;
        for (size_t j = 0; j < animation->layer_names.count; j++)
            nearest_offer(&nearest, animation->layer_names.items[j]);
    }
    if (!has_layers)
        return report(catalog->diagnostics, values->place,
                      "'%s' has no layers to choose from; only .aseprite files have",
                      job->entry->path);
    report_mistyped(catalog->diagnostics, values->places.items[index], &nearest,
                    "'%s' has no layer '%s'", job->entry->path, nearest.wanted);
    note_layers(catalog->diagnostics, job, count);
    return false;
}

static bool check_layer_names(Catalog *catalog, const OpenJob *job, size_t count) {
    bool fine = true;
    for (EntryOption option = OPTION_LAYERS; option <= OPTION_WITHOUT; option++)
        for (size_t i = 0; i < job->entry->options[option].texts.count; i++)
            fine &= check_layer_name(catalog, job, count, option, i);
    return fine;
}

/* What one of the catalog's sheets has in place of a file's bytes. */
typedef struct SheetSource {
    const Animation *animation;
    size_t sheet;
} SheetSource;

static bool paint_sheet(const void *bytes, size_t size, acc_image *image, ImageProblem *problem) {
    (void)size;
    const SheetSource *source = bytes;
    acc_image painted;
    bool fine = animation_paint(source->animation, source->sheet, &painted, problem);
    image->pixels = painted.pixels;
    return fine;
}

static void adopt(Catalog *catalog, const Entry *entry, AnimationFile *file) {
    const Animation *animation = &file->animation;
    ARRAY_PUSH(&catalog->animation_files, file);
    file->first_sheet = catalog->sheets.count;
    for (size_t i = 0; i < animation->sheets.count; i++) {
        SheetSource *source = memory_zeroed(1, sizeof *source);
        *source = (SheetSource){animation, i};
        ARRAY_PUSH(&catalog->sheets, (Sheet){.path = file->path,
                                             .place = entry->place,
                                             .bytes = source,
                                             .version = key_with_number(file->version, i),
                                             .decode = paint_sheet,
                                             .image = animation->sheets.items[i]});
    }
    for (size_t i = 0; i < animation->frames.count; i++)
        animation->frames.items[i].cut.sheet += file->first_sheet;
    for (size_t i = 0; i < animation->warnings.count; i++)
        if (entry->place == NO_PLACE)
            report_file_warning(catalog->diagnostics, file->path, "%s",
                                animation->warnings.items[i]);
        else
            report_warning(catalog->diagnostics, entry->place, "%s: %s", file->path,
                           animation->warnings.items[i]);
}

/* Lines that pick different frames of one file share its pixels, if they choose the same layers. */
typedef struct KnownFile {
    uint64_t key;
    AnimationFile *file;
} KnownFile;

static int compare_keys(const void *left, const void *right) {
    const KnownFile *a = left, *b = right;
    return (a->key > b->key) - (a->key < b->key);
}

static KnownFile *known_file(Catalog *catalog, const Entry *entry, const char *path) {
    return catalog_intern(
        catalog, &catalog->animations_by_key,
        &(KnownFile){.key = key_with_layers(key_with_text(EMPTY_KEY, path), entry)},
        sizeof(KnownFile), compare_keys);
}

bool animation_files_open(Catalog *catalog, const Entry *entry, const FoundImage *files,
                          size_t count, AnimationFile **opened) {
    OpenJob job = {entry, files, opened, catalog->memo};
    if (count == 1 && (*opened = known_file(catalog, entry, files->path)->file))
        return check_layer_names(catalog, &job, count);
    acc_parallel(catalog->threads, count, open_file, &job);
    bool fine = true;
    for (size_t i = 0; i < count; i++)
        if (opened[i] && opened[i]->is_open) {
            adopt(catalog, entry, opened[i]);
            known_file(catalog, entry, files[i].path)->file = opened[i];
        } else if (opened[i]) {
            fine = report_problem(catalog, entry, files[i].path, &opened[i]->problem);
            file_free(opened[i]);
            opened[i] = NULL;
        }
    return fine && check_layer_names(catalog, &job, count);
}

static Timeline timeline_of(const Animation *animation, const char *name) {
    return (Timeline){
        .name = name, .frames = animation->frames.items, .frame_count = animation->frames.count};
}

/* A font takes the frames alone. */
static bool takes_parts(const Entry *entry) {
    return !entry->line || entry->line->kind != LINE_FONT;
}

bool animation_file_add_frames(Catalog *catalog, const Entry *entry, AnimationFile *file) {
    const Animation *animation = &file->animation;
    Timeline timeline = timeline_of(animation, NULL);
    bool fine = timeline_add_frames(catalog, entry, animation->frames.items, timeline.frame_count);
    for (size_t i = 0; fine && takes_parts(entry) && i < animation->slices.count; i++)
        fine = timeline_add_marks(catalog, &timeline, &animation->slices.items[i]);
    return fine;
}

bool animation_file_add_parts(Catalog *catalog, const Entry *entry, const AnimationFile *file,
                              const char *prefix) {
    const Animation *animation = &file->animation;
    Timeline timeline = timeline_of(animation, prefix);
    bool fine = true;
    for (size_t i = 0; fine && takes_parts(entry) && i < animation->tags.count; i++)
        fine = timeline_add_tag(catalog, entry, &timeline, &animation->tags.items[i]);
    for (size_t i = 0; fine && takes_parts(entry) && i < animation->slices.count; i++)
        fine = timeline_add_slice(catalog, entry, &timeline, &animation->slices.items[i]);
    return fine;
}

bool animation_file_sheet(Catalog *catalog, const Entry *entry, const AnimationFile *file,
                          size_t *sheet) {
    ImageProblem problem;
    *sheet = file->first_sheet;
    return animation_check_one_frame(&file->animation, &problem) ||
           report_problem(catalog, entry, file->path, &problem);
}
