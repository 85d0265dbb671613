/* Tells whether an input has changed: by its stamp, or if need be by its contents. */
#include "base/inputs.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/path.h"
#include "base/source.h"
#include "runtime/io/parallel.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* A file system's clock moves in steps: a timer tick, or on those that keep no fractions, up to
 * two seconds. Two edits within one step get the same time. */
static bool is_recent(const acc_stamp *stamp) {
    int64_t last = stamp->changed > stamp->modified ? stamp->changed : stamp->modified;
    int64_t step = stamp->modified % CLOCK_SECOND == 0 && stamp->changed % CLOCK_SECOND == 0
                       ? (int64_t)3 * CLOCK_SECOND
                       : (int64_t)25 * CLOCK_MILLISECOND;
    return last > file_clock() - step;
}

/* Only entries that a build could want or warn of count, so an editor's swap file changes nothing.
 * A test holds this to the table in acc/art/import/kinds.c. */
static bool could_be_source(const char *name) {
    static const char extensions[] =
        ".png .txt .json .aseprite .ase .apng .jpg .jpeg .jfif .gif .webp .qoi .bmp .tga .xml .fnt "
        ".atlas .ttf .otf .ttc .otc .otb .woff .woff2 .bdf .pcf .fon .psd .psb .xcf .kra .krz .ora "
        ".clip .pdn .af .afphoto .afdesign .procreate .pxo .piskel .pyxel .gal .blend .pdf .ai "
        ".mp4 .m4v .mov .webm .mkv .avi .avif .heic .heif .jxl .jp2 .j2k .exr .dds .ktx .ktx2 .ico "
        ".cur .pcx .pbm .pgm .ppm .pam .tif .tiff .svg .svgz .zip ";
    return path_has_extension(name, extensions);
}

static void digest_entry(void *context, const char *name, acc_file_kind kind) {
    Input *folder = context;
    if (*name == '.')
        return;
    folder->has_dangling_link |= kind == ACC_MISSING;
    if (kind == ACC_FOLDER || could_be_source(name))
        folder->digest += XXH3_64bits_withSeed(name, strlen(name), kind);
}

/* Unbuffered. To open a pipe would wait for its writer. */
static FILE *open_regular(const char *path) {
    acc_stamp stamp;
    FILE *file =
        acc_file_stamp(path, &stamp) && stamp.kind == ACC_REGULAR ? acc_file_open(path) : NULL;
    if (file)
        setvbuf(file, NULL, _IONBF, 0);
    return file;
}

/* The file is read in pieces, which stay in the processor's cache. */
uint64_t file_digest(const char *path) {
    enum { PIECE = 128 << 10 };
    FILE *file = open_regular(path);
    if (!file)
        return 0;
    XXH3_state_t *hasher = memory_checked(XXH3_createState());
    XXH3_64bits_reset(hasher);
    void *piece = memory_resize(NULL, PIECE, 1);
    for (size_t size; (size = fread(piece, 1, PIECE, file));)
        XXH3_64bits_update(hasher, piece, size);
    uint64_t digest = ferror(file) ? 0 : XXH3_64bits_digest(hasher);
    free(piece);
    XXH3_freeState(hasher);
    fclose(file);
    return digest;
}

bool file_seems_zeroed(const char *path) {
    FILE *file = open_regular(path);
    if (!file)
        return false;
    char tail[16] = {0};
    fseek(file, -(long)sizeof tail, SEEK_END); /* a shorter file is read from its start */
    size_t size = fread(tail, 1, sizeof tail, file);
    bool zeroed = !ferror(file) && memcmp(tail, (char[sizeof tail]){0}, size) == 0;
    fclose(file);
    return zeroed;
}

static void take_digest(Input *input) {
    if (input->stamp.kind != ACC_FOLDER) {
        input->digest = file_digest(input->path);
        return;
    }
    input->digest = 1;
    if (!folder_list(input->path, digest_entry, input))
        input->digest = 0;
}

struct Rechecked {
    Inputs inputs;       /* one that has changed has no path */
    const Input **slots; /* a hash table of the others, by path */
    size_t slot_count;
};

static const Input **slot_for(const Rechecked *rechecked, const char *path) {
    size_t index = XXH3_64bits(path, strlen(path)) % rechecked->slot_count;
    while (rechecked->slots[index] && strcmp(rechecked->slots[index]->path, path) != 0)
        index = (index + 1) % rechecked->slot_count;
    return &rechecked->slots[index];
}

Input inputs_look(const Inputs *inputs, const char *path) {
    const Input *known = inputs->rechecked ? *slot_for(inputs->rechecked, path) : NULL;
    if (known) {
        Input input = *known;
        input.path = path;
        return input;
    }
    Input input = {.path = path};
    if (!acc_file_stamp(path, &input.stamp) || inputs->stamps_only)
        return input;
    input.recent = is_recent(&input.stamp);
    /* Text is often saved unchanged, and is cheap to read twice. */
    bool wants_digest = input.recent || path_ends_in(path, ".txt");
    if (input.stamp.kind == ACC_FOLDER || (wants_digest && input.stamp.size <= SOURCE_LIMIT))
        take_digest(&input);
    return input;
}

