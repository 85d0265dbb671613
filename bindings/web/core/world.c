/* Makes worlds, and gives out what a step made. The calls that take an index fill the record, and
 * are false past the last. */
#include "bindings/web/core/exports.h"

#include <stdlib.h>

/* The record holds the sizes. Release the world as any other block. NULL if memory ran out. */
EXPORT(createWorld, acc_world *, (uint64_t seed, bool smooth)) {
    const double *sizes = web_record;
    acc_world_options options = {.objects = (uint32_t)sizes[0],
                                 .reserved = (uint32_t)sizes[1],
                                 .draws = (uint32_t)sizes[2],
                                 .boxes = (uint32_t)sizes[3],
                                 .cues = (uint32_t)sizes[4],
                                 .data = (uint32_t)sizes[5],
                                 .clips = (uint32_t)sizes[6],
                                 .text_bytes = (uint32_t)sizes[7],
                                 .seed = seed,
                                 .redrawn = ACC_NONE_REDRAWN,
                                 .track_draws = smooth};
    size_t size = acc_world_size(&web_program, &options);
    acc_world *world = size > 0 && size < INT32_MAX ? malloc(sizeof *world + size) : NULL;
    if (world)
        acc_world_init(world, &web_program, &options, world + 1, size);
    return world;
}

/* What a destroyed world points to. Like one whose init failed, it acts as an empty one. */
EXPORT(emptyWorld, acc_world *, (void)) {
    static acc_world empty;
    return &empty;
}

EXPORT(step, void, (acc_world * world)) {
    acc_step(world);
}

/* The record holds the fraction of a step. */
EXPORT(drawList, const acc_draw_list *, (acc_world * world)) {
    return acc_blend_steps(world, (float)web_record[0]);
}

EXPORT(objectCount, uint32_t, (const acc_world *world)) {
    return acc_object_count(world);
}

EXPORT(cue, bool, (const acc_world *world, uint32_t index)) {
    if (index >= world->cues.count)
        return false;
    const acc_cue *cue = &world->cues.items[index];
    return GIVE((double)cue->object.id, cue->cue, (double)cue->user_value, cue->value, cue->x,
                cue->y);
}

EXPORT(box, bool, (const acc_world *world, uint32_t index)) {
    if (index >= world->boxes.count)
        return false;
    const acc_box *box = &world->boxes.items[index];
    return GIVE((double)box->object.id, box->kind, (double)box->user_value, box->rect.left,
                box->rect.top, box->rect.right, box->rect.bottom);
}

EXPORT(datum, bool, (const acc_world *world, uint32_t index)) {
    if (index >= world->data.count)
        return false;
    const acc_datum *datum = &world->data.items[index];
    return GIVE((double)datum->object.id, datum->slot, datum->x, datum->y);
}

const char *web_describe_fault(const acc_fault *fault) {
    acc_source_line place = acc_source_of(&web_program, fault->code_offset);
    GIVE((uintptr_t)place.file, place.line, fault->character);
    return acc_fault_text(fault->kind);
}

EXPORT(fault, const char *, (const acc_world *world, uint32_t index)) {
    return index < world->faults.count ? web_describe_fault(&world->faults.items[index]) : NULL;
}

/* These two write ids, and give their number. Call them again with more room
 * if that is over `capacity`. */
EXPORT(objects, size_t, (const acc_world *world, acc_object *room, size_t capacity)) {
    return acc_list_objects(world, room, capacity);
}

EXPORT(overlaps, size_t,
       (acc_world * world, acc_pair *room, size_t capacity, uint32_t kind_a, uint32_t kind_b)) {
    return 2 * acc_overlaps(world, kind_a, kind_b, room, capacity / 2);
}

EXPORT(idAt, double, (const acc_object *ids, uint32_t index)) {
    return (double)ids[index].id;
}

/* Gives where the state lies, and in the record its size. */
EXPORT(state, const void *, (const acc_world *world)) {
    GIVE(acc_state_size(world));
    return world->state;
}

EXPORT(restore, bool, (acc_world * world, const void *snapshot, size_t size)) {
    return acc_world_restore(world, snapshot, size);
}
