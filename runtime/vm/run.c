/* The inner loop: runs each object's code up to the end of its frame. */
#include "runtime/format/sprites.h"
#include "runtime/vm/drawing.h"

/* The budget that stops a runaway, in bytes of code run. An object may use its own allowance and
 * an eighth of what is left in the step's pool. So one busy object has room, a thousand runaways
 * cannot hang the step, and none of them can starve a well-behaved object.
 *
 * Straight code is paid for when it is left, which keeps the check out of each instruction. If it
 * is very long that can overdraw the pool, and once as much again is owed the step ends early. */
enum { ALLOWANCE = 16 << 10, POOL = 128 << 20, POOL_SHARES = 8 };

ALWAYS_INLINE Code read_label(const Machine *machine, Code *at) {
    uint32_t offset;
    memcpy(&offset, machine->labels + read_LABEL(at) * sizeof offset, sizeof offset);
    return machine->code + offset;
}

ALWAYS_INLINE Code read_target(Code *at) {
    int32_t distance = read_DISTANCE(at);
    return *at + distance;
}

/* 0 to 254, so that a chance of 0 never wins and one of 255 always does. */
ALWAYS_INLINE uint32_t roll(Object *object) {
    return (uint32_t)((acc_next_random(&object->random) >> 32) * 255 >> 32);
}

ALWAYS_INLINE void run_rand(const Machine *machine, Object *object, Code *at) {
    double *result = read_result(machine, at);
    double low = read_value(machine, at);
    double high = read_value(machine, at);
    double fraction = (double)(int64_t)(acc_next_random(&object->random) >> 11) * 0x1p-53;
    double value = low + (high - low) * fraction;
    *result = value == high ? low : value; /* rounding can reach the top */
}

ALWAYS_INLINE void run_pure(const Machine *machine, Code *at, acc_opcode opcode, size_t count) {
    double *result = read_result(machine, at);
    double a = read_value(machine, at);
    double b = count > 1 ? read_value(machine, at) : 0;
    double c = count > 2 ? read_value(machine, at) : 0;
    double d = count > 3 ? read_value(machine, at) : 0;
    *result = acc_compute(opcode, a, b, c, d);
}

ALWAYS_INLINE double *read_variable(Object *object, Code *at) {
    return &object->slots[read_VARIABLE(at)];
}

/* Also for a block, whose count follows its index. */
ALWAYS_INLINE double *read_local(const Machine *machine, Object *object, Code *at) {
    return &object->slots[machine->variable_count + read_LOCAL(at)];
}

ALWAYS_INLINE void run_get(const Machine *machine, Object *object, Code *at, bool local) {
    double *result = read_result(machine, at);
    *result = *(local ? read_local(machine, object, at) : read_variable(object, at));
}

ALWAYS_INLINE void run_set(const Machine *machine, Object *object, Code *at, bool local) {
    double *slot = local ? read_local(machine, object, at) : read_variable(object, at);
    *slot = read_value(machine, at);
}

ALWAYS_INLINE void run_ease(const Machine *machine, Object *object, Code *at) {
    double *result = read_result(machine, at);
    const double *block = read_local(machine, object, at);
    *result = acc_ease(read_EASE(at), block[0], block[1]);
}

/* Whether the block runs at all. */
ALWAYS_INLINE bool begin_block(const Machine *machine, Object *object, Code *at) {
    double *block = read_local(machine, object, at);
    block[0] = 0;
    block[1] = floor(read_value(machine, at));
    return block[1] >= 1;
}

/* Whether the block runs again. */
ALWAYS_INLINE bool count_round(const Machine *machine, Object *object, Code *at) {
    double *block = read_local(machine, object, at);
    return ++block[0] < block[1];
}

ALWAYS_INLINE Code pay(Machine *machine, Code from, Code to, Code next) {
    machine->fuel -= to - from;
    return next;
}

