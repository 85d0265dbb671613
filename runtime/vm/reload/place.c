/* Reads the structure of verified code: its sections, its yields and its blocks. */
#include "runtime/vm/reload/place.h"

#include "runtime/format/match.h"
#include "runtime/vm/arithmetic.h"
#include "runtime/vm/operands.h"

static Code code_of(const acc_program *program) {
    return program->tables[ACC_PROGRAM_CODE].bytes;
}

static uint32_t offset_after(const acc_program *program, uint32_t offset) {
    return offset + acc_instruction_forms[code_of(program)[offset]].size;
}

/* For an instruction whose last operand is a distance. */
static uint32_t target_before(const acc_program *program, uint32_t after) {
    return after + (uint32_t)read_DISTANCE(code_of(program) + after - ACC_SIZE_OF_DISTANCE);
}

/* A `hold` that recalls values has a `set.local` before its top, which marks them as unknown. Plain
 * code has nothing there, so to wait at that instruction counts as waiting at the top. */
NEVER_INLINE static uint32_t past_entrance(const acc_program *program, uint32_t offset) {
    uint32_t after = offset_after(program, offset);
    Code code = code_of(program);
    return code[offset] == ACC_OP_SET_LOCAL && code[after] == ACC_OP_RECALL ? after : offset;
}

/* ---- Sections -------------------------------------------------------------------------------- */

static acc_named_table named_sections(const acc_program *program) {
    return (acc_named_table){program->tables[ACC_PROGRAM_SECTIONS],
                             program->tables[ACC_PROGRAM_STRINGS], sizeof(acc_code_range),
                             offsetof(acc_code_range, value)};
}

static uint32_t section_start(const acc_program *program, uint32_t index) {
    acc_table sections = program->tables[ACC_PROGRAM_SECTIONS];
    acc_code_range range;
    acc_table_read(sections, index, &range, sizeof range);
    return index < sections.count ? range.offset : program->tables[ACC_PROGRAM_CODE].count;
}

/* In these two, `owner` is the label or event that starts the section, or UINT32_MAX. */
static Section section_by_labels(const acc_program *program, uint32_t offset, uint32_t *owner) {
    uint32_t next =
        acc_records_up_to(program->tables[ACC_PROGRAM_SECTIONS], sizeof(acc_code_range), offset);
    *owner = next - 1;
    return (Section){next ? section_start(program, *owner) : 0, section_start(program, next)};
}

static uint32_t event_start(const acc_program *program, uint32_t event) {
    Code entry = code_of(program) + acc_event_offset(program, event);
    return acc_label_offset(program, read_LABEL(entry + 1));
}

static Section section_by_events(const acc_program *program, uint32_t offset, uint32_t *owner) {
    Section section = {0, program->tables[ACC_PROGRAM_CODE].count};
    *owner = UINT32_MAX;
    for (uint32_t event = 0; event < acc_name_count(program, ACC_EVENTS); event++) {
        uint32_t start = acc_has_name(program, ACC_EVENTS, event) ? event_start(program, event) : 0;
        if (start <= offset && start > section.start) {
            section.start = start;
            *owner = event;
        } else if (start > offset && start < section.end) {
            section.end = start;
        }
    }
    return section;
}

COLD Section acc_section_at(const acc_program *program, uint32_t offset) {
    uint32_t owner;
    return program->tables[ACC_PROGRAM_SECTIONS].count ? section_by_labels(program, offset, &owner)
                                                       : section_by_events(program, offset, &owner);
}

/* Finds the section of `old` that holds the offset, and the one of the same name in `program`. If
 * the label has been renamed, or a file names no labels, whole events are compared. */
static bool match_sections(const acc_program *old, uint32_t offset, const acc_program *program,
                           Section *from, Section *to) {
    uint32_t owner;
    *from = section_by_labels(old, offset, &owner);
    acc_named_table old_names = named_sections(old), names = named_sections(program);
    int32_t match = acc_match_record(&old_names, owner, &names);
    if (match != ACC_NOT_FOUND) {
        *to = section_by_labels(program, section_start(program, (uint32_t)match), &owner);
        return true;
    }

    *from = section_by_events(old, offset, &owner);
    old_names = acc_named_records(old, ACC_PROGRAM_EVENTS);
    names = acc_named_records(program, ACC_PROGRAM_EVENTS);
    match = acc_match_record(&old_names, owner, &names);
    bool before_all_events = owner == UINT32_MAX;
    if (match == ACC_NOT_FOUND && !before_all_events)
        return false;
    *to = section_by_events(program, before_all_events ? 0 : event_start(program, (uint32_t)match),
                            &owner);
    return true;
}

