/* The parts of the player's window, each of which has a file. */
#ifndef ACC_PLAYER_PLAYER_H
#define ACC_PLAYER_PLAYER_H

#include "acc/export/export.h"
#include "acc/player/state.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* actions.c: what keys and buttons do. */
typedef enum Action {
    DO_PAUSE,
    DO_BACK,
    DO_FORWARD,
    DO_FIRST,
    DO_LAST,
    DO_SLOWER,
    DO_FASTER,
    DO_LOOP_FROM,
    DO_LOOP_TO,
    DO_LOOP_ALL,
    DO_PREVIOUS,
    DO_NEXT,
    DO_RESTART,
    DO_FIND,
    DO_SEED,
    DO_RESET,
    DO_ZOOM_OUT,
    DO_ZOOM_IN,
    DO_ACTUAL_SIZE,
    DO_FIT,
    DO_BACKGROUND,
    DO_ORIGIN,
    DO_BOUNDS,
    DO_BOXES,
    DO_DATA,
    DO_GRID,
    DO_ONION,
    DO_ONION_SPACING,
    DO_BACKDROP,
    DO_SOURCE,
    DO_CLOSE,
    DO_TAB,
    DO_EXPORT,
    DO_SCREENSHOT,
    DO_HELP,
    ACTION_COUNT
} Action;

/* An action has a `key`, which is a letter or a named key, or `typed` signs, or both. Signs are
 * matched as text because they lie on different keys in different countries. */
typedef struct Binding {
    /* `alternate` is true with Shift or the right button. */
    void (*run)(Player *player, int argument, bool alternate);
    int argument;
    uint32_t key;
    const char *typed;
    const char *label, *help;
} Binding;

extern const Binding bindings[ACTION_COUNT];

void press_key(acc_app *app, void *context, const acc_key_event *event);
void use_waiting_digit(Player *player);
void type_text(acc_app *app, void *context, const char *text);
void compose_text(acc_app *app, void *context, const char *text);
void switch_tab(Player *player, Tab tab);

/* typing.c: the field that has the keyboard. Without one, all but the first do nothing. */
void typing_start(Player *player, Typing typing);
void typing_stop(Player *player, bool accepts);
void typing_press(Player *player, const acc_key_event *event);
void typing_add(Player *player, const char *text, bool composing);

/* buttons.c */
Hotspot action_hotspot(acc_rect rect, Action action);
void icon_button(Player *player, acc_rect rect, Action action, Icon icon);
void text_button(Player *player, acc_rect rect, Action action, bool lit, const char *label);

/* list.c: the events, or in the atlas the sprites. */
void draw_list(Player *player, acc_rect panel);
void list_select(Player *player, uint32_t item, bool fires);
void list_step(Player *player, int direction);
void list_select_first(Player *player, bool fires);
const char *event_label(const Player *player, uint32_t event);

/* inputs.c. Drawing takes the room that it needs off the bottom of the panel. */
void draw_inputs(Player *player, acc_rect *panel);
void inputs_accept_typed(Player *player);

/* Call after a new build, in which the input that is being typed may have gone or changed. */
void inputs_check_typed(Player *player);
void inputs_reset(Player *player);

/* viewport.c. There is no preview on show while the atlas shows only its page. */
Preview *shown_preview(Player *player);
Camera *shown_camera(Player *player);
bool fills_screen(const Player *player, acc_area bounds);
void draw_viewport(Player *player, acc_rect rect);

/* backdrop.c. The background clears, and clips to, the part of `rect` that is `covered`. */
void draw_background(Player *player, acc_rect rect, acc_rect covered);
void draw_backdrop(Player *player, const Camera *camera);
bool backdrop_is_shown(const Player *player);
acc_point backdrop_corner(const Player *player, const Camera *camera);
void backdrop_move(Player *player, const Camera *camera, acc_point distance);
void backdrop_free(Backdrop *backdrop);

