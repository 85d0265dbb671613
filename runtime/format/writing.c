/* What only the makers of built files need. It is linked into the tool, and into no game. */
#include "runtime/format/instructions.h"
#include "runtime/format/sprites.h"
#include "runtime/format/textures.h"
#include "runtime/format/utf8.h"

#include <libdeflate.h>

size_t acc_container_offset(const acc_container *container, const acc_table *tables,
                            uint32_t table) {
    size_t offset = acc_directory_end(container->table_count);
    for (uint32_t i = 0; i < table; i++)
        offset += (size_t)tables[i].count * container->record_sizes[i];
    return offset;
}

size_t acc_container_size(const acc_container *container, const acc_table *tables) {
    return acc_container_offset(container, tables, container->table_count);
}

void acc_container_write(const acc_container *container, const acc_table *tables, uint8_t *bytes) {
    acc_container_header header = {.version = acc_container_version(container)};
    memcpy(header.magic, container->magic, sizeof header.magic);
    memcpy(bytes, &header, ACC_HEADER_SIZE);

    size_t offset = acc_directory_end(container->table_count);
    for (uint32_t i = 0; i < container->table_count; i++) {
        memcpy(bytes + acc_directory_end(i), &tables[i].count, sizeof(uint32_t));
        size_t size = (size_t)tables[i].count * container->record_sizes[i];
        if (size && tables[i].bytes != bytes + offset)
            memcpy(bytes + offset, tables[i].bytes, size);
        offset += size;
    }
    acc_container_seal(bytes, offset);
}

void acc_container_seal(uint8_t *bytes, size_t size) {
    uint32_t crc = libdeflate_crc32(0, bytes + ACC_HEADER_SIZE, size - ACC_HEADER_SIZE);
    memcpy(bytes + offsetof(acc_container_header, crc), &crc, sizeof crc);
}

/* The names of marks count through the strings. */
uint32_t acc_sprites_compute_key(const acc_sprites *sprites) {
    uint32_t key = 0;
    for (int table = ACC_SPRITES_SEQUENCES; table <= ACC_SPRITES_BORDERS; table++)
        key = acc_crc32(key, sprites->tables[table].bytes,
                        (size_t)sprites->tables[table].count *
                            acc_sprites_container.record_sizes[table]);

    /* In batches, as each call of the CRC first makes its tables. */
    enum { BATCH = 512 };
    for (uint32_t first = 0, count = acc_sprite_count(sprites); first < count; first += BATCH) {
        uint32_t facts[BATCH][2], filled = 0;
        for (; filled < BATCH && first + filled < count; filled++) {
            acc_sprite sprite = acc_sprite_at(sprites, first + filled);
            facts[filled][0] = sprite.width | (uint32_t)sprite.height << 16;
            facts[filled][1] = sprite.end_tick;
        }
        key = acc_crc32(key, facts, filled * sizeof facts[0]);
    }
    return key ? key : 1;
}

const char *const acc_mnemonics[ACC_OP_COUNT] = {
#define X(name, mnemonic, ...) mnemonic,
    ACC_INSTRUCTIONS(X)
#undef X
};

size_t acc_encode(acc_opcode opcode, const double *operands, uint8_t *code) {
    code[0] = (uint8_t)opcode;
    const char *signature = acc_instruction_forms[opcode].signature;
    size_t offset = 1;
    for (int i = 0; signature[i]; i++) {
#define X(name, letter, type)                            \
    case letter: {                                       \
        type operand = (type)operands[i];                \
        memcpy(code + offset, &operand, sizeof operand); \
        offset += sizeof operand;                        \
        break;                                           \
    }
        switch (signature[i]) { ACC_OPERANDS(X) } // NOLINT(bugprone-branch-clone)
#undef X
    }
    return offset;
}

/* Writes the low `size` bytes of the value, and returns the offset after them. */
static size_t put(uint8_t *bytes, size_t offset, uint32_t value, size_t size) {
    if (bytes)
        memcpy(bytes + offset, &value, size);
    return offset + size;
}

size_t acc_textures_write(const char *const *paths, uint32_t count, uint8_t *bytes) {
    size_t end = put(bytes, 0, count, 4);
    for (uint32_t i = 0; i < count; i++) {
        size_t start = end;
        end += 4;
        for (const char *path = paths[i]; *path;) {
            uint32_t character = acc_utf8_read(&path);
            if (character >= 0x10000) {
                end = put(bytes, end, HIGH_SURROGATE | (character - 0x10000) >> 10, 2);
                character = LOW_SURROGATE | (character & SURROGATE_BITS);
            }
            end = put(bytes, end, character, 2);
        }
        put(bytes, start, (uint32_t)(end - start - 4) / 2, 4);
    }
    return end;
}
