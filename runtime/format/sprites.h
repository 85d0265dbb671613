/* The records of sprites.dat. docs/formats.md gives the layout. */
#ifndef ACC_FORMAT_SPRITES_H
#define ACC_FORMAT_SPRITES_H

#include "runtime/format/container.h"

#include <math.h>

enum { ACC_MAX_SPRITES = 65535, ACC_MAX_TEXTURES = 65535, ACC_MAX_IMAGE_SIDE = 16384 };
enum { ACC_MAX_MARK_NAMES = 65535, ACC_MAX_MARKS = 1 << 20 };

/* Fractions of a glyph's advance, and kerning, are counted in 64ths of a pixel. */
enum { ACC_SUBPIXELS = 64 };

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
    /* Version 2 added the rest. */
    ACC_SPRITES_BASELINES,    /* acc_baseline_record, rising by sprite */
    ACC_SPRITES_KERNING_ENDS, /* uint32_t for each sprite, up to the last one that has pairs */
    ACC_SPRITES_KERNING,      /* acc_kerning_record; those of one sprite rise by `next` */
    ACC_SPRITES_BORDERS,      /* acc_borders_record, rising by sprite */
    ACC_SPRITES_MARK_NAMES,   /* acc_mark_name_record */
    ACC_SPRITES_MARKS,        /* acc_mark_record; those of one name never fall by sprite */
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

/* A glyph's sprite is drawn with its pivot on the pen, which runs along the top of the line. So
 * the pivot is the glyph's offset, negated. */
typedef struct acc_glyph {
    uint32_t character;
    uint16_t sprite;
    uint16_t advance, height; /* the height is that of a line that holds the glyph */
    uint16_t fraction;        /* subpixels that add to the advance; less than a pixel */
} acc_glyph;

typedef struct acc_baseline_record {
    uint16_t sprite; /* the first of a font */
    int16_t baseline;
} acc_baseline_record;

/* The pairs that start with a glyph's sprite follow those of the sprite before, up to its "end". */
typedef struct acc_kerning_record {
    uint16_t next;  /* the sprite of the pair's second glyph */
    int16_t amount; /* subpixels added between the two */
} acc_kerning_record;

typedef struct acc_borders_record {
    uint16_t sprite;
    acc_borders borders;
} acc_borders_record;

/* In a file, the marks of each name follow those of the name before. */
typedef struct acc_mark_name_record {
    uint32_t name; /* offset in the strings */
    uint32_t first, count;
} acc_mark_name_record;

typedef struct acc_mark_record {
    uint16_t sprite, reserved_zero;
    acc_mark mark;
} acc_mark_record;

/* A digest, never 0, of all that a compiled script may depend on: names, sizes, durations, borders
 * and the metrics of fonts. It leaves out places on textures, pivots and the marks themselves, so
 * that a script goes on unchanged when an artist moves a hit box. */
uint32_t acc_sprites_compute_key(const acc_sprites *sprites);
uint32_t acc_sprites_key(const acc_sprites *sprites);

acc_font_record acc_font_record_at(const acc_sprites *sprites, uint32_t font);
acc_glyph acc_glyph_at(const acc_sprites *sprites, uint32_t index);
int64_t acc_find_glyph_index(const acc_sprites *sprites, const acc_font_record *font,
                             uint32_t character); /* or ACC_NOT_FOUND */
bool acc_find_glyph(const acc_sprites *sprites, const acc_font_record *font, uint32_t character,
                    acc_glyph *glyph);

/* How far the baseline lies below the top of a line. A font that gives none has it at the bottom.
 */
int32_t acc_font_baseline(const acc_sprites *sprites, const acc_font_record *font);

/* How far a glyph moves the pen, in subpixels, before kerning and the font's spacing. */
static inline int32_t acc_glyph_advance(const acc_glyph *glyph) {
    return glyph->advance * ACC_SUBPIXELS + glyph->fraction;
}

/* The subpixels to add between two glyphs, which are given by their sprites. */
int32_t acc_kerning(const acc_sprites *sprites, uint32_t sprite, uint32_t next);

/* A run of the records of a table. */
typedef struct acc_run {
    uint32_t first, count;
} acc_run;

/* The pairs that start with a sprite, and the marks of one name that a sprite has. */
acc_run acc_find_kerning(const acc_sprites *sprites, uint32_t sprite);
acc_run acc_find_marks(const acc_sprites *sprites, uint32_t sprite, uint32_t name);

acc_kerning_record acc_kerning_record_at(const acc_sprites *sprites, uint32_t index);
acc_mark_name_record acc_mark_name_record_at(const acc_sprites *sprites, uint32_t name);
acc_mark_record acc_mark_record_at(const acc_sprites *sprites, uint32_t index);

/* A sprite is placed by its pivot rounded to whole pixels, with halves rounded up, but is scaled,
 * mirrored and turned about the pivot itself. This gives one coordinate of the pivot less its
 * rounded value: from -0.5 to just below 0.5.
 *
 * So under a matrix M, the picture shows the point p of a mark at M (p - shift) + shift. */
static inline float acc_pivot_shift(float pivot) {
    float rest = fabsf(pivot) < 0x1p23F ? pivot - (float)(int32_t)pivot : 0;
    return rest - (float)((rest >= 0.5F) - (rest < -0.5F));
}

/* The durations of the sprites before this one, summed. */
uint32_t acc_start_tick(const acc_sprites *sprites, uint32_t sprite);

#endif
