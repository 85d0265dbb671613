/* An app that prints what happens to it. Its arguments are words that choose how it behaves, and
 * app_test.c drives it, on Linux and under Wine. */
#include "base/console.h"
#include "tests/runtime/app/sprite_table.h"

#include <SDL.h>
#include <acc_app.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define say(...) (printf(__VA_ARGS__), putchar('\n'), fflush(stdout))

static char **words;
static unsigned turns, draws, skips;
static uint32_t started;
static acc_app_art *red, *green;
static bool wants_copy;
static SDL_atomic_t woken;

static bool told(const char *word) {
    for (char **given = words; *given; given++)
        if (strcmp(*given, word) == 0)
            return true;
    return false;
}

#ifdef _WIN32
#include "tests/runtime/render/failing_device.h"

static void stand_in_for_driver(void) {
    use_failing_device(device_methods());
    failing.reset_result = told("no_memory") ? D3DERR_OUTOFVIDEOMEMORY : D3DERR_DEVICELOST;
    failing.failing_resets = told("bad_start") ? 3 : told("broken") ? UINT_MAX : 0;
}

/* As when another program takes the display: lost for a while, and then in need of a reset. */
static void toggle_device_loss(void) {
    failing.state = FAILED(failing.state) ? D3DERR_DEVICENOTRESET : D3DERR_DEVICELOST;
}

/* The device asks for a reset, and then fails each one until this is called again. */
static void toggle_failing_resets(void) {
    failing.state = D3DERR_DEVICENOTRESET;
    failing.failing_resets = failing.failing_resets ? 0 : UINT_MAX;
}
#else
#define stand_in_for_driver() (say("a stand-in driver needs Windows"), abort())
#define toggle_device_loss() (say("a lost device needs Windows"), abort())
#define toggle_failing_resets() (say("a failed reset needs Windows"), abort())
#endif

/* The app looks for a GPU's devices with this, and the probe says whether it finds one. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __real_access(const char *path, int mode);
int __wrap_access(const char *path, int mode) {
    return strncmp(path, "/dev/", 5) != 0 ? __real_access(path, mode) : told("gpu") ? 0 : -1;
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* Each back end that was tried before this one has used up an id. */
static SDL_Window *the_window(void) {
    SDL_Window *window = NULL;
    for (uint32_t id = 1; id < 8 && !window; id++)
        window = SDL_GetWindowFromID(id);
    return window;
}

/* One sprite of one pixel. */
static acc_app_art *load_pixel(acc_app *app, uint8_t r, uint8_t g, uint8_t b) {
    static const acc_sprite sprite = {.w = 1, .h = 1, .width = 1, .height = 1};
    static const acc_texture texture = {1, 1};
    static acc_sprites sprites;
    sprites = sprite_table(&sprite, 1, &texture, 1);
    acc_error error;
    return acc_app_load_images(app, &sprites, &(acc_image){1, 1, (uint8_t[]){r, g, b, 255}},
                               &error);
}

static void report(const acc_app *app) {
    static const char *const backends[] = {"default", "soft", "d3d9", "gl"};
    acc_app_info info = acc_app_inspect(app);
    acc_point cursor = acc_app_cursor(app);
    say("info size=%ux%u density=%g backend=%s full_screen=%d calls=%u cursor=%g,%g turns=%u "
        "draws=%u skips=%u milliseconds=%u",
        info.width, info.height, info.density, backends[info.backend], info.full_screen,
        info.draw_calls, cursor.x, cursor.y, turns, draws, skips, SDL_GetTicks() - started);
}

static void report_press(const char *kind, uint32_t number, acc_press press) {
    if (press.went_down || press.went_up)
        say("%s %u%s%s%s.", kind, number, press.went_down ? " went_down" : "",
            press.went_up ? " went_up" : "", press.held ? " held" : "");
}

/* How far the window is from each edge of the desktop, with its title bar and borders. */
static void report_margins(SDL_Window *window) {
    SDL_Rect room, inner;
    int top = 0, left = 0, bottom = 0, right = 0;
    SDL_GetDisplayUsableBounds(0, &room);
    SDL_GetWindowPosition(window, &inner.x, &inner.y);
    SDL_GetWindowSize(window, &inner.w, &inner.h);
    SDL_GetWindowBordersSize(window, &top, &left, &bottom, &right);
    say("margins top=%d left=%d bottom=%d right=%d title_bar=%d width=%d height=%d",
        inner.y - top - room.y, inner.x - left - room.x,
        room.y + room.h - inner.y - inner.h - bottom, room.x + room.w - inner.x - inner.w - right,
        top, inner.w, inner.h);
}

