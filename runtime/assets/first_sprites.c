/* Keeps the names and places of the sprites that a game knows, as a table of their own. */
#include "runtime/assets/first_sprites.h"

#include "runtime/format/match.h"
#include "runtime/format/sprites.h"

#include <stdlib.h>

const char *acc_copy_first_sprites(acc_first_sprites *first, const acc_sprites *sprites) {
    static const int kept[] = {ACC_SPRITES_KEY, ACC_SPRITES_SEQUENCES, ACC_SPRITES_FONTS,
                               ACC_SPRITES_STRINGS};
    enum { KEPT = sizeof kept / sizeof *kept };
    size_t sizes[KEPT], total = 1;
    for (int i = 0; i < KEPT; i++)
        total += sizes[i] =
            (size_t)sprites->tables[kept[i]].count * acc_sprites_container.record_sizes[kept[i]];
    uint8_t *bytes = first->bytes = malloc(total);
    if (!bytes)
        return "out of memory";
    for (int i = 0; i < KEPT; bytes += sizes[i++]) {
        first->sprites.tables[kept[i]] = (acc_table){bytes, sprites->tables[kept[i]].count};
        if (sizes[i])
            memcpy(bytes, sprites->tables[kept[i]].bytes, sizes[i]);
    }
    first->sprites.tables[ACC_SPRITES_SPRITES].count = acc_sprite_count(sprites);
    return NULL;
}

/* Reads a number and the space after it. Gives what follows, or NULL. */
static const char *read_number(const char *text, uint16_t *number) {
    char *end = NULL;
    *number = text ? (uint16_t)strtoul(text, &end, 10) : 0;
    return end && *end == ' ' ? end + 1 : NULL;
}

const char *acc_read_first_sprites(acc_first_sprites *first, const char *sequences,
                                   const acc_sprites *loaded) {
    const char *end = sequences;
    uint32_t count = 0;
    for (; *end == ACC_SEQUENCE_LETTER; end += strlen(end) + 1)
        count++;
    acc_sequence_record *records = malloc((count + 1) * sizeof *records);
    if (!records)
        return "out of memory";

    bool is_whole = !*end, has_moved = false;
    const char *name = sequences;
    for (uint32_t i = 0; is_whole && i < count; i++, name += strlen(name) + 1) {
        name = read_number(read_number(name + 1, &records[i].first), &records[i].count);
        if (!(is_whole = name))
            break;
        records[i].name = (uint32_t)(name - sequences);
        acc_sequence now = acc_sequence_at(loaded, i);
        has_moved |= now.first != records[i].first || now.count != records[i].count ||
                     strcmp(now.name, name) != 0;
    }
    const char *problem = is_whole ? NULL : "the names are not an ACC_ASSET_NAMES";
    if (is_whole && has_moved) {
        uint32_t other_key =
            ~acc_sprites_key(loaded); /* an equal key says that nothing has moved */
        acc_sprites named = {0};
        named.tables[ACC_SPRITES_KEY] = (acc_table){(const uint8_t *)&other_key, 1};
        named.tables[ACC_SPRITES_SPRITES].count = ACC_MAX_SPRITES;
        named.tables[ACC_SPRITES_SEQUENCES] = (acc_table){(const uint8_t *)records, count};
        named.tables[ACC_SPRITES_STRINGS] =
            (acc_table){(const uint8_t *)sequences, (uint32_t)(end - sequences)};
        problem = acc_copy_first_sprites(first, &named);
    }
    free(records);
    return problem;
}

/* Whether the shortest sequence that held the sprite has gone, and so has each that it began. */
static bool has_lost_its_name(const acc_sprites *first, uint32_t sprite, const acc_sprites *now) {
    acc_named_table old_names = acc_named_sequences(first), names = acc_named_sequences(now);
    uint32_t shortest_lost = UINT32_MAX, shortest_kept = UINT32_MAX;
    for (uint32_t i = 0; i < acc_sequence_count(first); i++) {
        acc_sequence old = acc_sequence_at(first, i);
        if (sprite - old.first >= old.count)
            continue;
        bool is_kept = acc_match_record(&old_names, i, &names) != ACC_NOT_FOUND;
        if (is_kept && sprite == old.first)
            return false;
        uint32_t *shortest = is_kept ? &shortest_kept : &shortest_lost;
        *shortest = old.count < *shortest ? old.count : *shortest;
    }
    return shortest_lost < shortest_kept;
}

int32_t acc_follow_sprite(const acc_sprites *first, uint32_t sprite, const acc_sprites *now) {
    bool has_gone =
        acc_sprites_key(first) != acc_sprites_key(now) && has_lost_its_name(first, sprite, now);
    return has_gone ? ACC_NOT_FOUND : acc_match_sprite(first, sprite, now);
}
