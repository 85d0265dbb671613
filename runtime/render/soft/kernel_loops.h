/* The one source of the inner loops: sample, tint and blend LANES pixels at a time.
 *
 * It is all integer arithmetic within a lane, so every instruction set gives the same bytes.
 * Everything is inlined into the blitters, where constant arguments make a loop for each common
 * case. */
#ifndef ACC_RENDER_SOFT_KERNEL_LOOPS_H
#define ACC_RENDER_SOFT_KERNEL_LOOPS_H

#include "runtime/render/soft/kernel_blend.h"
#include "runtime/render/soft/kernel_sample.h"

/* A sprite's rows are too short for the hardware prefetcher, so we prefetch this far below. */
enum { ROWS_AHEAD = 8 };

/* Draws `count` pixels, at most LANES. The pixels
 * `ahead` bytes further on are fetched meanwhile. */
INLINE void draw_lanes(Sample sample, acc_sampler sampler, const Paint *paint, uint8_t *at,
                       int32_t count, size_t ahead) {
    /* Much of most sprites is transparent, and that changes nothing in any mode. Only a plain
     * `add` costs less than finding out. */
    if (!(paint->plain && paint->mode == ACC_MODE_ADD) &&
        all_zero(sample.texels[0] | sample.texels[1] | sample.texels[2] | sample.texels[3]))
        return;
    __builtin_prefetch(at + ahead, 1);
    Pixels pixels = count == LANES ? load(at) : load_some(at, count);
    pixels = paint->plain ? blend_plainly(paint->mode, sample.texels[0], pixels)
                          : blend(paint, filter(&sample, sampler), pixels);
    if (count == LANES)
        store(at, pixels);
    else
        store_some(at, pixels, count);
}

/* The first whole x at or after `edge`, clamped to the range from `low` to `high`. */
INLINE int32_t first_from(double edge, int32_t low, int32_t high) {
    edge = edge < low ? low : edge;
    edge = edge > high ? high : edge;
    return ACC_MAX_CANVAS_SIDE - (int32_t)(ACC_MAX_CANVAS_SIDE - edge);
}

INLINE void draw_rows(const acc_blit *blit, acc_sampler sampler, const Paint *paint) {
    bool slanted = (sampler == ACC_SAMPLE_WHITE || sampler >= ACC_SAMPLE_NEAREST) && blit->slanted;
    Stretched kept[2];
    kept[0].row = kept[1].row = -1;
    uint8_t *row = blit->pixels + blit->top * blit->stride;
    for (int32_t y = blit->top; y < blit->bottom; y++, row += blit->stride) {
        int32_t left = blit->left, right = blit->right;
        for (int i = 0; i < 2 && slanted; i++) {
            const acc_band *band = &blit->bands[i];
            left = first_from(band->left + band->slope * y, left, right);
            right = first_from(band->right + band->slope * y, left, right);
        }
        if (sampler == ACC_SAMPLE_COPY && blit->spans) {
            acc_span span = blit->spans[y - blit->top];
            right = acc_least(right, left + span.end - blit->span_column);
            left = acc_most(left, left + span.first - blit->span_column);
            if (left >= right)
                continue;
        }
        Cursor cursor = cursor_at(blit, sampler, left, y, kept);
        size_t ahead = y + ROWS_AHEAD < blit->bottom ? ROWS_AHEAD * blit->stride : 0;
        int32_t rest = (right - left) & (LANES - 1);
        uint8_t *at = row + left * 4, *end = row + (right - rest) * 4;
        for (; at < end; at += sizeof(Pixels))
            draw_lanes(next_sample(blit, sampler, &cursor), sampler, paint, at, LANES, ahead);
        if (rest)
            draw_lanes(next_sample(blit, sampler, &cursor), sampler, paint, at, rest, ahead);
    }
}

