/* The first half of the inner loops: finds the texels under LANES pixels, and filters them. */
#ifndef ACC_RENDER_SOFT_KERNEL_SAMPLE_H
#define ACC_RENDER_SOFT_KERNEL_SAMPLE_H

#include "runtime/render/soft/kernel.h"
#include "runtime/render/soft/kernel_colors.h"

/* A ramp in each lane. `coarse` is 16.16, and `fine` sums the bits below that, which carry into
 * it when it is read. A row is too short for `fine` to overflow. */
typedef struct Walk {
    Pixels coarse, fine;
} Walk;

INLINE Walk walk_from(const acc_ramp *ramp, int32_t x, int32_t y) {
    uint64_t at = acc_ramp_at(ramp, x, y);
    return (Walk){lane_numbers() * (uint32_t)(ramp->per_x >> 16) + (uint32_t)(at >> 16),
                  lane_numbers() * (uint16_t)ramp->per_x + (uint16_t)at};
}

/* Gives the clamped 16.16 coordinates, and moves on. */
INLINE Integers walk_on(Walk *walk, const acc_ramp *ramp) {
    Integers at = (Integers)(walk->coarse + (walk->fine >> 16));
    walk->coarse += (uint32_t)(ramp->per_x >> 16) * LANES;
    walk->fine += (uint32_t)(uint16_t)ramp->per_x * LANES;
    return clamp(at, (Integers)repeat(ramp->first << 16), (Integers)repeat(ramp->last << 16));
}

/* The same for one pixel. */
INLINE int32_t ramp_clamped(const acc_ramp *ramp, int32_t x, int32_t y) {
    int32_t at = (int32_t)(acc_ramp_at(ramp, x, y) >> 16);
    return acc_least(acc_most(at, ramp->first << 16), ramp->last << 16);
}

INLINE Words fraction(Integers coordinates) {
    return second_words((Words)((Pixels)coordinates << 16));
}

/* The texel of `row` at each coordinate, or the one `further` to its right. */
INLINE Pixels pick_along(const acc_blit *blit, const uint32_t *row, Integers u, int further) {
    Integers column = u >> 16;
    int32_t leftmost = (int64_t)blit->u.per_x < 0 ? column[LANES - 1] : column[0];
    return pick(row + leftmost + further, column - leftmost, !acc_ramp_within(&blit->u, 1));
}

/* The texel `further` to the right of each index, but `kept` where the index is below 0. */
INLINE Pixels pick_over(Pixels kept, const uint32_t *from, Integers index, int further) {
    return choose((Pixels)(index < 0), kept, pick(from, index + further, true));
}

/* A row of the texture, smoothed and stretched to the blit's width. Rows of the canvas that lie
 * between the same two share them, which is half the work of an enlarged draw. */
typedef struct Stretched {
    int32_t row;
    Colors colors[ACC_MAX_STRETCH / LANES];
} Stretched;

/* `kept` is a cache of two rows: the last even one and the last odd one. */
INLINE const Colors *stretch(const acc_blit *blit, int32_t row, Stretched kept[2]) {
    Stretched *stretched = &kept[row & 1];
    if (stretched->row != row) {
        stretched->row = row;
        const uint32_t *texels = blit->texels.pixels + row * blit->texels.stride;
        Walk walk = walk_from(&blit->u, blit->left, blit->top);
        for (int32_t i = 0; i * LANES < blit->right - blit->left; i++) {
            Integers u = walk_on(&walk, &blit->u);
            Pixels first = pick_along(blit, texels, u, 0), second = pick_along(blit, texels, u, 1);
            stretched->colors[i] = all_zero(first | second)
                                       ? (Colors){0}
                                       : mix(widen(first), widen(second), fraction(u));
        }
    }
    return stretched->colors;
}

/* Where sampling has got to in a row of the canvas. */
typedef struct Cursor {
    Walk u, v;
    Words down;                  /* the share of `below` */
    const uint32_t *row;         /* for the samplers that keep to one row of the texture */
    const Colors *above, *below; /* for the one that keeps between two */
} Cursor;

INLINE Cursor cursor_at(const acc_blit *blit, acc_sampler sampler, int32_t x, int32_t y,
                        Stretched kept[2]) {
    if (sampler == ACC_SAMPLE_WHITE)
        return (Cursor){0};
    if (sampler == ACC_SAMPLE_COPY)
        return (Cursor){.row = blit->texels.pixels +
                               (ptrdiff_t)(y - blit->top) * blit->texels.stride + (x - blit->left)};
    int32_t v = ramp_clamped(&blit->v, x, y);
    if (sampler == ACC_SAMPLE_SMOOTH_ROW)
        return (Cursor){.above = stretch(blit, v >> 16, kept),
                        .below = stretch(blit, (v >> 16) + 1, kept),
                        .down = (Words){0} + (uint16_t)v};
    return (Cursor){.u = walk_from(&blit->u, x, y),
                    .v = walk_from(&blit->v, x, y),
                    .row = blit->texels.pixels + (v >> 16) * blit->texels.stride};
}

