/* acc.h: the acc runtime. It loads what `acc build` wrote, runs the scripts, and tells you what
 * to draw.
 *
 *     acc_error error;
 *     acc_assets *assets = acc_assets_load("build", &error);
 *     const acc_program *program = acc_assets_program(assets);
 *
 *     acc_world world;
 *     size_t size = acc_world_size(program, NULL);
 *     acc_world_init(&world, program, NULL, malloc(size), size);
 *     acc_object ship = acc_start(&world, EVENT_Ship, 400, 500);  // EVENT_Ship is in assets.h
 *
 *     for (;;) {  // 60 times a second
 *         acc_move(&world, ship, x, y);
 *         acc_step(&world);
 *         draw(&world.draws);  // acc_make_batches, <acc_soft.h> or <acc_d3d9.h>
 *     }
 *
 * All but part 7 is the package acc-core, which does no I/O, never allocates and has no globals.
 * Part 7 needs the package acc. Two threads may share a program, but not a world.
 *
 * Colours are 0xAARRGGBB with straight alpha, y points down, angles are radians clockwise, and
 * text is UTF-8. In a struct that you fill in, zero means the default unless a comment differs.
 *
 * Nothing crashes on what a failed call gave you. A NULL set, program or sprite table, and a world
 * whose acc_world_init failed, act as empty ones. Any `error` may be NULL. */
#ifndef ACC_H
#define ACC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define ACC_VERSION_MAJOR 0
#define ACC_VERSION_MINOR 2
#define ACC_VERSION_PATCH 0
#define ACC_VERSION (ACC_VERSION_MAJOR * 1000000 + ACC_VERSION_MINOR * 1000 + ACC_VERSION_PATCH)

/* The ACC_VERSION of the library. Its major and minor numbers must be those of this header. */
uint32_t acc_version(void);

enum { ACC_STEPS_PER_SECOND = 60, ACC_LAYERS = 256, ACC_NOT_FOUND = -1 };

typedef struct acc_point {
    float x, y;
} acc_point;

typedef struct acc_rect {
    float left, top, right, bottom;
} acc_rect;

/* ---- 1. Built files -------------------------------------------------------------------------
 * Opening a file verifies all of it, so that no file can crash or hang the calls below. Nothing
 * is copied: the bytes, of any alignment, must outlive the struct. With acc_assets_load (part 7)
 * you need not open files yourself. */

typedef enum acc_status {
    ACC_OK,
    ACC_WRONG_FILE,    /* another kind of file */
    ACC_NEWER_FILE,    /* built by a later acc */
    ACC_DAMAGED_FILE,  /* cut short, or the checksum differs */
    ACC_INVALID_FILE,  /* whole, but it breaks the format's rules */
    ACC_OTHER_SPRITES, /* obj.oc was compiled for another sprites.dat */
    /* These come from setting a text (part 6). */
    ACC_NO_SUCH_TEXT, /* the object has ended, or the input is not a text */
    ACC_NOT_UTF8,
    ACC_TEXT_TOO_LONG, /* more than ACC_MAX_TEXT_INPUT bytes */
    ACC_TEXTS_FULL,    /* see acc_world_options.text_bytes */
} acc_status;

const char *acc_status_text(acc_status status);

/* The fields of these three are private. */
typedef struct acc_table {
    const uint8_t *bytes;
    uint32_t count;
} acc_table;

typedef struct acc_sprites {
    acc_table tables[13];
} acc_sprites;

typedef struct acc_program {
    acc_table tables[17];
    const acc_sprites *sprites;
    uint32_t checksum;
    bool needs_extras;
} acc_program;

/* Opens sprites.dat. */
acc_status acc_sprites_open(acc_sprites *sprites, const void *bytes, size_t size);

/* Opens obj.oc. With NULL for `sprites`, sprite numbers go unchecked and text draws nothing. */
acc_status acc_program_open(acc_program *program, const void *bytes, size_t size,
                            const acc_sprites *sprites);

/* ---- 2. What the files hold -----------------------------------------------------------------
 * assets.h has an enum for each kind of name. These calls serve games that look names up while
 * running. Everything is numbered from 0; a number out of range gives zeros or "". */

