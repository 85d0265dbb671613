/* A game's OpenGL context, with no window. These tests call OpenGL through the standard header, and
 * so share no constant with the renderer. */
#ifndef ACC_TESTS_RUNTIME_RENDER_GL_CONTEXT_H
#define ACC_TESTS_RUNTIME_RENDER_GL_CONTEXT_H

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>
#include <stdbool.h>

/* A function of OpenGL's, as in GL(glClear)(GL_COLOR_BUFFER_BIT). */
#define GL(name) ((__typeof__(&(name)))SDL_GL_GetProcAddress(#name))

/* Makes a context current, once in a process. `kind` starts with "core", "compatibility" or "es",
 * and a version, to which Mesa is then held: "es 3.0". False if there is no such context. */
bool open_context(const char *kind);

/* Binds a new framebuffer, with the viewport on all of it. Its colours are sRGB on request, and it
 * has depth and stencil. */
void bind_new_frame(int width, int height, bool srgb);

/* Sets all that a game could have left behind to spoil a draw or a load. */
void leave_hostile_state(void);

/* All of that state, as text. */
const char *context_state(void);

#endif
