/* A draw list as Direct3D 9 and OpenGL take it: pieces of four vertices, in runs that one draw call
 * can take. A piece is cut to its draw's clip, so a clip costs no draw call and leaves the scissor
 * test to the game. */
#ifndef ACC_RENDER_QUAD_QUEUE_H
#define ACC_RENDER_QUAD_QUEUE_H

#include "runtime/render/vertices.h"

enum {
    ACC_QUEUE_PIECES = 16383, /* all that 16-bit indices reach on every device */
    ACC_PIECE_INDICES = 6,
};

/* A sprite table as it lies on a device's textures. */
typedef struct acc_placed_art {
    acc_sprites sprites;
    acc_sprite *placed;              /* see bordered_art.h */
    acc_vector *texel_sizes;         /* for each texture, the reciprocals of its width and height */
    struct acc_sprite_stamp *stamps; /* one for each sprite, or NULL, which is slower */
} acc_placed_art;

/* Makes the stamps, once all else is filled in. */
void acc_add_stamps(acc_placed_art *art);
void acc_placed_art_free(acc_placed_art *art);

typedef struct acc_piece_run {
    acc_run_style style;
    uint32_t piece_count;
} acc_piece_run;

typedef struct acc_quad_queue {
    /* The caller sets these two. */
    acc_area viewport;
    /* The step, in pixels, to which the device rounds a vertex. It is 0 if the device is known to
     * give a pixel on a level edge to the shape below it, as Direct3D does. */
    double subpixel;

    uint32_t piece_count, run_count;
    acc_vertex vertices[4 * ACC_QUEUE_PIECES];
    acc_piece_run runs[ACC_QUEUE_PIECES];
} acc_quad_queue;

/* Empties the queue, and fills it from the draw number `first` on. Gives the number of the first
 * draw that is left for another filling. `art` and `view` may be NULL. */
uint32_t acc_fill_queue(acc_quad_queue *queue, const acc_placed_art *art,
                        const acc_draw_list *draws, uint32_t first, const acc_view *view);

/* The two triangles of each piece of a full queue. */
void acc_fill_piece_indices(uint16_t indices[ACC_PIECE_INDICES * ACC_QUEUE_PIECES]);

#endif
