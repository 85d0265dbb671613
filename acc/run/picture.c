/* Makes the sprite table of a lone image. */
#include "acc/run/picture.h"

#include "runtime/format/sprites.h"

enum { SMOOTH, SHARP };

void picture_init(Picture *picture, const acc_image *image) {
    uint16_t width = (uint16_t)image->width, height = (uint16_t)image->height;
    acc_sprite whole = {
        .flags = ACC_SPRITE_BORDERLESS, .w = width, .h = height, .width = width, .height = height};
    *picture = (Picture){.texture = {width, height}, .sprites = {whole, whole}};
    picture->sprites[SHARP].flags |= ACC_SPRITE_NEAREST;
    acc_table *tables = picture->table.tables;
    tables[ACC_SPRITES_TEXTURES] = (acc_table){(const uint8_t *)&picture->texture, 1};
    tables[ACC_SPRITES_SPRITES] = (acc_table){(const uint8_t *)picture->sprites, 2};
}

acc_draw picture_draw(acc_point corner, const acc_view *view) {
    return acc_plain_draw(view->zoom > 1 ? SHARP : SMOOTH, corner.x, corner.y);
}
