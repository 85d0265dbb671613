/* The memo holds the last layout of each atlas. It serves again if all boxes have the sizes that
 * they had. A draft instead keeps each old page that still shows one of its tiles, and lays out
 * only the other tiles, on pages after those. */
#include "acc/pack/layout_memo.h"

#include <stdlib.h>

/* A note is a Head, its pages, and then the spots of each page in turn. */
typedef struct Head {
    uint64_t sizes_key; /* 0 for a draft */
    uint32_t page_count, spot_count;
} Head;

typedef struct NotedPage {
    uint64_t key;
    uint16_t width, height;
    uint32_t spot_count;
} NotedPage;

typedef struct Spot {
    uint64_t tile_hash;
    uint32_t tile : 31, turned : 1;
    uint16_t x, y;
} Spot;

static uint64_t note_key(const TileSet *set) {
    return key_with_text(tile_settings_key(set->job), "layout");
}

static uint64_t sizes_key(const TileSet *set, const Box *boxes) {
    uint64_t key = key_with_number(EMPTY_KEY, set->first_apart);
    for (size_t i = 0; i < set->tiles.count; i++)
        key = key_with_number(key, (uint64_t)boxes[i].width << 32 | boxes[i].height << 1 |
                                       boxes[i].may_turn);
    return key;
}

static bool is_draft(const TileSet *set, const Box *boxes) {
    return set->job->is_draft && boxes_area(boxes, set->tiles.count) >= LEAST_DRAFT_TEXELS;
}

void layout_note(const TileSet *set, const Box *boxes, const Layout *layout) {
    if (!set->job->memo)
        return;
    Buffer note = {0};
    Head head = {is_draft(set, boxes) ? 0 : sizes_key(set, boxes), (uint32_t)layout->pages.count,
                 (uint32_t)set->tiles.count};
    buffer_append(&note, &head, sizeof head);
    for (size_t i = 0; i < layout->pages.count; i++) {
        const LayoutPage *page = &layout->pages.items[i];
        buffer_append(&note, &(NotedPage){page->key, page->width, page->height, page->box_count},
                      sizeof(NotedPage));
    }
    for (size_t i = 0; i < set->tiles.count; i++) {
        uint32_t tile = layout->order[i];
        Spot spot = {set->origins.items[tile].hash.low, tile, boxes[tile].turned, boxes[tile].x,
                     boxes[tile].y};
        buffer_append(&note, &spot, sizeof spot);
    }
    memo_note(set->job->memo, note_key(set), note.items, note.count);
    free(note.items);
}

typedef struct HashedTile {
    uint64_t hash;
    uint32_t tile;
} HashedTile;

/* A layout that is being put together from a note. */
typedef struct Recall {
    const TileSet *set;
    Box *boxes;
    HashedTile *by_hash; /* for a draft; otherwise tiles are known by their numbers */
    bool *is_placed;
    uint32_t placed_count;
    Layout layout;
} Recall;

static int compare_hashes(const void *left, const void *right) {
    const HashedTile *a = left, *b = right;
    return (a->hash > b->hash) - (a->hash < b->hash);
}

static HashedTile *tiles_by_hash(const TileSet *set) {
    HashedTile *tiles = memory_resize(NULL, set->tiles.count + 1, sizeof *tiles);
    for (uint32_t i = 0; i < set->tiles.count; i++)
        tiles[i] = (HashedTile){set->origins.items[i].hash.low, i};
    qsort(tiles, set->tiles.count, sizeof *tiles, compare_hashes);
    return tiles;
}

/* The tile that lay there, or a number past the last if it is gone. */
static uint32_t tile_at(const Recall *recall, const Spot *spot) {
    if (!recall->by_hash)
        return spot->tile;
    const HashedTile *found = bsearch(&(HashedTile){.hash = spot->tile_hash}, recall->by_hash,
                                      recall->set->tiles.count, sizeof *found, compare_hashes);
    return found ? found->tile : UINT32_MAX;
}

