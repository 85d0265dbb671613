/* Writes Godot's text resources: a SpriteFrames, and an AtlasTexture for each frame. They are in
 * the format of Godot 3, which Godot 4 reads as well. */
#include "acc/pack/formats/formats.h"
#include "acc/pack/formats/names.h"
#include "base/spelling.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_REPEATED_FRAMES = 1000000 };

static AtlasFile start_resource(const FrameSet *set, char *name, const char *type, size_t steps) {
    AtlasFile file = {.name = name};
    buffer_format(&file.bytes,
                  "[gd_resource type=\"%s\" load_steps=%zu format=2]\n\n; Written by acc. ", type,
                  steps);
    append_signature(&file.bytes, set->table, name);
    spell(&file.bytes, "\n\n");
    return file;
}

/* The path starts from the file's own folder, so the atlas may lie anywhere in a project. */
static void append_page(AtlasFile *file, const FrameSet *set, uint32_t page) {
    Buffer path = {0};
    for (const char *slash = file->name; (slash = strchr(slash, '/')); slash++)
        spell(&path, "../");
    spell(&path, frame_set_page(set, page)->path);
    spell(&file->bytes, "[ext_resource path=");
    spell_quoted(&file->bytes, path.items);
    buffer_format(&file->bytes, " type=\"Texture\" id=%u]\n", page + 1);
    free(path.items);
}

/* `whole` is the texture's extent, in pixels of the whole image. A margin's size is what it adds
 * to the region's. */
static void append_region(Buffer *text, const AtlasFrame *frame, acc_rect whole) {
    const acc_sprite *sprite = frame->sprite;
    if (frame_has_texels(frame)) /* an empty region would stand for the whole page */
        buffer_format(text, "atlas = ExtResource( %u )\n", frame->page + 1);
    /* Godot 3 hands these flags on to the page, and so turns its filter off. */
    if (frame_is_nearest(frame))
        spell(text, "flags = 0\n");
    buffer_format(text,
                  "region = Rect2( %u, %u, %u, %u )\n"
                  "margin = Rect2( %.0f, %.0f, %.0f, %.0f )\n",
                  sprite->x, sprite->y, sprite->w, sprite->h, (float)sprite->left - whole.left,
                  (float)sprite->top - whole.top, whole.right - whole.left - (float)sprite->w,
                  whole.bottom - whole.top - (float)sprite->h);
}

static acc_rect image_extent(const AtlasFrame *frame) {
    return (acc_rect){0, 0, frame->sprite->width, frame->sprite->height};
}

/* Godot's textures have no pivot, but its sprites are drawn about their centres. */
static acc_rect extent_about_pivot(const AtlasFrame *frame) {
    acc_point pivot = frame_whole_pivot(frame);
    float across = fmaxf(pivot.x, (float)frame->sprite->width - pivot.x);
    float down = fmaxf(pivot.y, (float)frame->sprite->height - pivot.y);
    return (acc_rect){pivot.x - across, pivot.y - down, pivot.x + across, pivot.y + down};
}

static Buffer marks_value(const AtlasFrame *frame) {
    Buffer value = {0};
    for (uint32_t i = 0; i < frame->mark_count; i++) {
        acc_mark mark = frame->marks[i].mark;
        spell(&value, i ? ", { \"name\": " : "[ { \"name\": ");
        spell_quoted(&value, frame->marks[i].name);
        buffer_format(&value, ", \"point\": Vector2( %g, %g ), \"rect\": Rect2( %g, %g, %g, %g ) }",
                      mark.point.x, mark.point.y, mark.rect.left, mark.rect.top,
                      mark.rect.right - mark.rect.left, mark.rect.bottom - mark.rect.top);
        spell(&value, i + 1 < frame->mark_count ? "" : " ]");
    }
    return value;
}

/* Godot 3 reads __meta__, and Godot 4 the other lines. Each passes over what it does not know. */
static void append_metadata(Buffer *text, const AtlasFrame *frame) {
    static const char *const keys[] = {"pivot", "borders", "marks", "nearest"};
    Buffer values[] = {{0}, {0}, marks_value(frame), {0}}, dictionary = {0};
    acc_point pivot = frame_whole_pivot(frame);
    if (frame->has_pivot)
        buffer_format(&values[0], "Vector2( %.0f, %.0f )", pivot.x, pivot.y);
    if (has_borders(frame->borders))
        buffer_format(&values[1], "[ %u, %u, %u, %u ]", frame->borders.left, frame->borders.top,
                      frame->borders.right, frame->borders.bottom);
    if (frame_is_nearest(frame))
        spell(&values[3], "true");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (!values[i].items)
            continue;
        buffer_format(text, "metadata/%s = %s\n", keys[i], values[i].items);
        buffer_format(&dictionary, "%s\"%s\": %s", dictionary.count ? ", " : "", keys[i],
                      values[i].items);
        free(values[i].items);
    }
    if (dictionary.items)
        buffer_format(text, "__meta__ = { %s }\n", dictionary.items);
    free(dictionary.items);
}

