/* What the files of the OpenGL renderer share, and what acc-app calls in a context of its own. */
#ifndef ACC_RENDER_GL_GL_H
#define ACC_RENDER_GL_GL_H

#include "runtime/render/art_source.h"
#include "runtime/render/gl/api.h"
#include "runtime/render/quad_queue.h"

struct acc_gl {
    acc_gl_api api;
    uint32_t program, vertex_array, vertex_buffer, index_buffer;
    uint32_t white_texture, smooth_sampler, nearest_sampler;
    int transform, tint, white_texel, over_white; /* the locations of the uniforms */
    uint64_t draw_calls;
    acc_quad_queue queue;
};

struct acc_gl_art {
    const acc_gl_api *api;
    acc_placed_art placed;
    uint32_t *textures;
    uint32_t texture_count;
};

/* ---- gl_state.c ---- */

/* All of a context's state that a draw changes. */
typedef struct acc_gl_state {
    uint32_t enabled; /* a bit for each capability in the table of gl_state.c */
    int polygon_modes[2];
    bool blending;
    acc_blend_function color, alpha;
    uint8_t channels;
    uint32_t program, vertex_array, array_buffer;
    uint32_t active_texture, texture, sampler; /* the last two are those of unit 0 */
} acc_gl_state;

/* Saves the game's state, and sets all that is the same for every run of draws. */
void acc_gl_take_over(const acc_gl *renderer, acc_gl_state *saved);
void acc_gl_give_back(const acc_gl *renderer, const acc_gl_state *saved);

/* These leave all draw buffers but the first alone, where each has a state of its own. */
void acc_gl_set_blend(const acc_gl_api *gl, acc_blend_function color, acc_blend_function alpha);
void acc_gl_set_channels(const acc_gl_api *gl, uint8_t channels);

/* ---- gl_art.c ---- */

/* A texture of premultiplied pixels, made whatever the context's state, which stays as it was. */
uint32_t acc_gl_make_texture(const acc_gl_api *gl, const acc_image *image);

acc_gl_art *acc_gl_load_source(acc_gl *renderer, const acc_art_source *source, acc_error *error);

/* ---- gl.c ---- */

/* acc_gl_draw, in a context that is taken over already and has a viewport of this size. */
void acc_gl_draw_taken_over(acc_gl *renderer, const acc_gl_art *art, const acc_draw_list *draws,
                            const acc_view *view, int width, int height);

#endif
