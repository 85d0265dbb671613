/* Assembles a `draw` and a `frameend` for each frame, and writes them as an obj.oc in memory. */
#include "acc/run/sequence_program.h"

#include "acc/run/length.h"
#include "runtime/format/program.h"
#include "runtime/format/sprites.h"

#include <stdlib.h>

uint32_t sequence_frame_of(const acc_sprites *sprites, acc_sequence sequence, uint32_t index) {
    return acc_start_tick(sprites, sequence.first + index) -
           acc_start_tick(sprites, sequence.first);
}

static void emit(Buffer *code, acc_instruction instruction) {
    uint8_t bytes[ACC_MAX_INSTRUCTION_SIZE];
    buffer_append(code, bytes, acc_encode(instruction.opcode, instruction.operands, bytes));
}

static Buffer assemble(const acc_sprites *sprites, acc_sequence sequence) {
    Buffer code = {0};
    emit(&code, (acc_instruction){.opcode = ACC_OP_GOTO});
    uint32_t frame = 0;
    for (uint32_t i = 0; i < sequence.count; i++) {
        for (; frame < MIN(sequence_frame_of(sprites, sequence, i + 1), LONGEST_RUN); frame++) {
            if (frame > 0)
                emit(&code, (acc_instruction){.opcode = ACC_OP_FRAMEEND});
            emit(&code, (acc_instruction){ACC_OP_DRAW, {sequence.first + i, 0, 0, UINT32_MAX}});
        }
    }
    emit(&code, (acc_instruction){.opcode = ACC_OP_END});
    return code;
}

void *sequence_program(acc_program *program, const acc_sprites *sprites, acc_sequence sequence) {
    Buffer code = assemble(sprites, sequence);
    const acc_program_summary summary = {0};
    const uint32_t label = ACC_EVENT_SIZE;
    const acc_code_range line = {.offset = label, .value = 1};
    const acc_name_record event = {0};
    const acc_table tables[ACC_PROGRAM_TABLE_COUNT] = {
        [ACC_PROGRAM_SUMMARY] = {(const uint8_t *)&summary, 1},
        [ACC_PROGRAM_CODE] = {(const uint8_t *)code.items, (uint32_t)code.count},
        [ACC_PROGRAM_LABELS] = {(const uint8_t *)&label, 1},
        [ACC_PROGRAM_LINES] = {(const uint8_t *)&line, 1},
        [ACC_PROGRAM_EVENTS] = {(const uint8_t *)&event, 1},
        [ACC_PROGRAM_STRINGS] = {(const uint8_t *)sequence.name,
                                 (uint32_t)strlen(sequence.name) + 1},
    };
    size_t size = acc_container_size(&acc_program_container, tables);
    uint8_t *bytes = memory_resize(NULL, size, 1);
    acc_container_write(&acc_program_container, tables, bytes);
    acc_program_open(program, bytes, size, sprites);
    free(code.items);
    return bytes;
}
