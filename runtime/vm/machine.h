/* The VM while it runs a step, and what an instruction's meaning looks like.
 *
 * The meaning of the instruction NAME is the function acc_op_NAME. It is given the machine, the
 * object, and its operands as plain values, and it never looks at the code. operands.h reads the
 * operands, and run.c acts on the outcome. */
#ifndef ACC_VM_MACHINE_H
#define ACC_VM_MACHINE_H

#include "runtime/vm/state.h"
#include "runtime/vm/text_machine.h"
#include "runtime/vm/transform.h"

typedef const uint8_t *Code;

/* All that the open groups and clips do, from the outermost to one of them. */
typedef struct Level {
    Transform transform; /* to the object's own space; or if `is_upright`, to about `anchor` */
    Position anchor;     /* in the object's own space */
    uint32_t clip;       /* as in a draw, or NOTHING_SHOWS */
    bool transforms;     /* false while only clips are open */
    bool is_upright, undoes_mirror;
} Level;

#define NOTHING_SHOWS UINT32_MAX

/* How an object's step ended, which is what its attached children are relative to. */
typedef struct Mount {
    Transform transform; /* from the object's own space to the world */
    float depth;
    bool is_mirrored;
} Mount;

typedef struct Machine {
    double *registers;
    acc_world *world;
    State *state;
    Code code, labels;
    uint32_t variable_count;
    uint32_t last_row;    /* the last register at which a row of a table can start */
    acc_draw *next_draw;  /* the list's count is brought up to date when the step ends */
    acc_draw *spare_draw; /* just past the list; a draw that is built here is dropped */
    uint32_t sprite_count;
    int64_t fuel; /* what is left of this object's budget */

    /* Most objects are only moved and mirrored. Their draws are placed by the `origin`, which is
     * the object itself, and are then done. For any other object the origin is a blank one and
     * `plain_end` is the start of the list, which sends each draw on to acc_keep_draw. */
    const Object *origin;
    acc_draw *plain_end;
    /* The `plain_end` of those simple objects. In a world that tracks its draws it too is the start
     * of the list, so that other worlds need no test for tracking. */
    acc_draw *unposed_end;
    struct TrackedStep *tracked; /* NULL unless the world tracks its draws */
    const Object *drawer;        /* the last whose draw was tracked */
    const Mount *mount;          /* of the parent; a blank one for an object that is not attached */
    uint32_t group_count;
    bool pose_changed, groups_changed; /* since the next two were worked out */
    Transform own_space, in_force;
    float last_angle;
    acc_point last_direction;
    Level levels[1 + ACC_MAX_GROUPS]; /* the first does nothing */

    /* What one instruction leaves for the next few. */
    Object *child; /* from `spawn`, for `give`; NULL if there was no room */
    /* The object whose missing mark has been reported, until a statement is dropped for that. */
    const Object *lacks_mark;
    TextMachine text;
} Machine;

/* What came of an instruction. */
typedef struct Outcome {
    Code target;     /* to jump to; with NULL the next instruction follows */
    uint32_t faults; /* a bit for each acc_fault_kind */
} Outcome;

/* Among the faults, this asks run.c to pass the draw at `next_draw` to acc_keep_draw. So that call
 * is made from one place, and not from each of the many inline draws. */
enum { DRAW_UNFINISHED = 1 << 30 };

ALWAYS_INLINE Outcome go_on(void) {
    return (Outcome){0};
}

ALWAYS_INLINE Outcome jump_if(bool condition, Code target) {
    return (Outcome){.target = condition ? target : NULL};
}

ALWAYS_INLINE Outcome fault(acc_fault_kind kind) {
    return (Outcome){.faults = 1U << kind};
}

/* For a block that a fault has dropped. */
ALWAYS_INLINE Outcome skip_to(Code past, acc_fault_kind kind) {
    return (Outcome){past, fault(kind).faults};
}

ALWAYS_INLINE Outcome give_result(double *result, double value) {
    *result = value;
    return go_on();
}