static void add_textures(const FrameSet *set, AtlasFiles *files) {
    OutputNames paths = {.noun = "file", .ignores_case = true};
    for (size_t i = 0; i < set->frames.count; i++) {
        const char *name = set->frames.items[i].name;
        const char *path = arena_adopt(&paths.arena, name_as_path(name, ".tres"));
        ARRAY_PUSH(&paths.all, (OutputName){path, name, strcmp(path, name) != 0});
    }
    names_make_distinct(&paths, set->warnings);
    for (size_t i = 0; i < set->frames.count; i++) {
        const AtlasFrame *frame = &set->frames.items[i];
        char *name = text_format("%s.sprites/%s.tres", set->table->stem, paths.all.items[i].text);
        AtlasFile file = start_resource(set, name, "AtlasTexture", 2);
        append_page(&file, set, frame->page);
        spell(&file.bytes, "\n[resource]\n");
        append_region(&file.bytes, frame, image_extent(frame));
        append_metadata(&file.bytes, frame);
        ARRAY_PUSH(files, file);
    }
    names_free(&paths);
}

/* In Godot 3 all frames last equally long, so a longer one is repeated. */
static void append_animation(Buffer *text, const FrameSet *set, const AtlasAnimation *animation) {
    uint32_t beat = animation_beat(animation);
    const char *separator = "{\n\"frames\": [ ";
    for (uint32_t i = 0; i < animation->count; i++)
        for (uint32_t tick = 0; tick < animation->frames[i]->ticks; tick += beat, separator = ", ")
            buffer_format(text, "%sSubResource( %u )", separator,
                          (uint32_t)(animation->frames[i] - set->frames.items) + 1);
    spell(text, " ],\n\"loop\": true,\n\"name\": ");
    spell_quoted(text, animation->name);
    spell(text, ",\n\"speed\": ");
    spell_double(text, (double)ACC_STEPS_PER_SECOND / beat);
    spell(text, "\n}");
}

static AtlasFile sprite_frames_file(const FrameSet *set) {
    size_t steps = set->page_count + 1;
    for (size_t i = 0; i < set->frames.count; i++)
        steps += set->frames.items[i].ticks > 0;
    AtlasFile file =
        start_resource(set, text_format("%s.tres", set->table->stem), "SpriteFrames", steps);
    Buffer *text = &file.bytes;
    for (uint32_t page = 0; page < set->page_count; page++)
        append_page(&file, set, page);
    for (size_t i = 0; i < set->frames.count; i++) {
        const AtlasFrame *frame = &set->frames.items[i];
        if (!frame->ticks)
            continue;
        buffer_format(text, "\n[sub_resource type=\"AtlasTexture\" id=%zu]\n", i + 1);
        append_region(text, frame,
                      frame->has_pivot ? extent_about_pivot(frame) : image_extent(frame));
    }
    spell(text, "\n[resource]\nanimations = [ ");
    for (size_t i = 0; i < set->animations.count; i++) {
        spell(text, i ? ", " : "");
        append_animation(text, set, &set->animations.items[i]);
    }
    spell(text, " ]\n");
    return file;
}

static bool check_repeats(const FrameSet *set, Diagnostics *diagnostics) {
    uint64_t total = 0;
    for (size_t i = 0; i < set->animations.count; i++) {
        const AtlasAnimation *animation = &set->animations.items[i];
        uint32_t beat = animation_beat(animation);
        for (uint32_t frame = 0; frame < animation->count; frame++)
            total += animation->frames[frame]->ticks / beat;
        if (total > MAX_REPEATED_FRAMES)
            return report(diagnostics, NO_PLACE,
                          "the times of '%s' are too uneven for the godot format, which repeats "
                          "frames to keep them; the limit is 1,000,000 in all",
                          animation->name);
    }
    return true;
}

bool write_godot(const FrameSet *set, AtlasFiles *files, Diagnostics *diagnostics) {
    if (!check_repeats(set, diagnostics))
        return false;
    add_textures(set, files);
    ARRAY_PUSH(files, sprite_frames_file(set));
    return true;
}
