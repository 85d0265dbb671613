/* Rebuilds a manifest from the signatures in a folder's files. */
#include "base/recognize.h"

#include "base/files.h"
#include "base/inputs.h"
#include "base/output_plan.h"
#include "base/path.h"
#include "base/png_encode.h"
#include "runtime/format/textures.h"
#include "runtime/io/png.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

typedef struct Recognizer {
    const char *folder;
    Manifest *manifest;
    const char *owner, *name; /* of the output that asks */
    Buffer signed_text;       /* all that its signed files hold, but for those in subfolders */
} Recognizer;

Signature signature_of(const char *owner, const char *file_name) {
    Signature signature;
    uint32_t digest = XXH32(file_name, strlen(file_name), XXH32(owner, strlen(owner), 0));
    snprintf(signature.text, sizeof signature.text, "acc-%08x", (unsigned)digest);
    return signature;
}

/* `items` is NULL if the file cannot be read. */
static Buffer read_in(const Recognizer *recognizer, const char *name) {
    char *path = path_join(recognizer->folder, name);
    Buffer bytes = {0};
    bytes.items = acc_file_read(path, INT32_MAX, &bytes.count);
    free(path);
    return bytes;
}

static bool begins_with(const Recognizer *recognizer, const char *name, const char *signature) {
    Buffer bytes = read_in(recognizer, name);
    bool begins = bytes.items && strncmp(bytes.items, signature, strlen(signature)) == 0;
    free(bytes.items);
    return begins;
}

static void claim(const Recognizer *recognizer, const char *name, const char *owner,
                  bool removable) {
    char *path = path_join(recognizer->folder, name);
    manifest_add(recognizer->manifest,
                 (ManifestEntry){name, owner, removable ? file_digest(path) : 0});
    free(path);
}

/* The length of "hero" in "hero-2.png", or 0 if the name is not numbered so. */
static int atlas_name_length(const char *name) {
    const char *dash = strrchr(name, '-');
    bool numbered = dash && isdigit((uint8_t)dash[1]) && !strchr(name, '/') &&
                    dash[1 + strspn(dash + 1, "0123456789")] == '.';
    return numbered ? (int)(dash - name) : 0;
}

/* acc writes a PNG as IHDR, a palette if it has one, one IDAT and IEND, and a WebP file as one
 * lossless chunk. A paint program that saves a page adds more. */
static bool is_untouched_page(const Recognizer *recognizer, const char *name) {
    enum { AFTER_HEADER = 33, CHUNK_FRAME = 12 };
    Buffer page = read_in(recognizer, name);
    bool untouched = page.items && page.count > 16 && memcmp(page.items + 8, "WEBPVP8L", 8) == 0;
    for (uint64_t at = AFTER_HEADER; page.items && at + 2 * (uint64_t)CHUNK_FRAME < page.count;) {
        const uint8_t *chunk = (uint8_t *)page.items + at;
        at += CHUNK_FRAME + ((uint64_t)chunk[0] << 24 | chunk[1] << 16 | chunk[2] << 8 | chunk[3]);
        if (memcmp(chunk + 4, "PLTE", 4) == 0 || memcmp(chunk + 4, "tRNS", 4) == 0)
            continue;
        untouched |= memcmp(chunk + 4, "IDAT", 4) == 0 && at + CHUNK_FRAME == page.count;
        break;
    }
    free(page.items);
    return untouched;
}

/* Whether a file has the name of one of the asking output's pages, or of a page's map, at any
 * scale: hero-2.png, hero-2_n.png or hero@0.5x-2.webp. */
static bool is_named_as_page(const Recognizer *recognizer, const char *name) {
    size_t length = strlen(recognizer->name);
    if (strncmp(name, recognizer->name, length) != 0)
        return false;
    const char *rest = name + length;
    if (*rest == '@') {
        rest += 1 + strspn(rest + 1, "0123456789.");
        rest += *rest == 'x';
    }
    return *rest == '-' && isdigit((uint8_t)rest[1]) &&
           (path_ends_in(name, ".png") || path_ends_in(name, ".webp"));
}

/* The copy of a listed texture has no mark of acc's, and may be the user's own equal file. So it is
 * claimed only if no record of its owner is left to say otherwise, and even then never removed. */
