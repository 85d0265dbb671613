/* Finds a thing of one build again in another, by its name. */
#include "runtime/format/match.h"

#include "runtime/format/program.h"
#include "runtime/format/sprites.h"

COLD const char *acc_record_name(const acc_named_table *table, uint32_t index) {
    uint32_t name = UINT32_MAX;
    if (index < table->records.count)
        memcpy(&name, table->records.bytes + index * table->record_size + table->name_offset,
               sizeof name);
    return name < table->strings.count ? acc_string_at(table->strings, name) : NULL;
}

/* An edit moves most things little or not at all, so the search spreads out from the old index. */
COLD int32_t acc_match_record(const acc_named_table *from, uint32_t index,
                              const acc_named_table *to) {
    const char *wanted = acc_record_name(from, index);
    for (uint32_t distance = 0;
         wanted && (distance <= index || index + distance < to->records.count); distance++) {
        const uint32_t candidates[] = {index + distance, index - distance};
        for (int i = 0; i < 2; i++) {
            const char *name = acc_record_name(to, candidates[i]);
            if (name && strcmp(name, wanted) == 0)
                return (int32_t)candidates[i];
        }
    }
    return ACC_NOT_FOUND;
}

COLD acc_named_table acc_named_sequences(const acc_sprites *sprites) {
    return (acc_named_table){sprites->tables[ACC_SPRITES_SEQUENCES],
                             sprites->tables[ACC_SPRITES_STRINGS], sizeof(acc_sequence_record), 0};
}

COLD acc_named_table acc_named_fonts(const acc_sprites *sprites) {
    return (acc_named_table){sprites->tables[ACC_SPRITES_FONTS],
                             sprites->tables[ACC_SPRITES_STRINGS], sizeof(acc_font_record), 0};
}

COLD acc_named_table acc_named_marks(const acc_sprites *sprites) {
    return (acc_named_table){sprites->tables[ACC_SPRITES_MARK_NAMES],
                             sprites->tables[ACC_SPRITES_STRINGS], sizeof(acc_mark_name_record), 0};
}

COLD acc_named_table acc_named_records(const acc_program *program, int table) {
    return (acc_named_table){program->tables[table], program->tables[ACC_PROGRAM_STRINGS],
                             sizeof(acc_name_record), 0};
}

/* A font's record starts with that of a sequence. */
static acc_sequence_record sequence_at(const acc_named_table *table, uint32_t index) {
    acc_sequence_record record;
    memcpy(&record, table->records.bytes + index * table->record_size, sizeof record);
    return record;
}

/* Sequences may overlap, as a character and its walk do. The shortest says most about a sprite, and
 * of equals the last, since a sequence is listed just before its parts. */
static int32_t match_in(acc_named_table from, uint32_t sprite, acc_named_table to) {
    int32_t found = ACC_NOT_FOUND;
    for (uint32_t i = 0, shortest = UINT32_MAX; i < from.records.count; i++) {
        acc_sequence_record old = sequence_at(&from, i);
        uint32_t place = sprite - old.first;
        bool is_better = place < old.count && old.count <= shortest;
        if (!is_better && shortest == 1)
            break;
        int32_t match = is_better ? acc_match_record(&from, i, &to) : ACC_NOT_FOUND;
        if (match != ACC_NOT_FOUND) {
            acc_sequence_record same = sequence_at(&to, (uint32_t)match);
            found = same.first + (place < same.count ? (int32_t)place : same.count - 1);
            shortest = old.count;
        }
    }
    return found;
}

COLD int32_t acc_match_sprite(const acc_sprites *from, uint32_t sprite, const acc_sprites *to) {
    if (sprite >= acc_sprite_count(from) || !to)
        return ACC_NOT_FOUND;
    if (acc_sprites_key(from) == acc_sprites_key(to))
        return (int32_t)sprite;
    int32_t found = match_in(acc_named_sequences(from), sprite, acc_named_sequences(to));
    return found != ACC_NOT_FOUND ? found
                                  : match_in(acc_named_fonts(from), sprite, acc_named_fonts(to));
}
