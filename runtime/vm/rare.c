/* The instructions that are too long or too rare for the inner loop, and faults. */
#include "runtime/vm/drawing.h"
#include "runtime/vm/text.h"

/* Fuel for one character of text, which costs far more than its place in the code. */
enum { CHARACTER_COST = 8 };

#define APPEND(list, ...)                               \
    do {                                                \
        if ((list).count == (list).capacity)            \
            (list).dropped++;                           \
        else                                            \
            (list).items[(list).count++] = __VA_ARGS__; \
    } while (0)

void acc_report_fault(Machine *machine, const Object *object, Code end, acc_fault_kind kind) {
    acc_world *world = machine->world;
    acc_fault fault = {{object->id}, (uint32_t)(end - 1 - machine->code), kind};
    for (uint32_t i = 0; i < world->faults.count; i++)
        if (world->faults.items[i].code_offset == fault.code_offset &&
            world->faults.items[i].kind == kind)
            return;
    if (world->faults.count == ACC_MAX_FAULTS)
        world->faults.dropped++;
    else
        world->faults.items[world->faults.count++] = fault;
}

/* Reports the fault unless `holds`, which it returns. */
static bool require(Machine *machine, const Object *object, Code end, bool holds,
                    acc_fault_kind kind) {
    if (!holds)
        acc_report_fault(machine, object, end, kind);
    return holds;
}

ALWAYS_INLINE acc_rect read_rect(const Machine *machine, Code *at) {
    acc_rect rect;
    rect.left = (float)read_value(machine, at);
    rect.top = (float)read_value(machine, at);
    rect.right = (float)read_value(machine, at);
    rect.bottom = (float)read_value(machine, at);
    return rect;
}

/* 0, or NaN if a side is not finite. */
static float check_rect(acc_rect rect) {
    return 0 * rect.left * rect.top * rect.right * rect.bottom;
}

static acc_point read_position(const Machine *machine, const Object *object, Code *at) {
    Pose pose = read_pose(machine, at, PLAIN);
    return (acc_point){object->x + object->facing * pose.x, object->y + pose.y};
}

static void draw_part(Machine *machine, const Object *object, Code *at) {
    acc_draw *draw = machine->next_draw;
    double sprite = read_value(machine, at);
    float check = place_draw(draw, object, read_pose(machine, at, PLAIN), PLAIN);
    acc_rect rect = draw->rect = read_rect(machine, at);
    draw->shape = ACC_SHAPE_PART;
    finish_sprite(machine, object, at, draw, sprite, check + check_rect(rect));
}

static void draw_rect(Machine *machine, const Object *object, Code *at) {
    acc_draw *draw = machine->next_draw;
    place_draw(draw, object, (Pose){0}, PLAIN);
    acc_rect rect = draw->rect = read_rect(machine, at);
    draw->shape = ACC_SHAPE_RECT;
    draw->sprite = 0;
    finish_draw(machine, object, at, draw, check_rect(rect));
}

static void add_box(Machine *machine, const Object *object, Code *at) {
    uint32_t kind = read_BOX_KIND(at);
    acc_rect own = read_rect(machine, at);
    bool mirrored = object->facing < 0;
    acc_rect rect = {object->x + (mirrored ? -own.right : own.left), object->y + own.top,
                     object->x + (mirrored ? -own.left : own.right), object->y + own.bottom};
    if (require(machine, object, *at, check_rect(rect) == 0, ACC_FAULT_NOT_FINITE))
        APPEND(machine->world->boxes, (acc_box){{object->id}, rect, kind});
}

static void emit(Machine *machine, const Object *object, Code *at) {
    uint32_t cue = read_CUE(at);
    double value = read_value(machine, at);
    if (require(machine, object, *at, isfinite(value), ACC_FAULT_NOT_FINITE))
        APPEND(machine->world->cues, (acc_cue){{object->id}, value, object->x, object->y, cue});
}

/* An operand that must be whole is rounded down as a sprite's number is. */
static double read_whole(const Machine *machine, Code *at) {
    return floor(acc_nudged(read_value(machine, at)));
}

static bool within(double value, double low, double high) {
    return value >= low && value <= high;
}

static void set_data(Machine *machine, const Object *object, Code *at, bool computed) {
    double slot = computed ? read_whole(machine, at) : read_BYTE(at);
    double x = computed ? read_whole(machine, at) : read_INTEGER(at);
    double y = computed ? read_whole(machine, at) : read_INTEGER(at);
    bool fits = within(slot, 0, UINT8_MAX) && within(x, INT32_MIN, INT32_MAX) &&
                within(y, INT32_MIN, INT32_MAX);
    if (require(machine, object, *at, fits, ACC_FAULT_OUT_OF_RANGE))
        APPEND(machine->world->data,
               (acc_datum){{object->id}, (int32_t)x, (int32_t)y, (uint32_t)slot});
}

static void set_layer(Machine *machine, Object *object, Code *at) {
    double layer = read_whole(machine, at);
    if (require(machine, object, *at, within(layer, 0, ACC_LAYERS - 1), ACC_FAULT_OUT_OF_RANGE)) {
        object->layer = (uint8_t)layer;
        machine->state->uses_layers |= object->layer;
    }
}

