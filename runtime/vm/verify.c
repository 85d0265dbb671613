/* Opens obj.oc, and proves all that the VM takes for granted: that it only ever meets the start
 * of a whole instruction, and that each operand names something that exists. */
#include "runtime/format/program.h"
#include "runtime/format/sprites.h"

#include <math.h>

/* The walk in code_valid shows that each range of the line table starts at an instruction. The
 * assembler starts one at every target, so this check needs no memory of its own. */
static bool starts_instruction(const acc_program *program, int64_t offset) {
    return offset >= 0 && offset < program->tables[ACC_PROGRAM_CODE].count &&
           acc_range_at(program->tables[ACC_PROGRAM_LINES], (uint32_t)offset).offset == offset;
}

/* How many places a run of `width` can start at, among `count`. */
static uint32_t places_for(uint32_t width, uint32_t count) {
    return count < width ? 0 : count - width + 1;
}

/* Most kinds of operand number something. This gives how many of those there are. */
static uint32_t operand_limit(const acc_program *program, acc_operand kind) {
    acc_program_summary summary = acc_summary_of(program);
    const acc_table *tables = program->tables;
    const acc_sprites *sprites = program->sprites;
    // clang-format off
    switch (kind) {
    case ACC_OPERAND_MODE:     return ACC_MODE_COUNT;
    case ACC_OPERAND_EASE:     return ACC_EASE_COUNT;
    case ACC_OPERAND_FIELD:    return ACC_FIELD_COUNT;
    case ACC_OPERAND_VALUE:
    case ACC_OPERAND_RESULT:   return summary.temporaries;
    case ACC_OPERAND_RESULTS:  return places_for(ACC_ROW_WIDTH, summary.temporaries);
    case ACC_OPERAND_LOCAL:    return summary.locals;
    case ACC_OPERAND_BLOCK:    return places_for(2, summary.locals);
    case ACC_OPERAND_SLOT:     return tables[ACC_PROGRAM_VARIABLES].count + summary.locals;
    case ACC_OPERAND_VARIABLE: return tables[ACC_PROGRAM_VARIABLES].count;
    case ACC_OPERAND_LABEL:    return tables[ACC_PROGRAM_LABELS].count;
    case ACC_OPERAND_EVENT:    return tables[ACC_PROGRAM_EVENTS].count;
    case ACC_OPERAND_CUE:      return tables[ACC_PROGRAM_CUES].count;
    case ACC_OPERAND_BOX_KIND: return tables[ACC_PROGRAM_BOX_KINDS].count;
    case ACC_OPERAND_STRING:   return tables[ACC_PROGRAM_STRINGS].count;
    case ACC_OPERAND_GLOBAL:   return tables[ACC_PROGRAM_GLOBALS].count;
    case ACC_OPERAND_FONT:     return sprites ? acc_font_count(sprites) : UINT32_MAX;
    case ACC_OPERAND_MARK:     return sprites ? acc_mark_name_count(sprites) : UINT32_MAX;
    default:                   return 0; /* so a new kind is refused until it has its line */
    }
    // clang-format on
}

/* `end` is the offset after the instruction. */
static bool operand_valid(const acc_program *program, acc_operand kind, double operand,
                          uint32_t end) {
    if (kind == ACC_OPERAND_FLOAT)
        return isfinite(operand);
    int64_t number = (int64_t)operand;
    if (kind == ACC_OPERAND_BYTE || kind == ACC_OPERAND_SHORT || kind == ACC_OPERAND_INTEGER ||
        kind == ACC_OPERAND_COLOR || kind == ACC_OPERAND_SPRITE)
        return true;
    if (kind == ACC_OPERAND_CHANNELS)
        return number >= 1 && number <= ACC_RGBA;
    if (kind == ACC_OPERAND_DISTANCE)
        return starts_instruction(program, end + number);
    if (kind == ACC_OPERAND_TABLE)
        return number >= ACC_FIRST_CONSTANT;
    if (kind == ACC_OPERAND_VALUE && number >= ACC_FIRST_CONSTANT)
        return number - ACC_FIRST_CONSTANT < program->tables[ACC_PROGRAM_CONSTANTS].count;
    return number < operand_limit(program, kind);
}

/* Whether the instruction writes to the part of an object that not all worlds keep. */
static bool needs_extras(acc_opcode opcode) {
    return opcode == ACC_OP_SET_SELF || opcode == ACC_OP_GIVE_SELF || opcode == ACC_OP_SPAWN_AS;
}