typedef enum acc_name_kind {
    ACC_EVENTS,
    ACC_INPUTS,
    ACC_CUES,
    ACC_BOX_KINDS,
    ACC_GLOBALS,
} acc_name_kind;

uint32_t acc_name_count(const acc_program *program, acc_name_kind kind);
const char *acc_name(const acc_program *program, acc_name_kind kind, uint32_t number);
int32_t acc_find(const acc_program *program, acc_name_kind kind, const char *name);

/* False for a number out of range, and for one whose name a reload has removed from the script. */
bool acc_has_name(const acc_program *program, acc_name_kind kind, uint32_t number);

typedef struct acc_input {
    double initial;
    bool is_color;    /* then its value is the colour's uint32_t */
    const char *text; /* what it starts as, if it is a text; else NULL */
} acc_input;

acc_input acc_input_at(const acc_program *program, uint32_t input);
acc_input acc_global_at(const acc_program *program, uint32_t global);

typedef struct acc_source_line {
    const char *file; /* relative to the main script's folder */
    uint32_t line;    /* from 1 */
} acc_source_line;

acc_source_line acc_source_of(const acc_program *program, uint32_t code_offset);

enum {
    ACC_SPRITE_NEAREST = 1, /* drawn without smoothing */
    ACC_SPRITE_ROTATED = 2, /* stored a quarter turn clockwise, covering h by w texels */
    /* The sides, before rotation, that lost transparent pixels. There the quad grows half a texel
     * into the transparent border. */
    ACC_SPRITE_TRIMMED_LEFT = 4,
    ACC_SPRITE_TRIMMED_TOP = 8,
    ACC_SPRITE_TRIMMED_RIGHT = 16,
    ACC_SPRITE_TRIMMED_BOTTOM = 32,
    /* A rectangle of a ready-made sheet. Sampling must be kept from the texels around it. */
    ACC_SPRITE_BORDERLESS = 64,
};

typedef struct acc_sprite {
    uint16_t texture, flags;
    uint16_t x, y, w, h;    /* the kept part on its texture; w and h are 0 for a blank image */
    uint16_t left, top;     /* where the kept part lies in the whole image */
    uint16_t width, height; /* of the whole image */
    float pivot_x, pivot_y; /* in the whole image */
    uint32_t end_tick;      /* the durations of sprites 0 to this one, summed */
} acc_sprite;

typedef struct acc_texture {
    uint16_t width, height;
} acc_texture;

/* A name in sprites.txt. A single sprite is a sequence of one. */
typedef struct acc_sequence {
    const char *name;
    uint16_t first, count;
} acc_sequence;

uint32_t acc_sprite_count(const acc_sprites *sprites);
acc_sprite acc_sprite_at(const acc_sprites *sprites, uint32_t sprite);
uint32_t acc_texture_count(const acc_sprites *sprites);
acc_texture acc_texture_at(const acc_sprites *sprites, uint32_t texture);
uint32_t acc_sequence_count(const acc_sprites *sprites);
acc_sequence acc_sequence_at(const acc_sprites *sprites, uint32_t sequence);
uint32_t acc_font_count(const acc_sprites *sprites);
acc_sequence acc_font_at(const acc_sprites *sprites, uint32_t font); /* its name and sprites */
int32_t acc_find_sprite(const acc_sprites *sprites, const char *name);
int32_t acc_find_font(const acc_sprites *sprites, const char *name);

/* A mark is a named place on a sprite, such as a hit box or a hand. It is given as it lies when the
 * sprite is drawn at (0, 0), unscaled. The rectangle of a mark that is only a point has no area. */
typedef struct acc_mark {
    acc_rect rect;
    acc_point point;
} acc_mark;

/* The names of all marks. assets.h has the number of each, as MARK_hand. */
uint32_t acc_mark_name_count(const acc_sprites *sprites);
const char *acc_mark_name(const acc_sprites *sprites, uint32_t name);
int32_t acc_find_mark_name(const acc_sprites *sprites, const char *name);

/* A sprite may have any number of marks of one name. */
uint32_t acc_mark_count(const acc_sprites *sprites, uint32_t sprite, uint32_t name);
acc_mark acc_mark_at(const acc_sprites *sprites, uint32_t sprite, uint32_t name, uint32_t index);

