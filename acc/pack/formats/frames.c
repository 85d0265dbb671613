/* Names the frames of a sprite table, and gathers its animations. */
#include "acc/pack/formats/frames.h"

#include "acc/pack/formats/names.h"
#include "base/folder_listing.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Numbered files say nothing of time, so each is shown for a tenth of a second. */
enum { NUMBERED_FILE_TICKS = 6 };

static void take_name(FrameSet *set, const char **name, const OutputName *settled) {
    if (settled->text != *name)
        *name = arena_text(&set->arena, settled->text, strlen(settled->text));
}

/* The animations that acc named after numbered files come last, so they are the ones to yield. */
static void settle_names(FrameSet *set) {
    OutputNames frames = {.noun = "frame"}, animations = {.noun = "animation"};
    for (size_t i = 0; i < set->frames.count; i++) {
        const AtlasFrame *frame = &set->frames.items[i];
        ARRAY_PUSH(&frames.all,
                   (OutputName){frame->name, frame_source(frame), frame->sequence != NULL});
    }
    names_make_distinct(&frames, set->warnings);
    for (size_t i = 0; i < set->frames.count; i++)
        take_name(set, &set->frames.items[i].name, &frames.all.items[i]);

    for (size_t i = 0; i < set->animations.count; i++) {
        const AtlasAnimation *animation = &set->animations.items[i];
        ARRAY_PUSH(&animations.all,
                   (OutputName){.text = animation->name, .source = animation->frames[0]->name});
    }
    names_make_distinct(&animations, set->warnings);
    for (size_t i = 0; i < set->animations.count; i++)
        take_name(set, &set->animations.items[i].name, &animations.all.items[i]);
    names_free(&frames);
    names_free(&animations);
}

/* ---- Frames ---- */

/* One for each sprite, with no name yet. */
static AtlasFrame *unnamed_frames(const SpriteTable *table) {
    AtlasFrame *frames = memory_zeroed(table->sprites.count + 1, sizeof *frames);
    uint32_t packed_count = (uint32_t)table->textures.count - table->first_page;
    for (size_t i = 0; i < table->sprites.count; i++) {
        const acc_sprite *sprite = &table->sprites.items[i];
        frames[i] = (AtlasFrame){
            .sprite = sprite,
            .page = sprite->texture < table->first_page ? packed_count + sprite->texture
                                                        : sprite->texture - table->first_page,
            .has_pivot = !table->is_loose || sprite->pivot_x || sprite->pivot_y,
            .borders = table->borders.items[i]};
    }
    for (size_t i = table->marks.count; i-- > 0;) {
        AtlasFrame *frame = &frames[table->marks.items[i].sprite];
        frame->marks = &table->marks.items[i];
        frame->mark_count++;
    }
    for (size_t i = 0; i < table->fonts.count; i++) {
        const TableFont *font = &table->fonts.items[i];
        for (uint32_t cell = 0; cell < font->sprites.count; cell++)
            frames[font->sprites.first + cell].sprite = NULL;
        /* A space that acc added lies apart from the rest. */
        for (uint32_t glyph = 0; glyph < font->glyph_count; glyph++)
            frames[font->glyphs[glyph].sprite].sprite = NULL;
    }
    return frames;
}

static void name_by_index(FrameSet *set, AtlasFrame *frames, const TableSequence *sequence) {
    for (uint32_t i = 0; i < sequence->count; i++) {
        AtlasFrame *frame = &frames[sequence->first + i];
        if (frame->name)
            continue;
        frame->name = arena_adopt(&set->arena, text_format("%s/%u", sequence->name, i));
        frame->sequence = sequence->name;
        frame->index = i;
    }
}

/* Gives, for each sprite, the index of its frame. A sprite with several names of its own, such as
 * the only file of a folder, has a further frame for each. Those come last. */
