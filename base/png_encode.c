/* From pixels to PNG data. The picture is cut into strips, which are filtered and compressed side
 * by side and then joined into one stream. The cuts depend on its size alone. */
#include "base/png_encode.h"

#include "base/deflate_join.h"
#include "base/png_filter.h"
#include "runtime/io/parallel.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    /* Each cut costs a little compression, so there are only strips enough to share out. */
    WANTED_STRIPS = 32,
    SMALLEST_STRIP = 512 << 10,
    LARGEST_STRIP = 2 << 20,
    /* A filter is chosen by trying each on this part of a strip, or on at least so many bytes. */
    SAMPLED_PART = 64,
    SMALLEST_SAMPLE = 32 << 10,
};

/* Higher levels than these buy 1 or 2% for a third more time. Unfiltered rows gain least.
 * Indexes are a quarter of the bytes, and are asked for to save room, so they get more effort.
 * Frames aim at the size that zlib gives unfiltered rows, which filtered ones beat with little
 * effort. */
typedef enum Effort {
    FOR_SAMPLES,
    FOR_PLAIN_ROWS,
    FOR_FILTERED_ROWS,
    FOR_PLAIN_FRAMES,
    FOR_FILTERED_FRAMES,
    FOR_INDEXES,
    EFFORT_COUNT
} Effort;
static const int levels[EFFORT_COUNT] = {1, 3, 5, 7, 2, 8};

/* The bytes of a pixel. */
typedef enum PixelSize { INDEX_SIZE = 1, RGBA_SIZE = 4 } PixelSize;

typedef struct Rows {
    const uint8_t *above; /* the row before the first */
    size_t size;          /* of each */
    uint32_t count;
} Rows;

/* What one thread keeps from strip to strip. */
typedef struct Workspace {
    struct libdeflate_compressor *compressors[EFFORT_COUNT];
    uint8_t *painted, *filtered, *deflated;
    size_t room; /* in each */
} Workspace;

typedef struct Encoder {
    const PngPainter *painter;
    PixelSize pixel_size;
    uint32_t strip_rows, strip_count;
    uint32_t first_strip; /* of those in hand */
    PngStrip *strips;
    uint8_t **made; /* for each strip, its bytes if they are new */
    Workspace *workspaces;
} Encoder;

static void workspace_prepare(Workspace *workspace, const Encoder *encoder) {
    if (workspace->painted)
        return;
    size_t size =
        (encoder->strip_rows + 1) * ((size_t)encoder->painter->width * encoder->pixel_size + 1);
    workspace->room =
        libdeflate_deflate_compress_bound(NULL, size) + 2 * FILTER_ROW_SLACK + DEFLATE_JOIN_ROOM;
    workspace->painted = memory_zeroed(3, workspace->room);
    workspace->filtered = workspace->painted + workspace->room;
    workspace->deflated = workspace->filtered + workspace->room;
}

static void workspace_free(Workspace *workspace) {
    for (Effort effort = 0; effort < EFFORT_COUNT; effort++)
        libdeflate_free_compressor(workspace->compressors[effort]);
    free(workspace->painted);
}

/* Deflates the filtered bytes, and gives the size of the result. */
static size_t deflate_filtered(Workspace *workspace, Effort effort, size_t size) {
    struct libdeflate_compressor **compressor = &workspace->compressors[effort];
    if (!*compressor)
        *compressor = memory_checked(libdeflate_alloc_compressor(levels[effort]));
    return libdeflate_deflate_compress(*compressor, workspace->filtered, size, workspace->deflated,
                                       workspace->room);
}

static size_t filter_rows(PngFilter filter, Rows rows, uint8_t *filtered) {
    const uint8_t *above = rows.above;
    for (uint32_t y = 0; y < rows.count; y++, above += rows.size, filtered += 1 + rows.size) {
        filtered[0] = filter;
        png_filter_row(filter, above + rows.size, above, rows.size, filtered + 1);
    }
    return rows.count * (1 + rows.size);
}