/* A failure keeps the old picture. The first gives its cause, to be freed, and the others show it.
 */
char *backdrop_read(Player *player, const char *path);
void backdrop_choose(Player *player, const char *path);
void backdrop_reload(Player *player);

/* overlays.c. A kind is that of a box, or the name of a mark. */
void draw_overlays(Player *player, Preview *preview);
void draw_grid(Ui *ui, const Camera *camera);
void draw_area(Ui *ui, acc_rect rect, uint32_t color);
uint32_t color_of_kind(uint32_t kind);

/* Text on a dark plate, legible on any picture. Gives the plate. */
acc_rect draw_tag(Ui *ui, acc_point corner, uint32_t color, const char *text);

/* sequence.c. Loading goes on at the same frame in a new build. */
void sequence_start(Player *player);
void sequence_load(Player *player);
uint32_t sequence_index(const Player *player, uint32_t frame); /* of its sprite there */
void draw_sequence_overlay(Player *player, acc_rect rect);

/* The first frame of the sprite that many after the one on show, going round at the ends. */
uint32_t sequence_frame_beside(const Player *player, int64_t sprites);

/* atlas.c. A sprite is named as a script would name it; free the name. */
char *sprite_name(const acc_sprites *sprites, uint32_t number);
void draw_page_pane(Player *player, acc_rect panel);
void draw_atlas(Player *player, acc_rect rect);
void draw_page_bar(Player *player, acc_rect rect);
void atlas_select(Player *player, uint32_t sequence);
int32_t atlas_selected(const Player *player); /* a sequence, or ACC_NOT_FOUND */
void atlas_show_page(Player *player, int64_t page);

/* atlas_marks.c: the marks and nine-slice borders of a sprite on the page, or drawn at (0, 0). */
void draw_marks(Player *player, uint32_t sprite);
void draw_marks_in_world(Player *player, const Camera *camera, uint32_t sprite);

/* timeline.c. The first gives the frame as a range, or in a sequence all the frames of its sprite.
 */
FrameRange shown_frames(const Player *player, uint32_t frame);
void draw_timeline(Player *player, acc_rect panel);

/* source_pane.c */
void draw_source(Player *player, acc_rect panel);
void source_pane_free(SourcePane *pane);

/* script_text.c. A line ends with a line feed, and takes rows of CODE_HEIGHT. */
uint32_t script_line_rows(Ui *ui, const char *line, float width);
void draw_script_line(Ui *ui, acc_rect rect, const char *line);

/* inspector.c. Drawing takes the room that it needs off the bottom of the panel, which may be all.
 */
bool has_selection(const Player *player);
acc_source_line selected_line(const Player *player);
void draw_inspector(Player *player, acc_rect *panel, bool is_under_source);

/* menus.c */
void draw_menus(Player *player, acc_rect bar);

/* saving.c */
typedef struct ExportChoice {
    const char *label, *tip, *extension;
    Format format;
} ExportChoice;

enum { EXPORT_CHOICE_COUNT = 5 };
extern const ExportChoice export_choices[EXPORT_CHOICE_COUNT];

/* Not during an export, since only one thread at a time may write files. */
void save_screenshot(Player *player);

void export_start(Player *player);
void export_cancel(Player *player);
void export_follow(Player *player); /* call it in each turn */
void export_finish(Player *player); /* waits for it */

/* message_panel.c. A notice is one line that shows over the viewport for a few seconds. */
void draw_messages(Player *player, acc_rect viewport);
void notify(Player *player, const char *format, ...) PRINTF_LIKE(2, 3);
void notice_clear(Player *player);

/* Shows the first of the errors, and frees them. */
void notify_of_error(Player *player, const char *about, Diagnostics *diagnostics);

/* help.c */
void draw_help(Player *player);

/* loop.c */
acc_state player_state(Player *player);

/* Loads the built folder if it has changed, and carries the run and the view over to it. */
void player_reload(Player *player);

/* window.c */
void draw_window(Player *player);

#endif
