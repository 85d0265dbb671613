/* Renders a sheet in bands, each a row of frames, just before the encoder needs them. So its pixels
 * are never whole in memory. */
#include "acc/export/sheet.h"

#include "base/png_encode.h"
#include "runtime/io/png.h"

#include <stdlib.h>
#include <string.h>

typedef struct FrameGrid {
    const Animation *animation;
    Diagnostics *diagnostics;
    uint32_t columns, rows;
    size_t stride;
    uint8_t **bands;                /* one for each row of frames */
    uint32_t first_band, next_band; /* those between have their pixels */
    bool failed;
} FrameGrid;

/* About as many columns as rows, as far as the limit allows. */
static bool plan_grid(FrameGrid *grid, const char *path) {
    const Animation *animation = grid->animation;
    uint32_t max_columns = ACC_PNG_MAX_SIDE / animation->width;
    uint32_t max_rows = ACC_PNG_MAX_SIDE / animation->height;
    if (animation->frames > max_columns * max_rows)
        return report_file(grid->diagnostics, path,
                           "%u frames of %ux%u do not fit a sheet of %d pixels a side; "
                           "give fewer --frames, or write numbered files",
                           animation->frames, animation->width, animation->height,
                           ACC_PNG_MAX_SIDE);
    grid->columns = DIVIDE_UP(animation->frames, max_rows);
    while (grid->columns < max_columns && grid->columns * grid->columns < animation->frames)
        grid->columns++;
    grid->rows = DIVIDE_UP(animation->frames, grid->columns);
    grid->stride = (size_t)grid->columns * animation->width * 4;
    return true;
}

/* Takes the memory of a band that lies wholly above `first_row`, if there is one. */
static bool render_band(FrameGrid *grid, uint32_t first_row) {
    const Animation *animation = grid->animation;
    uint32_t band = grid->next_band++;
    grid->bands[band] = grid->first_band < first_row / animation->height
                            ? grid->bands[grid->first_band++]
                            : memory_resize(NULL, animation->height, grid->stride);
    for (uint32_t column = 0; column < grid->columns; column++)
        if (!animation_render(animation, band * grid->columns + column,
                              grid->bands[band] + (size_t)column * animation->width * 4,
                              grid->stride, grid->diagnostics))
            return false;
    return true;
}

static bool render_rows(void *owner, uint32_t first_row, uint32_t end_row) {
    FrameGrid *grid = owner;
    while (!grid->failed && grid->next_band * grid->animation->height < end_row)
        grid->failed = !render_band(grid, first_row);
    return !grid->failed;
}

static void copy_rows(const void *context, uint32_t first_row, uint32_t count, uint8_t *pixels) {
    const FrameGrid *grid = context;
    uint32_t height = grid->animation->height;
    for (uint32_t y = first_row; y < first_row + count; y++, pixels += grid->stride)
        memcpy(pixels, grid->bands[y / height] + y % height * grid->stride, grid->stride);
}

bool sheet_encode(const Animation *animation, const char *path, Buffer *bytes,
                  Diagnostics *diagnostics) {
    FrameGrid grid = {.animation = animation, .diagnostics = diagnostics};
    if (!plan_grid(&grid, path))
        return false;
    grid.bands = memory_zeroed(grid.rows, sizeof *grid.bands);
    PngPainter painter = {.width = grid.columns * animation->width,
                          .height = grid.rows * animation->height,
                          .paint = copy_rows,
                          .context = &grid,
                          .prepare = render_rows,
                          .owner = &grid};
    png_encode_painted(bytes, &painter, 0, NULL);
    for (uint32_t band = grid.first_band; band < grid.next_band; band++)
        free(grid.bands[band]);
    free(grid.bands);
    return !grid.failed;
}
