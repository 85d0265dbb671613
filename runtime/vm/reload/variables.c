/* Carries an object's variables and locals over to another build, by their names. */
#include "runtime/vm/reload/variables.h"

#include "runtime/format/match.h"
#include "runtime/format/sprites.h"
#include "runtime/vm/arithmetic.h"

double acc_translate_value(const acc_program *old, double value, uint16_t flags,
                           const acc_program *program) {
    double sprite = acc_whole(value);
    if (!(flags & ACC_NAME_SPRITE) || !(sprite >= 0 && sprite < ACC_MAX_SPRITES))
        return value;
    int32_t match = acc_match_sprite(old->sprites, (uint32_t)sprite, program->sprites);
    return match == ACC_NOT_FOUND ? value : value + (match - sprite);
}

static bool same_type(uint16_t flags, uint16_t other_flags) {
    return !((flags ^ other_flags) & (ACC_NAME_COLOR | ACC_NAME_TEXT | ACC_NAME_INDEX));
}

/* ---- Top-level variables --------------------------------------------------------------------- */

static uint16_t flags_of(const acc_program *program, uint32_t variable) {
    acc_name_record record;
    acc_table_read(program->tables[ACC_PROGRAM_VARIABLE_NAMES], variable, &record, sizeof record);
    return record.flags;
}

static double initial_value(const acc_program *program, uint32_t variable) {
    double value;
    acc_table_read(program->tables[ACC_PROGRAM_VARIABLES], variable, &value, sizeof value);
    return value;
}

static void find_inputs(const acc_program *program, bool is_input[ACC_MAX_SLOTS]) {
    memset(is_input, 0, ACC_MAX_SLOTS * sizeof *is_input);
    for (uint32_t i = 0; i < acc_name_count(program, ACC_INPUTS); i++)
        if (acc_has_name(program, ACC_INPUTS, i))
            is_input[acc_name_record_at(program, ACC_INPUTS, i).index] = true;
}

/* Version 1 files name only their inputs. The other variables are paired in their order. */
static void map_without_names(const acc_program *old, const acc_program *program,
                              VariableMap *map) {
    bool was_input[ACC_MAX_SLOTS];
    find_inputs(old, was_input);
    for (uint32_t i = 0, next = 0; i < acc_variable_count(program); i++) {
        while (next < acc_variable_count(old) && was_input[next])
            next++;
        bool pairs = !map->is_input[i] && next < acc_variable_count(old);
        map->old_index[i] = pairs ? (int16_t)next++ : ACC_NOT_FOUND;
    }
    acc_named_table old_inputs = acc_named_records(old, ACC_PROGRAM_INPUTS);
    acc_named_table inputs = acc_named_records(program, ACC_PROGRAM_INPUTS);
    for (uint32_t i = 0; i < inputs.records.count; i++) {
        int32_t match = acc_match_record(&inputs, i, &old_inputs);
        if (match != ACC_NOT_FOUND)
            map->old_index[acc_name_record_at(program, ACC_INPUTS, i).index] =
                (int16_t)acc_name_record_at(old, ACC_INPUTS, (uint32_t)match).index;
    }
}

COLD void acc_map_variables(const acc_program *old, const acc_program *program, VariableMap *map) {
    find_inputs(program, map->is_input);
    acc_named_table old_names = acc_named_records(old, ACC_PROGRAM_VARIABLE_NAMES);
    acc_named_table names = acc_named_records(program, ACC_PROGRAM_VARIABLE_NAMES);
    if (old_names.records.count == 0 || names.records.count == 0) {
        map_without_names(old, program, map);
        return;
    }
    for (uint32_t i = 0; i < names.records.count; i++) {
        int32_t match = acc_match_record(&names, i, &old_names);
        bool fits = match != ACC_NOT_FOUND &&
                    same_type(flags_of(old, (uint32_t)match), flags_of(program, i));
        map->old_index[i] = fits ? (int16_t)match : ACC_NOT_FOUND;
    }
}

/* A variable that is still as it started takes the new starting value, so that an edit of that
 * shows. An input does not, as the game may have set it to just that value. */
static double carried_variable(const acc_program *old, const Object *was, const VariableMap *map,
                               const acc_program *program, uint32_t variable) {
    int32_t index = map->old_index[variable];
    if (index == ACC_NOT_FOUND || (flags_of(program, variable) & ACC_NAME_TEXT))
        return initial_value(program, variable);
    double value = was->slots[index], old_initial = initial_value(old, (uint32_t)index);
    if (!map->is_input[variable] && value == old_initial) {
        double initial = initial_value(program, variable);
        return initial == value ? value : initial; /* -0 equals 0, and must stay -0 */
    }
    return acc_translate_value(old, value, flags_of(old, (uint32_t)index), program);
}

COLD void acc_carry_variables(const acc_program *old, const Object *was, const VariableMap *map,
                              const acc_program *program, Object *object) {
    uint32_t count = acc_variable_count(program);
    for (uint32_t i = 0; i < count; i++)
        object->slots[i] = carried_variable(old, was, map, program, i);
    const double *old_locals = was->slots + acc_variable_count(old);
    uint32_t old_count = acc_summary_of(old).locals, local_count = acc_summary_of(program).locals;
    for (uint32_t i = 0; i < local_count; i++)
        object->slots[count + i] = i < old_count ? old_locals[i] : 0;
}

COLD bool acc_carry_text(const acc_world *old, double value, const acc_world *world, double *slot,
                         TextHeader header) {
    const char *text = acc_text_of(old, value);
    header.size = (uint16_t)strlen(text);
    return value >= 0 || acc_store_text(world, slot, header, text, RECLAIM_NOTHING);
}

