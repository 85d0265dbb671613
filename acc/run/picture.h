/* A whole image as art that a back end can load and draw, such as a backdrop or an atlas page. */
#ifndef ACC_RUN_PICTURE_H
#define ACC_RUN_PICTURE_H

#include <acc.h>

/* `table` points into the struct, which therefore may not move. */
typedef struct Picture {
    acc_sprites table;
    acc_texture texture;
    acc_sprite sprites[2]; /* the whole texture: smooth, and with sharp pixels */
} Picture;

void picture_init(Picture *picture, const acc_image *image);

/* The draw that puts its top left corner there. Its pixels stay sharp when it is enlarged. */
acc_draw picture_draw(acc_point corner, const acc_view *view);

#endif
