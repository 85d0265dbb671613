/* Reads the names, lines and other tables of obj.oc. */
#include "runtime/format/program.h"

const acc_container acc_program_container = {
    .magic = {'a', 'c', 'c', 'P'},
    .table_count = ACC_PROGRAM_TABLE_COUNT,
    .record_sizes = {sizeof(acc_program_summary), 1, sizeof(uint32_t), sizeof(acc_mark),
                     sizeof(acc_mark), sizeof(double), sizeof(double), sizeof(acc_name_record),
                     sizeof(acc_name_record), sizeof(acc_name_record), sizeof(acc_name_record), 1},
};

acc_program_summary acc_summary_of(const acc_program *program) {
    acc_program_summary summary;
    acc_table_read(program->tables[ACC_PROGRAM_SUMMARY], 0, &summary, sizeof summary);
    return summary;
}

uint32_t acc_variable_count(const acc_program *program) {
    return program->tables[ACC_PROGRAM_VARIABLES].count;
}

uint32_t acc_label_offset(const acc_program *program, uint32_t label) {
    uint32_t offset = 0;
    acc_table_read(program->tables[ACC_PROGRAM_LABELS], label, &offset, sizeof offset);
    return offset;
}

static acc_table names_of(const acc_program *program, acc_name_kind kind) {
    return (unsigned)kind <= ACC_BOX_KINDS ? program->tables[ACC_PROGRAM_NAMES + kind]
                                           : (acc_table){0};
}

uint32_t acc_name_count(const acc_program *program, acc_name_kind kind) {
    return names_of(program, kind).count;
}

acc_name_record acc_name_record_at(const acc_program *program, acc_name_kind kind,
                                   uint32_t number) {
    acc_name_record record;
    acc_table_read(names_of(program, kind), number, &record, sizeof record);
    return record;
}

const char *acc_name(const acc_program *program, acc_name_kind kind, uint32_t number) {
    if (number >= acc_name_count(program, kind))
        return "";
    return acc_string_at(program->tables[ACC_PROGRAM_STRINGS],
                         acc_name_record_at(program, kind, number).name);
}

int32_t acc_find(const acc_program *program, acc_name_kind kind, const char *name) {
    for (uint32_t i = 0; i < acc_name_count(program, kind); i++)
        if (strcmp(acc_name(program, kind, i), name) == 0)
            return (int32_t)i;
    return ACC_NOT_FOUND;
}

acc_input acc_input_at(const acc_program *program, uint32_t input) {
    acc_name_record record = acc_name_record_at(program, ACC_INPUTS, input);
    acc_input result = {.is_color = record.is_color};
    if (input < acc_name_count(program, ACC_INPUTS))
        acc_table_read(program->tables[ACC_PROGRAM_VARIABLES], record.variable, &result.initial,
                       sizeof result.initial);
    return result;
}

acc_mark acc_mark_before(acc_table marks, uint32_t offset) {
    acc_mark found = {0};
    for (uint32_t low = 0, high = marks.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        acc_mark mark;
        acc_table_read(marks, middle, &mark, sizeof mark);
        if (mark.offset <= offset) {
            found = mark;
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return found;
}

acc_source_line acc_source_of(const acc_program *program, uint32_t code_offset) {
    acc_mark file = acc_mark_before(program->tables[ACC_PROGRAM_FILES], code_offset);
    acc_mark line = acc_mark_before(program->tables[ACC_PROGRAM_LINES], code_offset);
    acc_table code = program->tables[ACC_PROGRAM_CODE];
    for (size_t offset = line.offset; offset < code.count;) {
        acc_instruction instruction;
        offset += acc_decode(code.bytes + offset, code.count - offset, &instruction);
        if (offset > code_offset)
            break;
        line.value += acc_ends_line(instruction.opcode);
    }
    return (acc_source_line){acc_string_at(program->tables[ACC_PROGRAM_STRINGS], file.value),
                             line.value};
}