/* The widths of the borders of a nine-slice, in pixels of the whole image. Those of opposite sides
 * never overlap. All are 0 for a sprite that has none. */
typedef struct acc_borders {
    uint16_t left, top, right, bottom;
} acc_borders;

acc_borders acc_borders_of(const acc_sprites *sprites, uint32_t sprite);

/* ---- 3. Draw lists -------------------------------------------------------------------------- */

typedef enum acc_mode {
    ACC_MODE_NORMAL,
    ACC_MODE_ADD,
    ACC_MODE_SUB,
    ACC_MODE_MULTIPLY,
    ACC_MODE_SCREEN,
    ACC_MODE_MAX,
    ACC_MODE_MIN,
    ACC_MODE_FILL, /* normal, with the texel taken as white */
    ACC_MODE_COUNT
} acc_mode;

enum { ACC_RED = 1, ACC_GREEN = 2, ACC_BLUE = 4, ACC_ALPHA = 8, ACC_RGBA = 15 };

typedef enum acc_shape {
    ACC_SHAPE_SPRITE,
    ACC_SHAPE_PART, /* the part `rect` of the sprite's whole image, where it lies in the whole */
    ACC_SHAPE_RECT, /* the plain rectangle `rect`, about (x, y); no sprite */
    /* This and the next eight are the slices, in reading order, of the sprite as a panel that fills
     * `rect`, about (x, y). acc_make_batches cuts them so that they meet without a seam. */
    ACC_SHAPE_SLICE,
    ACC_SHAPE_LAST_SLICE = ACC_SHAPE_SLICE + 8,
} acc_shape;

/* The shape is scaled, sheared and then rotated about its pivot, which lands on (x, y). A pivot
 * that is not at whole pixels lands up to half a pixel beside it, so that a sprite at rest is
 * copied exactly. Zeros are not defaults here: start from acc_plain_draw. */
typedef struct acc_draw {
    float x, y, sx, sy, rot;
    uint32_t color;
    uint16_t sprite;
    uint16_t shape;               /* acc_shape */
    uint8_t mode, channels;       /* acc_mode; ACC_RED and so on */
    uint8_t layer, reserved_zero; /* so that equal draws have equal bytes */
    acc_rect rect;
    float shear;   /* adds shear * y to the x of each scaled point */
    uint32_t clip; /* 0 for none, or n for clips.items[n - 1] of its list */
} acc_draw;

/* Always in drawing order, layer by layer. A world has one; for a list of your own, set
 * `items` and `capacity`, and those of `clips` if you need any. */
typedef struct acc_draw_list {
    acc_draw *items;
    uint32_t count, capacity;
    uint32_t dropped; /* draws that did not fit */
    /* Upright rectangles in the same space as the draws' x and y, so a view moves them too. A draw
     * shows only within its clip, and not at all if the list has no clip of that number. */
    struct {
        acc_rect *items;
        uint32_t count, capacity, dropped;
    } clips;
} acc_draw_list;

/* The sprite at (x, y): unscaled, white, normal RGBA, on layer 0. */
acc_draw acc_plain_draw(uint16_t sprite, float x, float y);

/* Adds a draw on top of its layer. False if `count` has reached `capacity`. */
bool acc_add_draw(acc_draw_list *list, const acc_draw *draw);

/* As acc_add_draw for each in turn, but the draws of higher layers are moved up only once, which
 * matters when you add thousands. `draws` must lie outside the list. False if some did not fit. */
bool acc_add_draws(acc_draw_list *list, const acc_draw *draws, uint32_t count);

/* Gives the number to put in the `clip` of this list's draws. If `clips` is full, that is a number
 * which no clip has, so those draws do not show. */
uint32_t acc_add_clip(acc_draw_list *list, acc_rect rect);

/* ---- 4. Text -------------------------------------------------------------------------------- */

enum {
    ACC_LEFT = 0,
    ACC_CENTER = 1,
    ACC_RIGHT = 2,
    ACC_TOP = 0,
    ACC_MIDDLE = 4,
    ACC_BOTTOM = 8,
};

