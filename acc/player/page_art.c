/* Gives each page a sprite table of its own, and splits draw lists by page. */
#include "acc/player/page_art.h"

#include "runtime/format/sprites.h"

#include <stdlib.h>

typedef struct Page {
    acc_image image;
    acc_texture texture;
    ARRAY(acc_sprite) sprites;
    ARRAY(acc_borders_record) borders;
    acc_sprites table; /* of the three above */
    acc_app_art *art;
    bool has_failed;
} Page;

static void page_free(Page *page) {
    free(page->sprites.items);
    free(page->borders.items);
    free(page);
}

static void add_sprite(PageArt *art, const acc_sprites *sprites, uint32_t number) {
    acc_sprite sprite = acc_sprite_at(sprites, number);
    if (sprite.texture >= art->pages.count)
        return;
    Page *page = art->pages.items[sprite.texture];
    art->numbers[number] = (uint16_t)page->sprites.count;
    acc_borders borders = acc_borders_of(sprites, number);
    if (borders.left || borders.top || borders.right || borders.bottom)
        ARRAY_PUSH(&page->borders, (acc_borders_record){art->numbers[number], borders});
    /* A sprite's end tick moves with every change to one before it, and plays no part in drawing.
     */
    sprite.texture = sprite.end_tick = 0;
    ARRAY_PUSH(&page->sprites, sprite);
}

static void fill_table(Page *page) {
    acc_table *tables = page->table.tables;
    tables[ACC_SPRITES_TEXTURES] = (acc_table){(const uint8_t *)&page->texture, 1};
    tables[ACC_SPRITES_SPRITES] =
        (acc_table){(const uint8_t *)page->sprites.items, (uint32_t)page->sprites.count};
    tables[ACC_SPRITES_BORDERS] =
        (acc_table){(const uint8_t *)page->borders.items, (uint32_t)page->borders.count};
}

static bool same_sprite(const Page *a, uint32_t in_a, const Page *b, uint32_t in_b) {
    acc_borders borders[2] = {acc_borders_of(&a->table, in_a), acc_borders_of(&b->table, in_b)};
    const uint8_t *records[2] = {
        a->table.tables[ACC_SPRITES_SPRITES].bytes + in_a * sizeof(acc_sprite),
        b->table.tables[ACC_SPRITES_SPRITES].bytes + in_b * sizeof(acc_sprite)};
    return memcmp(records[0], records[1], sizeof(acc_sprite)) == 0 &&
           memcmp(&borders[0], &borders[1], sizeof borders[0]) == 0;
}

/* A loaded page can stand in for a new one with the same pixels, which a reload shares, if it has
 * all that one's sprites. It may have more, because a draft build moves a repainted sprite off its
 * page. Gives the old number of each new sprite, to be freed; or NULL. */
static uint16_t *match_sprites(const Page *old, const Page *new) {
    if (!old->art || old->image.pixels != new->image.pixels)
        return NULL;
    uint16_t *numbers = memory_zeroed(new->sprites.count, sizeof *numbers);
    uint32_t found = 0;
    for (uint32_t i = 0; i < old->sprites.count && found < new->sprites.count; i++)
        if (same_sprite(old, i, new, found))
            numbers[found++] = (uint16_t)i;
    if (found == new->sprites.count)
        return numbers;
    free(numbers);
    return NULL;
}

/* Swaps each old page that can stay with its successor, and drops the art of the others. */
static void keep_loaded_pages(PageArt *old, PageArt *new, acc_app *app) {
    uint16_t **matches = memory_zeroed(new->pages.count, sizeof(uint16_t *));
    for (size_t i = 0; i < old->pages.count; i++) {
        Page *page = old->pages.items[i];
        if (i < new->pages.count)
            matches[i] = match_sprites(page, new->pages.items[i]);
        if (i < new->pages.count && matches[i]) {
            old->pages.items[i] = new->pages.items[i];
            new->pages.items[i] = page;
        } else if (page->art) {
            acc_app_drop(app, page->art);
        }
    }
    const acc_sprites *sprites = acc_assets_sprites(new->assets);
    for (uint32_t number = 0; number < acc_sprite_count(sprites); number++) {
        uint16_t page = acc_sprite_at(sprites, number).texture;
        if (page < new->pages.count && matches[page])
            new->numbers[number] = matches[page][new->numbers[number]];
    }
    for (size_t i = 0; i < new->pages.count; i++)
        free(matches[i]);
    free(matches);
}

void page_art_update(PageArt *art, acc_app *app, const acc_assets *assets) {
    const acc_sprites *sprites = acc_assets_sprites(assets);
    PageArt next = {.assets = assets,
                    .numbers = memory_zeroed(acc_sprite_count(sprites), sizeof(uint16_t))};
    for (uint32_t i = 0; i < acc_texture_count(sprites); i++) {
        Page *page = memory_zeroed(1, sizeof *page);
        *page =
            (Page){.image = *acc_assets_image(assets, i), .texture = acc_texture_at(sprites, i)};
        ARRAY_PUSH(&next.pages, page);
    }
    for (uint32_t number = 0; number < acc_sprite_count(sprites); number++)
        add_sprite(&next, sprites, number);
    for (size_t i = 0; i < next.pages.count; i++)
        fill_table(next.pages.items[i]);
    keep_loaded_pages(art, &next, app);
    page_art_free(art);
    *art = next;
}

static const acc_app_art *loaded_page(PageArt *art, acc_app *app, uint32_t number) {
    Page *page = number < art->pages.count ? art->pages.items[number] : NULL;
    if (!page || page->art || page->has_failed)
        return page ? page->art : NULL;
    page->art = acc_app_load_images(app, &page->table, &page->image, &art->error);
    page->has_failed = !page->art;
    return page->art;
}

void page_art_draw(PageArt *art, acc_app *app, const acc_draw_list *list, const acc_view *view) {
    const acc_sprites *sprites = acc_assets_sprites(art->assets);
    ARRAY_RESERVE(&art->draws, (size_t)list->count + 1);
    acc_draw_list batch = {.items = art->draws.items, .clips = list->clips};
    uint32_t page = ACC_NO_TEXTURE;
    for (uint32_t i = 0; i < list->count; i++) {
        acc_draw draw = list->items[i];
        if (draw.shape != ACC_SHAPE_RECT) {
            acc_sprite sprite = acc_sprite_at(sprites, draw.sprite);
            if (sprite.w == 0)
                continue;
            if (sprite.texture != page && page != ACC_NO_TEXTURE) {
                acc_app_draw(app, loaded_page(art, app, page), &batch, view);
                batch.count = 0;
            }
            page = sprite.texture;
            draw.sprite = art->numbers[draw.sprite];
        }
        batch.items[batch.count++] = draw;
    }
    acc_app_draw(app, loaded_page(art, app, page), &batch, view);
}

void page_art_free(PageArt *art) {
    for (size_t i = 0; i < art->pages.count; i++)
        page_free(art->pages.items[i]);
    free(art->pages.items);
    free(art->numbers);
    free(art->draws.items);
}
