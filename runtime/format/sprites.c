/* Reads the tables of sprites.dat. */
#include "runtime/format/sprites.h"

const acc_container acc_sprites_container = {
    .magic = {'a', 'c', 'c', 'S'},
    .table_count = ACC_SPRITES_TABLE_COUNT,
    .record_sizes =
        {
            [ACC_SPRITES_KEY] = sizeof(uint32_t),
            [ACC_SPRITES_TEXTURES] = sizeof(acc_texture),
            [ACC_SPRITES_SPRITES] = sizeof(acc_sprite),
            [ACC_SPRITES_SEQUENCES] = sizeof(acc_sequence_record),
            [ACC_SPRITES_FONTS] = sizeof(acc_font_record),
            [ACC_SPRITES_GLYPHS] = sizeof(acc_glyph),
            [ACC_SPRITES_STRINGS] = 1,
            [ACC_SPRITES_BASELINES] = sizeof(acc_baseline_record),
            [ACC_SPRITES_KERNING_ENDS] = sizeof(uint32_t),
            [ACC_SPRITES_KERNING] = sizeof(acc_kerning_record),
            [ACC_SPRITES_BORDERS] = sizeof(acc_borders_record),
            [ACC_SPRITES_MARK_NAMES] = sizeof(acc_mark_name_record),
            [ACC_SPRITES_MARKS] = sizeof(acc_mark_record),
        },
    .added_in = {[ACC_SPRITES_BASELINES] = 2,
                 [ACC_SPRITES_KERNING_ENDS] = 2,
                 [ACC_SPRITES_KERNING] = 2,
                 [ACC_SPRITES_BORDERS] = 2,
                 [ACC_SPRITES_MARK_NAMES] = 2,
                 [ACC_SPRITES_MARKS] = 2},
};

_Static_assert(sizeof(acc_sprite) == 32 && sizeof(acc_font_record) == 20 &&
                   sizeof(acc_glyph) == 12 && sizeof(acc_borders_record) == 10 &&
                   sizeof(acc_mark_record) == 28,
               "records have no padding");
_Static_assert(sizeof(acc_sprites) == ACC_SPRITES_TABLE_COUNT * sizeof(acc_table),
               "acc_sprites has a place for each table");

/* A NULL sprite table reads as an empty one. */
static acc_table table_of(const acc_sprites *sprites, int table) {
    return sprites ? sprites->tables[table] : (acc_table){(const uint8_t *)"", 0};
}

uint32_t acc_sprites_key(const acc_sprites *sprites) {
    uint32_t key = 0;
    acc_table_read(table_of(sprites, ACC_SPRITES_KEY), 0, &key, sizeof key);
    return key;
}

uint32_t acc_texture_count(const acc_sprites *sprites) {
    return table_of(sprites, ACC_SPRITES_TEXTURES).count;
}

acc_texture acc_texture_at(const acc_sprites *sprites, uint32_t texture) {
    acc_texture record;
    acc_table_read(table_of(sprites, ACC_SPRITES_TEXTURES), texture, &record, sizeof record);
    return record;
}

uint32_t acc_sprite_count(const acc_sprites *sprites) {
    return table_of(sprites, ACC_SPRITES_SPRITES).count;
}

acc_sprite acc_sprite_at(const acc_sprites *sprites, uint32_t sprite) {
    acc_sprite record;
    acc_table_read(table_of(sprites, ACC_SPRITES_SPRITES), sprite, &record, sizeof record);
    return record;
}

uint32_t acc_start_tick(const acc_sprites *sprites, uint32_t sprite) {
    return sprite ? acc_sprite_at(sprites, sprite - 1).end_tick : 0;
}

static acc_sequence sequence_of(const acc_sprites *sprites, acc_sequence_record record) {
    return (acc_sequence){acc_string_at(table_of(sprites, ACC_SPRITES_STRINGS), record.name),
                          record.first, record.count};
}

uint32_t acc_sequence_count(const acc_sprites *sprites) {
    return table_of(sprites, ACC_SPRITES_SEQUENCES).count;
}

