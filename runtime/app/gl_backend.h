/* OpenGL as a back end. It needs SDL for its context, so it is not beside the others. */
#ifndef ACC_APP_GL_BACKEND_H
#define ACC_APP_GL_BACKEND_H

#include "runtime/render/backend.h"

/* Chooses between OpenGL and OpenGL ES for the next window that is made. */
void acc_gl_backend_ask_for(bool es);

/* Its `open` takes that SDL_Window, which must have SDL_WINDOW_OPENGL. */
extern const acc_backend_ops acc_gl_ops;

/* A quick test that errs towards true. Finding out for sure means loading a driver. */
bool acc_may_have_gpu(void);

/* Whether the driver draws on the processor, where acc's own renderer is several times faster. */
bool acc_gl_backend_is_emulated(const void *self);

#endif
