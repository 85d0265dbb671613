/* From a checked PNG file to RGBA pixels: inflate, unfilter, widen, and undo interlacing. */
#include "runtime/io/png_format.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

/* Which pixels a pass holds: the first, and the distance to the next. */
typedef struct Pass {
    uint8_t x, y, step_x, step_y;
} Pass;

static const Pass whole_image[] = {{0, 0, 1, 1}, {0}};
static const Pass adam7[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                             {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}, {0}};

typedef struct Decoder {
    acc_png_file file;
    const Pass *passes;
    uint8_t colors[256][4]; /* for a palette, and for grey of up to 8 bits */
    const uint8_t *key;     /* the colour that is transparent, as 16-bit samples, or NULL */
} Decoder;

static uint32_t pass_extent(uint32_t extent, uint32_t first, uint32_t step) {
    return (extent + step - 1 - first) / step;
}

static size_t filtered_size(const Decoder *decoder) {
    size_t size = 0;
    for (const Pass *pass = decoder->passes; pass->step_x; pass++) {
        uint32_t width = pass_extent(decoder->file.width, pass->x, pass->step_x);
        if (width)
            size += (1 + acc_png_row_size(&decoder->file, width)) *
                    pass_extent(decoder->file.height, pass->y, pass->step_y);
    }
    return size;
}

