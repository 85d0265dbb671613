/* What a world remembers between steps. It holds no pointers, so it can be copied anywhere. */
#ifndef ACC_VM_STATE_H
#define ACC_VM_STATE_H

#include "runtime/format/program.h"

/* This is followed by the globals, and then by the objects. Those lie end to end, oldest first,
 * which is both the order in which they step and the order of their ids. So a step reads memory
 * straight through, and a handle needs no table. */
typedef struct State {
    uint64_t seed;
    uint64_t last_id;
    uint32_t tick;        /* steps so far; only differences of it are used, so it may wrap */
    uint32_t checksum;    /* of the program, whose code offsets the objects hold */
    uint32_t object_size; /* in bytes, with the variables, the locals and any Extras */
    uint32_t stored;      /* objects, with those that have ended since the last sweep */
    uint32_t alive;
    uint32_t spawned;        /* how many of those alive came from `spawn` */
    uint32_t objects_offset; /* in bytes, from the start of the state */
    uint16_t uses_layers; /* 0 until an object leaves layer 0; until then draws need no sorting */
    uint8_t has_extras;
    uint8_t has_frozen; /* 0 promises that no object is frozen */
} State;

typedef struct Object {
    uint64_t id;
    uint64_t random;
    float x, y;
    uint32_t resume;                              /* the code offset of its next step */
    uint32_t born, fired;                         /* the ticks at which `age` and `frame` are 0 */
    uint8_t mode, channels, layer, reserved_zero; /* as in a draw */
    uint16_t event;
    bool is_held; /* only within a step; see freeze.h */
    /* False promises that the object has plain Extras and no open group. Then its step takes the
     * VM's shortest path. */
    bool is_posed;
    uint8_t counter; /* stops at 255, which no `countjump` limit is above */
    int8_t facing;   /* -1 while mirrored, else 1 */
    bool ended, spawned;
    double slots[]; /* the variables, then the locals */
} Object;

/* The last part of each object. A world does without it, and so has smaller objects, unless its
 * program sets a pose or attaches a child, or until the game sets one of these. */
typedef struct Extras {
    float sx, sy, rot;
    uint32_t color;
    float depth;
    /* An object's link is 1 more than its index, and 0 is no object. A child always lies after its
     * parent. A list of children may hold ended ones until the next sweep. */
    uint32_t link, parent, youngest_child, older_sibling;
    uint32_t frozen; /* for so many more steps, or ACC_FOREVER */
    uint64_t user_value;
} Extras;

extern const Extras acc_plain_extras;

static inline double *acc_globals_of(State *state) {
    return (double *)(state + 1);
}

/* Where the globals end. The pool of texts follows, if the program has any. */
static inline uint32_t acc_globals_end(const acc_program *program) {
    return sizeof(State) + program->tables[ACC_PROGRAM_GLOBALS].count * sizeof(double);
}

static inline Object *acc_object_at(State *state, uint32_t index) {
    return (Object *)((char *)state + state->objects_offset + (size_t)index * state->object_size);
}

/* For a state that has them. */
static inline Extras *acc_extras_of(const State *state, const Object *object) {
    return (Extras *)((char *)object + state->object_size) - 1;
}

/* For any state. */
static inline const Extras *acc_read_extras(const State *state, const Object *object) {
    return state->has_extras ? acc_extras_of(state, object) : &acc_plain_extras;
}

static inline bool acc_has_plain_pose(const Extras *extras) {
    return extras->rot == 0 && extras->sx == 1 && extras->sy == 1 && extras->color == UINT32_MAX;
}

static inline Object *acc_linked_object(State *state, uint32_t link) {
    return link ? acc_object_at(state, link - 1) : NULL;
}

static inline Object *acc_parent_of(State *state, const Object *object) {
    return acc_linked_object(state, acc_read_extras(state, object)->parent);
}

/* Room for ended objects too, so that a host that ends and starts objects in a full world does
 * not sweep each time. */
static inline uint64_t acc_storage_for(uint32_t max_objects) {
    return (uint64_t)max_objects + max_objects / 8;
}

static inline bool acc_state_fits(const acc_world *world, const State *state) {
    return state->checksum == world->program->checksum &&
           state->objects_offset == world->header_size && state->alive <= world->max_objects &&
           state->stored <= acc_storage_for(world->max_objects);
}

/* NULL if the world is NULL, if its init failed, or if it was given a snapshot that does not fit.
 * Every public call starts with this. */
State *acc_state_of(const acc_world *world);

/* The live object with this handle, or NULL. */
Object *acc_find_object(const acc_world *world, acc_object handle);

/* The object with this id, even if it has ended since the last sweep; or NULL. */
Object *acc_find_stored(State *state, uint64_t id);

/* Where an input or a global is kept. NULL if there is none, or if it is not of the kind asked. */
double *acc_input_slot(const acc_world *world, acc_object object, uint32_t input, bool is_text);
double *acc_global_slot(const acc_world *world, uint32_t global, bool is_text);

/* Adds an object about to enter the event. The caller has checked that there is room. */
Object *acc_add_object(const acc_world *world, uint32_t event, float x, float y);

/* Sets the draw mode, layer, mirror, depth and pose to those with which an object starts. Its
 * position stays. */
void acc_reset_look(const State *state, Object *object);

void acc_enter_event(const acc_program *program, const State *state, Object *object,
                     uint32_t event);
void acc_end_object(State *state, Object *object);

/* Gives every object its Extras, unless they have them. A world always has the room. */
void acc_add_extras(State *state);

/* In a state with Extras. The child is the younger of the two. */
void acc_attach(State *state, Object *child, Object *parent);

/* Ends the object's attached children, and theirs. */
void acc_end_attached(State *state, Object *object);

/* Sets all links to what they must be once the ended objects have gone. */
void acc_relink(State *state);

/* Gives the globals their initial values, and empties the pool of texts. */
void acc_reset_header(const acc_world *world);

/* Closes the gaps that ended objects left. */
void acc_sweep(State *state);

/* Runs one frame of each stored object. `share` is the fuel that the first may use beyond its own
 * allowance, as run.c explains. If there is one object, gives the fuel that it used. */
int64_t acc_run_objects(acc_world *world, int64_t share);

enum { ACC_STEP_SHARE = 16 << 20 };

/* SplitMix64, by Steele, Lea and Flood. */
static inline uint64_t acc_next_random(uint64_t *random) {
    uint64_t bits = *random += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

#endif