typedef struct acc_text_style {
    uint32_t color; /* no default: 0 is invisible */
    float scale;    /* default 1 */
    uint16_t font;
    uint8_t align; /* such as ACC_CENTER | ACC_MIDDLE */
    uint8_t layer;
    uint8_t mode;
    float wrap; /* the widest that a line may be, after scaling; default no limit */
} acc_text_style;

/* The width and height of the text. LF, CRLF and CR each end a line. Characters that the font lacks
 * take no room. */
acc_point acc_measure_text(const acc_sprites *sprites, const acc_text_style *style,
                           const char *text);

/* Adds the text on top of its layer, each line aligned in `area`, which does not clip and may be
 * a point. False if the font lacks a character, which is left out, or if the list is full. */
bool acc_add_text(acc_draw_list *list, const acc_sprites *sprites, const acc_text_style *style,
                  acc_rect area, const char *text);

/* ---- 5. The world --------------------------------------------------------------------------- */

/* A handle. No id is used twice, so the handle of an ended object is safe to keep: calls with it
 * do nothing and return false. Id 0 is no object. */
typedef struct acc_object {
    uint64_t id;
} acc_object;

typedef struct acc_box {
    acc_object object;
    acc_rect rect;
    uint32_t kind;
    uint64_t user_value; /* of the object; see acc_set_user_value */
} acc_box;

/* From `emit`. (x, y) is where the object was, as it may have ended since. */
typedef struct acc_cue {
    acc_object object;
    double value;
    float x, y;
    uint32_t cue;
    uint64_t user_value;
} acc_cue;

/* From `setdata`. */
typedef struct acc_datum {
    acc_object object;
    int32_t x, y;
    uint32_t slot;
} acc_datum;

typedef enum acc_fault_kind {
    ACC_FAULT_RUNAWAY, /* the object ran too long in one step, and was ended */
    /* With the others, one instruction was dropped and the object goes on. */
    ACC_FAULT_UNKNOWN_SPRITE,
    ACC_FAULT_NOT_FINITE,
    ACC_FAULT_OUT_OF_RANGE,
    ACC_FAULT_MISSING_GLYPH,
    ACC_FAULT_WORLD_FULL,
    /* A list of the world is full. Only the first thing that it drops in a step is a fault. */
    ACC_FAULT_TOO_MANY_DRAWS,
    ACC_FAULT_TOO_MANY_BOXES,
    ACC_FAULT_TOO_MANY_CUES,
    ACC_FAULT_TOO_MANY_DATA,
    /* `state` was overwritten with a snapshot that does not fit the world, so nothing ran. */
    ACC_FAULT_WRONG_SNAPSHOT,
    ACC_FAULT_TOO_MANY_CLIPS, /* as for the other lists; what the clip holds is not drawn */
    ACC_FAULT_TEXT_TOO_LONG,  /* it was cut short */
    ACC_FAULT_TEXTS_FULL,     /* the variable kept its old text */
    ACC_FAULT_MISSING_MARK,   /* of `markx` or `marky` */
} acc_fault_kind;

typedef struct acc_fault {
    acc_object object;
    uint32_t code_offset; /* for acc_source_of */
    acc_fault_kind kind;
    uint32_t character; /* for ACC_FAULT_MISSING_GLYPH, the first missing code point; else 0 */
} acc_fault;

const char *acc_fault_text(acc_fault_kind kind);

typedef struct acc_world_options {
    uint32_t objects;  /* alive at once; default 1,024 */
    uint32_t reserved; /* how many of those `spawn` may not take; default a quarter */
    uint32_t draws;    /* a step; default 4 an object */
    uint32_t boxes;    /* a step; default 2 an object */
    uint32_t cues;     /* a step; default 1 an object, and 64 more */
    uint32_t data;     /* a step; default 256 */
    uint64_t seed;
    /* While no more objects than this are alive, a step first copies them, so that acc_world_adopt
     * can draw that same frame again. With more, it draws the next frame. Default 1,024. */
    uint32_t redrawn;
    uint32_t clips; /* a step; default 1 an object, and 64 more */
    /* For the texts that objects and globals are given; default 4,096, and 64 an object. Each takes
     * its bytes and 13 more. A program with no text variables takes none of this. */
    uint32_t text_bytes;
    /* Notes where each draw comes from, for acc_blend_steps and acc_origin_of. */
    bool track_draws;
} acc_world_options;

