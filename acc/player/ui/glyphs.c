/* Fills the page row by row, and finds what is on it by hashing. */
#include "acc/player/ui/glyphs.h"

#include "acc/player/ui/typeface.h"
#include "base/memory.h"
#include "runtime/format/sprites.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_GLYPHS = 4096, SLOTS = 2 * MAX_GLYPHS, GAP = 2, BLANK = 0 };

typedef struct Page {
    struct {
        uint32_t key;
        Glyph glyph;
    } slots[SLOTS];
    acc_sprite sprites[MAX_GLYPHS];
    uint16_t count, x, y, row_height;
    bool full;
} Page;

struct Glyphs {
    acc_app *app;
    UiTypeface *plain, *monospaced;
    float scale;
    Page page;
    bool fresh; /* the page was begun in this frame */
    acc_image image;
    acc_texture texture;
    acc_sprites table;
    acc_app_art *art; /* NULL while it lacks a glyph */
};

Glyphs *glyphs_create(acc_app *app) {
    Glyphs *glyphs = memory_zeroed(1, sizeof *glyphs);
    glyphs->app = app;
    glyphs->plain = ui_typeface_open(false);
    glyphs->monospaced = ui_typeface_open(true);
    return glyphs;
}

bool glyphs_have_font(Glyphs *glyphs) {
    return ui_typeface_has(glyphs->plain, '0') && ui_typeface_has(glyphs->monospaced, '0');
}

static void drop_art(Glyphs *glyphs) {
    acc_app_drop(glyphs->app, glyphs->art);
    glyphs->art = NULL;
}

void glyphs_free(Glyphs *glyphs) {
    drop_art(glyphs);
    ui_typeface_close(glyphs->plain);
    ui_typeface_close(glyphs->monospaced);
    free(glyphs->image.pixels);
    free(glyphs);
}

void glyphs_begin(Glyphs *glyphs, float scale) {
    glyphs->fresh = scale != glyphs->scale || glyphs->page.full;
    if (!glyphs->fresh)
        return;
    drop_art(glyphs);
    glyphs->scale = scale;
    memset(&glyphs->page, 0, sizeof glyphs->page);
    glyphs->page.count = BLANK + 1;
    uint16_t side = scale <= 1.5F ? 1024 : 2048;
    free(glyphs->image.pixels);
    glyphs->image = (acc_image){side, side, memory_zeroed((size_t)side * side, 4)};
    glyphs->texture = (acc_texture){side, side};
}

bool glyphs_overflowed(const Glyphs *glyphs) {
    return glyphs->page.full && !glyphs->fresh;
}

float face_size(Face face) {
    return face == FACE_BODY ? 13 : face == FACE_SMALL ? 11 : 12;
}

static void draw_glyph(Glyphs *glyphs, Face face, uint32_t character, Coverage *coverage) {
    float size = face_size(face) * glyphs->scale;
    UiTypeface *typeface = face == FACE_CODE ? glyphs->monospaced : glyphs->plain;
    if (face == FACE_ICON)
        icon_draw((Icon)character, (int)roundf(ICON_SIDE * glyphs->scale), coverage);
    else if (face == FACE_DISC)
        disc_draw((int)MIN(character, MAX_GLYPH_SIDE), coverage);
    else
        ui_typeface_draw(typeface, character, size, coverage);
}

static uint16_t add_sprite(Glyphs *glyphs, const Coverage *coverage) {
    Page *page = &glyphs->page;
    uint16_t width = (uint16_t)coverage->width, height = (uint16_t)coverage->height;
    if (page->x + width > glyphs->texture.width) {
        page->y += page->row_height + GAP;
        page->x = page->row_height = 0;
    }
    page->full |= page->y + height > glyphs->texture.height || page->count == MAX_GLYPHS;
    if (page->full)
        return BLANK;
    for (size_t row = 0; row < height; row++) {
        uint8_t *pixel =
            glyphs->image.pixels + 4 * ((page->y + row) * glyphs->image.width + page->x);
        for (size_t column = 0; column < width; column++, pixel += 4)
            memcpy(pixel, (uint8_t[]){255, 255, 255, coverage->rows[row][column]}, 4);
    }
    page->sprites[page->count] = (acc_sprite){.x = page->x,
                                              .y = page->y,
                                              .w = width,
                                              .h = height,
                                              .width = width,
                                              .height = height,
                                              .pivot_x = -coverage->left,
                                              .pivot_y = -coverage->top};
    page->x += width + GAP;
    page->row_height = MAX(page->row_height, height);
    drop_art(glyphs);
    return page->count++;
}

Glyph glyphs_find(Glyphs *glyphs, Face face, uint32_t character) {
    Page *page = &glyphs->page;
    uint32_t key = (face + 1) << 24 | character, slot = (key * 2654435761U >> 16) % SLOTS;
    for (; page->slots[slot].key; slot = (slot + 1) % SLOTS)
        if (page->slots[slot].key == key)
            return page->slots[slot].glyph;
    Coverage coverage;
    draw_glyph(glyphs, face, character, &coverage);
    Glyph glyph = {add_sprite(glyphs, &coverage), coverage.advance};
    if (!page->full) {
        page->slots[slot].key = key;
        page->slots[slot].glyph = glyph;
    }
    return glyph;
}

const acc_app_art *glyphs_art(Glyphs *glyphs) {
    if (!glyphs->art) {
        acc_table *tables = glyphs->table.tables;
        tables[ACC_SPRITES_TEXTURES] = (acc_table){(const uint8_t *)&glyphs->texture, 1};
        tables[ACC_SPRITES_SPRITES] =
            (acc_table){(const uint8_t *)glyphs->page.sprites, glyphs->page.count};
        acc_error ignored;
        glyphs->art = acc_app_load_images(glyphs->app, &glyphs->table, &glyphs->image, &ignored);
    }
    return glyphs->art;
}
