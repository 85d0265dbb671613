/* Gives each page a sprite table of its own, and splits draw lists by page. */
#include "acc/player/page_art.h"

#include "runtime/format/sprites.h"

#include <stdlib.h>

typedef struct Page {
    acc_image image;
    acc_texture texture;
    ARRAY(acc_sprite) sprites;
    ARRAY(acc_borders_record) borders;
    acc_sprites table; /* of the three above, once it is loaded */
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

static bool same_bytes(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

/* A reload shares the pixels of each texture that is unchanged. */
static bool same_page(const Page *a, const Page *b) {
    return a->image.pixels == b->image.pixels && a->sprites.count == b->sprites.count &&
           a->borders.count == b->borders.count &&
           same_bytes(a->sprites.items, b->sprites.items, a->sprites.count * sizeof(acc_sprite)) &&
           same_bytes(a->borders.items, b->borders.items,
                      a->borders.count * sizeof(acc_borders_record));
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

    for (size_t i = 0; i < art->pages.count; i++) {
        Page *old = art->pages.items[i];
        if (old->art && i < next.pages.count && same_page(old, next.pages.items[i])) {
            art->pages.items[i] = next.pages.items[i];
            next.pages.items[i] = old;
        } else if (old->art) {
            acc_app_drop(app, old->art);
        }
    }
    page_art_free(art);
    *art = next;
}

static const acc_app_art *loaded_page(PageArt *art, acc_app *app, uint32_t number) {
    Page *page = number < art->pages.count ? art->pages.items[number] : NULL;
    if (!page || page->art || page->has_failed)
        return page ? page->art : NULL;
    acc_table *tables = page->table.tables;
    tables[ACC_SPRITES_TEXTURES] = (acc_table){(const uint8_t *)&page->texture, 1};
    tables[ACC_SPRITES_SPRITES] =
        (acc_table){(const uint8_t *)page->sprites.items, (uint32_t)page->sprites.count};
    tables[ACC_SPRITES_BORDERS] =
        (acc_table){(const uint8_t *)page->borders.items, (uint32_t)page->borders.count};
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