/* For acc_world_options.reserved: `spawn` may fill the world. */
#define ACC_NONE_RESERVED UINT32_MAX

/* For acc_world_options.redrawn, in a game that never reloads. */
#define ACC_NONE_REDRAWN UINT32_MAX

enum { ACC_MAX_FAULTS = 16 };

/* What a step made stays until the next. Each `dropped` counts what did not fit. */
typedef struct acc_world {
    acc_draw_list draws;
    struct {
        acc_box *items;
        uint32_t count, capacity, dropped;
    } boxes;
    struct {
        acc_cue *items;
        uint32_t count, capacity, dropped;
    } cues;
    struct {
        acc_datum *items;
        uint32_t count, capacity, dropped;
    } data;
    struct {
        acc_fault items[ACC_MAX_FAULTS]; /* one for each place and kind */
        uint32_t count, dropped;
    } faults;
    uint32_t dropped_spawns;

    /* All that one step hands to the next, with no pointers in it. To take a snapshot, copy
     * acc_state_size bytes from here. acc_world_restore puts them back. */
    void *state;

    const acc_program *program;

    /* The rest is private. */
    double *registers;
    void *scratch, *previous, *spans, *held, *tracker;
    uint32_t max_objects, max_spawned, max_redrawn;
    void *texts;
    uint32_t text_capacity, header_size;
    uint32_t attached_endings; /* counts each `end attached`, for live reload */
    bool has_previous;
} acc_world;

/* The memory that a world needs, or 0 if that is beyond size_t. `options` may be NULL. */
size_t acc_world_size(const acc_program *program, const acc_world_options *options);

/* Makes an empty world in your memory, of any alignment. False if that is NULL or too small. A
 * world needs no cleanup. */
bool acc_world_init(acc_world *world, const acc_program *program, const acc_world_options *options,
                    void *memory, size_t size);

/* The bytes of `state` now in use. Never more than acc_world_size. */
size_t acc_state_size(const acc_world *world);

/* Goes back to a snapshot of this world or another. False, with the world unchanged, if the
 * snapshot is cut short, is of another program, or has more objects than this world can hold.
 * Between worlds with the same program and options, a plain copy into `state` does the same. The
 * lists stay as the last step left them, and their handles may now be those of other objects. */
bool acc_world_restore(acc_world *world, const void *snapshot, size_t size);

/* Runs every object, oldest first, until its `frameend` or `end`. Call it 60 times a second
 * whether or not you draw. */
void acc_step(acc_world *world);

/* For live reload: fills an empty world that has a newly built program with the objects of `old`,
 * spawned ones too. Each keeps its handle and all its state. One whose code is unchanged goes on
 * exactly as it would have. One whose code changed keeps its frame, and its variables by name.
 *
 * The draws, boxes and data are then those of the last step as the new code makes them, without any
 * draws that you added. The cues are those of `old`. False if an object was left behind, because
 * its event has gone or the new world is too small. */
bool acc_world_adopt(acc_world *world, const acc_world *old);

/* The draws as they stand between the last two steps, for a fast display or for slow motion. A
 * `fraction` of 0 is the earlier step, and 1 is the last. The list has the draws of `world->draws`
 * in their order, with any that you added left as they are. It is good until the next call of this
 * or of acc_step. Without the option `track_draws`, it is always `world->draws` itself. */
const acc_draw_list *acc_blend_steps(acc_world *world, float fraction);

typedef struct acc_draw_origin {
    acc_object object;    /* which may have ended in that step */
    uint32_t code_offset; /* for acc_source_of */
} acc_draw_origin;

/* What made `world->draws.items[draw]`. Zeros for a draw that you added, and without the option
 * `track_draws`. */
acc_draw_origin acc_origin_of(const acc_world *world, uint32_t draw);

/* ---- 6. Objects ----------------------------------------------------------------------------- */