static void update(acc_app *app, void *context) {
    (void)context;
    turns++;
    for (uint32_t key = 0; key < ACC_KEY_COUNT; key++)
        report_press("polled key", key, acc_app_key(app, key));
    for (uint32_t button = 0; button < ACC_BUTTON_COUNT; button++)
        report_press("polled button", button, acc_app_button(app, button));
    if (told("rest"))
        acc_app_rest(app, told("nap") ? 0.001 : 0);
    if ((told("brief") && turns == 31) || SDL_AtomicGet(&woken)) {
        report(app);
        if (told("huge"))
            report_margins(the_window());
        acc_app_quit(app);
    }
}

/* Keeps the loop from its events until the test has sent them all. */
static void stall(void) {
    say("stalled");
    while (remove("go") != 0)
        SDL_Delay(5);
}

static void drop_file(void) {
    static SDL_Event event = {.type = SDL_DROPFILE};
    event.drop.file = SDL_strdup("a b.png"); /* The app frees it. */
    SDL_PushEvent(&event);
}

static void obey(acc_app *app, uint32_t key) {
    SDL_Window *window = the_window();
    if (key == 'c')
        wants_copy = true;
    else if (key == 'd')
        drop_file();
    else if (key == 'f')
        toggle_failing_resets();
    else if (key == 'g' && !green)
        green = load_pixel(app, 0, 255, 0);
    else if (key == 'g')
        acc_app_drop(app, green), green = NULL;
    else if (key == 'i')
        report(app);
    else if (key == 'l')
        toggle_device_loss();
    else if (key == 'm')
        SDL_MinimizeWindow(window);
    else if (key == 'q')
        acc_app_quit(app);
    else if (key == 's')
        stall();
    else if (key == 't')
        acc_app_set_title(app, "probe 한글");
}

static void on_key(acc_app *app, void *context, const acc_key_event *event) {
    (void)context;
    say("key %u %s modifiers=%u", event->key,
        event->repeat ? "repeat"
        : event->down ? "down"
                      : "up",
        event->modifiers);
    if (!event->down)
        obey(app, event->key);
}

static void on_text(acc_app *app, void *context, const char *text) {
    (void)app, (void)context;
    say("text %s", text);
}

static void on_drop(acc_app *app, void *context, const char *path) {
    (void)app, (void)context;
    say("drop %s.", path);
}

static void on_mouse(acc_app *app, void *context, const acc_mouse_event *event) {
    (void)app, (void)context;
    static const char *const actions[] = {"move", "down", "up", "wheel"};
    say("mouse %s at=%g,%g button=%u wheel=%g modifiers=%u", actions[event->action],
        event->cursor.x, event->cursor.y, event->button, event->wheel.y, event->modifiers);
}

static void draw_square(acc_app *app, const acc_app_art *art, float side, const acc_view *view) {
    acc_draw square = acc_plain_draw(0, 10, 20);
    square.sx = square.sy = side;
    acc_app_draw(app, art, &(acc_draw_list){.items = &square, .count = 1}, view);
}

static void copy_frame(acc_app *app) {
    acc_image image;
    if (acc_app_read(app, &image)) {
        const uint8_t *pixel = image.pixels + 4 * (20 * image.width + 10);
        say("copy %ux%u %02x%02x%02x%02x beside %02x%02x%02x%02x", image.width, image.height,
            pixel[0], pixel[1], pixel[2], pixel[3], pixel[-4], pixel[-3], pixel[-2], pixel[-1]);
        free(image.pixels);
    }
    wants_copy = false;
}

