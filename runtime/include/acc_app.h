/* acc_app.h: a window, input and a game loop for the acc runtime. The package is acc-app.
 *
 *     static void update(acc_app *app, void *context) {
 *         struct game *game = context;
 *         if (acc_app_key(app, ACC_KEY_SPACE).went_down)
 *             acc_fire(&game->world, game->ship, EVENT_Shoot);
 *         acc_step(&game->world);
 *     }
 *
 *     static void draw(acc_app *app, void *context) {
 *         struct game *game = context;
 *         acc_app_clear(app, 0xff4080c0);
 *         acc_app_draw(app, game->art, &game->world.draws, NULL);
 *     }
 *
 *     acc_app_options options = {.title = "Ship", .width = 800, .height = 600, .fixed_size = true};
 *     acc_app *app = acc_app_open(&options, &error);
 *     game.art = acc_app_load(app, assets, &error);
 *     acc_state playing = {.context = &game, .update = update, .draw = draw};
 *     acc_app_run(app, &playing, &error);
 *     acc_app_close(app);
 *
 * You draw on the frame, which the app then shows in the window: with Direct3D 9 on Windows, and
 * elsewhere with OpenGL or, if there is no GPU, the software renderer. All positions are in the
 * frame's pixels.
 *
 * With NULL for the app, as after a failed acc_app_open, a call does nothing and gives zeros, false
 * or NULL. `error` may always be NULL.
 *
 * A process has one app at a time. Make every call but acc_app_wake from the main thread. */
#ifndef ACC_APP_H
#define ACC_APP_H

#include <acc.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct acc_app acc_app;

/* ---- 1. The window -------------------------------------------------------------------------- */

typedef enum acc_backend {
    ACC_BACKEND_DEFAULT, /* Direct3D 9, or else OpenGL if there is a GPU, or else software */
    ACC_BACKEND_SOFT,
    ACC_BACKEND_D3D9,
    ACC_BACKEND_GL,
} acc_backend;

/* For a --backend option: finds "soft", "d3d9" or "gl", in any case. False for another name. */
bool acc_app_find_backend(const char *name, acc_backend *backend);

typedef struct acc_app_options {
    const char *title;
    /* The window's size at first; default 800 by 600. It is multiplied by the density, and cut down
     * to fit the desktop with its title bar. The user may resize it, down to the minimum. */
    uint32_t width, height;
    uint32_t min_width, min_height;
    /* Without this, the frame has the window's pixels. With it, the frame is always `width` by
     * `height`, and is stretched to fit the window between black bars. */
    bool fixed_size;
    bool pixel_art; /* stretch by whole factors, without smoothing */
    bool full_screen;
    acc_backend backend;
    /* Draw as often as the display refreshes, and not once in each turn. See acc_app_fraction. */
    bool display_rate;
} acc_app_options;

/* Whether a window could be seen. SDL's offscreen and dummy drivers count only when the
 * environment variable SDL_VIDEODRIVER asks for them. */
bool acc_app_has_display(void);

/* Gives NULL and fills `error` on failure, as when there is no display. `options` may be NULL. */
acc_app *acc_app_open(const acc_app_options *options, acc_error *error);

/* Also drops the art that is still loaded. */
void acc_app_close(acc_app *app);

typedef struct acc_app_info {
    uint32_t width, height; /* of the frame; they change only between turns */
    float density;          /* 2 on a display twice as dense as usual; $ACC_SCALE overrides it */
    acc_backend backend;    /* the one in use */
    bool full_screen;
    uint32_t draw_calls; /* to Direct3D 9 or OpenGL, in the last frame shown */
} acc_app_info;

acc_app_info acc_app_inspect(const acc_app *app);
void acc_app_set_title(acc_app *app, const char *title);

/* The user can also switch with F11 or Alt+Enter, which no state sees. */
void acc_app_set_full_screen(acc_app *app, bool full_screen);

/* ---- 2. Input ------------------------------------------------------------------------------- */

/* A key that types an ASCII character is that character, unshifted: 'a', '1', '['. A letter key
 * of another alphabet is the Latin letter in its place. The keypad counts as the same keys. */
