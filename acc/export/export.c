/* Exports a batch of images at a time: renders them in order, encodes them on all cores, and
 * writes them. So memory does not grow with the animation's length. */
#include "acc/export/export.h"

#include "acc/export/decimator.h"
#include "acc/export/encoder.h"
#include "acc/export/sheet.h"
#include "acc/pack/webp_encode.h"
#include "base/output.h"
#include "base/path.h"
#include "base/png_encode.h"
#include "base/progress.h"
#include "runtime/io/parallel.h"
#include "runtime/io/png.h"

#include <stdlib.h>
#include <string.h>

/* ---- Formats ---- */

static uint32_t one_image(uint32_t frames) {
    (void)frames;
    return 1;
}

static uint32_t image_for_each(uint32_t frames) {
    return frames;
}

static void encode_png(const EncodeJob *job, Buffer *bytes) {
    png_encode(bytes, &job->image, job->threads);
}

static void encode_png_frame(const EncodeJob *job, Buffer *bytes) {
    png_encode_frame(bytes, &job->image, job->threads);
}

static const struct {
    const char *extension;
    uint32_t (*image_count)(uint32_t frames);
    void (*encode)(const EncodeJob *job, Buffer *bytes); /* NULL for a sheet */
    uint32_t longest_side;
    /* For a format that cannot be streamed: completes the whole file, or finds it too large. */
    bool (*finish)(Buffer *file);
} formats[] = {
    [FORMAT_STILL] = {".png", one_image, encode_png, ACC_PNG_MAX_SIDE, NULL},
    [FORMAT_SHEET] = {".png", one_image, NULL, ACC_PNG_MAX_SIDE, NULL},
    [FORMAT_NUMBERED] = {".png", image_for_each, encode_png_frame, ACC_PNG_MAX_SIDE, NULL},
    [FORMAT_APNG] = {".apng", image_for_each, encode_apng, ACC_PNG_MAX_SIDE, NULL},
    [FORMAT_GIF] = {".gif", gif_image_count, encode_gif, ACC_PNG_MAX_SIDE, NULL},
    [FORMAT_WEBP] = {".webp", image_for_each, encode_webp, WEBP_MAX_SIDE, finish_webp},
};

/* The last %d or %04d, with up to two digits, or NULL. Any other % is part of the name. */
static const char *find_number_place(const char *path) {
    const char *place = NULL;
    for (const char *at = path; (at = strchr(at, '%')); at++) {
        size_t digits = strspn(at + 1, "0123456789");
        if (digits <= 2 && at[1 + digits] == 'd')
            place = at;
    }
    return place;
}

static char *numbered_path(const char *path, uint32_t number) {
    const char *place = find_number_place(path);
    char *end;
    int width = (int)strtol(place + 1, &end, 10);
    return text_format("%.*s%0*u%s", (int)(place - path), path, width, number, end + 1);
}

Format format_of_path(const char *path) {
    for (Format format = FORMAT_STILL; format < COUNT_OF(formats); format++)
        if (path_ends_in(path, formats[format].extension))
            return format == FORMAT_STILL && find_number_place(path) ? FORMAT_NUMBERED : format;
    return FORMAT_NONE;
}

/* ---- Images ---- */

enum { MAX_BATCH = 64, IMAGES_PER_THREAD = 8, BATCH_BYTES = 32 << 20 };

typedef struct Export {
    const Animation *animation;
    Format format;
    const char *path;
    const Inputs *inputs;
    Diagnostics *diagnostics;

    Output output;
    Decimator decimator;
    uint32_t image_count, batch_size;
    EncodeJob jobs[MAX_BATCH];
    Buffer encoded[MAX_BATCH];
    Buffer whole; /* the file so far, if its format cannot be streamed */
    /* A ring with one more than a batch, so that it still holds the image before the batch. */
    uint8_t *pixels[MAX_BATCH + 1];
} Export;

static uint32_t choose_batch_size(const Animation *animation) {
    size_t fitting = BATCH_BYTES / ((size_t)animation->width * animation->height * 4) + 1;
    size_t wanted = MIN((size_t)acc_thread_count(0) * IMAGES_PER_THREAD, fitting);
    return (uint32_t)MIN(wanted, MAX_BATCH);
}

/* A plain PNG has the last frame. */
static bool render_still(const Export *export, uint8_t **pixels) {
    const Animation *animation = export->animation;
    size_t stride = (size_t)animation->width * 4;
    *pixels = memory_resize(NULL, animation->height, stride);
    return animation_render(animation, animation->frames - 1, *pixels, stride, export->diagnostics);
}

static bool render_image(Export *export, uint32_t number, EncodeJob *job) {
    const Animation *animation = export->animation;
    uint32_t ring = export->batch_size + 1;
    uint8_t **pixels = &export->pixels[number % ring];
    *job = (EncodeJob){animation,
                       number,
                       export->image_count,
                       {animation->width, animation->height, NULL},
                       .previous = number ? export->pixels[(number - 1) % ring] : NULL};
    bool rendered =
        export->format == FORMAT_STILL
            ? render_still(export, pixels)
            : decimator_next(&export->decimator, job->previous, pixels, export->diagnostics);
    job->image.pixels = *pixels;
    return rendered;
}