static void draw(acc_app *app, void *context) {
    (void)context;
    draws++;
    if (told("slow"))
        SDL_Delay(100);
    acc_app_clear(app, 0xff000080);
    draw_square(app, red, 30, NULL);
    if (green)
        draw_square(app, green, 5, &(acc_view){.origin = {100, 0}, .zoom = 2});
    acc_app_clip(app, &(acc_rect){200.4F, 100.6F, 250, 120});
    acc_app_clear(app, 0xffffff00);
    acc_app_clip(app, &(acc_rect){200, 150, 200, 200});
    acc_app_clear(app, 0xffffff00);
    acc_app_clip(app, &(acc_rect){280, 150, 300, 160});
    acc_draw everywhere = acc_plain_draw(0, 0, 0);
    everywhere.shape = ACC_SHAPE_RECT;
    everywhere.color = 0xff00ffff;
    everywhere.rect = (acc_rect){-1e20F, -1e20F, 1e20F, 1e20F};
    acc_app_draw(app, NULL, &(acc_draw_list){.items = &everywhere, .count = 1}, NULL);
    if (wants_copy)
        copy_frame(app);
}

static void skip(acc_app *app, void *context) {
    (void)app, (void)context;
    SDL_Window *window = the_window();
    static unsigned minimised_turns;
    skips++;
    if (SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED && ++minimised_turns == 30) {
        say("skipped 30 turns while minimised");
        SDL_RestoreWindow(window);
    }
}

static void lost(acc_app *app, void *context) {
    (void)app, (void)context;
    say("lost");
}

static void reset(acc_app *app, void *context) {
    (void)context;
    say("reset %ux%u", acc_app_inspect(app).width, acc_app_inspect(app).height);
}

/* Two states, which name each call. The first asks for the second, and that one quits. */
static acc_state naming_state(const char *name);

#define NAMING(call)                                       \
    static void name_##call(acc_app *app, void *context) { \
        (void)app;                                         \
        say(#call " %s", (const char *)context);           \
    }
NAMING(enter)
NAMING(leave)
NAMING(paint)
NAMING(finish)

static void name_update(acc_app *app, void *context) {
    say("update %s", (const char *)context);
    acc_state second = naming_state("second");
    if (strcmp(context, "first") == 0)
        acc_app_switch(app, &second);
    else
        acc_app_quit(app);
}

static void name_key(acc_app *app, void *context, const acc_key_event *event) {
    (void)app, (void)event;
    say("key %s", (const char *)context);
}

static acc_state naming_state(const char *name) {
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN,
                                       .state = SDL_PRESSED,
                                       .keysym = {.scancode = (SDL_Scancode)*name, .sym = *name}}});
    return (acc_state){.context = (void *)name,
                       .enter = name_enter,
                       .leave = name_leave,
                       .update = name_update,
                       .key = name_key,
                       .draw = name_paint,
                       .skip = name_paint,
                       .finish = name_finish};
}

static int wake_later(void *app) {
    SDL_Delay(300);
    SDL_AtomicSet(&woken, true);
    acc_app_wake(app);
    return 0;
}

int main(int argc, char **argv) {
    console_start(&argc, &argv);
    words = argv;
    if (told("losable"))
        stand_in_for_driver();
    acc_app_options options = {.title = "probe",
                               .width = told("huge") ? 1300 : 320,
                               .height = told("huge") ? 1300 : 200,
                               .fixed_size = told("fixed"),
                               .pixel_art = told("pixel_art"),
                               .display_rate = told("display_rate")};
    for (char **word = words; *word; word++)
        acc_app_find_backend(*word, &options.backend);
    acc_error error;
    acc_app *app = acc_app_open(&options, &error);
    bool ran = false;
    if (app) {
        red = load_pixel(app, 255, 0, 0);
        SDL_Thread *waker = told("wake") ? SDL_CreateThread(wake_later, "waker", app) : NULL;
        acc_state state = {.lost = lost,
                           .reset = reset,
                           .update = update,
                           .key = on_key,
                           .text = on_text,
                           .mouse = on_mouse,
                           .drop = on_drop,
                           .draw = draw,
                           .skip = skip};
        if (told("order"))
            state = naming_state("first");
        started = SDL_GetTicks();
        ran = acc_app_run(app, &state, &error);
        SDL_WaitThread(waker, NULL);
    }
    acc_app_close(app);
    if (!ran)
        say("error: %s", error.text);
    return ran ? EXIT_SUCCESS : EXIT_FAILURE;
}