COLD acc_sequence acc_sequence_at(const acc_sprites *sprites, uint32_t sequence) {
    acc_sequence_record record;
    acc_table_read(table_of(sprites, ACC_SPRITES_SEQUENCES), sequence, &record, sizeof record);
    return sequence < acc_sequence_count(sprites) ? sequence_of(sprites, record)
                                                  : (acc_sequence){.name = ""};
}

uint32_t acc_font_count(const acc_sprites *sprites) {
    return table_of(sprites, ACC_SPRITES_FONTS).count;
}

acc_font_record acc_font_record_at(const acc_sprites *sprites, uint32_t font) {
    acc_font_record record;
    acc_table_read(table_of(sprites, ACC_SPRITES_FONTS), font, &record, sizeof record);
    return record;
}

COLD acc_sequence acc_font_at(const acc_sprites *sprites, uint32_t font) {
    return font < acc_font_count(sprites)
               ? sequence_of(sprites, acc_font_record_at(sprites, font).sprites)
               : (acc_sequence){.name = ""};
}

COLD int32_t acc_find_sprite(const acc_sprites *sprites, const char *name) {
    for (uint32_t i = 0; name && i < acc_sequence_count(sprites); i++)
        if (strcmp(acc_sequence_at(sprites, i).name, name) == 0)
            return acc_sequence_at(sprites, i).first;
    return ACC_NOT_FOUND;
}

COLD int32_t acc_find_font(const acc_sprites *sprites, const char *name) {
    for (uint32_t i = 0; name && *name && i < acc_font_count(sprites); i++)
        if (strcmp(acc_font_at(sprites, i).name, name) == 0)
            return (int32_t)i;
    return ACC_NOT_FOUND;
}

acc_glyph acc_glyph_at(const acc_sprites *sprites, uint32_t index) {
    acc_glyph glyph;
    acc_table_read(table_of(sprites, ACC_SPRITES_GLYPHS), index, &glyph, sizeof glyph);
    return glyph;
}

int64_t acc_find_glyph_index(const acc_sprites *sprites, const acc_font_record *font,
                             uint32_t character) {
    uint32_t low = font->first_glyph, high = low + font->glyph_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2, found = acc_glyph_at(sprites, middle).character;
        if (found == character)
            return middle;
        if (found < character)
            low = middle + 1;
        else
            high = middle;
    }
    return ACC_NOT_FOUND;
}

bool acc_find_glyph(const acc_sprites *sprites, const acc_font_record *font, uint32_t character,
                    acc_glyph *glyph) {
    int64_t index = acc_find_glyph_index(sprites, font, character);
    *glyph = acc_glyph_at(sprites, (uint32_t)index);
    return index != ACC_NOT_FOUND;
}

/* The records of the tables below each start with a sprite's number, by which they are sorted. */
static uint16_t leading_sprite(acc_table table, size_t record_size, uint32_t index) {
    uint16_t sprite = 0;
    memcpy(&sprite, table.bytes + index * record_size, sizeof sprite);
    return sprite;
}