static size_t *add_frames(FrameSet *set) {
    const SpriteTable *table = set->table;
    const TableSequence *sequences = table->sequences.items;
    AtlasFrame *frames = unnamed_frames(table);
    for (size_t i = 0; i < table->sequences.count; i++)
        if (sequences[i].count == 1 && !frames[sequences[i].first].name)
            frames[sequences[i].first].name = sequences[i].name;
    for (size_t i = 0; i < table->sequences.count; i++)
        name_by_index(set, frames, &sequences[i]);

    size_t *frame_of = memory_zeroed(table->sprites.count + 1, sizeof *frame_of);
    for (size_t i = 0; i < table->sprites.count; i++) {
        if (!frames[i].sprite)
            continue;
        if (!frames[i].name)
            frames[i].name = arena_adopt(&set->arena, text_format("%zu", i));
        frame_of[i] = set->frames.count;
        ARRAY_PUSH(&set->frames, frames[i]);
    }
    for (size_t i = 0; i < table->sequences.count; i++) {
        if (sequences[i].count != 1 || frames[sequences[i].first].name == sequences[i].name)
            continue;
        AtlasFrame alias = frames[sequences[i].first];
        alias.name = sequences[i].name;
        ARRAY_PUSH(&set->frames, alias);
    }
    free(frames);
    return frame_of;
}

/* ---- Animations ---- */

static AtlasAnimation *add_animation(FrameSet *set, const char *name, size_t count) {
    AtlasFrame **frames = arena_take(&set->arena, count * sizeof(AtlasFrame *));
    ARRAY_PUSH(&set->animations, (AtlasAnimation){name, frames, (uint32_t)count});
    return &set->animations.items[set->animations.count - 1];
}

/* A lone sprite counts if it was given a time, as a tag of one frame is. */
static void add_sequence(FrameSet *set, const TableSequence *sequence, const size_t *frame_of) {
    if (sequence->count == 0 ||
        (sequence->count == 1 && table_ticks(set->table, sequence->first) <= 1))
        return;
    AtlasAnimation *animation = add_animation(set, sequence->name, sequence->count);
    for (uint32_t i = 0; i < sequence->count; i++) {
        animation->frames[i] = &set->frames.items[frame_of[sequence->first + i]];
        animation->frames[i]->ticks = table_ticks(set->table, sequence->first + i);
    }
}

/* A frame that is called like walk_12.png. */
typedef struct Numbered {
    AtlasFrame *frame;
    size_t prefix_length; /* of "walk_" */
} Numbered;

static bool read_numbered(AtlasFrame *frame, Numbered *numbered) {
    const char *name = frame->name, *dot = strrchr(name, '.');
    const char *ending = dot && isalpha((uint8_t)dot[1]) && !strchr(dot, '/') && dot > name &&
                                 isdigit((uint8_t)dot[-1])
                             ? dot
                             : strchr(name, 0);
    const char *digits = ending;
    while (digits > name && isdigit((uint8_t)digits[-1]))
        digits--;
    *numbered = (Numbered){frame, (size_t)(digits - name)};
    return digits < ending;
}

static int compare_series(const Numbered *a, const Numbered *b) {
    int order = strncmp(a->frame->name, b->frame->name, MIN(a->prefix_length, b->prefix_length));
    if (order == 0)
        order = (a->prefix_length > b->prefix_length) - (a->prefix_length < b->prefix_length);
    return order;
}

static int compare_numbered(const void *left, const void *right) {
    const Numbered *a = left, *b = right;
    int order = compare_series(a, b);
    return order ? order : compare_paths_naturally(a->frame->name, b->frame->name);
}

static void add_series(FrameSet *set, const Numbered *files, size_t count) {
    const char *name = files->frame->name;
    size_t length = files->prefix_length;
    while (length > 0 && strchr("_-. /", name[length - 1]))
        length--;
    AtlasAnimation *animation = add_animation(
        set, length ? arena_text(&set->arena, name, length) : set->table->name, count);
    for (size_t i = 0; i < count; i++) {
        animation->frames[i] = files[i].frame;
        files[i].frame->ticks = NUMBERED_FILE_TICKS;
    }
}

