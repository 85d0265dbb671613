/* The one interface to a renderer, for the app layer and for exports. A new back end is a folder
 * that defines an acc_backend_ops, and a row of the table in backend.c. */
#ifndef ACC_RENDER_BACKEND_H
#define ACC_RENDER_BACKEND_H

#include "runtime/render/art_source.h"

/* The longest side of a frame. */
enum { ACC_MAX_FRAME_SIDE = 16384 };

typedef enum acc_health {
    ACC_READY,
    ACC_LOST, /* draw nothing, and ask again later */
    ACC_NEEDS_RESET,
} acc_health;

/* `self` is what `open` gave, and `art` is what `load` gave. A frame's pixels are premultiplied
 * R, G, B, A, in rows that are `stride` bytes apart. */
typedef struct acc_backend_ops {
    /* `window` is the system's own handle, or NULL to draw off screen. */
    void *(*open)(void *window, acc_error *error);
    void (*close)(void *self); /* after all art is dropped */

    acc_health (*health)(const void *self);
    /* Gives the frame its size, and must come before the first draw. If it fails and the health
     * is then ACC_LOST, it is worth trying again later. */
    bool (*reset)(void *self, uint32_t width, uint32_t height, acc_error *error);

    /* Art may be loaded and dropped in any health, and survives a reset. */
    void *(*load)(void *self, const acc_art_source *source, acc_error *error);
    void (*drop)(void *art);

    void (*clip)(void *self, const acc_rect *clip);
    void (*clear)(void *self, uint32_t color);
    bool (*draw)(void *self, const void *art, const acc_draw_list *draws, const acc_view *view);
    /* Puts the frame in `pixels`. That costs nothing if it was drawn there. */
    bool (*read)(void *self, uint8_t *pixels, size_t stride);

    /* A back end that draws in memory has this call, which must follow each reset. The caller
     * owns the memory, and shows it if there is a window. */
    void (*set_memory)(void *self, uint8_t *pixels, size_t stride);
    /* One that draws on a device has this call instead. It shows the frame stretched over `place`
     * in the window, and returns the number of draw calls that the frame took. */
    uint32_t (*present)(void *self, acc_rect place, bool smooth);
} acc_backend_ops;

typedef struct acc_backend_row {
    const char *name;           /* as --backend takes it */
    const char *title;          /* for messages */
    const char *needs;          /* what it takes to have it, if not all programs do */
    const acc_backend_ops *ops; /* NULL where that is lacking */
} acc_backend_row;

/* Numbered from 1, as acc_backend in <acc_app.h> is; NULL for any other number. */
const acc_backend_row *acc_backend_at(uint32_t number);

/* The number of the back end with that name, in any case, or 0. */
uint32_t acc_backend_find(const char *name);

extern const acc_backend_ops acc_soft_ops, acc_d3d9_ops;

#endif