/* Pixel art is half the size unfiltered, and soft art a quarter larger. Only deflating tells. */
static PngFilter choose_filter(Workspace *workspace, Rows rows) {
    static const PngFilter filters[] = {FILTER_NONE, FILTER_UP, FILTER_PAETH};
    Rows sample = rows;
    sample.count = CLAMP(rows.count / SAMPLED_PART, SMALLEST_SAMPLE / rows.size + 2, rows.count);
    sample.above += (rows.count - sample.count) / 2 * rows.size;
    PngFilter best = FILTER_NONE;
    size_t best_size = SIZE_MAX;
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        size_t size = filter_rows(filters[i], sample, workspace->filtered);
        size = deflate_filtered(workspace, FOR_SAMPLES, size);
        if (size < best_size) {
            best = filters[i];
            best_size = size;
        }
    }
    return best;
}

static Rows paint_strip(const Encoder *encoder, size_t index, uint8_t *memory) {
    const PngPainter *painter = encoder->painter;
    uint32_t first = index * encoder->strip_rows;
    uint8_t *above = memory + FILTER_ROW_SLACK;
    Rows rows = {above, (size_t)painter->width * encoder->pixel_size,
                 MIN(painter->height - first, encoder->strip_rows)};
    if (first == 0) {
        memset(above, 0, rows.size);
        painter->paint(painter->context, 0, rows.count, above + rows.size);
    } else {
        painter->paint(painter->context, first - 1, rows.count + 1, above);
    }
    return rows;
}

static Effort effort_for(const Encoder *encoder, PngFilter filter) {
    if (encoder->pixel_size == INDEX_SIZE)
        return FOR_INDEXES;
    if (!encoder->painter->is_frame)
        return filter == FILTER_NONE ? FOR_PLAIN_ROWS : FOR_FILTERED_ROWS;
    return filter == FILTER_NONE ? FOR_PLAIN_FRAMES : FOR_FILTERED_FRAMES;
}

static void encode_strip(void *context, size_t index, uint32_t worker) {
    const Encoder *encoder = context;
    index += encoder->first_strip;
    PngStrip *strip = &encoder->strips[index];
    if (strip->bytes)
        return;
    Workspace *workspace = &encoder->workspaces[worker];
    workspace_prepare(workspace, encoder);
    Rows rows = paint_strip(encoder, index, workspace->painted);
    bool is_indexed = encoder->pixel_size == INDEX_SIZE; /* then no filter can predict a pixel */
    PngFilter filter = is_indexed ? FILTER_NONE : choose_filter(workspace, rows);
    Effort effort = effort_for(encoder, filter);

    size_t size = filter_rows(filter, rows, workspace->filtered);
    strip->adler = libdeflate_adler32(1, workspace->filtered, size);
    strip->size = deflate_filtered(workspace, effort, size);
    if (index + 1 < encoder->strip_count)
        strip->size = deflate_leave_open(workspace->deflated, strip->size, workspace->filtered,
                                         size, workspace->painted);
    strip->bytes = encoder->made[index] =
        memcpy(memory_resize(NULL, strip->size, 1), workspace->deflated, strip->size);
}

static bool encode_strips(Encoder *encoder, uint32_t threads) {
    enum { STRIPS_PER_THREAD = 2 };
    const PngPainter *painter = encoder->painter;
    uint32_t at_once = painter->prepare ? STRIPS_PER_THREAD * threads : encoder->strip_count;
    for (; encoder->first_strip < encoder->strip_count; encoder->first_strip += at_once) {
        uint32_t count = MIN(encoder->strip_count - encoder->first_strip, at_once);
        uint32_t top = encoder->first_strip * encoder->strip_rows;
        uint32_t end = MIN(top + count * encoder->strip_rows, painter->height);
        if (painter->prepare && !painter->prepare(painter->owner, top ? top - 1 : 0, end))
            return false;
        acc_parallel(threads, count, encode_strip, encoder);
    }
    return true;
}

static void join_strips(Buffer *output, const Encoder *encoder) {
    enum { ROOM_FOR_THE_END = 64 };
    static const uint8_t zlib_header[] = {0x78, 0x9c};
    size_t total = ROOM_FOR_THE_END;
    for (uint32_t i = 0; i < encoder->strip_count; i++)
        total += encoder->strips[i].size;
    ARRAY_RESERVE(output, total);
    buffer_append(output, zlib_header, sizeof zlib_header);
    size_t row_size = 1 + (size_t)encoder->painter->width * encoder->pixel_size;
    uint32_t adler = 1, rows_left = encoder->painter->height;
    for (uint32_t i = 0; i < encoder->strip_count; i++) {
        PngStrip *strip = &encoder->strips[i];
        uint32_t rows = MIN(rows_left, encoder->strip_rows);
        rows_left -= rows;
        strip->offset = output->count;
        buffer_append(output, strip->bytes, strip->size);
        adler = adler32_combine(adler, strip->adler, (z_off_t)(rows * row_size));
        strip->bytes = NULL;
        free(encoder->made[i]);
        encoder->made[i] = NULL;
    }
    png_append_u32(output, adler);
}