/* Loose files whose names differ only in a number at the end are an animation. */
static void add_numbered_files(FrameSet *set) {
    Numbered *files = memory_zeroed(set->frames.count + 1, sizeof *files);
    size_t count = 0;
    for (size_t i = 0; i < set->frames.count; i++) {
        AtlasFrame *frame = &set->frames.items[i];
        count += !frame->sequence && !frame->ticks && read_numbered(frame, &files[count]);
    }
    qsort(files, count, sizeof *files, compare_numbered);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_series(&files[first], &files[end]) == 0)
            end++;
        if (end - first > 1)
            add_series(set, files + first, end - first);
    }
    free(files);
}

static uint64_t milliseconds_of(uint64_t ticks) {
    return (ticks * 1000 + ACC_STEPS_PER_SECOND / 2) / ACC_STEPS_PER_SECOND;
}

/* An engine keeps the last pivot for a frame that has none, so all of them have one or none has. */
static void finish_animation(const AtlasAnimation *animation) {
    bool has_pivot = false;
    for (uint32_t i = 0; i < animation->count; i++)
        has_pivot |= animation->frames[i]->has_pivot;
    uint64_t start = 0;
    for (uint32_t i = 0; i < animation->count; i++) {
        AtlasFrame *frame = animation->frames[i];
        frame->has_pivot = has_pivot;
        if (!frame->milliseconds)
            frame->milliseconds =
                (uint32_t)(milliseconds_of(start + frame->ticks) - milliseconds_of(start));
        start += frame->ticks;
    }
}

FrameSet frame_set_make(const SpriteTable *table, Diagnostics *warnings) {
    FrameSet set = {
        .table = table, .page_count = (uint32_t)table->textures.count, .warnings = warnings};
    size_t *frame_of = add_frames(&set);
    for (size_t i = 0; i < table->sequences.count; i++)
        add_sequence(&set, &table->sequences.items[i], frame_of);
    free(frame_of);
    if (table->is_loose)
        add_numbered_files(&set);
    for (size_t i = 0; i < set.animations.count; i++)
        finish_animation(&set.animations.items[i]);
    settle_names(&set);
    return set;
}

void frame_set_free(FrameSet *set) {
    free(set->frames.items);
    free(set->animations.items);
    arena_free(&set->arena);
}

const TableTexture *frame_set_page(const FrameSet *set, uint32_t page) {
    return &set->table->textures.items[(page + set->table->first_page) % set->page_count];
}

bool *frame_set_nearest_pages(const FrameSet *set) {
    bool *nearest = memory_zeroed(set->page_count + 1, sizeof *nearest);
    const AtlasFrame *frames = set->frames.items;
    for (size_t i = 0; i < set->frames.count; i++)
        nearest[frames[i].page] |= frame_has_texels(&frames[i]);
    for (size_t i = 0; i < set->frames.count; i++)
        nearest[frames[i].page] &= frame_is_nearest(&frames[i]) || !frame_has_texels(&frames[i]);
    return nearest;
}

acc_point frame_whole_pivot(const AtlasFrame *frame) {
    const acc_sprite *sprite = frame->sprite;
    return (acc_point){sprite->pivot_x - acc_pivot_shift(sprite->pivot_x),
                       sprite->pivot_y - acc_pivot_shift(sprite->pivot_y)};
}

uint32_t animation_beat(const AtlasAnimation *animation) {
    uint32_t beat = 0;
    for (uint32_t i = 0; i < animation->count; i++)
        for (uint32_t other = animation->frames[i]->ticks; other > 0;) {
            uint32_t rest = beat % other;
            beat = other;
            other = rest;
        }
    return beat;
}