/* What each lane has fetched: one texel, the four around its place, or a colour from each of two
 * stretched rows. `across` and `down` are the weights of the right-hand and the lower ones. */
typedef struct Sample {
    union {
        Pixels texels[4];
        Colors rows[2];
    };
    Words across, down;
} Sample;

INLINE Sample sample_anywhere(const acc_blit *blit, Cursor *cursor, bool smooth) {
    Integers u = walk_on(&cursor->u, &blit->u), v = walk_on(&cursor->v, &blit->v);
    Integers index = (v >> 16) * blit->texels.stride + (u >> 16);
    const uint32_t *above = blit->texels.pixels, *below = above + blit->texels.stride;
    if (!smooth)
        return (Sample){.texels = {gather(above, index)}};
    Sample sample = {.across = fraction(u), .down = fraction(v)};
    gather_pairs(above, index, &sample.texels[0], &sample.texels[1]);
    gather_pairs(below, index, &sample.texels[2], &sample.texels[3]);
    return sample;
}

INLINE Sample next_sample(const acc_blit *blit, acc_sampler sampler, Cursor *cursor) {
    switch (sampler) {
    case ACC_SAMPLE_WHITE:
        return (Sample){.texels = {repeat(UINT32_MAX)}};
    case ACC_SAMPLE_COPY:
        cursor->row += LANES;
        return (Sample){.texels = {load(cursor->row - LANES)}};
    case ACC_SAMPLE_NEAREST_ROW:
        return (Sample){
            .texels = {pick_along(blit, cursor->row, walk_on(&cursor->u, &blit->u), 0)}};
    case ACC_SAMPLE_SMOOTH_ROW:
        return (Sample){.rows = {*cursor->above++, *cursor->below++}, .down = cursor->down};
    default:
        return sample_anywhere(blit, cursor, sampler == ACC_SAMPLE_SMOOTH);
    }
}

/* LANES columns of the canvas, under a shrunken sprite. Each of their rows samples the same columns
 * of the texture. */
typedef struct Strip {
    Integers columns;
    Words across;
    int32_t leftmost, rightmost; /* of the columns that lanes in use sample */
} Strip;

INLINE Strip strip_at(const acc_blit *blit, int32_t x, int32_t count) {
    Walk walk = walk_from(&blit->u, x, blit->top);
    Integers u = walk_on(&walk, &blit->u);
    int32_t a = ramp_clamped(&blit->u, x, blit->top) >> 16;
    int32_t b = ramp_clamped(&blit->u, x + count - 1, blit->top) >> 16;
    return (Strip){u >> 16, fraction(u), acc_least(a, b), acc_most(a, b)};
}

/* Whether all that the strip could sample at the 16.16 row `v` is known to be transparent. */
INLINE bool is_clear(const acc_blit *blit, const Strip *strip, int32_t v) {
    if (!blit->spans)
        return false;
    const acc_span *spans = blit->spans + ((v >> 16) - blit->span_row);
    return acc_least(spans[0].first, spans[1].first) > strip->rightmost + 1 ||
           acc_most(spans[0].end, spans[1].end) <= strip->leftmost;
}

INLINE Sample sample_strip(const acc_blit *blit, const Strip *strip, int32_t v, bool smooth) {
    const uint32_t *above = blit->texels.pixels + (v >> 16) * blit->texels.stride;
    const uint32_t *below = above + blit->texels.stride;
    Sample sample = {.across = strip->across, .down = (Words){0} + (uint16_t)v};
    Pixels *texels = sample.texels;
    /* With wide vectors, it is quicker to load all of the row that the strip spans, and pick from
     * that. The windows overlap by a texel, so that each pair lies within one. */
    if (strip->rightmost - strip->leftmost < PICK_REACH) {
        for (int32_t start = strip->leftmost; start <= strip->rightmost; start += 2 * LANES - 1) {
            Integers index = strip->columns - start;
            texels[0] = pick_over(texels[0], above + start, index, 0);
            if (!smooth)
                continue;
            texels[1] = pick_over(texels[1], above + start, index, 1);
            texels[2] = pick_over(texels[2], below + start, index, 0);
            texels[3] = pick_over(texels[3], below + start, index, 1);
        }
    } else if (smooth) {
        gather_pairs(above, strip->columns, &texels[0], &texels[1]);
        gather_pairs(below, strip->columns, &texels[2], &texels[3]);
    } else {
        texels[0] = gather(above, strip->columns);
    }
    return sample;
}

INLINE Colors filter(const Sample *sample, acc_sampler sampler) {
    const Pixels *texels = sample->texels;
    if (sampler == ACC_SAMPLE_SMOOTH_ROW)
        return mix(sample->rows[0], sample->rows[1], sample->down);
    if (sampler != ACC_SAMPLE_SMOOTH && sampler != ACC_SAMPLE_SMOOTH_SPARSE)
        return widen(texels[0]);
    return mix(mix(widen(texels[0]), widen(texels[1]), sample->across),
               mix(widen(texels[2]), widen(texels[3]), sample->across), sample->down);
}

#endif
