/* A context for the window, and a frame that is drawn off screen and then stretched into it. */
#include "runtime/app/gl_backend.h"

#include "runtime/render/error.h"
#include "runtime/render/gl/gl.h"
#include "runtime/render/premultiply.h"

#include <SDL.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Screen {
    SDL_Window *window;
    SDL_GLContext context;
    acc_gl *renderer;
    const acc_gl_api *gl;
    uint32_t framebuffer, renderbuffer;
    int width, height;
} Screen;

/* ---- Choosing ---- */

void acc_gl_backend_ask_for(bool es) {
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        es ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, es ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

bool acc_may_have_gpu(void) {
#ifdef __linux__
    /* The devices of the kernel's own drivers, of NVIDIA's, and of Linux under Windows. */
    return access("/dev/dri", F_OK) == 0 || access("/dev/nvidiactl", F_OK) == 0 ||
           access("/dev/dxg", F_OK) == 0;
#else
    return true;
#endif
}

bool acc_gl_backend_is_emulated(const void *self) {
    static const char *const emulators[] = {"llvmpipe", "softpipe", "SwiftShader", "Software",
                                            "Basic Render"};
    const char *name = ((const Screen *)self)->gl->GetString(GL_RENDERER);
    for (size_t i = 0; name && i < SDL_arraysize(emulators); i++)
        if (strstr(name, emulators[i]))
            return true;
    return false;
}

/* ---- The back end ---- */

/* The frame goes with the context. */
static void close_screen(void *self) {
    Screen *screen = self;
    acc_gl_free(screen->renderer);
    if (screen->context)
        SDL_GL_DeleteContext(screen->context);
    free(screen);
}

static void *open_screen(void *window, acc_error *error) {
    Screen *screen = calloc(1, sizeof *screen);
    if (!screen) {
        acc_render_fail(error, "out of memory");
        return NULL;
    }
    screen->window = window;
    if ((screen->context = SDL_GL_CreateContext(window)))
        screen->renderer = acc_gl_create(SDL_GL_GetProcAddress, error);
    else
        acc_render_fail(error, "OpenGL 3.3 or OpenGL ES 3.0 is not available: %s", SDL_GetError());
    if (!screen->renderer) {
        close_screen(screen);
        return NULL;
    }
    SDL_GL_SetSwapInterval(1);
    acc_gl_take_over(screen->renderer, &(acc_gl_state){0}); /* for good, as no one else uses it */
    screen->gl = &screen->renderer->api;
    screen->gl->GenFramebuffers(1, &screen->framebuffer);
    screen->gl->GenRenderbuffers(1, &screen->renderbuffer);
    return screen;
}

static acc_health health(const void *self) {
    (void)self;
    return ACC_READY;
}

/* OpenGL counts rows from the bottom. */
static void set_clip(void *self, const acc_rect *clip) {
    const Screen *screen = self;
    (clip ? screen->gl->Enable : screen->gl->Disable)(GL_SCISSOR_TEST);
    if (!clip)
        return;
    acc_area area =
        acc_area_intersect((acc_area){0, 0, screen->width, screen->height}, acc_area_of(*clip));
    if (acc_area_empty(area))
        area = (acc_area){0};
    int left = acc_first_pixel(area.left), bottom = acc_first_pixel(area.bottom);
    screen->gl->Scissor(left, screen->height - bottom, acc_first_pixel(area.right) - left,
                        bottom - acc_first_pixel(area.top));
}

static float level(uint32_t color, int shift) {
    return (float)(color >> shift & 0xff) / 0xff;
}

static void clear(void *self, uint32_t color) {
    const acc_gl_api *gl = ((const Screen *)self)->gl;
    color = acc_premultiply(color);
    acc_gl_set_channels(gl, ACC_RGBA);
    gl->ClearColor(level(color, 16), level(color, 8), level(color, 0), level(color, 24));
    gl->Clear(GL_COLOR_BUFFER_BIT);
}

static bool reset(void *self, uint32_t width, uint32_t height, acc_error *error) {
    Screen *screen = self;
    const acc_gl_api *gl = screen->gl;
    screen->width = (int)width;
    screen->height = (int)height;
    gl->BindRenderbuffer(GL_RENDERBUFFER, screen->renderbuffer);
    gl->RenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, screen->width, screen->height);
    bool stored = gl->GetError() == GL_NO_ERROR;
    gl->BindFramebuffer(GL_FRAMEBUFFER, screen->framebuffer);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                screen->renderbuffer);
    if (!stored || gl->CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        return acc_render_fail(error, "OpenGL cannot make a frame of %u by %u pixels", width,
                               height);
    gl->Viewport(0, 0, screen->width, screen->height);
    set_clip(screen, NULL);
    clear(screen, 0);
    return true;
}

static void *load(void *self, const acc_art_source *source, acc_error *error) {
    return acc_gl_load_source(((Screen *)self)->renderer, source, error);
}

static void drop(void *art) {
    acc_gl_drop(art);
}

static bool draw(void *self, const void *art, const acc_draw_list *draws, const acc_view *view) {
    const Screen *screen = self;
    acc_gl_draw_taken_over(screen->renderer, art, draws, view, screen->width, screen->height);
    return true;
}

static bool read_frame(void *self, uint8_t *pixels, size_t stride) {
    const Screen *screen = self;
    size_t row_size = 4 * (size_t)screen->width, height = (size_t)screen->height;
    uint8_t *upside_down = malloc(row_size * height);
    if (!upside_down)
        return false;
    screen->gl->ReadPixels(0, 0, screen->width, screen->height, GL_RGBA, GL_UNSIGNED_BYTE,
                           upside_down);
    for (size_t y = 0; y < height; y++)
        memcpy(pixels + y * stride, upside_down + (height - 1 - y) * row_size, row_size);
    free(upside_down);
    return true;
}

static uint32_t present(void *self, acc_rect place, bool smooth) {
    Screen *screen = self;
    const acc_gl_api *gl = screen->gl;
    int window_height;
    SDL_GL_GetDrawableSize(screen->window, NULL, &window_height);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    set_clip(screen, NULL);
    clear(screen, 0xff000000);
    gl->BlitFramebuffer(0, 0, screen->width, screen->height, (int)place.left,
                        window_height - (int)place.bottom, (int)place.right,
                        window_height - (int)place.top, GL_COLOR_BUFFER_BIT,
                        smooth ? GL_LINEAR : GL_NEAREST);
    SDL_GL_SwapWindow(screen->window);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, screen->framebuffer);
    uint32_t count = (uint32_t)screen->renderer->draw_calls;
    screen->renderer->draw_calls = 0;
    return count;
}

const acc_backend_ops acc_gl_ops = {
    .open = open_screen,
    .close = close_screen,
    .health = health,
    .reset = reset,
    .load = load,
    .drop = drop,
    .clip = set_clip,
    .clear = clear,
    .draw = draw,
    .read = read_frame,
    .present = present,
};
