/* Opens and closes groups and clips, and works out the transform in force when it is asked for. */
#include "runtime/vm/groups.h"

#include "runtime/vm/arithmetic.h"

const Mount acc_blank_mount = {
    .transform = {.sx = 1, .sy = 1, .direction = {1, 0}, .color = ACC_WHITE}};

static const Object blank_origin = {.facing = 1};

NEVER_INLINE void acc_choose_path(RUNNING) {
    const Extras *extras = acc_read_extras(machine->state, object);
    bool is_plain = machine->group_count == 0 && !extras->parent && acc_has_plain_pose(extras);
    machine->origin = is_plain ? object : &blank_origin;
    machine->plain_end = is_plain ? machine->unposed_end : machine->world->draws.items;
    machine->groups_changed = true;
    /* While an object was not posed, nothing noted that the machine had moved on to it. */
    machine->pose_changed |= !object->is_posed;
    object->is_posed = true;
}

NEVER_INLINE acc_point acc_recall_direction(Machine *machine, float angle) {
    if (angle == 0)
        return (acc_point){1, 0};
    if (angle != machine->last_angle) {
        machine->last_angle = angle;
        machine->last_direction = acc_direction(angle);
    }
    return machine->last_direction;
}

NEVER_INLINE void acc_nest(Machine *machine, const Transform *outer, Transform *inner) {
    if (outer)
        acc_compose(outer, inner);
    inner->direction = inner->rot == 0 ? (acc_point){1, 0}
                       : outer && inner->rot == outer->rot
                           ? outer->direction
                           : acc_recall_direction(machine, (float)inner->rot);
}

NEVER_INLINE const Transform *acc_own_space(RUNNING) {
    if (machine->pose_changed || !object->is_posed) {
        const Extras *extras = acc_read_extras(machine->state, object);
        machine->own_space = (Transform){.x = object->x,
                                         .y = object->y,
                                         .sx = extras->sx * (float)object->facing,
                                         .sy = extras->sy,
                                         .rot = extras->rot,
                                         .color = extras->color};
        acc_nest(machine, extras->parent ? &machine->mount->transform : NULL, &machine->own_space);
        machine->pose_changed = false;
        machine->groups_changed = true;
    }
    return &machine->own_space;
}

NEVER_INLINE const Transform *acc_in_force(RUNNING) {
    const Transform *own = acc_own_space(machine, object);
    if (!machine->levels[machine->group_count].transforms)
        return own;
    Transform *whole = &machine->in_force;
    if (machine->groups_changed) {
        const Level *level = &machine->levels[machine->group_count];
        *whole = level->transform;
        if (level->is_upright) {
            Position anchor = acc_transform_point(own, level->anchor.x, level->anchor.y);
            whole->x += anchor.x;
            whole->y += anchor.y;
        } else {
            acc_nest(machine, own, whole);
        }
        machine->groups_changed = false;
    }
    return whole;
}

NEVER_INLINE float acc_depth_in_world(RUNNING) {
    double depth = (double)machine->mount->depth + acc_read_extras(machine->state, object)->depth;
    return (float)(fabs(depth) < FLT_MAX ? depth : copysign(FLT_MAX, depth));
}

NEVER_INLINE bool acc_is_mirrored(RUNNING) {
    const Level *level = &machine->levels[machine->group_count];
    bool is_mirrored = !level->is_upright && (object->facing < 0) != machine->mount->is_mirrored;
    return is_mirrored != level->undoes_mirror;
}

NEVER_INLINE Outcome acc_keep_draw(RUNNING) {
    acc_draw *draw = machine->next_draw;
    uint32_t clip = machine->levels[machine->group_count].clip;
    if (clip == NOTHING_SHOWS)
        return go_on();
    if (UNLIKELY(draw == machine->spare_draw))
        return drop(&machine->world->draws.dropped, 1, ACC_FAULT_TOO_MANY_DRAWS);
    if (!acc_is_plain(machine, object)) {
        draw->clip = clip;
        if (UNLIKELY(!acc_transform_draw(acc_in_force(machine, object), draw)))
            return fault(ACC_FAULT_NOT_FINITE);
    }
    machine->next_draw = draw + 1;
    return go_on();
}

