/* obj.oc as text: the original instructions as a script has them, the others in the same style. */
#include "acc/compiler/script.h"
#include "base/spelling.h"
#include "runtime/format/program.h"

#include <math.h>
#include <stdlib.h>

typedef struct PlacedLabel {
    uint32_t offset, label;
} PlacedLabel;

typedef struct Disassembler {
    const acc_program *program;
    Buffer *text;
    const char **label_names; /* those of the events; NULL for the others */
    int underscores;          /* how many start an unnamed label: more than start any event */
    PlacedLabel *labels;      /* by offset */
    uint32_t label_count, next_label;
} Disassembler;

static size_t decode_at(const acc_program *program, size_t offset, acc_instruction *instruction) {
    acc_table code = program->tables[ACC_PROGRAM_CODE];
    return acc_decode(code.bytes + offset, code.count - offset, instruction);
}

static int compare_labels(const void *left, const void *right) {
    const PlacedLabel *a = left, *b = right;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    return a->label < b->label ? -1 : 1;
}

static void name_labels(Disassembler *disassembler) {
    const acc_program *program = disassembler->program;
    uint32_t count = disassembler->label_count = program->tables[ACC_PROGRAM_LABELS].count;
    disassembler->label_names = memory_zeroed(count, sizeof *disassembler->label_names);
    disassembler->labels = memory_zeroed(count, sizeof *disassembler->labels);
    for (uint32_t i = 0; i < count; i++)
        disassembler->labels[i] = (PlacedLabel){acc_label_offset(program, i), i};
    qsort(disassembler->labels, count, sizeof *disassembler->labels, compare_labels);

    disassembler->underscores = 1;
    for (uint32_t event = 0; event < acc_name_count(program, ACC_EVENTS); event++) {
        acc_instruction jump;
        decode_at(program, event * ACC_EVENT_SIZE, &jump);
        const char *name = acc_name(program, ACC_EVENTS, event);
        int underscores = (int)strspn(name, "_");
        char *end = NULL;
        bool is_own_number = strtod(name + underscores, &end) == jump.operands[0] && !*end;
        if (underscores >= disassembler->underscores && !is_own_number)
            disassembler->underscores = underscores + 1;
        if (*name)
            disassembler->label_names[(uint32_t)jump.operands[0]] = name;
    }
}

static void spell_unnamed(const Disassembler *disassembler, uint32_t label) {
    for (int i = 0; i < disassembler->underscores; i++)
        spell(disassembler->text, "_");
    spell_double(disassembler->text, label);
}

static void spell_label(const Disassembler *disassembler, uint32_t label) {
    if (disassembler->label_names[label])
        spell_name(disassembler->text, disassembler->label_names[label]);
    else
        spell_unnamed(disassembler, label);
}

static void spell_numbered(Buffer *text, const char *word, uint32_t number) {
    spell(text, word);
    spell_double(text, number);
}

static void spell_register(const Disassembler *disassembler, uint32_t number) {
    double value = 0;
    acc_table_read(disassembler->program->tables[ACC_PROGRAM_CONSTANTS],
                   number - ACC_FIRST_CONSTANT, &value, sizeof value);
    if (number < ACC_FIRST_CONSTANT)
        spell_numbered(disassembler->text, "temp", number);
    /* A constant has no type, but one this large is surely a colour. */
    else if (value >= 1 << 23 && value <= UINT32_MAX && value == (uint32_t)value)
        spell_color(disassembler->text, (uint32_t)value);
    else
        spell_double(disassembler->text, value);
}

static void spell_slot(const Disassembler *disassembler, uint32_t slot) {
    uint32_t variables = acc_variable_count(disassembler->program);
    if (slot < variables)
        spell_numbered(disassembler->text, "var", slot);
    else
        spell_numbered(disassembler->text, "local", slot - variables);
}

static void spell_operand(const Disassembler *disassembler, acc_operand kind, double operand,
                          size_t end) {
    Buffer *text = disassembler->text;
    const acc_program *program = disassembler->program;
    uint32_t number = operand > 0 && operand <= UINT32_MAX ? (uint32_t)operand : 0;
    // clang-format off
    switch (kind) {
    case ACC_OPERAND_FLOAT:
        spell(text, operand == 0 && signbit(operand) ? "-" : "");
        spell_float(text, (float)operand);
        break;
    case ACC_OPERAND_COLOR:    spell_color(text, number); break;
    case ACC_OPERAND_MODE:     spell(text, mode_names[number]); break;
    case ACC_OPERAND_EASE:     spell(text, ease_names[number]); break;
    case ACC_OPERAND_FIELD:    spell(text, field_names[number]); break;
    case ACC_OPERAND_CHANNELS: spell_channels(text, number); break;
    case ACC_OPERAND_LABEL:    spell_label(disassembler, number); break;
    case ACC_OPERAND_DISTANCE: buffer_format(text, "@%.0f", (double)end + operand); break;
    case ACC_OPERAND_VALUE:
    case ACC_OPERAND_RESULTS:
    case ACC_OPERAND_RESULT:   spell_register(disassembler, number); break;
    case ACC_OPERAND_VARIABLE: spell_numbered(text, "var", number); break;
    case ACC_OPERAND_LOCAL:
    case ACC_OPERAND_BLOCK:    spell_numbered(text, "local", number); break;
    case ACC_OPERAND_SLOT:     spell_slot(disassembler, number); break;
    case ACC_OPERAND_TABLE:    spell_numbered(text, "constant", number - ACC_FIRST_CONSTANT); break;
    case ACC_OPERAND_EVENT:    spell_name(text, acc_name(program, ACC_EVENTS, number)); break;
    case ACC_OPERAND_CUE:      spell_name(text, acc_name(program, ACC_CUES, number)); break;
    case ACC_OPERAND_BOX_KIND: spell_name(text, acc_name(program, ACC_BOX_KINDS, number)); break;
    case ACC_OPERAND_GLOBAL:   spell_name(text, acc_name(program, ACC_GLOBALS, number)); break;
    case ACC_OPERAND_STRING:
        spell_quoted(text, acc_string_at(program->tables[ACC_PROGRAM_STRINGS], number));
        break;
    case ACC_OPERAND_BYTE:
    case ACC_OPERAND_SHORT:
    case ACC_OPERAND_INTEGER:
    case ACC_OPERAND_SPRITE:
    case ACC_OPERAND_MARK:
    case ACC_OPERAND_FONT:     spell_double(text, operand); break;
    }
    // clang-format on
}

