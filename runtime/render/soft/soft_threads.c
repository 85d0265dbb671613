/* Shares a heavy list among threads. Each draws the whole list, clipped to a band of rows, which
 * gives the same bytes as drawing it in one piece. */
#include "runtime/io/parallel.h"
#include "runtime/render/soft/soft.h"

/* Work is counted in pixels that are copied, each of which takes about 0.1 ns. */
enum {
    SCALED_PIXEL = 3,
    TURNED_PIXEL = 12,
    /* Every band looks at every draw, so each must have far more to do than that. */
    LOOK_AT_DRAW = 300,
    /* Several times what it takes to start a thread. */
    LEAST_BAND = 1500 * 1000,
};

/* With more bands than threads, one that has an empty part of the picture goes on to help. */
enum { BANDS_A_THREAD = 3, LEAST_ROWS = 16, MOST_SAMPLES = 61 };

typedef struct Bands {
    const acc_soft *soft;
    const acc_canvas *canvas;
    const acc_draw_list *draws;
    const acc_view *view;
    acc_blit whole;
    uint32_t count;
} Bands;

static double work_of(const Bands *bands, const acc_draw *draw) {
    acc_quad quad;
    if (!acc_draw_quad(bands->soft ? &bands->soft->sprites : NULL, draw, bands->view, &quad))
        return 0;
    acc_area area = acc_area_intersect(acc_quad_bounds(&quad), acc_drawable_area(bands->canvas));
    area = acc_area_intersect(area, acc_clip_pixels(bands->draws, draw, bands->view));
    if (acc_area_empty(area))
        return 0;
    double weight = quad.across.y != 0 || quad.down.x != 0 ? TURNED_PIXEL
                    : quad.across.x != 1                   ? SCALED_PIXEL
                                                           : 1;
    return weight * (area.right - area.left) * (area.bottom - area.top);
}

/* Of a long list, only an even sample is measured. */
static uint32_t bands_worth_having(const Bands *bands, uint32_t threads) {
    uint32_t count = bands->draws->count, samples = count < MOST_SAMPLES ? count : MOST_SAMPLES;
    double work = 0;
    for (uint64_t i = 0; i < samples; i++)
        work += work_of(bands, &bands->draws->items[i * count / samples]) * count / samples;
    double worth = acc_lesser(work / (LEAST_BAND + (double)LOOK_AT_DRAW * count),
                              (double)(bands->whole.bottom - bands->whole.top) / LEAST_ROWS);
    uint32_t most = (uint32_t)acc_clamp(worth, 1, threads * BANDS_A_THREAD);
    return most > threads ? most - most % threads : most;
}

static void draw_band(void *context, size_t index, uint32_t worker) {
    (void)worker;
    const Bands *bands = context;
    const acc_blit *whole = &bands->whole;
    size_t rows = (size_t)(whole->bottom - whole->top);
    size_t first = rows * index / bands->count, end = rows * (index + 1) / bands->count;
    acc_canvas canvas = *bands->canvas;
    canvas.clip = &(acc_rect){(float)whole->left, (float)(whole->top + first), (float)whole->right,
                              (float)(whole->top + end)};
    acc_soft_draw(bands->soft, &canvas, bands->draws, bands->view);
}

uint32_t acc_soft_draw_on_threads(const acc_soft *soft, const acc_canvas *canvas,
                                  const acc_draw_list *draws, const acc_view *view,
                                  uint32_t threads) {
    Bands bands = {soft, canvas, draws, view, .count = 1};
    if (threads > 1 && draws && draws->items && acc_cover(&bands.whole, canvas))
        bands.count = bands_worth_having(&bands, threads);
    if (bands.count > 1)
        acc_parallel(threads, bands.count, draw_band, &bands);
    else
        acc_soft_draw(soft, canvas, draws, view);
    return bands.count;
}