/* The first record of the run that is of this sprite or a later one, or else the run's end. */
NEVER_INLINE static uint32_t lower_bound(acc_table table, size_t record_size, acc_run run,
                                         uint32_t sprite) {
    uint32_t low = run.first, high = low + run.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (leading_sprite(table, record_size, middle) < sprite)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The first record that the run has for a sprite. With none, an index past the table, where
 * acc_table_read finds zeros. */
NEVER_INLINE static uint32_t record_of(acc_table table, size_t record_size, acc_run run,
                                       uint32_t sprite) {
    uint32_t index = lower_bound(table, record_size, run, sprite);
    return index < run.first + run.count && leading_sprite(table, record_size, index) == sprite
               ? index
               : UINT32_MAX;
}

COLD int32_t acc_font_baseline(const acc_sprites *sprites, const acc_font_record *font) {
    acc_table table = table_of(sprites, ACC_SPRITES_BASELINES);
    acc_baseline_record record;
    uint32_t index =
        record_of(table, sizeof record, (acc_run){0, table.count}, font->sprites.first);
    acc_table_read(table, index, &record, sizeof record);
    return index < table.count ? record.baseline : font->height;
}

acc_run acc_find_kerning(const acc_sprites *sprites, uint32_t sprite) {
    acc_table ends = table_of(sprites, ACC_SPRITES_KERNING_ENDS);
    if (sprite >= ends.count)
        return (acc_run){0};
    uint32_t first = 0, end = 0;
    acc_table_read(ends, sprite - 1, &first, sizeof first); /* for sprite 0, this gives 0 */
    acc_table_read(ends, sprite, &end, sizeof end);
    return (acc_run){first, end - first};
}

acc_kerning_record acc_kerning_record_at(const acc_sprites *sprites, uint32_t index) {
    acc_kerning_record record;
    acc_table_read(table_of(sprites, ACC_SPRITES_KERNING), index, &record, sizeof record);
    return record;
}

int32_t acc_kerning(const acc_sprites *sprites, uint32_t sprite, uint32_t next) {
    uint32_t index = record_of(table_of(sprites, ACC_SPRITES_KERNING), sizeof(acc_kerning_record),
                               acc_find_kerning(sprites, sprite), next);
    return acc_kerning_record_at(sprites, index).amount;
}

acc_borders acc_borders_of(const acc_sprites *sprites, uint32_t sprite) {
    acc_table table = table_of(sprites, ACC_SPRITES_BORDERS);
    acc_borders_record record;
    uint32_t index = record_of(table, sizeof record, (acc_run){0, table.count}, sprite);
    acc_table_read(table, index, &record, sizeof record);
    return record.borders;
}

uint32_t acc_mark_name_count(const acc_sprites *sprites) {
    return table_of(sprites, ACC_SPRITES_MARK_NAMES).count;
}

acc_mark_name_record acc_mark_name_record_at(const acc_sprites *sprites, uint32_t name) {
    acc_mark_name_record record;
    acc_table_read(table_of(sprites, ACC_SPRITES_MARK_NAMES), name, &record, sizeof record);
    return record;
}

COLD const char *acc_mark_name(const acc_sprites *sprites, uint32_t name) {
    return name < acc_mark_name_count(sprites)
               ? acc_string_at(table_of(sprites, ACC_SPRITES_STRINGS),
                               acc_mark_name_record_at(sprites, name).name)
               : "";
}

COLD int32_t acc_find_mark_name(const acc_sprites *sprites, const char *name) {
    for (uint32_t i = 0; name && *name && i < acc_mark_name_count(sprites); i++)
        if (strcmp(acc_mark_name(sprites, i), name) == 0)
            return (int32_t)i;
    return ACC_NOT_FOUND;
}

NEVER_INLINE acc_run acc_find_marks(const acc_sprites *sprites, uint32_t sprite, uint32_t name) {
    acc_mark_name_record record = acc_mark_name_record_at(sprites, name);
    acc_table table = table_of(sprites, ACC_SPRITES_MARKS);
    acc_run named = {record.first, record.count};
    uint32_t first = lower_bound(table, sizeof(acc_mark_record), named, sprite);
    uint32_t end = lower_bound(table, sizeof(acc_mark_record), named, sprite + 1);
    return (acc_run){first, sprite < ACC_MAX_SPRITES ? end - first : 0};
}

acc_mark_record acc_mark_record_at(const acc_sprites *sprites, uint32_t index) {
    acc_mark_record record;
    acc_table_read(table_of(sprites, ACC_SPRITES_MARKS), index, &record, sizeof record);
    return record;
}

uint32_t acc_mark_count(const acc_sprites *sprites, uint32_t sprite, uint32_t name) {
    return acc_find_marks(sprites, sprite, name).count;
}

acc_mark acc_mark_at(const acc_sprites *sprites, uint32_t sprite, uint32_t name, uint32_t index) {
    acc_run run = acc_find_marks(sprites, sprite, name);
    return acc_mark_record_at(sprites, index < run.count ? run.first + index : UINT32_MAX).mark;
}