/* ---- Blocks ---------------------------------------------------------------------------------- */

COLD void acc_find_place(const acc_program *program, const Object *object, Place *place) {
    uint32_t resume = past_entrance(program, object->resume);
    place->resume = resume;
    place->counter = object->counter;
    place->block_count = 0;
    if (acc_summary_of(program).locals == 0)
        return;

    /* The object is in each block that closes after it and opens before it. */
    Code code = code_of(program);
    uint32_t first_local = acc_variable_count(program), end = acc_section_at(program, resume).end;
    for (uint32_t at = resume; at < end; at = offset_after(program, at)) {
        if (code[at] != ACC_OP_OVER && code[at] != ACC_OP_REPEAT)
            continue;
        uint32_t top = target_before(program, offset_after(program, at));
        uint32_t slot = first_local + read_BLOCK(code + at + 1);
        if (top <= resume && place->block_count < ACC_MAX_TRACKED_BLOCKS)
            place->blocks[place->block_count++] =
                (Block){code[at], top, slot, object->slots[slot], object->slots[slot + 1]};
    }
}

COLD bool acc_is_at(const Object *object, const Place *place) {
    if (object->resume != place->resume || object->counter != place->counter)
        return false;
    for (const Block *block = place->blocks; block < place->blocks + place->block_count; block++)
        if (object->slots[block->slot] != block->index ||
            object->slots[block->slot + 1] != block->count)
            return false;
    return true;
}

/* A block's body comes straight after its `begin`. */
COLD double acc_constant_count(const acc_program *program, const Block *block) {
    uint32_t size = acc_instruction_forms[ACC_OP_BEGIN].size;
    double count = 0;
    if (block->top < size || code_of(program)[block->top - size] != ACC_OP_BEGIN)
        return count;
    uint32_t value = read_VALUE(code_of(program) + block->top - size + 1 + ACC_SIZE_OF_BLOCK);
    if (value >= ACC_FIRST_CONSTANT)
        acc_table_read(program->tables[ACC_PROGRAM_CONSTANTS], value - ACC_FIRST_CONSTANT, &count,
                       sizeof count);
    return acc_whole(count);
}

COLD void acc_forget_hoisted(const acc_program *program, Object *object) {
    object->resume = past_entrance(program, object->resume);
    Code at = code_of(program) + object->resume;
    if (*at == ACC_OP_RECALL)
        object->slots[read_SLOT(at + 1 + ACC_SIZE_OF_RESULTS)] = NAN;
}

/* ---- Yields ---------------------------------------------------------------------------------- */

/* A spawn or an emit goes by the name of its event or cue, which is the same in every build. */
static uint32_t effect_of(const acc_program *program, Code at) {
    uint32_t hash = *at;
    if (*at != ACC_OP_EMIT && *at != ACC_OP_SPAWN && *at != ACC_OP_SPAWN_AS)
        return *at == ACC_OP_END_ATTACHED ? hash : 0;
    const char *name = *at == ACC_OP_EMIT ? acc_name(program, ACC_CUES, read_CUE(at + 1))
                                          : acc_name(program, ACC_EVENTS, read_EVENT(at + 1));
    for (; name && *name; name++)
        hash = (hash ^ (uint8_t)*name) * 16777619; /* as in FNV-1a */
    return hash;
}

/* The optimiser rewrites arithmetic, assignments, jumps and the closing of groups. It neither makes
 * nor removes any other instruction. */
static bool outlasts_optimizer(acc_opcode opcode) {
    const acc_instruction_form *form = &acc_instruction_forms[opcode];
    return form->flow == ACC_FLOW_NEXT && *form->signature != ACC_OPERAND_RESULT &&
           *form->signature != ACC_OPERAND_RESULTS && opcode != ACC_OP_SET &&
           opcode != ACC_OP_SET_LOCAL && opcode != ACC_OP_UNGROUP;
}

