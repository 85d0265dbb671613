/* The inner loop: runs each object's code up to the end of its frame. */
#include "runtime/format/sprites.h"
#include "runtime/vm/dispatch.h"
#include "runtime/vm/posed.h"
#include "runtime/vm/tracker.h"

/* Fuel stops a runaway, and is counted in bytes of code run. An object may use its own allowance,
 * and a share of what is left in a pool that the whole step has. So one busy object has room, a
 * thousand runaways cannot hang the step, and none of them can starve a well-behaved object.
 *
 * Code is paid for at the next jump or yield, which keeps the check out of each instruction. Very
 * long straight code can therefore overdraw the pool. Once a second pool's worth is owed, the step
 * ends early. */
enum { ALLOWANCE = 16 << 10, POOL_SHARES = 8 };

static void add_fault(acc_world *world, acc_fault added) {
    for (uint32_t i = 0; i < world->faults.count; i++)
        if (world->faults.items[i].code_offset == added.code_offset &&
            world->faults.items[i].kind == added.kind)
            return;
    if (world->faults.count == ACC_MAX_FAULTS)
        world->faults.dropped++;
    else
        world->faults.items[world->faults.count++] = added;
}

/* `end` is the code just after the instruction at fault, and `faults` has a bit for each kind. */
COLD NEVER_INLINE static void report(Machine *machine, const Object *object, Code end,
                                     uint32_t faults) {
    /* A missing mark gives NaN, which must not be blamed a second time. */
    if (machine->lacks_mark == object && faults & fault(ACC_FAULT_NOT_FINITE).faults) {
        machine->lacks_mark = NULL;
        faults &= ~fault(ACC_FAULT_NOT_FINITE).faults;
    }
    for (uint32_t kind = 0; faults >> kind; kind++)
        if (faults >> kind & 1)
            add_fault(machine->world,
                      (acc_fault){{object->id},
                                  (uint32_t)(end - 1 - machine->code),
                                  kind,
                                  kind == ACC_FAULT_MISSING_GLYPH ? machine->text.missing : 0});
}

/* Finishes a draw that asked for it, and reports any fault. `end` is as for report. */
ALWAYS_INLINE void follow_up(RUNNING, Code end, uint32_t faults) {
    if (machine->tracked)
        faults = acc_keep_and_track(machine, object, (uint32_t)(end - 1 - machine->code), faults);
    else if (faults == DRAW_UNFINISHED)
        faults = acc_keep_draw(machine, object).faults;
    if (faults)
        report(machine, object, end, faults);
}

/* Runs the instruction, and goes where its flow says. That is a constant, so only one of the tests
 * is left in each case. The code at the labels is shared, which keeps the loop small. */
