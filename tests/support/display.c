/* Xvfb keeps its screen in a file, which is mapped here; xdotool does the rest. */
#include "tests/support/display.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 60 };

static pid_t server;
static const volatile uint32_t *pixels;
static long window;

bool have_display(void) {
    return have_program("Xvfb") && have_program("xdotool");
}

void quieten_libraries(void) {
    setenv("SDL_RENDER_DRIVER", "software", 0);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 0);
}

double seconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void pause_or_give_up(double since, const char *condition, int line) {
    double waited = seconds_now() - since;
    if (waited > PATIENCE_SECONDS)
        ck_abort_msg("line %d: never came true: %s; the title is '%s'; errors: %s", line, condition,
                     title(), run("tail -c 1000 errors.log").out);
    usleep(waited < 0.25 ? 500 : 20000);
}

pid_t start_process(const char *command) {
    const char *line = format_text("exec %s", command);
    pid_t child = fork();
    ck_assert_int_ge(child, 0);
    if (child == 0) {
        execl("/bin/sh", "sh", "-c", line, (char *)NULL);
        _exit(127);
    }
    return child;
}

int status_of(pid_t process) {
    int status = 0;
    AWAIT(waitpid(process, &status, WNOHANG) == process);
    window = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void stop_server(void) {
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
}

static void start_server(void) {
    write_text("display", "");
    server = start_process(format_text("Xvfb -displayfd 3 -nolisten tcp -noreset -fbdir . -dpi 96 "
                                       "-screen 0 %dx%dx24 3>display 2>/dev/null",
                                       SCREEN_WIDTH, SCREEN_HEIGHT));
    atexit(stop_server);
    unsetenv("WAYLAND_DISPLAY");
    AWAIT(strchr(read_file("display", NULL), '\n'));
    setenv("DISPLAY", format_text(":%ld", strtol(read_file("display", NULL), NULL, 10)), 1);
}

/* The file is in XWD format: a header, a colour map of 12 bytes an entry, and the pixels. */
static void map_screen(const char *path) {
    enum { HEADER_SIZE = 0, COLOR_COUNT = 19 };
    int file = open(path, O_RDONLY | O_CLOEXEC);
    const uint32_t *words = mmap(NULL, lseek(file, 0, SEEK_END), PROT_READ, MAP_SHARED, file, 0);
    ck_assert(words != MAP_FAILED);
    close(file);
    pixels = words + ntohl(words[HEADER_SIZE]) / 4 + 3 * ntohl(words[COLOR_COUNT]);
}

void use_display(void) {
    if (pixels)
        return;
    const char *given = getenv("ACC_TEST_SCREEN");
    if (!given)
        start_server();
    map_screen(given ? given : "Xvfb_screen0");
}

long await_window(const char *pattern) {
    const char *search = format_text("xdotool search --onlyvisible --name '%s'", pattern);
    AWAIT((window = strtol(run("LC_ALL=C.UTF-8 %s", search).out, NULL, 10)) != 0);
    act(format_text("windowfocus --sync %ld", window));
    return window;
}

const char *title(void) {
    return window ? run("xdotool getwindowname %ld", window).out : "";
}

void act(const char *commands) {
    run_ok("LC_ALL=C.UTF-8 xdotool %s", commands);
}

uint32_t pixel_at(int x, int y) {
    return pixels[y * SCREEN_WIDTH + x] & 0xffffff;
}

Patch patch_of(uint32_t color) {
    Patch patch = {.left = SCREEN_WIDTH};
    int right = 0;
    for (int y = 0; y < SCREEN_HEIGHT; y++) {
        for (int x = 0; x < SCREEN_WIDTH; x++) {
            if (pixel_at(x, y) != color)
                continue;
            patch.top = patch.count++ == 0 ? y : patch.top;
            patch.left = x < patch.left ? x : patch.left;
            right = x > right ? x : right;
            patch.width = right + 1 - patch.left;
            patch.height = y + 1 - patch.top;
        }
    }
    return patch;
}
