/* The software renderer's inner loops, as the rest of it sees them. kernel_loops.h is their one
 * source; kernel_baseline.c, kernel_avx2.c and kernel_avx512.c each build it. */
#ifndef ACC_RENDER_SOFT_KERNEL_H
#define ACC_RENDER_SOFT_KERNEL_H

#include <acc.h>

enum { ACC_MAX_CANVAS_SIDE = 16384, ACC_MAX_LANES = 16, ACC_MAX_STRETCH = 1024 };

/* Premultiplied pixels. Kernels read whole vectors, so a row and 2 * ACC_MAX_LANES more pixels
 * must follow the last row. */
typedef struct acc_texels {
    uint32_t *pixels;
    int32_t width, height, stride;
} acc_texels;

/* The columns of a texture, in one row of a sprite, outside which all of it is transparent. */
typedef struct acc_span {
    uint16_t first, end;
} acc_span;

#define ACC_ONE_TEXEL ((uint64_t)1 << 32)

/* A texture coordinate over the canvas, in 32.32 fixed point that wraps. Being exact, it does not
 * depend on where a row starts or on how many pixels a kernel takes at once. */
typedef struct acc_ramp {
    uint64_t start, per_x, per_y;
    int32_t first, last; /* the texels that it is clamped to */
} acc_ramp;

static inline int32_t acc_least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t acc_most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline uint64_t acc_ramp_at(const acc_ramp *ramp, int32_t x, int32_t y) {
    return ramp->start + (uint64_t)x * ramp->per_x + (uint64_t)y * ramp->per_y;
}

/* Whether it moves by at most that many texels from one pixel to the next on the right. */
static inline bool acc_ramp_within(const acc_ramp *ramp, uint64_t texels) {
    return ramp->per_x + texels * ACC_ONE_TEXEL <= 2 * texels * ACC_ONE_TEXEL;
}

/* The pixels between two parallel edges: on row y, left <= x - slope * y < right. */
typedef struct acc_band {
    double left, right, slope;
} acc_band;

typedef enum acc_sampler {
    ACC_SAMPLE_WHITE, /* no texture */
    ACC_SAMPLE_COPY,  /* a texel a pixel, with `texels` starting at the top left one; no ramps */
    /* Along a texture's row by at most two texels a pixel, so that two loads serve all lanes. */
    ACC_SAMPLE_NEAREST_ROW,
    ACC_SAMPLE_SMOOTH_ROW, /* for at most ACC_MAX_STRETCH pixels across */
    /* Along a row by more than that, as in a sprite that is shrunk to under half its width. */
    ACC_SAMPLE_NEAREST_SPARSE,
    ACC_SAMPLE_SMOOTH_SPARSE,
    /* In any direction. */
    ACC_SAMPLE_NEAREST,
    ACC_SAMPLE_SMOOTH,
    ACC_SAMPLER_COUNT
} acc_sampler;

/* One quad, in the terms of a kernel. */
typedef struct acc_blit {
    uint8_t *pixels;
    size_t stride;
    int32_t left, top, right, bottom;
    bool slanted; /* then the bands cut each row further */
    acc_band bands[2];

    acc_sampler sampler;
    acc_texels texels;
    acc_ramp u, v;
    /* The sprite's spans from the texture's row `span_row` on, or NULL. For a copy they start at
     * the blit's top, and `span_column` is the texture's column at the blit's left. */
    const acc_span *spans;
    int32_t span_row, span_column;

    uint32_t color;
    uint8_t mode, channels;
} acc_blit;

typedef struct acc_kernel {
    const char *name;
    void (*blit[ACC_SAMPLER_COUNT])(const acc_blit *blit);
} acc_kernel;

extern const acc_kernel acc_kernel_baseline, acc_kernel_avx2, acc_kernel_avx512;

/* The kernels that this processor can run, fastest first, then NULL. */
const acc_kernel *const *acc_kernels(void);

#endif