Outcome acc_keep_draws(RUNNING, uint32_t count) {
    acc_draw *first = machine->next_draw;
    if (acc_is_plain(machine, object) && count <= (uint32_t)(machine->spare_draw - first)) {
        machine->next_draw += count;
        return go_on();
    }
    uint32_t faults = 0;
    for (; count > 0 && faults != fault(ACC_FAULT_NOT_FINITE).faults; count--)
        faults |= acc_keep_draw(machine, object).faults;
    /* A fault drops the whole statement. */
    if (faults == fault(ACC_FAULT_NOT_FINITE).faults)
        machine->next_draw = first;
    return (Outcome){.faults = faults};
}

/* ---- Opening and closing --------------------------------------------------------------------- */

/* Fuel for opening a group, which costs far more than its place in the code. */
enum { GROUP_COST = 32 };

/* The new level does as the one around it. */
NEVER_INLINE static Level *open_level(RUNNING) {
    Level *level = &machine->levels[++machine->group_count];
    *level = level[-1];
    machine->fuel -= GROUP_COST;
    acc_choose_path(machine, object);
    return level;
}

NEVER_INLINE bool acc_open_group(RUNNING, const Group *group) {
    if (machine->group_count == ACC_MAX_GROUPS ||
        isnan(0 * (float)group->x * (float)group->y * (float)group->sx * (float)group->sy *
              (float)group->rot))
        return false;
    bool undoes_mirror = group->kind == GROUP_READABLE && acc_is_mirrored(machine, object);
    Level *level = open_level(machine, object);
    const Transform *outer = &level[-1].transform;
    level->transform = (Transform){.x = group->x,
                                   .y = group->y,
                                   .sx = undoes_mirror ? -group->sx : group->sx,
                                   .sy = group->sy,
                                   .rot = group->rot,
                                   .color = group->color};
    level->transforms = true;
    level->undoes_mirror ^= undoes_mirror;
    if (group->kind == GROUP_UPRIGHT) {
        /* The place of the outermost upright group is the anchor, and others lie about that. */
        Position place = acc_transform_point(outer, group->x, group->y);
        if (!level->is_upright) {
            level->anchor = place;
            place = (Position){0, 0};
        }
        level->transform.x = place.x;
        level->transform.y = place.y;
        level->is_upright = true;
        level->undoes_mirror = false;
    }
    acc_nest(machine, !level[-1].transforms || group->kind == GROUP_UPRIGHT ? NULL : outer,
             &level->transform);
    return true;
}

NEVER_INLINE void acc_close_groups(RUNNING, uint32_t count) {
    if (count < machine->group_count) {
        machine->group_count = count;
        acc_choose_path(machine, object);
    }
}

Outcome acc_op_GROUP(RUNNING, double x, double y, double sx, double sy, double rot, double color,
                     uint8_t is_upright, Code past) {
    Group group = {x,
                   y,
                   sx,
                   sy,
                   rot,
                   (uint32_t)acc_color_bits(color),
                   is_upright ? GROUP_UPRIGHT : GROUP_PLAIN};
    if (acc_is_color(color) && acc_open_group(machine, object, &group))
        return go_on();
    return skip_to(past, machine->group_count == ACC_MAX_GROUPS ? ACC_FAULT_OUT_OF_RANGE
                                                                : ACC_FAULT_NOT_FINITE);
}

Outcome acc_op_UNGROUP(RUNNING, uint8_t count) {
    acc_close_groups(machine, object, count);
    return go_on();
}

Outcome acc_op_CLIP(RUNNING, double x1, double y1, double x2, double y2, Code past) {
    if (machine->group_count == ACC_MAX_GROUPS)
        return skip_to(past, ACC_FAULT_OUT_OF_RANGE);
    acc_rect rect;
    if (!acc_transform_bounds(acc_in_force(machine, object), x1, y1, x2, y2, &rect))
        return skip_to(past, ACC_FAULT_NOT_FINITE);

    acc_draw_list *list = &machine->world->draws;
    Level *level = open_level(machine, object);
    if (level->clip == NOTHING_SHOWS)
        return go_on();
    if (level->clip)
        rect = acc_rect_intersect(rect, list->clips.items[level->clip - 1]);
    level->clip = NOTHING_SHOWS;
    if (!(rect.left < rect.right && rect.top < rect.bottom))
        return go_on();
    level->clip = acc_add_clip(list, rect);
    return level->clip == NOTHING_SHOWS && list->clips.dropped == 1
               ? fault(ACC_FAULT_TOO_MANY_CLIPS)
               : go_on();
}