static uint32_t u16(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

static bool looks_colors_up(const acc_png_file *file) {
    return acc_png_channels(file) == 1 && file->depth <= 8;
}

static void prepare_colors(Decoder *decoder) {
    const acc_png_file *file = &decoder->file;
    if (!(file->color_type & ACC_PNG_ALPHA) && file->transparency_size == 2 * acc_png_channels(file))
        decoder->key = file->transparency;
    if (!looks_colors_up(file))
        return;
    uint32_t last = (1u << file->depth) - 1;
    for (uint32_t i = 0; i <= last; i++) {
        uint8_t *color = decoder->colors[i];
        if (file->color_type & ACC_PNG_INDEXED) {
            if (i < file->palette_size / 3)
                memcpy(color, file->palette + 3 * i, 3);
            color[3] = i < file->transparency_size ? file->transparency[i] : 255;
        } else {
            memset(color, (int)(i * (255 / last)), 3);
            color[3] = decoder->key && (u16(decoder->key) & last) == i ? 0 : 255;
        }
    }
}

static void look_colors_up(const Decoder *decoder, const uint8_t *row, uint32_t width, uint8_t *out,
                           size_t gap) {
    uint32_t depth = decoder->file.depth, mask = (1u << depth) - 1;
    if (depth == 8)
        for (uint32_t x = 0; x < width; x++, out += gap)
            memcpy(out, decoder->colors[row[x]], 4);
    else
        for (uint32_t bit = 0; bit < width * depth; bit += depth, out += gap)
            memcpy(out, decoder->colors[row[bit / 8] >> (8 - depth - bit % 8) & mask], 4);
}

static inline uint8_t sample_at(const uint8_t *pixel, size_t channel, size_t sample_size) {
    return sample_size == 1 ? pixel[channel] : (uint8_t)((u16(pixel + 2 * channel) + 128) / 257);
}

static inline bool matches_key(const uint8_t *key, const uint8_t *pixel, size_t channels,
                               size_t sample_size) {
    if (sample_size == 2)
        return memcmp(key, pixel, 2 * channels) == 0;
    return key[1] == pixel[0] && key[3] == pixel[1] && key[5] == pixel[2];
}

static inline __attribute__((always_inline)) void widen_samples(const Decoder *decoder,
                                                                const uint8_t *row, uint32_t width,
                                                                uint8_t *out, size_t gap,
                                                                size_t sample_size) {
    const uint8_t *key = decoder->key;
    size_t channels = acc_png_channels(&decoder->file), green = channels >= 3;
    for (uint32_t x = 0; x < width; x++, row += channels * sample_size, out += gap) {
        uint8_t pixel[4] = {sample_at(row, 0, sample_size), sample_at(row, green, sample_size),
                            sample_at(row, 2 * green, sample_size), 255};
        if (channels % 2 == 0)
            pixel[3] = sample_at(row, channels - 1, sample_size);
        else if (key && matches_key(key, row, channels, sample_size))
            pixel[3] = 0;
        memcpy(out, pixel, 4);
    }
}

static bool is_rgba(const acc_png_file *file) {
    return acc_png_channels(file) == 4 && file->depth == 8 && !file->interlaced;
}

/* Writes a row's pixels as RGBA, `gap` bytes apart. */
static void widen(const Decoder *decoder, const uint8_t *row, uint32_t width, uint8_t *out,
                  size_t gap) {
    if (is_rgba(&decoder->file))
        memmove(out, row, (size_t)width * 4);
    else if (looks_colors_up(&decoder->file))
        look_colors_up(decoder, row, width, out, gap);
    else if (decoder->file.depth == 8)
        widen_samples(decoder, row, width, out, gap, 1);
    else
        widen_samples(decoder, row, width, out, gap, 2);
}

/* `rows` may be `pixels` itself if the file is RGBA: each row then moves back over the filter
 * bytes. `zeros` stands above the first row of a pass. */
static bool read_rows(const Decoder *decoder, uint8_t *rows, const uint8_t *zeros,
                      uint8_t *pixels) {
    const acc_png_file *file = &decoder->file;
    size_t step = acc_png_row_size(file, 1);
    for (const Pass *pass = decoder->passes; pass->step_x; pass++) {
        uint32_t width = pass_extent(file->width, pass->x, pass->step_x);
        size_t size = acc_png_row_size(file, width);
        const uint8_t *above = zeros;
        for (uint32_t y = pass->y; width && y < file->height; y += pass->step_y) {
            uint8_t filter = *rows++, *out = pixels + ((size_t)y * file->width + pass->x) * 4;
            if (filter >= ACC_PNG_FILTER_COUNT)
                return false;
            acc_png_unfilter(filter, rows, above, size, step);
            widen(decoder, rows, width, out, (size_t)pass->step_x * 4);
            above = is_rgba(file) ? out : rows;
            rows += size;
        }
    }
    return true;
}

static uint8_t *join_data(const acc_png_file *file) {
    uint8_t *joined = malloc(file->data_size);
    const uint8_t *chunk = file->data;
    for (size_t size = 0; joined && size < file->data_size;) {
        uint32_t length = acc_png_u32(chunk);
        memcpy(joined + size, chunk + 8, length);
        size += length;
        chunk += ACC_PNG_CHUNK_FRAME + (size_t)length;
    }
    return joined;
}

static bool read_pixels(const Decoder *decoder, acc_image *image, acc_png_problem *problem) {
    const acc_png_file *file = &decoder->file;
    size_t row_size = acc_png_row_size(file, file->width), needed = filtered_size(decoder);
    /* Some programs write a little more than the image holds, and viewers forgive it. */
    size_t room = needed + row_size + 1024, inflated = 0;

    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    uint8_t *joined = file->data_count > 1 ? join_data(file) : NULL;
    const uint8_t *data = file->data_count > 1 ? joined : file->data + 8;
    uint8_t *zeros = calloc(row_size + ACC_PNG_ROW_SLACK, 1), *rows = malloc(room);
    uint8_t *pixels = is_rgba(file) ? rows : malloc((size_t)file->width * file->height * 4);

    if (!inflater || !data || !zeros || !rows || !pixels)
        acc_png_refuse(problem, "out of memory for %ux%u pixels", file->width, file->height);
    else if (libdeflate_zlib_decompress(inflater, data, file->data_size, rows, room, &inflated) ||
             inflated < needed || !read_rows(decoder, rows, zeros, pixels))
        acc_png_refuse(problem, "the PNG is damaged: its pixel data cannot be unpacked");
    else
        *image = (acc_image){file->width, file->height, pixels};

    if (rows != pixels)
        free(rows);
    if (!image->pixels)
        free(pixels);
    free(zeros);
    free(joined);
    libdeflate_free_decompressor(inflater);
    return image->pixels != NULL;
}

bool acc_png_decode(const void *bytes, size_t size, acc_image *image, acc_png_problem *problem) {
    Decoder decoder = {0};
    *image = (acc_image){0};
    if (!acc_png_parse(bytes, size, &decoder.file, problem))
        return false;
    decoder.passes = decoder.file.interlaced ? adam7 : whole_image;
    prepare_colors(&decoder);
    return read_pixels(&decoder, image, problem);
}
