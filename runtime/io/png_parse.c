/* Checks a PNG file's chunks, and says in plain words what is wrong with them. */
#include "runtime/io/png_format.h"

#include <libdeflate.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { BEST_DEFLATE_RATIO = 1032 };

typedef struct Chunk {
    const uint8_t *type, *data;
    uint32_t size;
} Chunk;

bool acc_png_refuse(acc_png_problem *problem, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->text, sizeof problem->text, format, arguments);
    va_end(arguments);
    return false;
}

static bool check_signature(const uint8_t *bytes, size_t size, acc_png_problem *problem) {
    static const struct {
        size_t offset;
        const char *magic, *problem;
    } impostors[] = {
        {0, "\xff\xd8\xff", "this is a JPEG, not a PNG; export it as PNG"},
        {0, "GIF8", "this is a GIF, not a PNG; export it as PNG"},
        {8, "WEBP", "this is a WebP image, not a PNG; export it as PNG"},
        {4, "ftyp", "this is an AVIF or HEIF image, not a PNG; export it as PNG"},
        {0, "8BPS", "this is a Photoshop file, not a PNG; export it as PNG"},
        {0, "gimp xcf", "this is a GIMP file, not a PNG; export it as PNG"},
        {0, "BM", "this is a BMP, not a PNG; export it as PNG"},
        {0, "II*", "this is a TIFF, not a PNG; export it as PNG"},
        {0, "DDS ", "this is a DDS texture, not a PNG; export it as PNG"},
        {0, "<", "this is HTML or SVG, not a PNG"},
        {0, "version https://git-lfs", "this is a Git LFS pointer, not a PNG; run 'git lfs pull'"},
        {1, "PNG", "the PNG is damaged at its start, as by a transfer in text mode"},
    };
    if (size == 0)
        return acc_png_refuse(problem, "the file is empty");
    if (memcmp(bytes, ACC_PNG_SIGNATURE,
               size < ACC_PNG_SIGNATURE_SIZE ? size : ACC_PNG_SIGNATURE_SIZE) == 0)
        return true;
    for (size_t i = 0; i < sizeof impostors / sizeof impostors[0]; i++) {
        size_t length = strlen(impostors[i].magic);
        if (size >= impostors[i].offset + length &&
            memcmp(bytes + impostors[i].offset, impostors[i].magic, length) == 0)
            return acc_png_refuse(problem, "%s", impostors[i].problem);
    }
    return acc_png_refuse(problem, "this is not a PNG file");
}

static bool is(const Chunk *chunk, const char *type) {
    return memcmp(chunk->type, type, 4) == 0;
}

/* The checksums of other chunks go unchecked: a damaged comment or profile changes no pixel. */
static bool shapes_pixels(const Chunk *chunk) {
    enum { ANCILLARY = 'a' - 'A' };
    return !(chunk->type[0] & ANCILLARY) || is(chunk, "tRNS");
}

static bool next_chunk(const uint8_t *bytes, size_t size, size_t *offset, Chunk *chunk,
                       acc_png_problem *problem) {
    if (size < *offset + ACC_PNG_CHUNK_FRAME ||
        acc_png_u32(bytes + *offset) > size - *offset - ACC_PNG_CHUNK_FRAME)
        return acc_png_refuse(problem, "the PNG is cut short");
    const uint8_t *start = bytes + *offset;
    *chunk = (Chunk){start + 4, start + 8, acc_png_u32(start)};
    *offset += ACC_PNG_CHUNK_FRAME + (size_t)chunk->size;
    if (shapes_pixels(chunk) && libdeflate_crc32(0, chunk->type, 4 + (size_t)chunk->size) !=
                                    acc_png_u32(chunk->data + chunk->size))
        return acc_png_refuse(problem, "the PNG is damaged: a checksum differs");
    return true;
}

static bool read_header(const Chunk *chunk, acc_png_file *file, acc_png_problem *problem) {
    /* The bit depths of each colour type, summed. */
    static const uint8_t depths[] = {1 + 2 + 4 + 8 + 16, 0, 8 + 16, 1 + 2 + 4 + 8,
                                     8 + 16,             0, 8 + 16};
    if (is(chunk, "CgBI"))
        return acc_png_refuse(problem, "Xcode has made this PNG iOS-only; use the original");
    if (!is(chunk, "IHDR") || chunk->size != ACC_PNG_HEADER_SIZE)
        return acc_png_refuse(problem, "the PNG is damaged: it has no header");
    const uint8_t *data = chunk->data;
    *file = (acc_png_file){.width = acc_png_u32(data),
                           .height = acc_png_u32(data + 4),
                           .depth = data[8],
                           .color_type = data[9],
                           .interlaced = data[12]};
    if (!file->width || !file->height || file->color_type >= sizeof depths ||
        !(depths[file->color_type] & file->depth) || (file->depth & (file->depth - 1)) ||
        data[10] || data[11] || data[12] > 1)
        return acc_png_refuse(problem, "the PNG is damaged: its header is not valid");
    if (file->width > ACC_PNG_MAX_SIDE || file->height > ACC_PNG_MAX_SIDE)
        return acc_png_refuse(problem, "the image is %ux%u, and the limit is 16,384 pixels a side",
                              file->width, file->height);
    return true;
}

static bool read_chunk(const Chunk *chunk, bool follows_data, acc_png_file *file,
                       acc_png_problem *problem) {
    if (is(chunk, "IDAT")) {
        if (file->data && !follows_data)
            return acc_png_refuse(problem, "the PNG is damaged: its pixel data is scattered");
        if (!file->data)
            file->data = chunk->type - 4;
        file->data_size += chunk->size;
        file->data_count++;
    } else if (is(chunk, "PLTE")) {
        file->palette = chunk->data;
        file->palette_size = chunk->size;
    } else if (is(chunk, "tRNS")) {
        file->transparency = chunk->data;
        file->transparency_size = chunk->size;
    } else if (shapes_pixels(chunk)) {
        return acc_png_refuse(problem, "the PNG has a critical chunk that is not standard");
    }
    return true;
}

bool acc_png_parse(const uint8_t *bytes, size_t size, acc_png_file *file,
                   acc_png_problem *problem) {
    size_t offset = ACC_PNG_SIGNATURE_SIZE;
    Chunk chunk;
    if (!check_signature(bytes, size, problem) ||
        !next_chunk(bytes, size, &offset, &chunk, problem) || !read_header(&chunk, file, problem))
        return false;
    for (;;) {
        bool follows_data = is(&chunk, "IDAT");
        if (!next_chunk(bytes, size, &offset, &chunk, problem))
            return false;
        if (is(&chunk, "IEND"))
            break;
        if (!read_chunk(&chunk, follows_data, file, problem))
            return false;
    }
    if ((file->color_type & ACC_PNG_INDEXED) && file->palette_size < 3)
        return acc_png_refuse(problem, "the PNG is damaged: it has no palette");
    if ((uint64_t)file->data_size * BEST_DEFLATE_RATIO <
        (uint64_t)acc_png_row_size(file, file->width) * file->height)
        return acc_png_refuse(problem, "the PNG is damaged: it has too little data for %ux%u pixels",
                              file->width, file->height);
    return true;
}

bool acc_png_measure(const void *bytes, size_t size, acc_image *image, acc_png_problem *problem) {
    acc_png_file file;
    bool parsed = acc_png_parse(bytes, size, &file, problem);
    *image = parsed ? (acc_image){file.width, file.height, NULL} : (acc_image){0};
    return parsed;
}