/* Also sets `needs_extras`. */
static bool code_valid(acc_program *program) {
    acc_table code = program->tables[ACC_PROGRAM_CODE], lines = program->tables[ACC_PROGRAM_LINES];
    size_t events_end = (size_t)acc_name_count(program, ACC_EVENTS) * ACC_EVENT_SIZE;
    acc_instruction instruction = {.opcode = ACC_OP_COUNT};
    uint32_t lines_met = 0;
    for (size_t offset = 0, size = 0; offset < code.count; offset += size) {
        size = acc_decode(code.bytes + offset, code.count - offset, &instruction);
        if (size == 0 || (offset < events_end && instruction.opcode != ACC_OP_GOTO))
            return false;
        const char *signature = acc_instruction_forms[instruction.opcode].signature;
        for (int i = 0; signature[i]; i++)
            if (!operand_valid(program, signature[i], instruction.operands[i],
                               (uint32_t)(offset + size)))
                return false;
        program->needs_extras |= needs_extras(instruction.opcode);

        acc_code_range line;
        acc_table_read(lines, lines_met, &line, sizeof line);
        lines_met += lines_met < lines.count && line.offset == offset;
    }
    return instruction.opcode == ACC_OP_END && lines_met == lines.count;
}

static bool names_valid(const acc_program *program, acc_name_kind kind) {
    if (acc_name_count(program, kind) > ACC_MAX_NAMES)
        return false;
    for (uint32_t i = 0; i < acc_name_count(program, kind); i++) {
        acc_name_record record = acc_name_record_at(program, kind, i);
        if ((record.flags & (ACC_NAME_REMOVED | ACC_NAME_MOVED)) ||
            (kind == ACC_INPUTS && record.index >= acc_variable_count(program)) ||
            (kind == ACC_GLOBALS &&
             record.index >= program->tables[ACC_PROGRAM_GLOBAL_VALUES].count))
            return false;
    }
    return true;
}

static bool locals_valid(const acc_program *program) {
    acc_table locals = program->tables[ACC_PROGRAM_LOCALS];
    for (uint32_t i = 0, last_start = 0; i < locals.count; i++) {
        acc_local_record record;
        acc_table_read(locals, i, &record, sizeof record);
        if (record.start < last_start || record.local.index >= acc_summary_of(program).locals)
            return false;
        last_start = record.start;
    }
    return true;
}

static bool sections_valid(const acc_program *program) {
    acc_table sections = program->tables[ACC_PROGRAM_SECTIONS];
    for (uint32_t i = 0, last_start = 0; i < sections.count; i++) {
        acc_code_range section;
        acc_table_read(sections, i, &section, sizeof section);
        if (section.offset < last_start || !starts_instruction(program, section.offset))
            return false;
        last_start = section.offset;
    }
    return true;
}

static bool tables_valid(const acc_program *program) {
    const acc_table *tables = program->tables;
    acc_program_summary summary = acc_summary_of(program);
    bool valid = tables[ACC_PROGRAM_SUMMARY].count == 1 &&
                 tables[ACC_PROGRAM_CODE].count <= ACC_MAX_CODE_SIZE &&
                 tables[ACC_PROGRAM_LABELS].count <= ACC_MAX_NAMES &&
                 acc_strings_valid(tables[ACC_PROGRAM_STRINGS]) &&
                 acc_variable_count(program) <= ACC_MAX_SLOTS &&
                 tables[ACC_PROGRAM_GLOBALS].count <= ACC_MAX_SLOTS &&
                 summary.locals <= ACC_MAX_SLOTS && summary.temporaries <= ACC_MAX_SLOTS;
    uint32_t named_variables = tables[ACC_PROGRAM_VARIABLE_NAMES].count;
    valid = valid && (named_variables == 0 || named_variables == acc_variable_count(program)) &&
            locals_valid(program) && sections_valid(program);
    for (int kind = 0; valid && kind < ACC_NAME_KIND_COUNT; kind++)
        valid = names_valid(program, kind);
    for (uint32_t i = 0; valid && i < tables[ACC_PROGRAM_LABELS].count; i++)
        valid = starts_instruction(program, acc_label_offset(program, i));
    return valid;
}

static acc_status verify(acc_program *program) {
    uint32_t key = acc_summary_of(program).sprites_key;
    if (key && program->sprites && key != acc_sprites_key(program->sprites))
        return ACC_OTHER_SPRITES;
    return tables_valid(program) && code_valid(program) ? ACC_OK : ACC_INVALID_FILE;
}

COLD acc_status acc_program_open(acc_program *program, const void *bytes, size_t size,
                                 const acc_sprites *sprites) {
    if (!program)
        return ACC_INVALID_FILE;
    *program = (acc_program){.sprites = sprites};
    acc_status status = acc_container_open(&acc_program_container, bytes, size, program->tables);
    if (status == ACC_OK) {
        memcpy(&program->checksum, (const char *)bytes + offsetof(acc_container_header, crc),
               sizeof program->checksum);
        status = verify(program);
    }
    /* A host that ignores the status then has a program with no events. */
    if (status != ACC_OK)
        *program = (acc_program){0};
    return status;
}