COLD bool acc_carry_texts(const acc_world *old, const Object *was, const VariableMap *map,
                          const acc_world *world, Object *object) {
    bool whole = true;
    for (uint32_t i = 0; world->texts && i < acc_variable_count(world->program); i++)
        if (map->old_index[i] != ACC_NOT_FOUND && (flags_of(world->program, i) & ACC_NAME_TEXT))
            whole &= acc_carry_text(old, was->slots[map->old_index[i]], world, &object->slots[i],
                                    (TextHeader){.owner = object->id, .slot = (uint16_t)i});
    return whole;
}

/* ---- Locals ---------------------------------------------------------------------------------- */

/* Goes through the locals that are in scope at an offset, innermost first. */
typedef struct Locals {
    const acc_program *program;
    uint32_t offset, section_start;
    uint32_t next; /* one more than the record to try next */
    acc_name_record local;
    const char *name;
} Locals;

static Locals locals_at(const acc_program *program, uint32_t offset) {
    return (Locals){.program = program,
                    .offset = offset,
                    .section_start = acc_section_at(program, offset).start,
                    .next = acc_records_up_to(program->tables[ACC_PROGRAM_LOCALS],
                                              sizeof(acc_local_record), offset)};
}

static bool next_local(Locals *locals) {
    const acc_table *tables = locals->program->tables;
    while (locals->next > 0) {
        acc_local_record record;
        acc_table_read(tables[ACC_PROGRAM_LOCALS], --locals->next, &record, sizeof record);
        if (record.start < locals->section_start)
            break;
        if (locals->offset < record.end) {
            locals->local = record.local;
            locals->name = acc_string_at(tables[ACC_PROGRAM_STRINGS], record.local.name);
            return true;
        }
    }
    return false;
}

/* A macro's local may have the name of one outside it. This counts the namesakes further in. */
static uint32_t rank_of(const Locals *wanted) {
    uint32_t rank = 0;
    for (Locals inner = locals_at(wanted->program, wanted->offset);
         next_local(&inner) && inner.next != wanted->next;)
        rank += strcmp(inner.name, wanted->name) == 0;
    return rank;
}

typedef struct Found {
    const double *value; /* NULL if there is no such local */
    uint16_t flags;
} Found;

static Found find_local(const acc_program *program, const Object *object, const Locals *wanted,
                        uint32_t rank) {
    for (Locals locals = locals_at(program, object->resume); next_local(&locals);)
        if (strcmp(locals.name, wanted->name) == 0 && rank-- == 0 &&
            same_type(locals.local.flags, wanted->local.flags))
            return (Found){&object->slots[acc_variable_count(program) + locals.local.index],
                           locals.local.flags};
    return (Found){0};
}

static const double *find_rehearsed(const Version *version, const Locals *wanted, uint32_t rank) {
    return find_local(version->program, version->rehearsal.object, wanted, rank).value;
}

/* A local keeps its value. But the new code decides for one that is new, and for one that only
 * ever holds what its declaration gave it, so that an edit of `var size = 3` shows. */
static double carried_local(const Version *was, const Version *now, const Locals *wanted) {
    uint32_t rank = rank_of(wanted);
    Found old = find_local(was->program, was->object, wanted, rank);
    const double *expected = find_rehearsed(was, wanted, rank);
    const double *fresh = find_rehearsed(now, wanted, rank);
    if (!old.value)
        return fresh ? *fresh : 0;
    bool as_declared = !(old.flags & ACC_NAME_REASSIGNED) && expected && *expected == *old.value;
    if (as_declared && fresh && *fresh != *expected)
        return *fresh;
    return acc_translate_value(was->program, *old.value, old.flags, now->program);
}

COLD void acc_carry_locals(const Version *was, const Version *now, Object *object) {
    if (was->program->tables[ACC_PROGRAM_SECTIONS].count == 0)
        return; /* a version 1 file, which names no locals */
    double *slots = object->slots + acc_variable_count(now->program);
    for (Locals locals = locals_at(now->program, object->resume); next_local(&locals);)
        if (!(locals.local.flags & ACC_NAME_INDEX)) /* which belongs to the object's place */
            slots[locals.local.index] = carried_local(was, now, &locals);
}

/* ---- For a debugger -------------------------------------------------------------------------- */

COLD size_t acc_list_variables(const acc_world *world, acc_object object, acc_variable *variables,
                               size_t capacity) {
    const Object *found = acc_find_object(world, object);
    if (!found)
        return 0;
    const acc_table *tables = world->program->tables;
    uint32_t count = 0, top_level = acc_variable_count(world->program);
    Locals locals = locals_at(world->program, found->resume);
    for (; count < top_level || next_local(&locals); count++) {
        bool is_local = count >= top_level;
        acc_name_record record = is_local ? locals.local : (acc_name_record){.name = UINT32_MAX};
        if (count < tables[ACC_PROGRAM_VARIABLE_NAMES].count && !is_local)
            acc_table_read(tables[ACC_PROGRAM_VARIABLE_NAMES], count, &record, sizeof record);
        double value = found->slots[is_local ? top_level + record.index : count];
        if (variables && count < capacity)
            variables[count] = (acc_variable){
                .name = acc_string_at(tables[ACC_PROGRAM_STRINGS], record.name),
                .value = value,
                .text = record.flags & ACC_NAME_TEXT ? acc_text_of(world, value) : NULL,
                .is_color = record.flags & ACC_NAME_COLOR,
                .is_sprite = record.flags & ACC_NAME_SPRITE,
                .is_local = is_local};
    }
    return count;
}