#define RUN_INSTRUCTION(name, mnemonic, purity, flow, ends_line, operands, sentence) \
    case ACC_OP_##name:                                                              \
        if (!is_common(ACC_OP_##name, ACC_FLOW_##flow))                              \
            break;                                                                   \
        next = at + ACC_OPERANDS_SIZE operands;                                      \
        outcome = RUN_##purity(name, operands);                                      \
        if (ACC_FLOW_##flow == ACC_FLOW_END)                                         \
            goto ends;                                                               \
        if (acc_flow_yields(ACC_FLOW_##flow))                                        \
            goto yields;                                                             \
        if (ACC_FLOW_##flow == ACC_FLOW_NEXT)                                        \
            outcome.target = NULL;                                                   \
        if (UNLIKELY(outcome.faults))                                                \
            goto follows_up;                                                         \
        if (outcome.target)                                                          \
            goto jumps;                                                              \
        continue;

/* Returns where the object goes on in the next step, or NULL if it has ended. */
ALWAYS_INLINE Code run_object(Machine *machine, Object *object) {
    Code next = machine->code + object->resume;
    Code paid = next; /* the start of the straight code that no fuel has been paid for yet */
    Outcome outcome;
    for (;;) {
        Code at = next + 1; /* its operands */
        switch (*next) {
            ACC_INSTRUCTIONS(RUN_INSTRUCTION)
        default:
            UNREACHABLE(); /* the verifier lets no other opcode through */
        }
        acc_opcode opcode = *next;
        outcome = acc_run_rare(machine, object, next);
        next += acc_instruction_forms[opcode].size;
        /* These two keep their own draws, which must still be tracked. */
        if (outcome.faults || opcode == ACC_OP_TEXT || opcode == ACC_OP_PANEL) {
        follows_up:
            follow_up(machine, object, next, outcome.faults);
        }
        if (!outcome.target)
            continue;
    jumps:
        machine->fuel -= next - paid;
        if (UNLIKELY(machine->fuel < 0) && outcome.target < next) {
            report(machine, object, next, fault(ACC_FAULT_RUNAWAY).faults);
            return NULL;
        }
        next = paid = outcome.target;
    }
yields:
    machine->fuel -= next - paid;
    return outcome.target ? outcome.target : next;
ends:
    machine->fuel -= next - paid;
    return NULL;
}

NEVER_INLINE static int64_t run_all(Machine *machine, int64_t share) {
    State *state = machine->state;
    const int64_t full_pool = share * POOL_SHARES;
    int64_t pool = full_pool;
    machine->fuel = ALLOWANCE + share;
    size_t size = state->object_size;
    /* Objects that are spawned on the way lie past `end`, which moves on only for attached ones. */
    for (char *next = (char *)acc_object_at(state, 0), *end = next + state->stored * size;
         next < end; next += size) {
        Object *object = (Object *)next;
        machine->origin = object;
        if (UNLIKELY(object->is_posed) && !acc_begin_posed(machine, object))
            continue;
        const acc_draw *first_draw = machine->next_draw;
        machine->fuel = ALLOWANCE + share;
        Code resume = run_object(machine, object);
        if (UNLIKELY(machine->fuel < share)) {
            if (resume && machine->fuel < 0) {
                report(machine, object, resume + 1, fault(ACC_FAULT_RUNAWAY).faults);
                resume = NULL;
            }
            pool -= share - machine->fuel;
            share = pool > 0 ? pool / POOL_SHARES : 0;
            end = pool < -full_pool ? next : end;
        }
        if (UNLIKELY(!resume)) {
            acc_end_object(state, object);
            resume = machine->code + machine->world->program->tables[ACC_PROGRAM_CODE].count - 1;
        }
        object->resume = (uint32_t)(resume - machine->code);
        if (UNLIKELY(object->is_posed)) {
            acc_finish_posed(machine, object, first_draw);
            if (state->has_extras && end != next)
                end = (char *)acc_object_at(state, state->stored);
        }
    }
    return ALLOWANCE + full_pool / POOL_SHARES - machine->fuel;
}

int64_t acc_run_objects(acc_world *world, int64_t share) {
    const acc_program *program = world->program;
    State *state = world->state;
    /* Even a memset of no bytes can take long, on a page that was never touched. */
    uint32_t temporaries = acc_summary_of(program).temporaries;
    if (temporaries > 0)
        memset(world->registers, 0, temporaries * sizeof(double));

    /* No initialiser, which would clear the whole of the text. */
    Machine machine;
    machine.registers = world->registers;
    machine.variable_count = acc_variable_count(program);
    machine.last_row =
        ACC_FIRST_CONSTANT + program->tables[ACC_PROGRAM_CONSTANTS].count - ACC_ROW_WIDTH;
    machine.world = world;
    machine.state = state;
    machine.code = program->tables[ACC_PROGRAM_CODE].bytes;
    machine.labels = program->tables[ACC_PROGRAM_LABELS].bytes;
    machine.sprite_count = program->sprites ? acc_sprite_count(program->sprites) : ACC_MAX_SPRITES;
    machine.next_draw = world->draws.items + world->draws.count;
    machine.spare_draw = world->draws.items + world->draws.capacity;
    machine.plain_end = machine.unposed_end =
        world->tracker ? world->draws.items : machine.spare_draw;
    machine.tracked = world->tracker ? &((Tracker *)world->tracker)->last : NULL;
    machine.drawer = NULL;
    machine.mount = &acc_blank_mount;
    machine.group_count = 0;
    machine.last_angle = 0;
    machine.pose_changed = true;
    machine.levels[0] = (Level){.transform = acc_blank_mount.transform};
    machine.child = NULL;
    machine.lacks_mark = NULL;
    acc_reset_text_machine(&machine.text);

    int64_t used = run_all(&machine, share);
    world->draws.count = (uint32_t)(machine.next_draw - world->draws.items);
    return used;
}