COLD bool acc_next_yield(const acc_program *program, uint32_t offset, uint32_t end, Yield *yield) {
    yield->effects = 0;
    for (uint32_t digest = 0; offset < end; offset = offset_after(program, offset)) {
        Code at = code_of(program) + offset;
        acc_opcode opcode = *at;
        yield->effects += effect_of(program, at);
        acc_flow flow = acc_instruction_forms[opcode].flow;
        if (outlasts_optimizer(opcode))
            digest = digest * 131 + opcode;
        if (acc_flow_yields(flow)) {
            uint32_t after = offset_after(program, offset);
            *yield = (Yield){opcode,
                             past_entrance(program, after),
                             flow == ACC_FLOW_YIELD ? 0 : target_before(program, after),
                             digest,
                             yield->effects,
                             opcode == ACC_OP_OVER ? read_BLOCK(at + 1) : 0};
            return true;
        }
    }
    return false;
}

/* The yield after which an object waits. */
typedef struct Waiting {
    Yield yield;
    bool at_target;       /* else at the next instruction */
    uint32_t effects;     /* from the start of its section up to the yield */
    int64_t index, count; /* among the yields of its section; the index is -1 for none */
} Waiting;

/* Where one block follows another, both may explain a wait. The later is taken. */
static Waiting find_waiting(const acc_program *program, Section section, uint32_t resume) {
    Waiting waiting = {.index = -1};
    uint32_t effects = 0;
    for (Yield yield = {.after = section.start};
         acc_next_yield(program, yield.after, section.end, &yield); waiting.count++) {
        effects += yield.effects;
        if (yield.target == resume || (yield.after == resume && yield.opcode != ACC_OP_HOLD))
            waiting =
                (Waiting){yield, yield.target == resume, effects, waiting.count, waiting.count};
    }
    return waiting;
}

static int64_t distance(int64_t a, int64_t b) {
    return a < b ? b - a : a - b;
}

/* How badly the yield of this index, among `count`, would stand in for the old one. With as many
 * yields as before, the index settles it. Otherwise it matters most that the same effects come
 * before it, then that it is of the same kind, then that the code before it is alike, and last that
 * it lies as far from the start of the section or, failing that, the end. */
static int64_t mismatch(const Waiting *old, const Yield *yield, uint32_t effects, int64_t index,
                        int64_t count) {
    bool same_kind = yield->opcode == old->yield.opcode;
    if (!same_kind && effects != old->effects)
        return INT64_MAX;
    if (count == old->count && index == old->index)
        return -1;
    int64_t from_start = 2 * distance(index, old->index);
    int64_t from_end = 2 * distance(count - index, old->count - old->index) + 1;
    return ((int64_t)(effects != old->effects) << 42) + ((int64_t)!same_kind << 41) +
           ((int64_t)(yield->digest != old->yield.digest) << 40) +
           (from_start < from_end ? from_start : from_end);
}

COLD uint32_t acc_match_resume(const acc_program *old, uint32_t resume,
                               const acc_program *program) {
    Section from, to;
    if (!match_sections(old, resume, program, &from, &to))
        return 0;
    Waiting waiting = find_waiting(old, from, resume);
    if (waiting.index < 0)
        return resume == from.start ? to.start : 0;

    /* If no yield will do, an object that has passed no effect can start the section again. */
    uint32_t best = waiting.effects ? 0 : to.start, effects = 0;
    int64_t count = find_waiting(program, to, 0).count, index = 0, least = INT64_MAX;
    for (Yield yield = {.after = to.start}; acc_next_yield(program, yield.after, to.end, &yield);
         index++) {
        effects += yield.effects;
        int64_t score = mismatch(&waiting, &yield, effects, index, count);
        if (score < least) {
            least = score;
            bool at_target = yield.opcode == ACC_OP_HOLD || (waiting.at_target && yield.target);
            best = at_target ? yield.target : yield.after;
        }
    }
    return best;
}