enum {
    ACC_KEY_BACKSPACE = '\b',
    ACC_KEY_TAB = '\t',
    ACC_KEY_ENTER = '\r',
    ACC_KEY_ESCAPE = 27,
    ACC_KEY_SPACE = ' ',
    ACC_KEY_DELETE = 127,
    ACC_KEY_LEFT,
    ACC_KEY_RIGHT,
    ACC_KEY_UP,
    ACC_KEY_DOWN,
    ACC_KEY_HOME,
    ACC_KEY_END,
    ACC_KEY_PAGE_UP,
    ACC_KEY_PAGE_DOWN,
    ACC_KEY_INSERT,
    ACC_KEY_SHIFT,
    ACC_KEY_CONTROL,
    ACC_KEY_ALT,
    ACC_KEY_F1, /* the others follow: F5 is ACC_KEY_F1 + 4 */
    ACC_KEY_F12 = ACC_KEY_F1 + 11,
    ACC_KEY_COUNT
};

enum { ACC_BUTTON_LEFT, ACC_BUTTON_MIDDLE, ACC_BUTTON_RIGHT, ACC_BUTTON_COUNT };

enum { ACC_SHIFT = 1, ACC_CONTROL = 2, ACC_ALT = 4 };

/* A key or button in this turn. A tap too short to be held at any turn has both edges, and a
 * second press in the same turn is kept for the next, so that none is lost. */
typedef struct acc_press {
    bool held, went_down, went_up;
} acc_press;

acc_press acc_app_key(const acc_app *app, uint32_t key);
acc_press acc_app_button(const acc_app *app, uint32_t button);

/* Outside the frame when the cursor has left the window. */
acc_point acc_app_cursor(const acc_app *app);

/* For a text field. Say where its caret is, so that an input method shows its candidates there.
 * NULL says that the caret has left, which ends the composition in progress: keep or drop it, for
 * it will not come as `text`. */
void acc_app_set_caret(acc_app *app, const acc_rect *caret);

/* The clipboard's text, or "". It is good until the next call of this. */
const char *acc_app_clipboard(acc_app *app);
void acc_app_set_clipboard(acc_app *app, const char *text);

/* Gamepads are numbered from 0 as they are plugged in, and keep their number until they are pulled
 * out. ACC_ANY_PAD is all of them as one, for a game with one player. */
enum { ACC_MAX_PADS = 8, ACC_ANY_PAD = ACC_MAX_PADS };

enum {
    /* The four face buttons, by their places. An Xbox pad has A, B, X and Y there. */
    ACC_PAD_SOUTH,
    ACC_PAD_EAST,
    ACC_PAD_WEST,
    ACC_PAD_NORTH,
    ACC_PAD_BACK,
    ACC_PAD_START,
    ACC_PAD_LEFT_SHOULDER,
    ACC_PAD_RIGHT_SHOULDER,
    ACC_PAD_LEFT_STICK, /* pressed in */
    ACC_PAD_RIGHT_STICK,
    ACC_PAD_DPAD_LEFT,
    ACC_PAD_DPAD_RIGHT,
    ACC_PAD_DPAD_UP,
    ACC_PAD_DPAD_DOWN,
    /* The rest go down at half of the travel, and up again below a third. */
    ACC_PAD_LEFT_TRIGGER,
    ACC_PAD_RIGHT_TRIGGER,
    ACC_PAD_LEFT, /* with the direction pad or the left stick */
    ACC_PAD_RIGHT,
    ACC_PAD_UP,
    ACC_PAD_DOWN,
    ACC_PAD_BUTTON_COUNT
};

/* A gamepad in this turn. Pulling it out lets go of everything. */
typedef struct acc_pad {
    acc_press plugged; /* it goes down when the pad is plugged in, and up when it is pulled out */
    acc_press buttons[ACC_PAD_BUTTON_COUNT];
    /* Each is 0 within its dead zone, and rises evenly from there. A stick lies in the circle of
     * radius 1, with y down, and a trigger reaches 1. */
    acc_point left_stick, right_stick;
    float left_trigger, right_trigger;
} acc_pad;

/* The app looks for gamepads only after the first call of this, so they appear in the next turn. */
acc_pad acc_app_pad(acc_app *app, uint32_t pad);

typedef struct acc_key_event {
    uint32_t key;
    uint32_t modifiers; /* ACC_SHIFT and so on */
    bool down;
    bool repeat; /* down again because it is held; this is no edge */
} acc_key_event;

typedef enum acc_mouse_action {
    ACC_MOUSE_MOVE, /* also beyond the window, while a button is held */
    ACC_MOUSE_DOWN,
    ACC_MOUSE_UP,
    ACC_MOUSE_WHEEL,
} acc_mouse_action;