/* Starts a new object. Its id is 0 if the world is full or there is no such event. */
acc_object acc_start(acc_world *world, uint32_t event, float x, float y);

/* Enters an event, and resets all of an object but its handle, position, parent, user value, freeze
 * and place among the objects. Its attached children end. */
bool acc_restart(acc_world *world, acc_object object, uint32_t event);

/* Enters an event, and keeps the counter, variables, draw mode, layer, mirror, pose, depth and
 * attached children. */
bool acc_fire(acc_world *world, acc_object object, uint32_t event);

bool acc_move(acc_world *world, acc_object object, float x, float y);
bool acc_end(acc_world *world, acc_object object); /* and its attached children */
bool acc_alive(const acc_world *world, acc_object object);
uint32_t acc_object_count(const acc_world *world);

/* Returns how many objects are alive, and writes the first `capacity`, oldest first. */
size_t acc_list_objects(const acc_world *world, acc_object *objects, size_t capacity);

/* A number of your own, such as an index or a pointer; at first 0. The object's boxes and cues
 * carry it, and so do the children that it spawns from now on. */
bool acc_set_user_value(acc_world *world, acc_object object, uint64_t value);
uint64_t acc_get_user_value(const acc_world *world, acc_object object); /* or 0 */

/* Stops an object and its attached children for the next `steps` steps; 0 lets them go on. In each
 * such step they run their next frame and are then put back. So your fires, inputs and moves show
 * at once, and they give draws, boxes and data, but they do not advance, end, emit or spawn. */
bool acc_freeze(acc_world *world, acc_object object, uint32_t steps);

#define ACC_FOREVER UINT32_MAX

/* Says that the object jumps: acc_blend_steps will show it and its attached children where the next
 * step puts them, and not on the way there. */
bool acc_snap(acc_world *world, acc_object object);

bool acc_set_input(acc_world *world, acc_object object, uint32_t input, double value);
double acc_get_input(const acc_world *world, acc_object object, uint32_t input); /* or 0 */

/* A global is an input of the whole world, which every object can read. */
bool acc_set_global(acc_world *world, uint32_t global, double value);
double acc_get_global(const acc_world *world, uint32_t global); /* or 0 */

/* What a script calls self.x and so on. All that the object draws is scaled, rotated, moved to
 * (x, y) and multiplied by the colour. The pose and depth of an attached child are relative to its
 * parent's. Zeros are not defaults here: start from acc_get_pose. */
typedef struct acc_pose {
    float x, y, sx, sy, rot;
    uint32_t color;
} acc_pose;

/* Setting is refused if a number is not finite. An object that has ended has a plain pose. */
acc_pose acc_get_pose(const acc_world *world, acc_object object);
bool acc_set_pose(acc_world *world, acc_object object, const acc_pose *pose);

/* What `mirror` does: a negative `facing` mirrors the object, and any other stops that. */
bool acc_set_facing(acc_world *world, acc_object object, int32_t facing);

/* Within a layer, objects are drawn from the lowest depth to the highest, and then oldest first. */
float acc_get_depth(const acc_world *world, acc_object object); /* or 0 */
bool acc_set_depth(acc_world *world, acc_object object, float depth);

enum { ACC_MAX_TEXT_INPUT = 65535 };

/* For inputs and globals that hold text, which the calls for numbers refuse. The text is copied,
 * without a BOM and with each line end as LF. Unless the result is ACC_OK, the old text stays. */
acc_status acc_set_text(acc_world *world, acc_object object, uint32_t input, const char *text);
acc_status acc_set_global_text(acc_world *world, uint32_t global, const char *text);

/* "" if there is none. It is good until the next call that changes the world. */
const char *acc_get_text(const acc_world *world, acc_object object, uint32_t input);
const char *acc_get_global_text(const acc_world *world, uint32_t global);

typedef struct acc_object_info {
    float x, y;
    uint32_t event;       /* the last one started or fired */
    uint32_t frame;       /* steps since then */
    uint32_t code_offset; /* where its next step begins */
    int32_t facing;       /* -1 while mirrored, else 1 */
    acc_object parent;    /* if it is attached to one */
    uint32_t frozen;      /* for how many more steps, by itself or with a parent */
} acc_object_info;

