/* Opening the player's window, working it, and saving files under it. */
#include "tests/acc/player/screen.h"

#include "base/files.h"
#include "base/path.h"
#include "base/png_encode.h"
#include "runtime/io/png.h"

#include <stdlib.h>
#include <string.h>

static long window;

bool have_screen(void) {
    return have_program("acc-player") && have_display();
}

/* The OpenGL driver is left out, as it is unloaded before its leaks can be told by name. */
pid_t open_window(const char *command) {
    use_display();
    act("mousemove 600 22");
    pid_t process = start_process(format_text("%s 2>errors.log", command));
    window = await_window(" - acc$");
    return process;
}

pid_t play(const char *script, const char *options) {
    write_text("game/obj.txt", script);
    return open_window(format_text("acc play game %s", options));
}

void close_window(pid_t process) {
    act("key ctrl+q");
    int status = status_of(process);
    ck_assert_msg(status == 0, "status %d: %.2000s", status, read_file("errors.log", NULL));
}

pid_t player_process(void) {
    return (pid_t)strtol(run_ok("xdotool getwindowpid %ld", window), NULL, 10);
}

void click(int x, int y) {
    act(format_text("mousemove %d %d mousedown 1 mouseup 1", x, y));
}

void drag(int from_x, int from_y, int to_x, int to_y) {
    act(format_text("mousemove %d %d mousedown 1 mousemove %d %d mouseup 1", from_x, from_y, to_x,
                    to_y));
}

int track_x(int frame, int frames) {
    return TRACK_LEFT + (TRACK_RIGHT - TRACK_LEFT) * (2 * frame + 1) / (2 * frames);
}

void await_title(const char *part) {
    for (double since = seconds_now(); !strstr(title(), part);)
        pause_or_give_up(since, part, __LINE__);
}

bool shows_notice(void) {
    enum { CARD_COLOR = 0x1c1e26 };
    return pixel_at((VIEWPORT_LEFT + VIEWPORT_RIGHT) / 2, VIEWPORT_TOP + 15) == CARD_COLOR;
}

static bool read_picture(const char *path, acc_image *image) {
    size_t size = 0;
    void *bytes = acc_file_read(path, ACC_PNG_MAX_FILE, &size);
    acc_png_problem problem;
    bool whole = bytes && acc_png_decode(bytes, size, image, &problem);
    free(bytes);
    return whole;
}

acc_image take_screenshot(void) {
    act("key s");
    acc_image image;
    AWAIT(read_picture("screenshot-1.png", &image));
    ck_assert(file_remove("screenshot-1.png"));
    return image;
}

void save_text(const char *path, const char *text) {
    write_text("saving.tmp", text);
    char *folder = path_folder(path);
    ck_assert(folders_make(folder) && file_rename("saving.tmp", path));
    free(folder);
}

static void save_framed(const char *path, uint32_t side, uint32_t width, uint32_t color) {
    acc_image image = {side, side, malloc(4 * side * side)};
    ck_assert_ptr_nonnull(image.pixels);
    for (size_t i = 0; i < side * side; i++) {
        size_t x = i % side, y = i / side;
        bool is_frame = MIN(x, y) < width || MAX(x, y) >= side - width;
        memcpy(image.pixels + 4 * i, (uint8_t[]){color >> 16, color >> 8, color, 255 * is_frame},
               4);
    }
    Buffer png = {0};
    png_encode(&png, &image, 1);
    write_bytes(path, png.items, png.count);
    free(png.items);
    free(image.pixels);
}

void save_square(const char *path, uint32_t side, uint32_t color) {
    save_framed(path, side, side, color);
}

void save_ring(const char *path, uint32_t side, uint32_t color) {
    save_framed(path, side, side / 4, color);
}