const Input *inputs_add(Inputs *inputs, Input input) {
    int cause = errno;
    input.path = arena_text(&inputs->paths, input.path, strlen(input.path));
    ARRAY_PUSH(&inputs->all, input);
    errno = cause;
    return &inputs->all.items[inputs->all.count - 1];
}

const Input *inputs_note(Inputs *inputs, const char *path) {
    return inputs_add(inputs, inputs_look(inputs, path));
}

void inputs_add_all(Inputs *inputs, const Inputs *more) {
    for (size_t i = 0; i < more->all.count; i++)
        inputs_add(inputs, more->all.items[i]);
}

/* The path counts too, as some file systems number their files anew each time they are mounted. */
uint64_t inputs_version(const Inputs *inputs, const Input *file) {
    if (inputs->stamps_only || file->stamp.kind != ACC_REGULAR || (file->recent && !file->digest))
        return 0;
    const char *under = inputs->root ? path_under(inputs->root, file->path) : NULL;
    const char *path = under ? under : file->path;
    uint64_t version = XXH3_64bits_withSeed(&file->stamp, sizeof file->stamp, file->digest);
    return XXH3_64bits_withSeed(path, strlen(path), version) | 1;
}

static bool is_unchanged(Input *input) {
    Input now = {.path = input->path};
    acc_file_stamp(now.path, &now.stamp);
    if (acc_same_stamp(&now.stamp, &input->stamp) && !input->recent && !input->has_dangling_link)
        return true;
    if (!input->digest || now.stamp.kind != input->stamp.kind ||
        (now.stamp.kind != ACC_FOLDER && now.stamp.size != input->stamp.size))
        return false;
    now.recent = is_recent(&now.stamp);
    take_digest(&now);
    if (now.digest != input->digest)
        return false;
    *input = now;
    return true;
}

const Input *inputs_changed(Inputs *inputs) {
    for (size_t i = 0; i < inputs->all.count; i++)
        if (!is_unchanged(&inputs->all.items[i]))
            return &inputs->all.items[i];
    return NULL;
}

enum { CHECKED_AT_ONCE = 256 };

static void recheck_some(void *context, size_t index, uint32_t worker) {
    (void)worker;
    const Inputs *inputs = context;
    for (size_t i = index * CHECKED_AT_ONCE;
         i < MIN((index + 1) * CHECKED_AT_ONCE, inputs->all.count); i++)
        if (!is_unchanged(&inputs->all.items[i]))
            inputs->all.items[i].path = NULL;
}

Rechecked *inputs_recheck(Inputs *inputs, uint32_t threads) {
    size_t count = inputs->all.count, unchanged = 0;
    acc_parallel(threads, DIVIDE_UP(count, CHECKED_AT_ONCE), recheck_some, inputs);
    while (unchanged < count && inputs->all.items[unchanged].path)
        unchanged++;
    if (unchanged == count)
        return NULL;
    Rechecked *rechecked = memory_zeroed(1, sizeof *rechecked);
    *rechecked = (Rechecked){*inputs, memory_zeroed(2 * count, sizeof(Input *)), 2 * count};
    *inputs = (Inputs){0};
    /* A missing path is looked at again, for the errno that says why. */
    for (const Input *input = rechecked->inputs.all.items; count-- > 0; input++)
        if (input->path && input->stamp.kind != ACC_MISSING)
            *slot_for(rechecked, input->path) = input;
    return rechecked;
}

void rechecked_free(Rechecked *rechecked) {
    if (rechecked) {
        inputs_free(&rechecked->inputs);
        free((void *)rechecked->slots);
    }
    free(rechecked);
}

static int compare_files(const void *left, const void *right) {
    const acc_stamp *a = &((const Input *)left)->stamp, *b = &((const Input *)right)->stamp;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    return (a->kind > b->kind) - (a->kind < b->kind);
}

void inputs_sort(Inputs *inputs) {
    if (inputs->sorted_count < inputs->all.count)
        qsort(inputs->all.items, inputs->all.count, sizeof(Input), compare_files);
    inputs->sorted_count = inputs->all.count;
}

const Input *inputs_find(const Inputs *inputs, const acc_stamp *stamp) {
    if (stamp->kind == ACC_MISSING)
        return NULL;
    const Input *found = inputs->sorted_count
                             ? bsearch(&(Input){.stamp = *stamp}, inputs->all.items,
                                       inputs->sorted_count, sizeof(Input), compare_files)
                             : NULL;
    if (found)
        return found;
    for (size_t i = inputs->sorted_count; i < inputs->all.count; i++)
        if (acc_same_file(&inputs->all.items[i].stamp, stamp))
            return &inputs->all.items[i];
    return NULL;
}

void inputs_free(Inputs *inputs) {
    free(inputs->all.items);
    arena_free(&inputs->paths);
    *inputs = (Inputs){0};
}
