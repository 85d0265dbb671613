/* What the app needs of a back end: a frame to draw on, and a way to show it in the window. */
#ifndef ACC_APP_PAINTER_H
#define ACC_APP_PAINTER_H

#include <acc_app.h>

#include <SDL.h>

typedef struct acc_size {
    int width, height;
} acc_size;

typedef enum acc_health { ACC_READY, ACC_LOST, ACC_NEEDS_RESET } acc_health;

/* Either `assets`, or `sprites` with `images`. */
typedef struct acc_art_source {
    const acc_assets *assets;
    const acc_sprites *sprites;
    const acc_image *images;
} acc_art_source;

/* `self` is what `open` gave, and `art` what `load` gave. A reset comes before the first frame. */
typedef struct acc_painter {
    acc_backend backend;
    void *(*open)(SDL_Window *window, bool stretches, acc_error *error);
    void (*close)(void *self);
    acc_size (*window_pixels)(const void *self);
    acc_health (*health)(const void *self);
    bool (*reset)(void *self, acc_size frame, acc_error *error);

    void *(*load)(void *self, const acc_art_source *source, acc_error *error);
    void (*drop)(void *art);

    void (*clip)(void *self, const acc_rect *clip);
    void (*clear)(void *self, uint32_t color);
    void (*draw)(void *self, const void *art, const acc_draw_list *draws, const acc_view *view);
    /* Fills the R, G and B of an image of the frame's size. */
    bool (*read)(void *self, const acc_image *image);
    /* Returns the number of draw calls that the frame took. */
    uint32_t (*present)(void *self, SDL_Rect place, bool smooth);
} acc_painter;

extern const acc_painter acc_soft_painter, acc_d3d9_painter;

#endif
