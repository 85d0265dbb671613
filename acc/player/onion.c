/* Ghosts under the whole frame would be hidden by its scenery, and ghosts over it would wash it
 * out. So a ghost goes just beneath the object that it is of, and what stands still has none. */
#include "acc/player/onion.h"

#include <stdlib.h>
#include <xxhash.h>

/* A hash table with open addressing, from a digest to the first draw that has it. */
typedef struct Slot {
    uint64_t digest;
    uint32_t number; /* the draw's index and 1; 0 in an empty slot */
} Slot;

typedef struct Index {
    Slot *slots;
    size_t size;
} Index;

static Slot *slot_for(const Index *index, uint64_t digest) {
    size_t at = digest % index->size;
    while (index->slots[at].number && index->slots[at].digest != digest)
        at = (at + 1) % index->size;
    return &index->slots[at];
}

/* A clip's number may differ from frame to frame. */
static uint64_t digest_of_look(const acc_world *world, uint32_t draw) {
    return XXH3_64bits(&world->draws.items[draw], offsetof(acc_draw, clip));
}

static uint64_t digest_of_owner(const acc_world *world, uint32_t draw) {
    uint64_t owner[2] = {acc_origin_of(world, draw).object.id, world->draws.items[draw].layer};
    return XXH3_64bits(owner, sizeof owner);
}

static Index index_draws(const acc_world *world) {
    Index index = {.size = 4 * (size_t)world->draws.count + 1};
    index.slots = memory_zeroed(index.size, sizeof(Slot));
    for (uint32_t i = world->draws.count; i-- > 0;) {
        uint64_t look = digest_of_look(world, i), owner = digest_of_owner(world, i);
        *slot_for(&index, look) = (Slot){look, i + 1};
        *slot_for(&index, owner) = (Slot){owner, i + 1};
    }
    return index;
}

/* A silhouette shows on any background. Art for the other modes may be opaque where it is black or
 * white, so it keeps its mode, and is tinted only if that mode adds light. */
static acc_draw ghost_of(acc_draw draw, uint32_t color, uint32_t first_clip) {
    draw.mode = draw.mode == ACC_MODE_NORMAL ? ACC_MODE_FILL : draw.mode;
    bool is_tinted =
        draw.mode == ACC_MODE_FILL || draw.mode == ACC_MODE_ADD || draw.mode == ACC_MODE_SCREEN;
    uint32_t alpha = (draw.color >> 24) * (color >> 24) / UINT8_MAX;
    draw.color = alpha << 24 | ((is_tinted ? color : draw.color) & 0xffffff);
    draw.clip += draw.clip ? first_clip : 0;
    return draw;
}

/* How far the merge has come in the list of one ghost frame. */
typedef struct Cursor {
    Ghost ghost;
    uint32_t first_clip;
    uint32_t next;
    uint32_t place; /* the next ghost waits until this many of the world's draws are made */
} Cursor;

static void add_due_ghosts(Onion *onion, const Index *index, Cursor *cursor, uint32_t made,
                           acc_object only) {
    const acc_world *world = cursor->ghost.world;
    for (; cursor->next < world->draws.count && cursor->place <= made; cursor->next++) {
        uint32_t still = slot_for(index, digest_of_look(world, cursor->next))->number;
        if (still) {
            cursor->place = still;
            continue;
        }
        uint32_t owner = slot_for(index, digest_of_owner(world, cursor->next))->number;
        if (owner > made + 1) {
            cursor->place = owner - 1;
            return;
        }
        if (!only.id || acc_origin_of(world, cursor->next).object.id == only.id)
            ARRAY_PUSH(&onion->draws, ghost_of(world->draws.items[cursor->next],
                                               cursor->ghost.color, cursor->first_clip));
    }
}

static void add_clips(Onion *onion, const acc_world *world) {
    for (uint32_t i = 0; i < world->draws.clips.count; i++)
        ARRAY_PUSH(&onion->clips, world->draws.clips.items[i]);
}

acc_draw_list onion_merge(Onion *onion, const acc_world *world, const Ghost *ghosts, size_t count,
                          acc_object only) {
    onion->draws.count = onion->clips.count = 0;
    add_clips(onion, world);
    Cursor cursors[MAX_GHOSTS];
    for (size_t i = 0; i < count; i++) {
        cursors[i] = (Cursor){.ghost = ghosts[i], .first_clip = (uint32_t)onion->clips.count};
        add_clips(onion, ghosts[i].world);
    }
    Index index = index_draws(world);
    for (uint32_t made = 0; made <= world->draws.count; made++) {
        for (size_t i = 0; i < count; i++)
            add_due_ghosts(onion, &index, &cursors[i], made, only);
        if (made < world->draws.count)
            ARRAY_PUSH(&onion->draws, world->draws.items[made]);
    }
    free(index.slots);
    return (acc_draw_list){
        .items = onion->draws.items,
        .count = (uint32_t)onion->draws.count,
        .clips = {.items = onion->clips.items, .count = (uint32_t)onion->clips.count}};
}

void onion_free(Onion *onion) {
    free(onion->draws.items);
    free(onion->clips.items);
}