bool acc_inspect(const acc_world *world, acc_object object, acc_object_info *info);

typedef struct acc_variable {
    const char *name; /* "" in a file of format version 1 */
    double value;
    const char *text; /* if it holds one, else NULL; good until the world next changes */
    bool is_color, is_sprite, is_local;
} acc_variable;

/* For a debugger. An object's variables are the script's top-level ones, inputs included, in their
 * order; and then each `var` and index of a `repeat` in scope where it waits, innermost first.
 * Returns how many there are, and writes the first `capacity`. */
size_t acc_list_variables(const acc_world *world, acc_object object, acc_variable *variables,
                          size_t capacity);

typedef struct acc_pair {
    acc_object a, b;
} acc_pair;

/* Finds the live objects a and b where a box of `kind_a` of a overlaps a box of `kind_b` of b, as
 * the last step placed them. Each pair comes once, however many boxes meet, ordered by a, oldest
 * first. Returns how many there are, and writes the first `capacity`. You may end objects while
 * you go through them; acc_alive then tells which later pairs to skip. */
size_t acc_overlaps(acc_world *world, uint32_t kind_a, uint32_t kind_b, acc_pair *pairs,
                    size_t capacity);

/* The object's first box of that kind in `boxes`, or NULL. It is good until the next step. */
const acc_box *acc_find_box(const acc_world *world, acc_object object, uint32_t kind);

typedef struct acc_contact {
    acc_rect a, b;    /* a box of each object */
    acc_rect overlap; /* what the two share */
} acc_contact;

/* Where a pair met, given the kinds that acc_overlaps was given. Of several boxes that overlap,
 * these are a's first, and the first of b's that it meets. All is zeros if none do. Either object
 * may have ended since the step. */
acc_contact acc_contact_of(const acc_world *world, acc_pair pair, uint32_t kind_a, uint32_t kind_b);

/* ---- 7. Loading ----------------------------------------------------------------------------- */

/* A message for a person, which names the file. */
typedef struct acc_error {
    char text[1024];
} acc_error;

/* Rows from the top with no gaps; each pixel is the bytes R, G, B, A, with straight alpha. */
typedef struct acc_image {
    uint32_t width, height;
    uint8_t *pixels;
} acc_image;

typedef struct acc_file {
    const char *path; /* within the built folder, such as "sprites.dat" */
    const void *bytes;
    size_t size;
} acc_file;

/* A built set: the program, the sprite table and the textures' pixels. */
typedef struct acc_assets acc_assets;

/* Both give NULL and fill `error` on failure. Nothing outside the folder is read, and the files
 * need not outlive the call. */
acc_assets *acc_assets_load(const char *folder, acc_error *error);
acc_assets *acc_assets_load_memory(const acc_file *files, size_t count, acc_error *error);
void acc_assets_free(acc_assets *assets);

/* As acc_assets_load, for a game that may be older than the folder. Pass ACC_ASSET_NAMES, from
 * assets.h. Its constants are then true whatever has been added or moved since, as after a reload.
 * As there, a SPRITE_ constant must go through acc_assets_sprite. */
acc_assets *acc_assets_load_named(const char *folder, const char *names, acc_error *error);

/* Whether the folder has been built again since it was loaded. Cheap enough for every frame. */
bool acc_assets_changed(const acc_assets *assets);

/* Loads the same folder again as a new set; `old` stays good until you free it. A texture whose
 * file is unchanged keeps its `pixels` pointer, so you need not upload it again.
 *
 * Every event, input, global, cue, box kind, font and name of marks keeps the number that it had in
 * the first load, so the constants of assets.h stay true. New names get the next numbers. The
 * number of a name that was removed names nothing until that name comes back. */
acc_assets *acc_assets_reload(const acc_assets *old, acc_error *error);

/* Sprites do move in a reload, as sequences grow and shrink. Given a sprite's number in the first
 * load, such as SPRITE_walk + 2, this gives its number now, or ACC_NOT_FOUND if it has gone; see
 * reloading.md for the ends of a sequence. After acc_assets_load_named, the first numbers are those
 * of the assets.h that gave the names. */
