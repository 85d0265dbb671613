/* Finds for each draw of a step the one that stands for it in the step before, and how far each
 * object has moved. It takes time in step with the objects and their draws. */
#include "runtime/vm/draw_list.h"
#include "runtime/vm/tracker.h"

/* `earlier` may be NULL. A text whose length changed is another text, and has no match. */
ALWAYS_INLINE void pair_draws(const Tracker *tracker, uint32_t index, const TrackedRun *earlier) {
    TrackedRun run = tracker->last.runs[index];
    const uint32_t *from =
        earlier && earlier->count == run.count ? tracker->earlier.sorted + earlier->first : NULL;
    for (uint32_t i = 0; i < run.count; i++)
        tracker->draws[tracker->last.sorted[run.first + i]] =
            (TrackedDraw){index, from ? from[i] : NO_MATCH};
}

/* Pairs the nth run at each code offset with the nth that the object made there a step before. The
 * runs go from `next` up to `end`, and the earlier ones from `from` up to `from_end`. */
NEVER_INLINE static void pair_by_offset(const Tracker *tracker, uint32_t next, uint32_t end,
                                        uint32_t from, uint32_t from_end) {
    const TrackedRun *runs = tracker->last.runs, *earlier = tracker->earlier.runs;
    /* The earlier runs are chained by their offsets, each chain in order. */
    for (uint32_t link = from_end; link > from; link--) {
        uint32_t *first = &tracker->first_at[earlier[link - 1].code_offset];
        tracker->next_run[link - 1] = *first;
        *first = link;
    }
    for (; next < end; next++) {
        uint32_t *first = &tracker->first_at[runs[next].code_offset], link = *first;
        pair_draws(tracker, next, link ? &earlier[link - 1] : NULL);
        *first = link ? tracker->next_run[link - 1] : 0;
    }
    for (; from < from_end; from++)
        tracker->first_at[earlier[from].code_offset] = 0;
}

/* `was` is NULL if nothing may match. */
static void pair_runs(const Tracker *tracker, const TrackedObject *now, const TrackedObject *was) {
    uint32_t next = now->first_run, end = now[1].first_run;
    uint32_t from = was ? was->first_run : 0, from_end = was ? was[1].first_run : 0;
    /* Most objects take the same path as before, and most runs make one draw. */
    for (; next < end && from < from_end; next++, from++) {
        const TrackedRun *run = &tracker->last.runs[next], *earlier = &tracker->earlier.runs[from];
        if (run->code_offset != earlier->code_offset || run->count != 1 || earlier->count != 1)
            break;
        tracker->draws[tracker->last.sorted[run->first]] =
            (TrackedDraw){next, tracker->earlier.sorted[earlier->first]};
    }
    if (next < end)
        pair_by_offset(tracker, next, end, from, from_end);
}

/* A flip shows at once, and so does a new sprite. All that is placed by them must do the same, or a
 * sword would leave its hand. */
static bool flipped_or_moved_a_mark(const TrackedObject *was, const TrackedObject *now) {
    bool differs = was->is_flipped != now->is_flipped;
    if (memcmp(was->marks, now->marks, sizeof now->marks) == 0)
        return differs;
    for (int i = 0; i < TRACKED_MARKS; i++)
        differs |= was->marks[i] != now->marks[i] && was->marks[i] && now->marks[i];
    return differs;
}

static const TrackedObject no_parent;

/* `was` is NULL for a new object. */
static void match_object(const Tracker *tracker, TrackedObject *now, const TrackedObject *was,
                         const TrackedObject *parent) {
    now->snaps |= (was && was->snaps_next) || parent->snaps;
    bool is_cut = was && (parent->leaps || flipped_or_moved_a_mark(was, now));
    /* A child that is thrown to its parent's other side or hand takes only the parent's motion. */
    now->leaps = is_cut && parent != &no_parent;
    if (!now->snaps)
        now->way_back = !was || now->leaps
                            ? parent->way_back
                            : (acc_point){was->place.x - now->place.x, was->place.y - now->place.y};
    pair_runs(tracker, now, now->snaps || is_cut ? NULL : was);
}

static void find_layers(Tracker *tracker, const acc_draw_list *list) {
    for (uint32_t layer = 0, top = 0; layer < ACC_LAYERS; layer++) {
        if (top < list->count && list->items[top].layer == layer)
            top = acc_top_of_layer(list->items, list->count, (int)layer);
        tracker->layer_starts[layer + 1] = top;
    }
}

void acc_match_steps(const acc_world *world) {
    Tracker *tracker = world->tracker;
    State *state = world->state;
    TrackedStep *last = &tracker->last;
    find_layers(tracker, &world->draws);

    const TrackedObject *was = tracker->earlier.objects, *end = was + tracker->earlier.object_count;
    for (uint32_t i = 0; i < last->object_count; i++) {
        TrackedObject *now = &last->objects[i];
        while (was < end && was->id < now->id)
            was++;
        uint32_t parent = acc_read_extras(state, acc_object_at(state, i))->parent;
        match_object(tracker, now, was < end && was->id == now->id ? was : NULL,
                     parent ? &last->objects[parent - 1] : &no_parent);
    }
}