static void claim_textures(const Recognizer *recognizer, const char *within, const char *owner,
                           bool claims_copies) {
    char *list_name = text_format("%stextures.str", within);
    Buffer list = read_in(recognizer, list_name);
    acc_textures_reader reader;
    if (list.items && acc_textures_open(&reader, list.items, list.count) == ACC_OK) {
        claim(recognizer, list_name, owner, true);
        for (uint32_t i = 0; i < reader.count; i++) {
            char listed[ACC_MAX_TEXTURE_PATH];
            acc_textures_next(&reader, listed);
            char *name = text_format("%s%s", within, listed);
            bool is_page = atlas_name_length(listed) && is_untouched_page(recognizer, name);
            if (is_page || claims_copies)
                claim(recognizer, name, owner, is_page);
            free(name);
        }
    }
    free(list.items);
    free(list_name);
}

/* The name of a built set is that of its pages, which come last among its textures. */
static char *built_set_owner(const Recognizer *recognizer, OutputKind kind) {
    Buffer list = read_in(recognizer, "textures.str");
    char name[ACC_MAX_TEXTURE_PATH] = "";
    acc_textures_reader reader;
    if (list.items && acc_textures_open(&reader, list.items, list.count) == ACC_OK)
        for (uint32_t i = 0; i < reader.count; i++)
            acc_textures_next(&reader, name);
    free(list.items);
    bool is_page = atlas_name_length(name) && is_untouched_page(recognizer, name);
    name[atlas_name_length(name)] = '\0';
    return output_owner(&(Output){kind, .name = is_page ? name : recognizer->name});
}

/* The sets of further scales lie in folders such as @0.5x. */
static void recognize_scaled_set(void *context, const char *name, acc_file_kind kind) {
    const Recognizer *recognizer = context;
    if (kind != ACC_FOLDER || *name != '@' || !path_ends_in(name, "x"))
        return;
    char *within = text_format("%s/", name), *sprites = text_format("%s/sprites.dat", name);
    if (begins_with(recognizer, sprites, "accS")) {
        claim(recognizer, sprites, recognizer->owner, true);
        claim_textures(recognizer, within, recognizer->owner, false);
    }
    free(sprites);
    free(within);
}

/* The files that acc's own runtime loads, from `acc build` or `acc pack`. */
static void recognize_built_set(const Recognizer *recognizer) {
    const ManifestEntry *recorded = manifest_find(recognizer->manifest, "sprites.dat");
    bool has_header = begins_with(recognizer, "assets.h", "/* Written by acc build.");
    bool has_program = begins_with(recognizer, "obj.oc", "accP");
    char *build = built_set_owner(recognizer, OUTPUT_BUILD);
    char *atlas = built_set_owner(recognizer, OUTPUT_ATLAS);
    const char *owner = recorded ? recorded->owner : has_header || has_program ? build : atlas;
    bool claims_copies = !recorded;
    if (has_header)
        claim(recognizer, "assets.h", build, true);
    if (has_program) /* which, with no header beside it, may be from `acc compile` */
        claim(recognizer, "obj.oc", build, has_header);
    if (begins_with(recognizer, "sprites.dat", "accS")) {
        claim(recognizer, "sprites.dat", owner, true);
        claim_textures(recognizer, "", owner, claims_copies);
        folder_list(recognizer->folder, recognize_scaled_set,
                    &(Recognizer){recognizer->folder, recognizer->manifest, .owner = owner});
    }
    free(atlas);
    free(build);
}

/* A JSON file of `acc pack`, such as hero-2.json, vouches for itself and its page, whoever asks.
 * Those of acc 0.1 have no signature. */
static void recognize_packed_json(const Recognizer *recognizer, const char *name,
                                  const char *text) {
    if (!path_ends_in(name, ".json") || !atlas_name_length(name) ||
        !strstr(text, "\"app\":\"acc\""))
        return;
    char *page = text_format("%.*s.png", (int)(strlen(name) - strlen(".json")), name);
    char *owner = text_format(ATLAS_OWNER "%.*s", atlas_name_length(name), name);
    if (strstr(text, page) &&
        (strstr(text, signature_of(owner, name).text) || !strstr(text, "\"signature\":\"acc-"))) {
        claim(recognizer, name, owner, true);
        claim(recognizer, page, owner, is_untouched_page(recognizer, page));
    }
    free(owner);
    free(page);
}

typedef struct Walk {
    Recognizer *recognizer;
    const char *within; /* a subfolder with its slash, or "" */
} Walk;