/* Counts things that a full list has no room for. The first of a step is a fault. */
ALWAYS_INLINE Outcome drop(uint32_t *dropped, uint32_t count, acc_fault_kind kind) {
    bool is_first = *dropped == 0 && count > 0;
    *dropped += count;
    return is_first ? fault(kind) : go_on();
}

/* The parameters that every meaning starts with, whether or not it needs both. */
#define RUNNING MAYBE_UNUSED Machine *machine, MAYBE_UNUSED Object *object

/* The meanings that most frames use are inline, in op_control.h and op_draw.h. Here are the rest.
 */

/* op_world.c */
Outcome acc_op_SETDATA(RUNNING, uint8_t slot, int32_t x, int32_t y);
Outcome acc_op_SETDATA_V(RUNNING, double slot, double x, double y);
Outcome acc_op_BOX(RUNNING, uint16_t kind, double x1, double y1, double x2, double y2);
/* `transform` leads to the world. With NULL it is the one in force. */
Outcome acc_add_box(RUNNING, uint16_t kind, const Transform *transform, double x1, double y1,
                    double x2, double y2);
Outcome acc_op_EMIT(RUNNING, uint16_t cue, double value);
Outcome acc_op_SPAWN_AS(RUNNING, uint16_t event, double x, double y, uint8_t flags);
Outcome acc_op_END_ATTACHED(RUNNING);
#define acc_op_SPAWN(...) acc_op_SPAWN_AS(__VA_ARGS__, 0)

/* op_marks.c */
Outcome acc_op_MARK_X(RUNNING, double *result, double sprite, uint16_t name);
Outcome acc_op_MARK_Y(RUNNING, double *result, double sprite, uint16_t name);
Outcome acc_op_HAS_MARK(RUNNING, double *result, double sprite, uint16_t name);
Outcome acc_op_BOX_MARKS(RUNNING, uint16_t kind, double sprite, uint16_t name);

/* op_pose.c */
Outcome acc_op_GET_SELF(RUNNING, double *result, uint8_t field);
Outcome acc_op_GET_PARENT_FIELD(RUNNING, double *result, uint8_t field);
Outcome acc_op_SET_SELF(RUNNING, uint8_t field, double value);
Outcome acc_op_GIVE_SELF(RUNNING, uint8_t field, double value);
Outcome acc_op_ADVANCE(RUNNING, double dx, double dy);

/* tracker.c */
Outcome acc_op_SNAP(RUNNING);

/* groups.c */
Outcome acc_op_GROUP(RUNNING, double x, double y, double sx, double sy, double rot, double color,
                     uint8_t is_upright, Code past);
Outcome acc_op_CLIP(RUNNING, double x1, double y1, double x2, double y2, Code past);
Outcome acc_op_UNGROUP(RUNNING, uint8_t count);

/* op_text.c */
Outcome acc_op_SAY(RUNNING, uint32_t string);
Outcome acc_op_SAY_TEXT(RUNNING, double variable);
Outcome acc_op_SAY_LINE(RUNNING, double variable, double line);
Outcome acc_op_SAY_NUMBER(RUNNING, double value, uint8_t width, uint8_t decimals,
                          uint8_t pads_with_zeros);
Outcome acc_op_TEXT(RUNNING, uint16_t font, double x, double y, double scale, double color,
                    uint8_t align);
Outcome acc_op_WRAP(RUNNING, double width);
Outcome acc_op_GLYPHS(RUNNING, uint16_t font, uint8_t align);
Outcome acc_op_NEXT_GLYPH(RUNNING, double *sprite, Code past);
Outcome acc_op_GLYPH_INDEX(RUNNING, double *result);
Outcome acc_op_MEASURE(RUNNING, double *result, uint16_t font, uint8_t is_height);
Outcome acc_op_COUNT_TEXT(RUNNING, double *result, double variable, uint8_t is_lines);
Outcome acc_op_COUNT_SAID(RUNNING, double *result, uint8_t is_lines);
Outcome acc_op_KEEP_TEXT(RUNNING, uint16_t variable, uint8_t is_for_child);

/* op_panel.c */
Outcome acc_op_PANEL(RUNNING, double sprite, float left, float top, float right, float bottom,
                     double color);

#endif