int32_t acc_assets_sprite(const acc_assets *assets, uint32_t first_number);

const acc_program *acc_assets_program(const acc_assets *assets); /* NULL with no script */
const acc_sprites *acc_assets_sprites(const acc_assets *assets);
const acc_image *acc_assets_image(const acc_assets *assets, uint32_t texture);
const char *acc_assets_texture_path(const acc_assets *assets, uint32_t texture);

/* ---- 8. Vertex batches, for any engine ------------------------------------------------------ */

/* A point p of the world shows at (p + layer_offsets[layer]) * zoom + origin. */
typedef struct acc_view {
    acc_point origin;
    float zoom;                     /* default 1 */
    const acc_point *layer_offsets; /* ACC_LAYERS of them, or NULL */
} acc_view;

typedef struct acc_vertex {
    float x, y;         /* in pixels; the first pixel's centre is (0.5, 0.5) */
    uint8_t r, g, b, a; /* straight alpha */
    float u, v;         /* 0 to 1 */
} acc_vertex;

enum { ACC_NO_TEXTURE = 0xffff, ACC_VERTICES_PER_DRAW = 6, ACC_EXACT_VERTICES_PER_DRAW = 114 };

/* Whole pixels, from the top left. It may reach beyond your screen. */
typedef struct acc_scissor {
    int32_t x, y, width, height;
} acc_scissor;

/* A run of triangles with one texture and blend state. They wind either way, so cull none. */
typedef struct acc_batch {
    uint32_t first_vertex, vertex_count;
    uint16_t texture; /* ACC_NO_TEXTURE for plain rectangles */
    uint8_t mode, channels;
    bool nearest;
    /* Unless its width is 0, draw only within this. The triangles are cut to it already, but for
     * the corners of some turned or sheared draws, which six vertices cannot describe. */
    acc_scissor scissor;
} acc_batch;

/* Turns a draw list into triangles, and returns the number of batches. For each draw, give room
 * for ACC_VERTICES_PER_DRAW vertices and one batch. `view` may be NULL. */
uint32_t acc_make_batches(const acc_sprites *sprites, const acc_draw_list *draws,
                          const acc_view *view, acc_vertex *vertices, acc_batch *batches);

/* The same, with room for ACC_EXACT_VERTICES_PER_DRAW, which makes two things exact. Each draw is
 * cut wholly to its clip, so no batch has a scissor. And a rectangle of a ready-made sheet is not
 * stretched, as acc_make_batches does by up to half a texel to keep its neighbours out. */
uint32_t acc_make_exact_batches(const acc_sprites *sprites, const acc_draw_list *draws,
                                const acc_view *view, acc_vertex *vertices, acc_batch *batches);

/* Draw the batches with premultiplied textures and vertex colours. This converts `count` pixels of
 * the bytes R, G, B, A. `out` may be `in`. */
void acc_premultiply_pixels(void *out, const void *in, size_t count);

/* These have the values of OpenGL's and WebGL's constants of the same names. */
enum {
    ACC_EQUATION_ADD = 0x8006,
    ACC_EQUATION_MIN = 0x8007,
    ACC_EQUATION_MAX = 0x8008,
    ACC_EQUATION_REVERSE_SUBTRACT = 0x800b,
    ACC_FACTOR_ONE = 1,
    ACC_FACTOR_ONE_MINUS_SRC_COLOR = 0x301,
    ACC_FACTOR_ONE_MINUS_SRC_ALPHA = 0x303,
    ACC_FACTOR_DST_COLOR = 0x306,
};

typedef struct acc_blend_function {
    uint16_t equation, source, destination;
} acc_blend_function;

/* How a GPU draws a mode. Its shader gives the texel times the vertex colour, except as the last
 * two fields say. */
typedef struct acc_blend_state {
    acc_blend_function color, alpha;
    bool white_texel; /* first put the texel's alpha in its red, green and blue */
    bool over_white;  /* then add 1 - alpha to the red, green and blue of the result */
} acc_blend_state;

/* An unknown mode is taken as normal. */
acc_blend_state acc_blend_state_of(uint32_t mode);

#ifdef __cplusplus
}
#endif

#endif