typedef struct acc_mouse_event {
    acc_mouse_action action;
    acc_point cursor;
    acc_point wheel; /* in notches, to the right and away from the user */
    uint32_t button;
    uint32_t clicks; /* 2 for a double click */
    uint32_t modifiers;
} acc_mouse_event;

/* ---- 3. States and the loop ----------------------------------------------------------------- */

/* One screen of a game. Any callback may be NULL. There are 60 turns a second on any display, and
 * each makes its calls in the order below. */
typedef struct acc_state {
    void *context;

    /* At a switch, the old state leaves and the new one enters. The last one leaves at the end. */
    void (*leave)(acc_app *app, void *context);
    void (*enter)(acc_app *app, void *context);

    /* The device was lost or is about to be reset, and then works again. A resize does this on
     * either back end. Loaded art survives, so most states need neither call. */
    void (*lost)(acc_app *app, void *context);
    void (*reset)(acc_app *app, void *context);

    void (*update)(acc_app *app, void *context);

    /* This turn's events, in the order in which they came. `text` is what was typed. */
    void (*key)(acc_app *app, void *context, const acc_key_event *event);
    void (*text)(acc_app *app, void *context, const char *text);
    void (*mouse)(acc_app *app, void *context, const acc_mouse_event *event);

    /* One of these two. Drawing is skipped to catch up, and while the window is minimised or the
     * device is lost. With `display_rate`, `draw` also comes alone between turns. */
    void (*draw)(acc_app *app, void *context);
    void (*skip)(acc_app *app, void *context);

    void (*finish)(acc_app *app, void *context);

    /* This comes among the events, to a state that has `text`. It is what the input method has
     * made so far of a syllable or word. The next call of `compose` or `text` replaces it. */
    void (*compose)(acc_app *app, void *context, const char *text);

    /* This comes among the events, once for each file that the user has dropped on the window. */
    void (*drop)(acc_app *app, void *context, const char *path);
} acc_state;

/* Runs turns until acc_app_quit, or until the user closes the window. False, with `error` filled,
 * if drawing failed for good. */
bool acc_app_run(acc_app *app, const acc_state *first, acc_error *error);

/* These two act when this turn is over. The state is copied. */
void acc_app_switch(acc_app *app, const acc_state *next);
void acc_app_quit(acc_app *app);

/* In `draw`: how far to show things on their way from the turn before the last (0) to the last (1).
 * Pass it to acc_blend_steps. Without `display_rate` it is always 1. */
float acc_app_fraction(const acc_app *app);

/* Says that nothing will change by itself. Once this turn is drawn, the loop sleeps until there is
 * input, the window changes, acc_app_wake is called, or `seconds` pass (0 for no limit). Say it in
 * each such turn. A turn that had events is always followed by another. */
void acc_app_rest(acc_app *app, double seconds);

/* Ends a rest, or prevents the next. Any thread may call it while the app is open. */
void acc_app_wake(acc_app *app);

/* ---- 4. Drawing ----------------------------------------------------------------------------- */

/* A sprite table with its textures, ready to draw. Load and drop any number, at any time. */
typedef struct acc_app_art acc_app_art;

/* Both give NULL and fill `error` on failure. The assets or `sprites` must outlive the art.
 * `images` has one for each texture, and need not outlive the call. */
acc_app_art *acc_app_load(acc_app *app, const acc_assets *assets, acc_error *error);
acc_app_art *acc_app_load_images(acc_app *app, const acc_sprites *sprites, const acc_image *images,
                                 acc_error *error);
void acc_app_drop(acc_app *app, acc_app_art *art);

/* The calls below belong in a state's `draw`, which must cover the whole frame. */

/* Limits clearing and drawing to the pixels whose centres are in `clip`. NULL, as at the start of
 * each frame, is the whole frame. */
void acc_app_clip(acc_app *app, const acc_rect *clip);
void acc_app_clear(acc_app *app, uint32_t color);

/* `view` may be NULL, and so may `art`, which leaves plain rectangles. */
void acc_app_draw(acc_app *app, const acc_app_art *art, const acc_draw_list *draws,
                  const acc_view *view);

/* Copies what is drawn so far, made opaque as the window shows it. You free `image->pixels`.
 * False if memory or the device fails. */
bool acc_app_read(acc_app *app, acc_image *image);

#ifdef __cplusplus
}
#endif

#endif