INLINE void draw_strip(const acc_blit *blit, acc_sampler sampler, const Paint *paint, int32_t x,
                       int32_t count) {
    Strip strip = strip_at(blit, x, count);
    uint8_t *at = blit->pixels + blit->top * blit->stride + x * 4;
    for (int32_t y = blit->top; y < blit->bottom; y++, at += blit->stride) {
        int32_t v = ramp_clamped(&blit->v, x, y);
        if (!is_clear(blit, &strip, v))
            draw_lanes(sample_strip(blit, &strip, v, sampler == ACC_SAMPLE_SMOOTH_SPARSE), sampler,
                       paint, at, count,
                       y + ROWS_AHEAD < blit->bottom ? ROWS_AHEAD * blit->stride : 0);
    }
}

/* Each row is one vector. */
INLINE void draw_narrow_copy(const acc_blit *blit, const Paint *paint) {
    uint8_t *at = blit->pixels + blit->top * blit->stride + blit->left * 4;
    const uint32_t *row = blit->texels.pixels;
    for (int32_t y = blit->top; y < blit->bottom;
         y++, at += blit->stride, row += blit->texels.stride)
        draw_lanes((Sample){.texels = {load(row)}}, ACC_SAMPLE_COPY, paint, at,
                   blit->right - blit->left, 0);
}

INLINE void draw_all(const acc_blit *blit, acc_sampler sampler, const Paint *paint) {
    if (sampler == ACC_SAMPLE_COPY && blit->right - blit->left <= LANES) {
        draw_narrow_copy(blit, paint);
        return;
    }
    if (sampler != ACC_SAMPLE_NEAREST_SPARSE && sampler != ACC_SAMPLE_SMOOTH_SPARSE) {
        draw_rows(blit, sampler, paint);
        return;
    }
    for (int32_t x = blit->left; x < blit->right; x += LANES)
        draw_strip(blit, sampler, paint, x, blit->right - x < LANES ? blit->right - x : LANES);
}

#define PAINT(color, channels, mode) (&(Paint){tint_of(color), mask_of(channels), mode, false})

INLINE void draw_sampled(const acc_blit *blit, acc_sampler sampler) {
    bool whole = blit->channels == ACC_RGBA;
    bool plain = whole && sampler == ACC_SAMPLE_COPY && blit->color == UINT32_MAX;
    if (plain && blit->mode == ACC_MODE_NORMAL)
        draw_all(blit, sampler, &(Paint){.mode = ACC_MODE_NORMAL, .plain = true});
    else if (plain && blit->mode == ACC_MODE_ADD)
        draw_all(blit, sampler, &(Paint){.mode = ACC_MODE_ADD, .plain = true});
    else if (whole && blit->mode == ACC_MODE_NORMAL)
        draw_all(blit, sampler, PAINT(blit->color, ACC_RGBA, ACC_MODE_NORMAL));
    else if (whole && blit->mode == ACC_MODE_ADD)
        draw_all(blit, sampler, PAINT(blit->color, ACC_RGBA, ACC_MODE_ADD));
    else
        draw_all(blit, sampler, PAINT(blit->color, blit->channels, blit->mode));
}

/* Each works on a copy of the blit. The compiler can see that no store to the canvas changes the
 * copy, and so keeps its fields in registers. */
#define DEFINE_BLITTER(name, sampler)               \
    static TARGET void name(const acc_blit *blit) { \
        const acc_blit copy = *blit;                \
        draw_sampled(&copy, sampler);               \
    }

DEFINE_BLITTER(draw_white, ACC_SAMPLE_WHITE)
DEFINE_BLITTER(draw_copy, ACC_SAMPLE_COPY)
DEFINE_BLITTER(draw_nearest_row, ACC_SAMPLE_NEAREST_ROW)
DEFINE_BLITTER(draw_smooth_row, ACC_SAMPLE_SMOOTH_ROW)
DEFINE_BLITTER(draw_nearest_sparse, ACC_SAMPLE_NEAREST_SPARSE)
DEFINE_BLITTER(draw_smooth_sparse, ACC_SAMPLE_SMOOTH_SPARSE)
DEFINE_BLITTER(draw_nearest, ACC_SAMPLE_NEAREST)
DEFINE_BLITTER(draw_smooth, ACC_SAMPLE_SMOOTH)

const acc_kernel KERNEL = {KERNEL_NAME,
                           {draw_white, draw_copy, draw_nearest_row, draw_smooth_row,
                            draw_nearest_sparse, draw_smooth_sparse, draw_nearest, draw_smooth}};

#endif
