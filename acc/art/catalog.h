/* The catalog holds all that a build or `acc pack` asks for, checked but not yet packed.
 *
 * A picture is an image that goes onto a page. A sprite shows a picture, or else a rectangle of a
 * texture, and adds a pivot and a duration. Sequences and fonts name runs of sprites. */
#ifndef ACC_ART_CATALOG_H
#define ACC_ART_CATALOG_H

#include "acc/art/sheets.h"
#include "acc/pack/atlas.h"
#include "base/find_path.h"
#include "base/memo.h"
#include "runtime/format/sprites.h"

enum { MAX_MADE_PIXELS = 1 << 30 };

/* A sprite's marks are a chain, from its last back to its first. A link never changes, so a copy of
 * a Sprite has the same marks, and may get more of its own. */
typedef struct Mark {
    const struct Mark *previous;
    const char *name;
    acc_mark shape;
    bool is_from_corner; /* measured from the top left of the whole image, and not from the pivot */
    uint32_t count;      /* of the marks up to this one */
    Place place;
} Mark;

typedef struct Sprite {
    int32_t picture;      /* several sprites may show one */
    acc_sprite rectangle; /* with NO_PICTURE, where it lies on a texture */
    Pivot pivot;
    uint32_t ticks;
    const char *file_name; /* if it is a whole file: its path as the line or the folder spells it */
    const Mark *last_mark; /* or NULL */
    acc_borders borders;
    Place place;           /* of the line's path or rectangle */
    int32_t whole_picture; /* that of the frame which the sprite is a part of, or else its own */
    /* A tag shows a line's frames again, as copies. These two chain them to their frame; 0 is none.
     */
    uint32_t first_copy, next_copy;
    bool is_extra; /* see catalog_number_extras */
} Sprite;

typedef struct Sequence {
    const char *name;
    bool is_derived;    /* the name was made from that of a file, tag or slice, and not written */
    bool is_altered;    /* a character that it was derived from became an underscore */
    const char *origin; /* of a derived name: that of the file, tag or slice */
    Place place;
    uint32_t first, count;
} Sequence;

typedef struct Font {
    Sequence sprites;
    ARRAY(acc_glyph) glyphs;
    ARRAY(KerningPair) pairs; /* in any order; see table_add_font */
    bool has_metrics; /* if not, each glyph is as wide and high as its sprite, on the baseline */
    bool has_added_space; /* whose sprite is not among `sprites` */
    int16_t spacing;
    int16_t baseline; /* below the top of the line */
    uint16_t size;    /* in pixels to the em, or 0 if unknown */
} Font;

/* Set the first group, and leave the rest zero. */
typedef struct Catalog {
    Inputs *inputs;
    Diagnostics *diagnostics;
    Memo *memo; /* or NULL */
    uint32_t threads;
    PackOptions overrides; /* known before the lists are read, and stronger than theirs */

    ARRAY(Sheet) textures;
    ARRAY(Sheet) sheets;
    ARRAY(struct AnimationFile *) animation_files;
    ARRAY(PackImage) pictures;
    ARRAY(Cut) cuts;
    size_t *cut_of; /* once the cuts are planned: for each picture, one more than its cut's index */
    ARRAY(Sprite) sprites;
    ARRAY(Sequence) sequences;
    ARRAY(Font) fonts;
    PackOptions options; /* of the list's `pack` lines */

    const char *folder; /* that of the list being read */
    size_t own_end;     /* of the sprites that catalog_name was last called for */
    FolderCache folders;
    /* tsearch trees, whose items are in the arena */
    void *sheets_by_file, *animations_by_key, *island_searches;
    uint64_t made_pixels;  /* of the pictures that are more than a view of a file */
    bool textures_unknown; /* textures.txt could not be read */
    bool full;             /* a limit has been reported, and reading stops */
    ARRAY(void *) blocks;  /* freed with the catalog */
    Arena arena;           /* for small things that last as long as the catalog */
    size_t mark_count;     /* made so far; sprites that share one count it once */
} Catalog;

void catalog_free(Catalog *catalog);

/* The packing options in force. */
static inline PackOptions catalog_options(const Catalog *catalog) {
    return pack_options_merge(&catalog->overrides, &catalog->options);
}

/* Finds the item that equals this one in one of the catalog's trees, or adds a copy of this one. */
void *catalog_intern(Catalog *catalog, void **tree, const void *item, size_t size,
                     int (*compare)(const void *, const void *));

/* Takes over a block from malloc, and gives it back. */
void *catalog_keep(Catalog *catalog, void *block);

Search catalog_search(Catalog *catalog, Place place);

/* Whether that many more sprites stay within the limit; if not, it reports so. Ask before adding
 * them. */
bool catalog_has_room(Catalog *catalog, const Entry *entry, uint64_t count);

/* The same for pixels, of which a small export or font file can ask for any number. */
bool catalog_spend_pixels(Catalog *catalog, const Entry *entry, uint64_t count);

/* These two give the picture's number. */
int32_t catalog_add_picture(Catalog *catalog, const Entry *entry, PackImage image);
int32_t catalog_add_cut(Catalog *catalog, const Entry *entry, Cut cut, int32_t width,
                        int32_t height);

/* Adds a sprite with the entry's pivot and ticks. The result is good until the next call. */
Sprite *catalog_add_sprite(Catalog *catalog, const Entry *entry, int32_t picture);

/* Gives a sprite a mark that is measured from the top left of its whole image. In the name, each
 * character that a name cannot hold becomes an underscore. The numbers must be finite, and the
 * rectangle's corners in order. False once there are too many marks, which it reports. */
bool catalog_add_mark(Catalog *catalog, Sprite *sprite, const char *name, acc_mark shape);

/* The same for a mark whose name is good, and lives as long as the catalog. */
bool catalog_link_mark(Catalog *catalog, Sprite *sprite, Mark mark);
bool catalog_report_marks(const Catalog *catalog, Place place);

/* Gives a sprite the borders that its file has for it, unless it has some. They are checked against
 * its size later. */
void catalog_set_borders(Sprite *sprite, acc_borders borders);

/* Gives the entry's name to the sprites from `first` to the last one added. A font's sprites get no
 * sequence, here or from the next call. */
void catalog_name(Catalog *catalog, const Entry *entry, size_t first);

/* Gives some sprites a derived name: the entry's, an underscore, and `part` with an underscore for
 * each character that a name cannot hold. Gives the sequence, which is good until the next is
 * named, or NULL if the entry names none. */
Sequence *catalog_name_part(Catalog *catalog, const Entry *entry, const char *part, size_t first,
                            size_t count);

/* Once all lines are read: reports each name that was written twice, and gives each derived name
 * that is taken the first free ending of _2, _3 and so on. */
void catalog_settle_names(Catalog *catalog);

/* The number of each sprite's picture, from malloc. */
int32_t *catalog_picture_numbers(const Catalog *catalog);

/* Gives the width and height of each picture, from malloc, and decodes none. False after an error.
 */
bool catalog_measure(const Catalog *catalog, acc_sprite **sizes);

/* Last of all: moves the sprites that are marked as extras after the rest, and adds a blank one for
 * each font that has no space. */
void catalog_number_extras(Catalog *catalog);

#endif