/* Visits the files whose names start as the output's do, and all in folders of such names. */
static void recognize_signed(void *context, const char *entry, acc_file_kind kind) {
    const Walk *walk = context;
    Recognizer *recognizer = walk->recognizer;
    char *name = text_format("%s%s%s", walk->within, entry, kind == ACC_FOLDER ? "/" : "");
    char *path = path_join(recognizer->folder, name);
    bool is_candidate = strncmp(name, recognizer->name, strlen(recognizer->name)) == 0 &&
                        (*walk->within || !is_named_as_page(recognizer, name));
    if (is_candidate && kind == ACC_FOLDER && (*walk->within || path_ends_in(entry, ".sprites"))) {
        path[strlen(path) - 1] = '\0';
        if (!file_is_link(path))
            folder_list(path, recognize_signed, &(Walk){recognizer, name});
    } else if (is_candidate && kind == ACC_REGULAR) {
        Buffer text = read_in(recognizer, name);
        if (text.items && strstr(text.items, signature_of(recognizer->owner, name).text)) {
            claim(recognizer, name, recognizer->owner, true);
            if (!*walk->within)
                buffer_append(&recognizer->signed_text, text.items, text.count);
        } else if (text.items) {
            recognize_packed_json(recognizer, name, text.items);
        }
        free(text.items);
    }
    free(path);
    free(name);
}

/* XML spells an ampersand in another way, so only what follows the last one is looked for. */
static bool is_named_by_signed_file(const Recognizer *recognizer, const char *name) {
    const char *ampersand = strrchr(name, '&');
    return strstr(recognizer->signed_text.items, ampersand ? ampersand + 1 : name);
}

static void recognize_page(void *context, const char *name, acc_file_kind kind) {
    const Recognizer *recognizer = context;
    if (kind == ACC_REGULAR && is_named_as_page(recognizer, name) &&
        is_named_by_signed_file(recognizer, name))
        claim(recognizer, name, recognizer->owner, is_untouched_page(recognizer, name));
}

/* Some formats do not name the pages' maps, and copies of listed textures have any name. If the
 * output would write such a file again, it may be replaced, but is never removed. */
static void claim_companions(const Recognizer *recognizer, const Output *output,
                             bool claims_copies) {
    for (size_t i = 0; i < output->files.count; i++) {
        const char *name = output->files.items[i].name;
        bool is_map =
            is_named_as_page(recognizer, path_name(name)) && !atlas_name_length(path_name(name));
        if (is_map ? is_untouched_page(recognizer, name)
                   : claims_copies && path_ends_in(name, ".png") &&
                         is_named_by_signed_file(recognizer, name))
            claim(recognizer, name, recognizer->owner, false);
    }
}

static bool has_records_of(const Manifest *manifest, const char *owner) {
    for (size_t i = 0; i < manifest->entries.count; i++)
        if (strcmp(manifest->entries.items[i].owner, owner) == 0)
            return true;
    return false;
}

void recognize_outputs(const Output *output, Manifest *manifest) {
    char *owner = output_owner(output);
    Recognizer recognizer = {output_home(output), manifest, owner,
                             .name = output->name ? output->name : DEFAULT_ATLAS_NAME};
    bool claims_copies = !has_records_of(manifest, owner);
    buffer_append(&recognizer.signed_text, "", 0);
    recognize_built_set(&recognizer);
    folder_list(recognizer.folder, recognize_signed, &(Walk){&recognizer, ""});
    folder_list(recognizer.folder, recognize_page, &recognizer);
    if (has_records_of(manifest, owner))
        claim_companions(&recognizer, output, claims_copies);
    manifest_sort(manifest);
    free(recognizer.signed_text.items);
    free(owner);
}

static bool encodes_to(void (*encode)(Buffer *, const acc_image *, uint32_t),
                       const acc_image *image, const void *bytes, size_t size) {
    Buffer again = {0};
    encode(&again, image, 0);
    bool is_same = again.count == size && memcmp(again.items, bytes, size) == 0;
    free(again.items);
    return is_same;
}

bool recognize_png(const char *path) {
    size_t size = 0;
    void *bytes = acc_file_read(path, ACC_PNG_MAX_FILE, &size);
    acc_image image = {0};
    bool is_same = bytes && acc_png_decode(bytes, size, &image, &(acc_png_problem){0}) &&
                   (encodes_to(png_encode_frame, &image, bytes, size) ||
                    encodes_to(png_encode, &image, bytes, size));
    free(image.pixels);
    free(bytes);
    return is_same;
}
