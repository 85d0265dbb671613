/* The player on a display of the test's own, which is the size of its window. */
#ifndef ACC_TESTS_ACC_PLAYER_SCREEN_H
#define ACC_TESTS_ACC_PLAYER_SCREEN_H

#include "tests/support/display.h"

#include <acc.h>

/* Where things lie in the window. */
enum {
    VIEWPORT_LEFT = 217,
    VIEWPORT_TOP = 45,
    VIEWPORT_RIGHT = 780,
    VIEWPORT_BOTTOM = 608,
    TOOLBAR_Y = 22,
    TRANSPORT_Y = 630,
    LOOP_BUTTON_X = 980,
    TRACK_LEFT = 231,
    TRACK_RIGHT = 1186,
    TRACK_Y = 690,
    FIRST_ROW_Y = 128,
    ROW_STEP = 26,
    LAST_SLIDER_Y = 698,
};

enum {
    RED = 0xff0000,
    GREEN = 0x00ff00,
    BLUE = 0x0000ff,
    BACKGROUND = 0x4080c0,
    CUE_COLOR = 0xffc857
};

/* Small things are shown at twice their size. */
enum { ZOOM = 2 };

bool have_screen(void);

/* Starts the display if need be, runs the command with its stderr in errors.log, and waits for its
 * window. Gives the process. */
pid_t open_window(const char *command);

/* Writes game/obj.txt, and opens it with `acc play`. */
pid_t play(const char *script, const char *options);

/* Quits with the key, and checks that all went well. */
void close_window(pid_t process);

/* The process that owns the window. */
pid_t player_process(void);

void click(int x, int y);
void drag(int from_x, int from_y, int to_x, int to_y);

/* Where the middle of a frame lies on a timeline of that many. */
int track_x(int frame, int frames);

void await_title(const char *part);

/* Whether a notice floats at the top of the viewport. */
bool shows_notice(void);

/* Presses the screenshot key, and reads and removes the file. Free the pixels. */
acc_image take_screenshot(void);

/* Saves as an editor does, by renaming. */
void save_text(const char *path, const char *text);
void save_square(const char *path, uint32_t side, uint32_t color);
void save_ring(const char *path, uint32_t side, uint32_t color); /* its middle half is clear */

#endif
