/* All that the player remembers from one turn to the next. */
#ifndef ACC_PLAYER_STATE_H
#define ACC_PLAYER_STATE_H

#include "acc/player/camera.h"
#include "acc/player/live_build.h"
#include "acc/player/onion.h"
#include "acc/player/playback.h"
#include "acc/player/selection.h"
#include "acc/player/ui/field.h"
#include "acc/player/ui/widgets.h"
#include "acc/run/picture.h"

typedef enum Tab { TAB_PREVIEW, TAB_ATLAS, TAB_COUNT } Tab;

typedef enum Toggle {
    SHOW_ORIGIN,
    SHOW_BOUNDS,
    SHOW_BOXES,
    SHOW_DATA,
    SHOW_GRID,
    SHOW_ONION,
    SHOW_BACKDROP,
    SHOW_SOURCE,
    SHOW_HELP,
    EXPORT_AT_ZOOM,
    TOGGLE_COUNT
} Toggle;

typedef enum Menu { MENU_NONE, MENU_VIEW, MENU_EXPORT, MENU_COUNT } Menu;

/* The first background is the user's; the last is the checkerboard. */
enum { BACKGROUND_COUNT = 6, CHECKERBOARD = BACKGROUND_COUNT - 1 };

/* The panels whose edge can be dragged. */
typedef enum Side { SIDE_EVENTS, SIDE_SPRITES, SIDE_SOURCE, SIDE_COUNT } Side;

/* A text shows in the preview as it is typed. A value shows once it is accepted. */
typedef enum Typing { TYPING_NOTHING, TYPING_FILTER, TYPING_VALUE, TYPING_TEXT } Typing;

/* What a preview's camera does about the bounds that the lookahead is finding. */
typedef enum Fitting {
    FIT_NEVER,
    FIT_IF_NEEDED, /* only if they leave the view, or have become tiny in it */
    FIT_ALWAYS,
} Fitting;

/* A run, and the view of it. */
typedef struct Preview {
    Playback playback;
    Camera camera;
    Fitting fitting;
} Preview;

/* The sequence that is selected in the atlas. */
typedef struct Sequence {
    bool is_open; /* it plays, and the page has moved aside */
    acc_sequence sprites;
    acc_program program;
    void *bytes; /* of the program; NULL if a save has removed the sequence */
    Preview preview;
} Sequence;

typedef struct Backdrop {
    char *path; /* NULL if there is none */
    acc_image image;
    Picture picture;
    acc_app_art *art; /* NULL until it is wanted */
    bool is_placed;   /* the user has dragged it to `corner` */
    acc_point corner;
} Backdrop;

typedef struct AtlasView {
    uint32_t page;
    char *selected;        /* a sequence's name, since its number may change with a save; or NULL */
    acc_app_art *art;      /* the page as one sprite; NULL until it is wanted */
    const uint8_t *pixels; /* from which that was made */
    Picture picture;
    Camera camera;
} AtlasView;

typedef struct SourcePane {
    char *file;    /* the name of the file on show, or NULL */
    uint32_t line; /* the one that was marked when the pane was last drawn */
    Scroll scroll;
    /* The row at which each line starts when wrapped to that width, and then the number of rows. */
    ARRAY(uint32_t) first_rows;
    float width;
} SourcePane;

/* The values that an input's slider must reach. */
typedef struct SliderRange {
    char *input;
    double low, high;
} SliderRange;

typedef struct ExportTask ExportTask;

typedef struct Player {
    acc_app *app;
    Ui ui;
    const char *name;
    LiveBuild build;
    Preview event;
    Sequence sequence;
    bool linked;        /* started by `acc play` */
    bool looking_ahead; /* the lookahead advanced in this turn, so the loop may not rest */

    bool shows[TOGGLE_COUNT];
    Tab tab;
    Menu menu;
    acc_rect screen; /* the game's, from --size; or empty */
    uint32_t backgrounds[CHECKERBOARD], background;
    float widths[SIDE_COUNT]; /* 0 until the user chooses one */
    uint32_t onion_spacing;   /* in frames */
    Onion onion;
    Backdrop backdrop;

    Selection selection;
    acc_point last_pick; /* where in the window it was clicked */
    float inspector_height;

    AtlasView atlas;
    SourcePane source;
    ARRAY(SliderRange) slider_ranges;
    Scroll list_scrolls[TAB_COUNT], inputs_scroll, inspector_scroll, messages_scroll;
    bool scroll_to_selection; /* the list is to show its selected row when it is next drawn */
    bool scroll_to_caret;
    bool warnings_dismissed;

    /* A digit's key waits for the turn's text, since on some keyboards it types a sign. */
    acc_key_event digit; /* its key is 0 if none waits */

    Typing typing;
    Field filter, value; /* the second serves whichever input is being typed */
    char *typed_input;   /* its name, or NULL */
    acc_rect field_rect; /* of the field that has the keyboard; a click elsewhere leaves it */
    acc_rect caret;      /* of the input that is being typed */

    char *title;
    char *notice; /* or NULL */
    int64_t notice_until;
    ExportTask *export; /* the one in progress, or NULL */
    uint32_t export_choice;
    bool wants_screenshot;
} Player;

#endif
