/* acc_gl.h: draws acc's draw lists in your game's OpenGL 3.3 or OpenGL ES 3 context. It is part of
 * the package acc, and needs no header or library of OpenGL's.
 *
 *     acc_gl *renderer = acc_gl_create(SDL_GL_GetProcAddress, &error);
 *     acc_gl_art *art = acc_gl_load(renderer, assets, &error);
 *
 *     acc_gl_draw(renderer, art, &world.draws, NULL);  // in each frame, among your own drawing
 *
 * Make every call with the same context current. Each leaves the context's state as it was.
 *
 * Calls that take `error` fill it when they give NULL, unless it is NULL. Given the NULL that an
 * earlier call failed with, a call fails too, or does nothing. */
#ifndef ACC_GL_H
#define ACC_GL_H

#include <acc.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct acc_gl acc_gl;

/* Finds a function by its name, such as "glClear". SDL_GL_GetProcAddress is one, and so are
 * glfwGetProcAddress and eglGetProcAddress after a cast. */
typedef void *acc_gl_loader(const char *name);

/* Refuses a context that is too old, and says what it is. */
acc_gl *acc_gl_create(acc_gl_loader *loader, acc_error *error);

/* Drop the art first. */
void acc_gl_free(acc_gl *renderer);

/* A sprite table with its textures in the context. */
typedef struct acc_gl_art acc_gl_art;

/* The assets or `sprites` must outlive the art. `images` has one for each texture, and need not
 * outlive the call. A texture that is too large for the driver is refused by name. To notice a
 * lack of memory, these two call glGetError, which also clears any error of yours. */
acc_gl_art *acc_gl_load(acc_gl *renderer, const acc_assets *assets, acc_error *error);
acc_gl_art *acc_gl_load_images(acc_gl *renderer, const acc_sprites *sprites,
                               const acc_image *images, acc_error *error);
void acc_gl_drop(acc_gl_art *art);

/* Draws on the bound framebuffer, within your viewport and scissor test. Positions are in pixels
 * from the viewport's top left corner. `view` may be NULL, and so may `art`, which leaves plain
 * rectangles. */
void acc_gl_draw(acc_gl *renderer, const acc_gl_art *art, const acc_draw_list *draws,
                 const acc_view *view);

/* How many times the renderer has called OpenGL to draw: once for each run of draws with the same
 * texture, mode and channels. */
uint64_t acc_gl_draw_calls(const acc_gl *renderer);

#ifdef __cplusplus
}
#endif

#endif
