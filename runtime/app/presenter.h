/* Shows a frame in the window through SDL, for a back end that draws in memory. */
#ifndef ACC_APP_PRESENTER_H
#define ACC_APP_PRESENTER_H

#include <SDL.h>
#include <acc.h>

typedef struct acc_size {
    int width, height;
} acc_size;

typedef struct acc_presenter {
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    uint8_t *pixels; /* the frame */
    size_t stride;
} acc_presenter;

/* `stretches` says that the frame need not have the window's size. A presenter of zeros is closed,
 * and closing it again does nothing. */
bool acc_presenter_open(acc_presenter *presenter, SDL_Window *window, bool stretches,
                        acc_error *error);
void acc_presenter_close(acc_presenter *presenter);

/* Makes a new frame, which is black. After a failure the old one is still there. */
bool acc_presenter_resize(acc_presenter *presenter, acc_size frame, acc_error *error);

acc_size acc_presenter_window_pixels(const acc_presenter *presenter);

bool acc_presenter_has_vsync(const acc_presenter *presenter);

/* Shows the frame stretched over `place`, with black around it. */
void acc_presenter_show(const acc_presenter *presenter, SDL_Rect place, bool smooth);

#endif
