/* Makes the picture between two steps, from the pairs that pairing.c found.
 *
 * Each number is worked out from the last step backwards, so whatever did not change keeps its
 * bits. `back` is how far to go: 0 stays at the last step, and 1 reaches the one before. */
#include "runtime/vm/arithmetic.h"
#include "runtime/vm/tracker.h"

static float back_to(float last, float earlier, float back) {
    return last + (earlier - last) * back;
}

static acc_rect blend_rect(acc_rect last, acc_rect earlier, float back) {
    return (acc_rect){back_to(last.left, earlier.left, back), back_to(last.top, earlier.top, back),
                      back_to(last.right, earlier.right, back),
                      back_to(last.bottom, earlier.bottom, back)};
}

/* Two channels at a time, in 256ths. */
static uint32_t blend_color(uint32_t last, uint32_t earlier, uint32_t back) {
    const uint32_t two = 0x00ff00ff, halves = 0x00800080;
    uint32_t low = (last & two) * (256 - back) + (earlier & two) * back + halves;
    uint32_t high = (last >> 8 & two) * (256 - back) + (earlier >> 8 & two) * back + halves;
    return (low >> 8 & two) | (high & ~two);
}

static void blend_draw(acc_draw *out, const acc_draw *last, const acc_draw *earlier, float back) {
    float turn = earlier->rot - last->rot;
    if (UNLIKELY(fabsf(turn) > (float)ACC_PI))
        turn = (float)(turn - 2 * ACC_PI * acc_round(turn / (2 * ACC_PI)));
    acc_draw draw = *last;
    draw.x = back_to(last->x, earlier->x, back);
    draw.y = back_to(last->y, earlier->y, back);
    draw.sx = back_to(last->sx, earlier->sx, back);
    draw.sy = back_to(last->sy, earlier->sy, back);
    draw.rot += turn * back;
    draw.color = blend_color(last->color, earlier->color, (uint32_t)(back * 256 + 0.5F));
    draw.rect = blend_rect(last->rect, earlier->rect, back);
    draw.shear = back_to(last->shear, earlier->shear, back);
    *out = draw;
}

/* The draw of the earlier step to blend with, or NULL. */
static const acc_draw *match_of(const Tracker *tracker, uint32_t index, const acc_draw *last) {
    uint32_t match = tracker->draws[index].match;
    if (match == NO_MATCH)
        return NULL;
    const acc_draw *earlier = &tracker->earlier_draws.items[match];
    return last->sx * earlier->sx < 0 || last->sy * earlier->sy < 0 ? NULL : earlier;
}

/* How far a draw with no match is moved. */
static acc_point drift_of(const Tracker *tracker, uint32_t index, float back) {
    uint32_t object = tracker->last.runs[tracker->draws[index].run].object;
    acc_point way = tracker->last.objects[object].way_back;
    return (acc_point){way.x * back, way.y * back};
}

/* A clip is blended with the one that its draws' matches had. Until such a draw is met, the clip
 * moves with the object. Equal clips share a number, so two that have just met are split again. */
NEVER_INLINE static void blend_clip(const acc_world *world, uint32_t index, acc_draw *out,
                                    const acc_draw *earlier, float back) {
    Tracker *tracker = world->tracker;
    uint32_t clip = out->clip - 1, *known = &tracker->clip_match[clip];
    uint32_t was =
        earlier && earlier->clip <= tracker->earlier_draws.clips.count ? earlier->clip : 0;
    acc_rect last = world->draws.clips.items[clip], *rect = &tracker->blended.clips.items[clip];
    if (was == 0 && *known == 0) {
        acc_point drift = drift_of(tracker, index, back);
        *rect = (acc_rect){last.left + drift.x, last.top + drift.y, last.right + drift.x,
                           last.bottom + drift.y};
        *known = NO_MATCH;
    } else if (was != 0 && was != *known) {
        acc_rect blended = blend_rect(last, tracker->earlier_draws.clips.items[was - 1], back);
        if (*known == 0 || *known == NO_MATCH) {
            *rect = blended;
            *known = was;
        } else if (tracker->blended.clips.count < tracker->blended.clips.capacity) {
            out->clip = acc_add_clip(&tracker->blended, blended);
        }
    }
}

static const acc_draw_list no_draws;

const acc_draw_list *acc_blend_steps(acc_world *world, float fraction) {
    if (!world || !world->tracker || !(fraction < 1))
        return world ? &world->draws : &no_draws;
    float back = fraction > 0 ? 1 - fraction : 1;
    Tracker *tracker = world->tracker;
    const acc_draw_list *list = &world->draws;
    acc_draw_list *blended = &tracker->blended;
    blended->count = list->count;
    blended->dropped = list->dropped;
    blended->clips.count = list->clips.count;
    blended->clips.dropped = list->clips.dropped;
    memcpy(blended->clips.items, list->clips.items, list->clips.count * sizeof(acc_rect));
    memset(tracker->clip_match, 0, list->clips.count * sizeof(uint32_t));

    DrawWalk walk = START_OF_WALK;
    acc_draw *out = blended->items;
    for (const acc_draw *draw = list->items, *end = draw + list->count; draw < end; draw++, out++) {
        uint32_t index = acc_walk_to(&walk, tracker, draw);
        const acc_draw *earlier = index == NO_MATCH ? NULL : match_of(tracker, index, draw);
        if (earlier)
            blend_draw(out, draw, earlier, back);
        else
            *out = *draw;
        if (index == NO_MATCH)
            continue;
        if (!earlier) {
            acc_point drift = drift_of(tracker, index, back);
            out->x += drift.x;
            out->y += drift.y;
        }
        if (UNLIKELY(draw->clip - 1 < list->clips.count))
            blend_clip(world, index, out, earlier, back);
    }
    return blended;
}
