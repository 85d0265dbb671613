/* Gathers instructions and tables into obj.oc. */
#include "acc/compiler/assembler.h"

#include <math.h>
#include <stdlib.h>

/* A line is found by decoding from the start of its range, so no range is much longer than this. */
enum { LONGEST_LINE_RANGE = 1024 };

static void note_source(Assembler *assembler, uint32_t offset) {
    Ranges *lines = &assembler->lines, *files = &assembler->files;
    if (assembler->last.at_target || assembler->line != assembler->last.implied_line ||
        lines->count == 0 || offset - lines->items[lines->count - 1].offset > LONGEST_LINE_RANGE)
        ARRAY_PUSH(lines, (acc_code_range){offset, assembler->line});
    if (files->count == 0 || files->items[files->count - 1].value != assembler->file)
        ARRAY_PUSH(files, (acc_code_range){offset, assembler->file});
}

/* A local that has no name, or none yet, has no record to note this in. */
static void note_reassigned(Assembler *assembler, uint32_t index) {
    for (size_t i = assembler->open_locals.count; i-- > 0;) {
        acc_name_record *local = &assembler->locals.items[assembler->open_locals.items[i]].local;
        if (local->index == index) {
            local->flags |= ACC_NAME_REASSIGNED;
            return;
        }
    }
}

static inline void append_instruction(Buffer *code, acc_opcode opcode, const double *operands) {
    ARRAY_RESERVE(code, ACC_MAX_INSTRUCTION_SIZE);
    code->count += acc_encode(opcode, operands, (uint8_t *)code->items + code->count);
}

void assemble(Assembler *assembler, acc_opcode opcode, const double *operands) {
    Buffer *code = &assembler->code;
    const acc_instruction_form *form = &acc_instruction_forms[opcode];
    note_source(assembler, (uint32_t)code->count);
    assembler->last.offset = code->count;
    append_instruction(code, opcode, operands);
    assembler->instruction_count++;
    assembler->last.implied_line = assembler->line + form->ends_line;
    assembler->last.at_target = false;
    assembler->last.falls_through = acc_flow_falls_through(form->flow);
    if (opcode == ACC_OP_SET_LOCAL && operands)
        note_reassigned(assembler, (uint32_t)operands[0]);
}

static const char *last_signature(const Assembler *assembler) {
    return acc_instruction_forms[(uint8_t)assembler->code.items[assembler->last.offset]].signature;
}

void assemble_branch(Assembler *assembler, BranchKind kind, Target target) {
    Branch branch = {(uint32_t)assembler->code.count, target, kind,
                     strchr(last_signature(assembler), ACC_OPERAND_DISTANCE) != NULL};
    ARRAY_PUSH(&assembler->branches, branch);
}

void assemble_stop(Assembler *assembler, acc_opcode opcode) {
    assemble(assembler, opcode, NULL);
    /* A run of stops with no target among them is as good as one. */
    size_t count = assembler->branches.count;
    if (count <= assembler->branches_at_target ||
        assembler->branches.items[count - 1].kind != BRANCH_STOPS)
        assemble_branch(assembler, BRANCH_STOPS, 0);
}

/* Decodes the last instruction, if it alone gives the register its value. */
static bool last_gives(const Assembler *assembler, double result, acc_instruction *last) {
    size_t offset = assembler->last.offset;
    return !assembler->last.at_target && assembler->code.count > 0 &&
           last_signature(assembler)[0] == ACC_OPERAND_RESULT &&
           acc_decode((const uint8_t *)assembler->code.items + offset,
                      assembler->code.count - offset, last) &&
           last->operands[0] == result;
}

bool redirect_result(Assembler *assembler, uint32_t from, uint32_t to) {
    acc_instruction last;
    if (!last_gives(assembler, from, &last))
        return false;
    last.operands[0] = to;
    assembler->code.count = assembler->last.offset;
    append_instruction(&assembler->code, last.opcode, last.operands);
    return true;
}

void assembler_rewind(Assembler *assembler, const Assembler *before) {
    assembler->code.count = before->code.count;
    assembler->branches.count = before->branches.count;
    assembler->constants.count = before->constants.count;
    assembler->lines.count = before->lines.count;
    assembler->files.count = before->files.count;
    assembler->last = before->last;
}

