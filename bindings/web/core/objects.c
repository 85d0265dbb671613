/* Starts objects, and gets and sets what they have. */
#include "bindings/web/core/exports.h"

/* In the order of FIELDS in src/object.ts. The fields that follow these cannot be set. */
typedef enum Field { X, Y, SX, SY, ROT, COLOR, DEPTH, USER_VALUE, FROZEN, FACING } Field;

/* In place of an object's id, this asks for a global. */
enum { THE_WORLD = -1 };

static acc_object handle(double id) {
    return (acc_object){(uint64_t)id};
}

EXPORT(start, double, (acc_world * world, uint32_t event, float x, float y)) {
    return (double)acc_start(world, event, x, y).id;
}

EXPORT(restart, void, (acc_world * world, double id, uint32_t event)) {
    acc_restart(world, handle(id), event);
}

EXPORT(fire, void, (acc_world * world, double id, uint32_t event)) {
    acc_fire(world, handle(id), event);
}

EXPORT(snap, void, (acc_world * world, double id)) {
    acc_snap(world, handle(id));
}

EXPORT(end, void, (acc_world * world, double id)) {
    acc_end(world, handle(id));
}

/* Fills the record with every field, and tells whether the object is alive. */
EXPORT(inspect, bool, (const acc_world *world, double id)) {
    acc_object object = handle(id);
    acc_object_info info = {.facing = 1};
    bool alive = acc_inspect(world, object, &info);
    acc_pose pose = acc_get_pose(world, object);
    GIVE(pose.x, pose.y, pose.sx, pose.sy, pose.rot, pose.color, acc_get_depth(world, object),
         (double)acc_get_user_value(world, object),
         info.frozen == ACC_FOREVER ? __builtin_inf() : info.frozen, info.facing, info.frame,
         info.event, (double)info.parent.id);
    return alive;
}

/* JavaScript's bit operators give a colour as a negative number. */
static bool is_color(double value) {
    return __builtin_fabs(value) < 0x1p32;
}

static uint32_t color_of(double value) {
    return (uint32_t)(int64_t)value;
}

/* False if the object has ended, or the field cannot hold the value. */
EXPORT(setField, bool, (acc_world * world, double id, Field field, double value)) {
    acc_object object = handle(id);
    if (field == COLOR ? !is_color(value) : __builtin_isnan(value))
        return false;
    if (field == DEPTH)
        return acc_set_depth(world, object, (float)value);
    if (field == USER_VALUE)
        return value >= 0 && value <= 0x1p53 && value == __builtin_floor(value) &&
               acc_set_user_value(world, object, (uint64_t)value);
    if (field == FROZEN)
        return value >= 0 &&
               acc_freeze(world, object, value < ACC_FOREVER ? (uint32_t)value : ACC_FOREVER);
    if (field >= FACING)
        return field == FACING && acc_set_facing(world, object, value < 0 ? -1 : 1);
    acc_pose pose = acc_get_pose(world, object);
    if (field == COLOR)
        pose.color = color_of(value);
    else
        *(float *[]){&pose.x, &pose.y, &pose.sx, &pose.sy, &pose.rot}[field] = (float)value;
    return field <= Y ? acc_move(world, object, pose.x, pose.y)
                      : acc_set_pose(world, object, &pose);
}

static acc_input declared(double id, uint32_t input) {
    return (id == THE_WORLD ? acc_global_at : acc_input_at)(&web_program, input);
}

/* Gives the text of an input or global; or NULL, with its number in the record. */
EXPORT(getInput, const char *, (const acc_world *world, double id, uint32_t input)) {
    if (declared(id, input).text)
        return id == THE_WORLD ? acc_get_global_text(world, input)
                               : acc_get_text(world, handle(id), input);
    GIVE(id == THE_WORLD ? acc_get_global(world, input) : acc_get_input(world, handle(id), input));
    return NULL;
}

/* Sets it to the text, or if that is NULL to the number. Gives NULL, or the reason why not. */
EXPORT(setInput, const char *,
       (acc_world * world, double id, uint32_t input, double number, const char *text)) {
    acc_input kind = declared(id, input);
    if (!kind.text != !text || !__builtin_isfinite(number))
        return kind.text ? "it takes a string" : "it takes a finite number";
    if (text) {
        acc_status status = id == THE_WORLD ? acc_set_global_text(world, input, text)
                                            : acc_set_text(world, handle(id), input, text);
        return status == ACC_OK || status == ACC_NO_SUCH_TEXT ? NULL : acc_status_text(status);
    }
    if (kind.is_color && !is_color(number))
        return "it takes 0xAARRGGBB";
    number = kind.is_color ? color_of(number) : number;
    if (id == THE_WORLD)
        acc_set_global(world, input, number);
    else
        acc_set_input(world, handle(id), input, number);
    return NULL;
}
