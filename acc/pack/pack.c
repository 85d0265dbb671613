/* The packer's steps in order: make the tiles, lay them out, and paint and encode the pages. */
#include "acc/pack/pack.h"

#include "acc/pack/layout_memo.h"
#include "acc/pack/pages.h"

#include <stdlib.h>

struct Packer {
    PackJob job;
    Atlas *atlas;
    Diagnostics *diagnostics;
    TileSet set;
};

static Box *make_boxes(const PackJob *job, const TileSet *set) {
    Box *boxes = memory_resize(NULL, set->tiles.count, sizeof *boxes);
    for (size_t i = 0; i < set->tiles.count; i++) {
        const Tile *tile = &set->tiles.items[i];
        boxes[i] = (Box){.width = tile->width, .height = tile->height, .may_turn = true};
    }
    /* Without smoothing, a sample on the line between two texels takes the later one. Turning a
     * tile would make that the other one. */
    for (size_t i = 0; i < job->image_count; i++)
        if ((job->images[i].nearest || job->images[i].stays_upright) && set->tile_of[i] != NO_TILE)
            boxes[set->tile_of[i]].may_turn = false;
    return boxes;
}

static void place_sprites(const Packer *packer, const Box *boxes) {
    for (size_t i = 0; i < packer->job.image_count; i++) {
        if (packer->set.tile_of[i] == NO_TILE)
            continue;
        const Box *box = &boxes[packer->set.tile_of[i]];
        acc_sprite *sprite = &packer->atlas->sprites[i];
        sprite->texture = box->page;
        sprite->x = box->x + 1;
        sprite->y = box->y + 1;
        sprite->flags |= box->turned ? ACC_SPRITE_ROTATED : 0;
    }
}

Packer *packer_read(const PackJob *job, Atlas *atlas, Diagnostics *diagnostics) {
    *atlas = (Atlas){.sprites = memory_zeroed(job->image_count, sizeof *atlas->sprites),
                     .sources = memory_zeroed(job->image_count, sizeof *atlas->sources)};
    Packer *packer = memory_zeroed(1, sizeof *packer);
    *packer = (Packer){*job, atlas, .diagnostics = diagnostics};
    if (tile_set_read(&packer->job, atlas, &packer->set, diagnostics))
        return packer;
    packer_free(packer);
    return NULL;
}

bool packer_make_pages(Packer *packer, PageTaker taker) {
    TileSet *set = &packer->set;
    Box *boxes = make_boxes(&packer->job, set);
    Layout layout = layout_recall_or_make(set, boxes);
    place_sprites(packer, boxes);
    packer->atlas->page_count = layout.pages.count;
    packer->atlas->page_area = layout_area(&layout);
    packer->atlas->used_area = boxes_area(boxes, set->tiles.count);
    bool made = pages_make(set, boxes, &layout, taker, packer->diagnostics);
    layout_note(set, boxes, &layout);
    layout_free(&layout);
    free(boxes);
    return made;
}

void packer_free(Packer *packer) {
    if (packer)
        tile_set_free(&packer->set);
    free(packer);
}

void atlas_free(Atlas *atlas) {
    free(atlas->sprites);
    free(atlas->sources);
    *atlas = (Atlas){0};
}
