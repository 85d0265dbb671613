/* The records of sprites.dat. docs/formats.md gives the layout. */
#ifndef ACC_FORMAT_SPRITES_H
#define ACC_FORMAT_SPRITES_H

#include "runtime/format/container.h"

enum { ACC_MAX_SPRITES = 65535, ACC_MAX_TEXTURES = 65535, ACC_MAX_IMAGE_SIDE = 16384 };

/* To write the file, point acc_sprites.tables at arrays of these records and call
 * acc_container_write with acc_sprites_container. */
enum {
    ACC_SPRITES_KEY,       /* one uint32_t: acc_sprites_compute_key */
    ACC_SPRITES_TEXTURES,  /* acc_texture, in the order of textures.str */
    ACC_SPRITES_SPRITES,   /* acc_sprite; each lasts at least one tick */
    ACC_SPRITES_SEQUENCES, /* acc_sequence_record */
    ACC_SPRITES_FONTS,     /* acc_font_record */
    ACC_SPRITES_GLYPHS,    /* acc_glyph; those of one font rise by character */
    ACC_SPRITES_STRINGS,
    ACC_SPRITES_TABLE_COUNT
};

extern const acc_container acc_sprites_container;

typedef struct acc_sequence_record {
    uint32_t name; /* offset in the strings */
    uint16_t first, count;
} acc_sequence_record;

typedef struct acc_font_record {
    acc_sequence_record sprites;
    uint32_t first_glyph, glyph_count;
    int16_t spacing; /* added between glyphs */
    uint16_t height; /* of an empty line */
} acc_font_record;

/* A glyph's sprite is drawn with its pivot on the pen, which runs along the top of the line. */
typedef struct acc_glyph {
    uint32_t character;
    uint16_t sprite;
    uint16_t advance, height;
    uint16_t reserved_zero;
} acc_glyph;

/* A digest, never 0, of all that a compiled script depends on: names, sizes, durations and
 * glyphs, but not where the sprites lie on their textures. */
uint32_t acc_sprites_compute_key(const acc_sprites *sprites);
uint32_t acc_sprites_key(const acc_sprites *sprites);

acc_font_record acc_font_record_at(const acc_sprites *sprites, uint32_t font);
acc_glyph acc_glyph_at(const acc_sprites *sprites, uint32_t index);
bool acc_find_glyph(const acc_sprites *sprites, const acc_font_record *font, uint32_t character,
                    acc_glyph *glyph);

/* The durations of the sprites before this one, summed. */
uint32_t acc_start_tick(const acc_sprites *sprites, uint32_t sprite);

#endif