static void encode_image(void *context, size_t index, uint32_t worker) {
    (void)worker;
    Export *export = context;
    export->encoded[index].count = 0;
    formats[export->format].encode(&export->jobs[index], &export->encoded[index]);
}

/* A file that cannot be streamed is written with its last image. Until then nothing is appended,
 * which still notices an interrupt. */
static bool append_image(Export *export, uint32_t number, Buffer bytes) {
    if (formats[export->format].finish) {
        buffer_append(&export->whole, bytes.items, bytes.count);
        if (!formats[export->format].finish(&export->whole))
            return report_file(export->diagnostics, export->path,
                               "this kind of file holds at most 4 GiB; give fewer --frames");
        bytes = export->whole;
        bytes.count = number + 1 == export->image_count ? bytes.count : 0;
    }
    return output_append(&export->output, bytes.items, bytes.count, export->diagnostics);
}

static bool write_image(Export *export, uint32_t number, const Buffer *encoded) {
    char *numbered = export->format == FORMAT_NUMBERED ? numbered_path(export->path, number) : NULL;
    bool started = (number > 0 && !numbered) ||
                   output_start(&export->output, numbered ? numbered : export->path, export->inputs,
                                export->diagnostics);
    free(numbered);
    return started && append_image(export, number, *encoded);
}

static bool export_batch(Export *export, uint32_t first) {
    uint32_t count = MIN(export->image_count - first, export->batch_size);
    for (uint32_t i = 0; i < count; i++) {
        if (!render_image(export, first + i, &export->jobs[i]))
            return false;
        export->jobs[i].threads = DIVIDE_UP(acc_thread_count(0), count);
    }
    acc_parallel(0, count, encode_image, export);
    for (uint32_t i = 0; i < count; i++)
        if (!write_image(export, first + i, &export->encoded[i]))
            return false;
    return true;
}

static bool export_sheet(Export *export) {
    return sheet_encode(export->animation, export->path, export->encoded, export->diagnostics) &&
           write_image(export, 0, export->encoded);
}

/* ---- The whole export ---- */

/* Frames of a longer run stay if acc has no record of them, or if they were changed. */
static void warn_of_leftovers(const Export *export) {
    char *next = numbered_path(export->path, export->image_count);
    if (acc_file_stamp(next, &(acc_stamp){0}))
        report_file_warning(export->diagnostics, next,
                            "this file is not of this run, but continues its numbers");
    free(next);
}

static bool export_images(Export *export) {
    Progress progress = progress_start();
    bool written = true;
    for (uint32_t first = 0; written && first < export->image_count; first += export->batch_size) {
        progress_update(&progress, first, export->image_count);
        written =
            export->format == FORMAT_SHEET ? export_sheet(export) : export_batch(export, first);
    }
    progress_clear(&progress);
    return written && output_commit(&export->output, export->inputs, export->diagnostics);
}

static bool export_to(Output output, const Animation *animation, Format format, const char *path,
                      const Inputs *inputs, Diagnostics *diagnostics) {
    Export export = {animation, format, path, inputs, .diagnostics = diagnostics};
    if (MAX(animation->width, animation->height) > formats[format].longest_side)
        return report_file(diagnostics, path,
                           "frames of %ux%u are over this format's limit of %u a side",
                           animation->width, animation->height, formats[format].longest_side);
    export.output = output;
    export.image_count = formats[format].image_count(animation->frames);
    export.batch_size = choose_batch_size(animation);
    if (format != FORMAT_STILL && format != FORMAT_SHEET)
        export.decimator = (Decimator){animation, .cycles = animation->frames - export.image_count};

    bool written = export_images(&export);
    if (written && format == FORMAT_NUMBERED)
        warn_of_leftovers(&export);
    output_free(&export.output);
    decimator_free(&export.decimator);
    free(export.whole.items);
    for (size_t i = 0; i < COUNT_OF(export.encoded); i++)
        free(export.encoded[i].items);
    for (size_t i = 0; i < COUNT_OF(export.pixels); i++)
        free(export.pixels[i]);
    return written;
}

bool export_animation(const Animation *animation, Format format, const char *path,
                      const Inputs *inputs, Diagnostics *diagnostics) {
    Output output = {.kind = format == FORMAT_NUMBERED ? OUTPUT_FRAMES : OUTPUT_FILE, .name = path};
    return export_to(output, animation, format, path, inputs, diagnostics);
}

bool export_new_file(const Animation *animation, Format format, const char *name,
                     Diagnostics *diagnostics) {
    Output output = {.kind = OUTPUT_NEW, .folder = "."};
    return export_to(output, animation, format, name, NULL, diagnostics);
}
