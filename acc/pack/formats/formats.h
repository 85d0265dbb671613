/* The formats in which an atlas is described. Each is a row in formats.c and a file beside it. */
#ifndef ACC_PACK_FORMATS_FORMATS_H
#define ACC_PACK_FORMATS_FORMATS_H

#include "acc/pack/formats/frames.h"
#include "acc/pack/options.h"

#include <stdbool.h>

/* The name and the bytes come from malloc. */
typedef struct AtlasFile {
    char *name;
    Buffer bytes;
} AtlasFile;

typedef ARRAY(AtlasFile) AtlasFiles;

/* Both append the files that describe an atlas; the pages themselves are not among them. The file
 * that a game opens first goes last, so that it is the last to be put in place. The second kind
 * gives false after reporting what its format cannot hold. */
typedef void AtlasWriter(const SpriteTable *table, AtlasFiles *files);
typedef bool EngineWriter(const FrameSet *set, AtlasFiles *files, Diagnostics *diagnostics);

typedef struct AtlasFormat {
    const char *name;    /* as --format takes it */
    EngineWriter *write; /* NULL for acc's own */
    bool needs_texels;   /* it cannot say "no pixels", so a blank sprite keeps a transparent one */
    bool rotates;        /* its readers can turn a frame back */
    bool has_one_page_fonts; /* its engines take all of a font from one image */
    bool filters_by_page;    /* its engines smooth a whole texture or none of it */
    const char *png_reader;  /* its usual engine, if that cannot load WebP */
} AtlasFormat;

/* The format of acc's own runtime, which is the default. */
extern const AtlasFormat *const native_format;

/* The formats are numbered from 1, as the value of --format. 0 if there is none of that name. */
uint32_t atlas_format_number(const char *name);
const AtlasFormat *atlas_format_of(const PackOptions *options);

/* Appends the names of all formats, as in "a, b or c". */
void atlas_format_list(Buffer *text);

/* Reports options that do not go together. `also_native` is whether acc's runtime is to load the
 * pages too. */
bool atlas_format_check(const PackOptions *options, bool also_native, Diagnostics *diagnostics);

/* Warns of pages that the format's usual engine cannot load. */
void atlas_format_warn(const PackOptions *options, Diagnostics *diagnostics);

/* Appends the format's files, and for another engine the fonts' too. Free them after an error as
 * well. `warns` is false for all scales but one, as names and filters are the same in each. */
bool atlas_format_write(const AtlasFormat *format, const SpriteTable *table, bool warns,
                        AtlasFiles *files, Diagnostics *diagnostics);

/* For the writers. */

/* Appends the word by which acc knows a file of that name as its own. Each file holds it once. */
void append_signature(Buffer *text, const SpriteTable *table, const char *file_name);

/* Appends a name as the value of an XML attribute. False after reporting one that XML cannot hold.
 */
bool xml_append_escaped(Buffer *text, const char *name, Diagnostics *diagnostics);

/* Fonts go out in this format beside each of the other engines'. */
bool write_bmfont(const FrameSet *set, const AtlasFormat *format, AtlasFiles *files,
                  Diagnostics *diagnostics);

AtlasWriter write_native;
EngineWriter write_json_hash, write_json_array, write_phaser, write_sparrow, write_libgdx,
    write_godot, write_lua, write_css;

#endif