static void spawn(Machine *machine, Object *parent, Code *at) {
    State *state = machine->state;
    uint32_t event = read_EVENT(at);
    acc_point position = read_position(machine, parent, at);
    /* Drawn first, so that a full world does not change the parent's later luck. */
    uint64_t seed = acc_next_random(&parent->random);
    bool has_room = state->stored < state->max_alive && state->spawned < state->max_spawned;
    machine->world->dropped_spawns += !has_room;
    machine->child = NULL;
    if (!require(machine, parent, *at, has_room, ACC_FAULT_WORLD_FULL) ||
        !require(machine, parent, *at, isfinite(position.x) && isfinite(position.y),
                 ACC_FAULT_NOT_FINITE))
        return;

    Object *child = acc_add_object(machine->world, event, position.x, position.y);
    child->random = seed;
    child->layer = parent->layer;
    child->born = child->fired = state->tick + 1;
    child->spawned = true;
    state->spawned++;
    machine->child = child;
}

static void give(const Machine *machine, Code *at) {
    uint32_t variable = read_VARIABLE(at);
    double value = read_value(machine, at);
    if (machine->child)
        machine->child->slots[variable] = value;
}

/* The compiler refuses text that could overflow, so only a forged file is cut short here. */
static void say(Machine *machine, const char *text) {
    for (; *text && machine->text_length < ACC_MAX_TEXT - 1; text++) {
        machine->text[machine->text_length++] = *text;
        machine->fuel -= CHARACTER_COST;
    }
}

static void say_number(Machine *machine, const Object *object, Code *at) {
    double value = read_value(machine, at);
    acc_number_format format;
    format.width = read_BYTE(at);
    format.decimals = read_BYTE(at);
    format.pads_with_zeros = read_BYTE(at);
    char room[ACC_MAX_NUMBER_TEXT];
    const char *text = acc_format_number(value, format, room);
    if (require(machine, object, *at, text,
                isfinite(value) ? ACC_FAULT_OUT_OF_RANGE : ACC_FAULT_NOT_FINITE))
        say(machine, text);
    else
        machine->text_spoilt = true;
}

static void draw_text(Machine *machine, const Object *object, Code *at) {
    acc_text_pen pen = {.sprites = machine->world->program->sprites, .font = read_FONT(at)};
    Pose pose = read_pose(machine, at, PLAIN);
    pose.sx = pose.sy = (float)read_value(machine, at);
    double color = read_value(machine, at);
    pen.align = read_BYTE(at);
    place_draw(&pen.model, object, pose, SCALED);

    bool spoilt = machine->text_spoilt;
    machine->text[machine->text_length] = '\0';
    machine->text_length = 0;
    machine->text_spoilt = false;
    /* No glyph lies further out than this. */
    float reach = fabsf(pen.model.x) + fabsf(pen.model.y) +
                  fabsf(pose.sx) * (2.0F * UINT16_MAX * ACC_MAX_TEXT);
    if (spoilt || !pen.sprites ||
        !require(machine, object, *at, acc_is_color(color) && isfinite(reach),
                 ACC_FAULT_NOT_FINITE))
        return;
    pen.model.color = (uint32_t)acc_color_bits(color);

    acc_draw_list room = {machine->next_draw, 0,
                          (uint32_t)(machine->spare_draw - machine->next_draw), 0};
    require(machine, object, *at, acc_append_text(&room, &pen, machine->text),
            ACC_FAULT_MISSING_GLYPH);
    machine->next_draw += room.count;
    machine->world->draws.dropped += room.dropped;
}

static void ask_sprites(const Machine *machine, Code *at, acc_opcode opcode) {
    const acc_sprites *sprites = machine->world->program->sprites;
    double *result = read_result(machine, at);
    if (opcode == ACC_OP_AT) {
        uint32_t first = read_SPRITE(at);
        uint32_t last = read_SPRITE(at);
        *result = acc_sprite_at_time(sprites, first, last, read_value(machine, at));
    } else {
        *result = acc_sprite_side(sprites, read_value(machine, at), opcode == ACC_OP_HEIGHT);
    }
}

Code acc_run_rare(Machine *machine, Object *object, acc_opcode opcode, Code at) {
    acc_table strings = machine->world->program->tables[ACC_PROGRAM_STRINGS];
    // clang-format off
    switch (opcode) {
    case ACC_OP_SETDATA:    set_data(machine, object, &at, false); break;
    case ACC_OP_SETDATA_V:  set_data(machine, object, &at, true); break;
    case ACC_OP_DRAWPART:   draw_part(machine, object, &at); break;
    case ACC_OP_RECT:       draw_rect(machine, object, &at); break;
    case ACC_OP_BOX:        add_box(machine, object, &at); break;
    case ACC_OP_EMIT:       emit(machine, object, &at); break;
    case ACC_OP_LAYER:      set_layer(machine, object, &at); break;
    case ACC_OP_MIRROR:     object->facing = read_value(machine, &at) != 0 ? -1 : 1; break;
    case ACC_OP_SPAWN:      spawn(machine, object, &at); break;
    case ACC_OP_GIVE:       give(machine, &at); break;
    case ACC_OP_SAY:        say(machine, acc_string_at(strings, read_STRING(&at))); break;
    case ACC_OP_SAY_NUMBER: say_number(machine, object, &at); break;
    case ACC_OP_TEXT:       draw_text(machine, object, &at); break;
    default:                ask_sprites(machine, &at, opcode); break;
    }
    // clang-format on
    return at;
}