static void print_labels_at(Disassembler *disassembler, size_t offset) {
    for (; disassembler->next_label < disassembler->label_count &&
           disassembler->labels[disassembler->next_label].offset == offset;
         disassembler->next_label++) {
        uint32_t label = disassembler->labels[disassembler->next_label].label;
        spell(disassembler->text, disassembler->label_names[label] ? "\n" : "");
        spell_label(disassembler, label);
        spell(disassembler->text, ":\n");
    }
}

static void print_instruction(const Disassembler *disassembler, const acc_instruction *instruction,
                              size_t offset, size_t end) {
    enum { COMMENT_COLUMN = 52 };
    Buffer *text = disassembler->text;
    size_t start = text->count;
    const acc_instruction_form *form = &acc_instruction_forms[instruction->opcode];
    spell(text, "    ");
    spell(text, acc_mnemonics[instruction->opcode]);
    for (int i = 0; form->signature[i]; i++) {
        spell(text, " ");
        spell_operand(disassembler, form->signature[i], instruction->operands[i], end);
    }
    do
        buffer_append(text, " ", 1);
    while (text->count - start < COMMENT_COLUMN);
    spell(text, "// @");
    spell_double(text, (double)offset);
    spell(text, "\n");
}

/* `words` is NULL unless it is a text. */
static void print_start(Buffer *text, double number, const char *words) {
    spell(text, " starts as ");
    if (words)
        spell_quoted(text, words);
    else
        spell_double(text, number);
    spell(text, "\n");
}

static void print_variables(const acc_program *program, Buffer *text) {
    acc_table variables = program->tables[ACC_PROGRAM_VARIABLES];
    acc_table names = program->tables[ACC_PROGRAM_VARIABLE_NAMES];
    for (uint32_t i = 0; i < variables.count; i++) {
        double initial = 0;
        acc_table_read(variables, i, &initial, sizeof initial);
        acc_name_record record;
        acc_table_read(names, i, &record, sizeof record);
        buffer_format(text, "// var%u", i);
        if (i < names.count) {
            spell(text, ", ");
            spell_name(text, acc_string_at(program->tables[ACC_PROGRAM_STRINGS], record.name));
            spell(text, ",");
        }
        print_start(text, initial,
                    record.flags & ACC_NAME_TEXT ? acc_initial_text(program, initial) : NULL);
    }
    for (uint32_t i = 0; i < acc_name_count(program, ACC_INPUTS); i++) {
        buffer_format(text, "// var%u is the input ",
                      acc_name_record_at(program, ACC_INPUTS, i).index);
        spell_name(text, acc_name(program, ACC_INPUTS, i));
        spell(text, "\n");
    }
    for (uint32_t i = 0; i < acc_name_count(program, ACC_GLOBALS); i++) {
        spell(text, "// the global ");
        spell_name(text, acc_name(program, ACC_GLOBALS, i));
        print_start(text, acc_global_at(program, i).initial, acc_global_at(program, i).text);
    }
}

void script_list(const acc_program *program, Buffer *text) {
    Disassembler disassembler = {.program = program, .text = text};
    name_labels(&disassembler);
    uint32_t code_size = program->tables[ACC_PROGRAM_CODE].count;
    buffer_format(text, "// events: %u; bytes of code: %u\n", acc_name_count(program, ACC_EVENTS),
                  code_size);
    print_variables(program, text);
    size_t events_end = (size_t)acc_name_count(program, ACC_EVENTS) * ACC_EVENT_SIZE;
    for (size_t offset = 0, size = 0; offset < code_size; offset += size) {
        acc_instruction instruction;
        size = decode_at(program, offset, &instruction);
        size_t before = text->count;
        print_labels_at(&disassembler, offset);
        /* With no label above it, the first goto after the events would read as one more. */
        if (offset == events_end && instruction.opcode == ACC_OP_GOTO && text->count == before) {
            spell_unnamed(&disassembler, disassembler.label_count);
            spell(text, ":\n");
        }
        /* The compiler adds the last `end` itself. */
        if (offset + size < code_size)
            print_instruction(&disassembler, &instruction, offset, offset + size);
    }
    free(disassembler.label_names);
    free(disassembler.labels);
}
