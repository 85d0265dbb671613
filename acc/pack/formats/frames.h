/* A sprite table as other engines see it: frames that have names, and animations that list them. */
#ifndef ACC_PACK_FORMATS_FRAMES_H
#define ACC_PACK_FORMATS_FRAMES_H

#include "acc/pack/table.h"
#include "base/diagnostics.h"

/* A sprite that is a sequence by itself has that name. Any other is "walk/3" after its first
 * sequence, or else has its number. Glyphs are no frames, because BMFont describes them. */
typedef struct AtlasFrame {
    const char *name;
    const char *sequence; /* for "walk/3", "walk" and 3; otherwise NULL */
    uint32_t index;

    const acc_sprite *sprite;
    uint32_t page;  /* the packed pages come first, and then the ready-made sheets */
    bool has_pivot; /* if not, the engine's own default holds */
    acc_borders borders;
    const TableMark *marks;
    uint32_t mark_count;

    /* Both are 0 outside animations. Milliseconds are rounded so as to keep the total. */
    uint32_t ticks, milliseconds;
} AtlasFrame;

typedef struct AtlasAnimation {
    const char *name;
    AtlasFrame **frames;
    uint32_t count;
} AtlasAnimation;

/* No two frames have one name, and no two animations. */
typedef struct FrameSet {
    const SpriteTable *table;
    ARRAY(AtlasFrame) frames;
    ARRAY(AtlasAnimation) animations;
    uint32_t page_count;
    Diagnostics *warnings; /* NULL where another scale gives the same ones */
    Arena arena;
} FrameSet;

FrameSet frame_set_make(const SpriteTable *table, Diagnostics *warnings);
void frame_set_free(FrameSet *set);

const TableTexture *frame_set_page(const FrameSet *set, uint32_t page);

/* For each page, whether all its frames are drawn without smoothing. Free it. */
bool *frame_set_nearest_pages(const FrameSet *set);

/* False for a frame with no area, such as a slice where it does not show. Its page means nothing.
 */
static inline bool frame_has_texels(const AtlasFrame *frame) {
    return frame->sprite->w > 0;
}

static inline bool frame_is_nearest(const AtlasFrame *frame) {
    return frame->sprite->flags & ACC_SPRITE_NEAREST;
}

/* What the user calls a frame: its own name, or else that of its sequence. */
static inline const char *frame_source(const AtlasFrame *frame) {
    return frame->sequence ? frame->sequence : frame->name;
}

static inline bool frame_is_trimmed(const AtlasFrame *frame) {
    return frame->sprite->w < frame->sprite->width || frame->sprite->h < frame->sprite->height;
}

/* The pivot on the pixel where acc's own renderers put it. */
acc_point frame_whole_pivot(const AtlasFrame *frame);

/* The greatest common divisor of the frames' ticks. */
uint32_t animation_beat(const AtlasAnimation *animation);

#endif