/* Returns where the object goes on in the next step, or NULL if it has ended. */
ALWAYS_INLINE Code run_object(Machine *machine, Object *object) {
    Code at = machine->code + object->resume, paid = at;
    for (;;) {
        /* The cases that may jump set these two and break. The others continue or return. */
        bool jumps = true;
        Code target = NULL;
        acc_opcode opcode = *at++;
        // clang-format off
        switch (opcode) {
        case ACC_OP_END:      return pay(machine, paid, at, NULL);
        case ACC_OP_FRAMEEND: return pay(machine, paid, at, at);
        case ACC_OP_HOLD:
            target = read_target(&at);
            return pay(machine, paid, at, target);
        case ACC_OP_OVER:
            jumps = count_round(machine, object, &at);
            target = read_target(&at);
            return pay(machine, paid, at, jumps ? target : at);

        case ACC_OP_GOTO:
            target = read_label(machine, &at);
            break;
        case ACC_OP_RANDOMJUMP:
            jumps = roll(object) < read_BYTE(&at);
            target = read_label(machine, &at);
            break;
        case ACC_OP_COUNTJUMP:
            jumps = object->counter < read_BYTE(&at);
            target = read_label(machine, &at);
            break;
        case ACC_OP_JUMP:
            target = read_target(&at);
            break;
        case ACC_OP_JUMP_UNLESS:
            jumps = read_value(machine, &at) == 0;
            target = read_target(&at);
            break;
        case ACC_OP_BEGIN:
            jumps = !begin_block(machine, object, &at);
            target = read_target(&at);
            break;
        case ACC_OP_REPEAT:
            jumps = count_round(machine, object, &at);
            target = read_target(&at);
            break;

        case ACC_OP_DRAW:     draw_constant(machine, object, &at, PLAIN); continue;
        case ACC_OP_DRAWS:    draw_constant(machine, object, &at, SCALED); continue;
        case ACC_OP_DRAWR:    draw_constant(machine, object, &at, ROTATED); continue;
        case ACC_OP_DRAWSR:   draw_constant(machine, object, &at, SCALED | ROTATED); continue;
        case ACC_OP_DRAW_V:   draw_computed(machine, object, &at, PLAIN); continue;
        case ACC_OP_DRAWS_V:  draw_computed(machine, object, &at, SCALED); continue;
        case ACC_OP_DRAWR_V:  draw_computed(machine, object, &at, ROTATED); continue;
        case ACC_OP_DRAWSR_V: draw_computed(machine, object, &at, SCALED | ROTATED); continue;
        case ACC_OP_DRAW_TINT:   draw_constant(machine, object, &at, TINTED); continue;
        case ACC_OP_DRAWS_TINT:  draw_constant(machine, object, &at, TINTED | SCALED); continue;
        case ACC_OP_DRAWR_TINT:  draw_constant(machine, object, &at, TINTED | ROTATED); continue;
        case ACC_OP_DRAWSR_TINT: draw_constant(machine, object, &at, TINTED | SCALED | ROTATED); continue;
        case ACC_OP_SETDRAWMODE:
            object->mode = read_MODE(&at);
            object->channels = read_CHANNELS(&at);
            continue;

        case ACC_OP_SETCOUNT: object->counter = 0; continue;
        case ACC_OP_INCCOUNT: object->counter += object->counter < UINT8_MAX; continue;
        case ACC_OP_COUNTER:  *read_result(machine, &at) = object->counter; continue;
        case ACC_OP_ROLL:     *read_result(machine, &at) = roll(object); continue;
        case ACC_OP_RAND:     run_rand(machine, object, &at); continue;
        case ACC_OP_EASE:     run_ease(machine, object, &at); continue;
        case ACC_OP_GET:       run_get(machine, object, &at, false); continue;
        case ACC_OP_GET_LOCAL: run_get(machine, object, &at, true); continue;
        case ACC_OP_SET:       run_set(machine, object, &at, false); continue;
        case ACC_OP_SET_LOCAL: run_set(machine, object, &at, true); continue;
        case ACC_OP_FRAME:
            *read_result(machine, &at) = machine->state->tick - object->fired;
            continue;
        case ACC_OP_AGE:
            *read_result(machine, &at) = machine->state->tick - object->born;
            continue;

        /* A signature has a letter for the result, one for each value, and a NUL. */
#define X(name, mnemonic, signature) \
        case ACC_OP_##name: run_pure(machine, &at, ACC_OP_##name, sizeof(signature) - 2); continue;
        ACC_PURE_INSTRUCTIONS(X)
#undef X

        default: at = acc_run_rare(machine, object, opcode, at); continue;
        }
        // clang-format on

        if (!jumps)
            continue;
        paid = pay(machine, paid, at, target);
        if (UNLIKELY(machine->fuel < 0) && target < at) {
            acc_report_fault(machine, object, at, ACC_FAULT_RUNAWAY);
            return NULL;
        }
        at = target;
    }
}

void acc_run_objects(acc_world *world, uint32_t first, uint32_t count) {
    const acc_program *program = world->program;
    State *state = world->state;
    memset(world->registers, 0, acc_summary_of(program).temporaries * sizeof(double));

    /* No initialiser, which would clear the whole of the text. */
    Machine machine;
    machine.registers = world->registers;
    machine.variable_count = acc_variable_count(program);
    machine.world = world;
    machine.state = state;
    machine.code = program->tables[ACC_PROGRAM_CODE].bytes;
    machine.labels = program->tables[ACC_PROGRAM_LABELS].bytes;
    machine.sprite_count = program->sprites ? acc_sprite_count(program->sprites) : ACC_MAX_SPRITES;
    machine.sprite_limit = machine.sprite_count;
    machine.next_draw = world->draws.items + world->draws.count;
    machine.spare_draw = world->draws.items + world->draws.capacity;
    machine.child = NULL;
    machine.text_length = 0;
    machine.text_spoilt = false;

    int64_t pool = POOL, share = POOL / POOL_SHARES;
    size_t size = state->object_size;
    for (char *next = (char *)acc_object_at(state, first), *end = next + count * size; next < end;
         next += size) {
        Object *object = (Object *)next;

        machine.fuel = ALLOWANCE + share;

        Code resume = run_object(&machine, object);
        if (UNLIKELY(machine.fuel < share)) {
            if (resume && machine.fuel < 0) {
                acc_report_fault(&machine, object, resume + 1, ACC_FAULT_RUNAWAY);
                resume = NULL;
            }
            pool -= share - machine.fuel;
            share = pool > 0 ? pool / POOL_SHARES : 0;
            end = pool < -POOL ? next : end;
        }
        if (UNLIKELY(!resume)) {
            acc_end_object(state, object);
            resume = machine.code + program->tables[ACC_PROGRAM_CODE].count - 1;
        }
        object->resume = (uint32_t)(resume - machine.code);
    }
    world->draws.count = (uint32_t)(machine.next_draw - world->draws.items);
}