Assembler assembler_take_code(Assembler *assembler) {
    Assembler taken = {.code = assembler->code,
                       .branches = assembler->branches,
                       .lines = assembler->lines,
                       .files = assembler->files};
    const Assembler empty = {0};
    assembler->code = empty.code;
    assembler->branches = empty.branches;
    assembler->lines = assembler->files = empty.lines;
    return taken;
}

Target target_new(Assembler *assembler) {
    ARRAY_PUSH(&assembler->targets, (TargetRecord){.offset = UNPLACED});
    return (Target)assembler->targets.count - 1;
}

void target_place(Assembler *assembler, Target target) {
    assembler->targets.items[target] =
        (TargetRecord){(uint32_t)assembler->code.count, (uint32_t)assembler->branches.count};
    assembler->branches_at_target = assembler->branches.count;
    assembler->last.at_target = assembler->last.falls_through = true;
}

uint32_t add_constant(Assembler *assembler, double value) {
    /* Machines differ in the bits of the NaN that they make, and the file must not. */
    ARRAY_PUSH(&assembler->constants, isnan(value) ? NAN : value);
    return ACC_FIRST_CONSTANT + (uint32_t)assembler->constants.count - 1;
}

uint32_t add_string(Assembler *assembler, const char *text) {
    uint32_t offset = (uint32_t)assembler->strings.count;
    buffer_append(&assembler->strings, text, strlen(text) + 1);
    return offset;
}

static acc_name_record name_variable(Assembler *assembler, const char *name, uint32_t index,
                                     uint16_t flags) {
    return (acc_name_record){add_string(assembler, name), (uint16_t)index, flags};
}

uint32_t add_variable(Assembler *assembler, const char *name, double initial, uint16_t flags) {
    uint32_t index = (uint32_t)assembler->variables.count;
    ARRAY_PUSH(&assembler->variables, initial);
    ARRAY_PUSH(&assembler->variable_names, name_variable(assembler, name, index, flags));
    return index;
}

uint32_t add_global(Assembler *assembler, const char *name, double initial, uint16_t flags) {
    uint32_t index = (uint32_t)assembler->global_values.count;
    ARRAY_PUSH(&assembler->global_values, initial);
    ARRAY_PUSH(&assembler->names[ACC_GLOBALS], name_variable(assembler, name, index, flags));
    return index;
}

void add_section(Assembler *assembler, const char *name) {
    ARRAY_PUSH(&assembler->sections,
               (acc_code_range){(uint32_t)assembler->code.count, add_string(assembler, name)});
}

void add_local(Assembler *assembler, const char *name, uint32_t index, uint16_t flags) {
    ARRAY_PUSH(&assembler->open_locals, (uint32_t)assembler->locals.count);
    ARRAY_PUSH(&assembler->locals,
               (acc_local_record){.start = (uint32_t)assembler->code.count,
                                  .local = name_variable(assembler, name, index, flags)});
}

void end_locals(Assembler *assembler, uint32_t first) {
    for (size_t *open = &assembler->open_locals.count; *open > 0; --*open) {
        acc_local_record *record =
            &assembler->locals.items[assembler->open_locals.items[*open - 1]];
        if (record->local.index < first)
            break;
        record->end = (uint32_t)assembler->code.count;
    }
}

void note_sprite_variable(Assembler *assembler, bool is_local, uint32_t record) {
    acc_name_record *variable = is_local ? &assembler->locals.items[record].local
                                         : &assembler->variable_names.items[record];
    variable->flags |= ACC_NAME_SPRITE;
}

static void fill_distances(Assembler *assembler) {
    for (size_t i = 0; i < assembler->branches.count; i++) {
        Branch branch = assembler->branches.items[i];
        if (!branch.has_distance)
            continue;
        int32_t distance = (int32_t)(assembler->targets.items[branch.target].offset - branch.end);
        memcpy(assembler->code.items + branch.end - sizeof distance, &distance, sizeof distance);
    }
}

/* Makes room at the front for `room` more ranges, and adds `distance` to the offsets. */
static void shift_ranges(Ranges *ranges, size_t room, uint32_t distance) {
    ARRAY_RESERVE(ranges, room);
    for (size_t i = ranges->count; i-- > 0;)
        ranges->items[room + i] =
            (acc_code_range){ranges->items[i].offset + distance, ranges->items[i].value};
    ranges->count += room;
}