static void place(Recall *recall, uint32_t tile, Box where) {
    recall->boxes[tile] = where;
    recall->is_placed[tile] = true;
    recall->layout.order[recall->placed_count++] = tile;
}

static void take_spot(Recall *recall, const NotedPage *page, const Spot *spot) {
    uint32_t tile = tile_at(recall, spot);
    if (tile >= recall->set->tiles.count || recall->is_placed[tile])
        return;
    Box box = recall->boxes[tile];
    box.turned = spot->turned;
    box.page = (uint32_t)recall->layout.pages.count;
    box.x = spot->x;
    box.y = spot->y;
    if ((box.may_turn || !box.turned) && box.x + box_width_on_page(&box) <= page->width &&
        box.y + box_height_on_page(&box) <= page->height)
        place(recall, tile, box);
}

static void take_pages(Recall *recall, const Head *head) {
    const NotedPage *pages = (const NotedPage *)(head + 1);
    const Spot *spot = (const Spot *)(pages + head->page_count), *end = spot + head->spot_count;
    for (const NotedPage *page = pages; page < pages + head->page_count; page++) {
        uint32_t first = recall->placed_count;
        for (uint32_t i = 0; i < page->spot_count && spot < end; i++)
            take_spot(recall, page, spot++);
        if (recall->placed_count > first)
            ARRAY_PUSH(&recall->layout.pages,
                       (LayoutPage){page->width, page->height, recall->layout.order + first,
                                    recall->placed_count - first, recall->by_hash ? page->key : 0});
    }
}

static void add_pages_for_rest(Recall *recall) {
    ARRAY(uint32_t) tiles = {0};
    ARRAY(Box) boxes = {0};
    uint32_t first_apart = 0;
    for (uint32_t i = 0; i < recall->set->tiles.count; i++)
        if (!recall->is_placed[i]) {
            ARRAY_PUSH(&tiles, i);
            ARRAY_PUSH(&boxes, recall->boxes[i]);
            first_apart += i < recall->set->first_apart;
        }
    Layout rest = layout_boxes(boxes.items, boxes.count, first_apart, &recall->set->job->options);
    for (size_t i = 0; i < rest.pages.count; i++) {
        LayoutPage page = rest.pages.items[i];
        const uint32_t *numbers = page.boxes;
        page.boxes = recall->layout.order + recall->placed_count;
        for (size_t j = 0; tiles.items && j < page.box_count; j++) {
            boxes.items[numbers[j]].page = (uint32_t)recall->layout.pages.count;
            place(recall, tiles.items[numbers[j]], boxes.items[numbers[j]]);
        }
        ARRAY_PUSH(&recall->layout.pages, page);
    }
    layout_free(&rest);
    free(tiles.items);
    free(boxes.items);
}

static const Head *find_note(const TileSet *set) {
    size_t size = 0;
    const Head *head = memo_find(set->job->memo, note_key(set), &size);
    bool is_whole = size >= sizeof *head &&
                    size - sizeof *head == (uint64_t)head->page_count * sizeof(NotedPage) +
                                               (uint64_t)head->spot_count * sizeof(Spot);
    return is_whole ? head : NULL;
}

Layout layout_recall_or_make(const TileSet *set, Box *boxes) {
    size_t count = set->tiles.count;
    Recall recall = {set, boxes, is_draft(set, boxes) ? tiles_by_hash(set) : NULL,
                     .is_placed = memory_zeroed(count + 1, sizeof(bool)),
                     .layout.order = memory_resize(NULL, count + 1, sizeof(uint32_t))};
    const Head *head = find_note(set);
    if (head && (recall.by_hash || head->sizes_key == sizes_key(set, boxes)))
        take_pages(&recall, head);
    add_pages_for_rest(&recall);
    free(recall.is_placed);
    free(recall.by_hash);
    return recall.layout;
}