static uint32_t strip_rows(uint32_t width, uint32_t height, PixelSize pixel_size) {
    size_t size = (size_t)width * height * pixel_size;
    size_t cuts = size / CLAMP(size / WANTED_STRIPS, SMALLEST_STRIP, LARGEST_STRIP);
    return (height + cuts) / (cuts + 1);
}

uint32_t png_strip_rows(uint32_t width, uint32_t height) {
    return strip_rows(width, height, RGBA_SIZE);
}

static void append_painted(Buffer *output, const PngPainter *painter, PixelSize pixel_size,
                           uint32_t threads, PngStrip *strips) {
    threads = acc_thread_count(threads);
    Encoder encoder = {painter, pixel_size,
                       .strip_rows = strip_rows(painter->width, painter->height, pixel_size)};
    encoder.strip_count = DIVIDE_UP(painter->height, encoder.strip_rows);
    encoder.strips = strips ? strips : memory_zeroed(encoder.strip_count, sizeof *strips);
    encoder.made = memory_zeroed(encoder.strip_count, sizeof *encoder.made);
    encoder.workspaces = memory_zeroed(threads, sizeof(Workspace));
    bool is_whole = encode_strips(&encoder, threads);
    for (uint32_t i = 0; i < threads; i++)
        workspace_free(&encoder.workspaces[i]);
    if (is_whole)
        join_strips(output, &encoder);
    for (uint32_t i = 0; i < encoder.strip_count; i++)
        free(encoder.made[i]);
    free(encoder.workspaces);
    free(encoder.made);
    if (!strips)
        free(encoder.strips);
}

static void copy_rows(const void *context, uint32_t first_row, uint32_t count, uint8_t *pixels) {
    const acc_image *image = context;
    size_t row_size = (size_t)image->width * 4;
    memcpy(pixels, image->pixels + first_row * row_size, count * row_size);
}

void png_append_pixels(Buffer *output, const acc_image *image, uint32_t threads) {
    PngPainter painter = {image->width, image->height, copy_rows, .context = image};
    append_painted(output, &painter, RGBA_SIZE, threads, NULL);
}

static void finish_file(Buffer *output, const PngPainter *painter, PixelSize pixel_size,
                        uint32_t threads, PngStrip *strips) {
    size_t mark = png_begin_chunk(output, "IDAT");
    append_painted(output, painter, pixel_size, threads, strips);
    png_end_chunk(output, mark);
    png_end_chunk(output, png_begin_chunk(output, "IEND"));
}

void png_encode_painted(Buffer *output, const PngPainter *painter, uint32_t threads,
                        PngStrip *strips) {
    png_begin(output, painter->width, painter->height);
    finish_file(output, painter, RGBA_SIZE, threads, strips);
}

static void copy_indexes(const void *context, uint32_t first_row, uint32_t count, uint8_t *pixels) {
    const IndexedImage *image = context;
    memcpy(pixels, image->indexes + (size_t)first_row * image->width, (size_t)count * image->width);
}

void png_encode_indexed(Buffer *output, const IndexedImage *image, uint32_t threads) {
    png_begin_indexed(output, image);
    finish_file(output, &(PngPainter){image->width, image->height, copy_indexes, .context = image},
                INDEX_SIZE, threads, NULL);
}

void png_encode(Buffer *output, const acc_image *image, uint32_t threads) {
    PngPainter painter = {image->width, image->height, copy_rows, .context = image};
    png_encode_painted(output, &painter, threads, NULL);
}

void png_encode_frame(Buffer *output, const acc_image *image, uint32_t threads) {
    PngPainter painter = {image->width, image->height, copy_rows, .context = image,
                          .is_frame = true};
    png_encode_painted(output, &painter, threads, NULL);
}
