/* A display for tests of real windows: keys and mouse in, pixels and titles out. */
#ifndef ACC_TESTS_SUPPORT_DISPLAY_H
#define ACC_TESTS_SUPPORT_DISPLAY_H

#include "tests/support/support.h"

#include <sys/types.h>

enum { SCREEN_WIDTH = 1200, SCREEN_HEIGHT = 740 };

bool have_display(void);

/* Keeps SDL from starting Mesa, whose threads then stay out of the sanitizers' reports. */
void quieten_libraries(void);

/* Starts an Xvfb for this test, unless it has one, or $ACC_TEST_SCREEN names the file in which
 * that of $DISPLAY keeps its screen. */
void use_display(void);

/* Starts a shell command, and does not wait for it. */
pid_t start_process(const char *command);

/* Waits for the process to end, and gives its status as `run` does. */
int status_of(pid_t process);

/* Waits for a window whose title matches, gives it the keyboard, and returns its id. */
long await_window(const char *pattern);

/* Of that window, or "" if there is none. */
const char *title(void);

/* Runs xdotool. */
void act(const char *commands);

/* Colours are 0xRRGGBB. */
uint32_t pixel_at(int x, int y);

typedef struct Patch {
    int count, left, top, width, height;
} Patch;

/* The pixels of exactly that colour, and the box around them. */
Patch patch_of(uint32_t color);

double seconds_now(void);
void pause_or_give_up(double since, const char *condition, int line);

/* Waits for the condition. If it never holds, the test fails with the text of errors.log. */
#define AWAIT(condition)                              \
    for (double since = seconds_now(); !(condition);) \
    pause_or_give_up(since, #condition, __LINE__)

#endif