/* Makes every table's offsets count from the start of the code, where the events' gotos will be. */
static void settle_offsets(Assembler *assembler, uint32_t events_size) {
    shift_ranges(&assembler->lines, assembler->events.count, events_size);
    shift_ranges(&assembler->files, assembler->events.count, events_size);
    shift_ranges(&assembler->sections, 0, events_size);
    for (size_t i = 0; i < assembler->locals.count; i++) {
        assembler->locals.items[i].start += events_size;
        assembler->locals.items[i].end += events_size;
    }
    for (size_t i = 0; i < assembler->labels.count; i++) /* until now each held its target */
        assembler->labels.items[i] =
            events_size + assembler->targets.items[assembler->labels.items[i]].offset;
}

#define TABLE(array) ((acc_table){(const uint8_t *)(array).items, (uint32_t)(array).count})

void assembler_finish(Assembler *assembler, Buffer *bytes) {
    size_t events = assembler->events.count;
    uint32_t events_size = (uint32_t)events * ACC_EVENT_SIZE;
    fill_distances(assembler);
    settle_offsets(assembler, events_size);

    acc_table tables[ACC_PROGRAM_TABLE_COUNT] = {
        [ACC_PROGRAM_SUMMARY] = {(const uint8_t *)&assembler->summary, 1},
        [ACC_PROGRAM_LABELS] = TABLE(assembler->labels),
        [ACC_PROGRAM_LINES] = TABLE(assembler->lines),
        [ACC_PROGRAM_FILES] = TABLE(assembler->files),
        [ACC_PROGRAM_CONSTANTS] = TABLE(assembler->constants),
        [ACC_PROGRAM_VARIABLES] = TABLE(assembler->variables),
        [ACC_PROGRAM_STRINGS] = TABLE(assembler->strings),
        [ACC_PROGRAM_VARIABLE_NAMES] = TABLE(assembler->variable_names),
        [ACC_PROGRAM_LOCALS] = TABLE(assembler->locals),
        [ACC_PROGRAM_SECTIONS] = TABLE(assembler->sections),
        [ACC_PROGRAM_GLOBAL_VALUES] = TABLE(assembler->global_values),
    };
    for (int kind = 0; kind < ACC_NAME_KIND_COUNT; kind++)
        tables[acc_names_table(kind)] = TABLE(assembler->names[kind]);
    tables[ACC_PROGRAM_CODE].count = events_size + (uint32_t)assembler->code.count;

    /* The code is most of the file, so its buffer becomes the file and no copy is made. */
    size_t size = acc_container_size(&acc_program_container, tables);
    uint8_t *file = memory_resize(assembler->code.items, size, 1);
    uint8_t *code = file + acc_container_offset(&acc_program_container, tables, ACC_PROGRAM_CODE);
    memmove(code + events_size, file, assembler->code.count);
    assembler->code = (Buffer){0};
    for (uint32_t i = 0, offset = 0; i < events; i++, offset += ACC_EVENT_SIZE) {
        EventRecord event = assembler->events.items[i];
        acc_encode(ACC_OP_GOTO, (double[]){event.label}, code + offset);
        assembler->lines.items[i] = (acc_code_range){offset, event.line};
        assembler->files.items[i] = (acc_code_range){offset, event.file};
    }
    tables[ACC_PROGRAM_CODE].bytes = code;
    acc_container_write(&acc_program_container, tables, file);
    *bytes = (Buffer){(char *)file, size, size};
}

void assembler_free(Assembler *assembler) {
    void *blocks[] = {assembler->code.items,           assembler->strings.items,
                      assembler->targets.items,        assembler->branches.items,
                      assembler->labels.items,         assembler->events.items,
                      assembler->constants.items,      assembler->variables.items,
                      assembler->lines.items,          assembler->files.items,
                      assembler->variable_names.items, assembler->locals.items,
                      assembler->open_locals.items,    assembler->sections.items,
                      assembler->global_values.items};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
    for (size_t i = 0; i < COUNT_OF(assembler->names); i++)
        free(assembler->names[i].items);
}
