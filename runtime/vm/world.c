/* Lays a world out in the host's memory, and takes it through a step. */
#include "runtime/vm/box_index.h"
#include "runtime/vm/freeze.h"
#include "runtime/vm/order.h"
#include "runtime/vm/text_pool.h"
#include "runtime/vm/tracker.h"

enum { ALIGNMENT = 64, MAX_OBJECTS = 1 << 28, MAX_TEXT_BYTES = 1 << 30 };

static uint32_t or_default(uint32_t value, uint32_t otherwise) {
    return value ? value : otherwise;
}

static acc_world_options with_defaults(const acc_world_options *given) {
    acc_world_options options = given ? *given : (acc_world_options){0};
    options.objects = or_default(options.objects, 1024);
    options.reserved = options.reserved == ACC_NONE_RESERVED
                           ? 0
                           : or_default(options.reserved, options.objects / 4);
    if (options.reserved > options.objects)
        options.reserved = options.objects;
    options.draws = or_default(options.draws, 4 * options.objects);
    options.boxes = or_default(options.boxes, 2 * options.objects);
    options.cues = or_default(options.cues, options.objects + 64);
    options.clips = or_default(options.clips, options.objects + 64);
    options.data = or_default(options.data, 256);
    uint64_t text_bytes = options.text_bytes ? options.text_bytes : 4096 + 64ULL * options.objects;
    options.text_bytes = text_bytes < MAX_TEXT_BYTES ? (uint32_t)text_bytes : MAX_TEXT_BYTES;
    options.redrawn = options.redrawn == ACC_NONE_REDRAWN ? 0 : or_default(options.redrawn, 1024);
    if (options.redrawn > options.objects)
        options.redrawn = options.objects;
    return options;
}

/* Without Extras. */
static uint32_t object_size(const acc_program *program) {
    return sizeof(Object) +
           sizeof(double) * (acc_variable_count(program) + acc_summary_of(program).locals);
}

static uint64_t aligned(uint64_t offset) {
    return (offset + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static bool has_texts(const acc_program *program, int table) {
    acc_name_record record = {0};
    for (uint32_t i = 0; i < program->tables[table].count && !(record.flags & ACC_NAME_TEXT); i++)
        acc_table_read(program->tables[table], i, &record, sizeof record);
    return record.flags & ACC_NAME_TEXT;
}

static uint64_t state_size(const State *state, uint64_t objects) {
    return state->objects_offset + objects * state->object_size;
}

/* Hands a world's memory out from its start. With no memory, it only counts the bytes. */
typedef struct Carver {
    char *memory;
    uint64_t used;
} Carver;

NEVER_INLINE static void *take_array(Carver *carver, uint64_t count, uint32_t item_size) {
    uint64_t start = aligned(carver->used);
    carver->used = start + count * item_size;
    return carver->memory ? carver->memory + start : NULL;
}

/* Sets a blank world's pointers and capacities, and gives the bytes that it needs. `memory` may be
 * NULL. The header is all that lies before the objects. */
static uint64_t lay_out(acc_world *world, const acc_program *program,
                        const acc_world_options *given, char *memory) {
    const acc_world_options options = with_defaults(given);
    world->program = program;
    world->max_objects = options.objects;
    world->max_spawned = options.objects - options.reserved;
    world->max_redrawn = options.redrawn;
    world->header_size = acc_globals_end(program);
    if (has_texts(program, ACC_PROGRAM_VARIABLE_NAMES) || has_texts(program, ACC_PROGRAM_GLOBALS)) {
        world->texts = memory ? memory + world->header_size : NULL;
        world->text_capacity = options.text_bytes;
        world->header_size += (uint32_t)aligned(sizeof(TextPool) + options.text_bytes);
    }
    State widest = {.objects_offset = world->header_size,
                    .object_size = object_size(program) + sizeof(Extras)};

    /* The scratch memory serves in turn for mounts and held objects, sorting draws, finding
     * overlaps and rehearsing. */
    uint64_t draws = options.draws + 1ULL; /* and the VM's spare */
    uint64_t mounts_size = program->needs_extras ? (uint64_t)options.objects * sizeof(Mount) : 0;
    uint64_t held_size = sizeof(State) + (uint64_t)options.objects * widest.object_size;
    uint64_t scratch_size =
        larger(mounts_size + larger(held_size, draws * sizeof(acc_draw)),
               larger(acc_overlap_scratch_size(options.boxes), state_size(&widest, 1)));
    if (world->text_capacity) /* and for cleaning the text that the game sets */
        scratch_size = larger(scratch_size, ACC_MAX_TEXT_INPUT + 1);

    Carver carver = {memory, state_size(&widest, acc_storage_for(options.objects))};
    world->state = memory;
    world->draws.capacity = options.draws;
    world->draws.items = take_array(&carver, draws, sizeof(acc_draw));
    world->draws.clips.capacity = options.clips;
    world->draws.clips.items = take_array(&carver, options.clips, sizeof(acc_rect));
    world->spans =
        take_array(&carver, sizeof(Spans) + (uint64_t)options.objects * sizeof(Keyed), 1);
    world->boxes.capacity = options.boxes;
    world->boxes.items = take_array(&carver, options.boxes, sizeof(acc_box));
    world->cues.capacity = options.cues;
    world->cues.items = take_array(&carver, options.cues, sizeof(acc_cue));
    world->data.capacity = options.data;
    world->data.items = take_array(&carver, options.data, sizeof(acc_datum));
    world->registers = take_array(
        &carver, ACC_FIRST_CONSTANT + (uint64_t)program->tables[ACC_PROGRAM_CONSTANTS].count,
        sizeof(double));
    world->scratch = take_array(&carver, scratch_size, 1);
    world->held = memory ? (char *)world->scratch + mounts_size : NULL;
    world->previous = take_array(&carver, state_size(&widest, options.redrawn), 1);
    if (!options.track_draws)
        return carver.used;
    world->tracker = take_array(&carver, 0, 1);
    return carver.used + acc_lay_out_tracker(world->tracker, program, &options);
}

COLD size_t acc_world_size(const acc_program *program, const acc_world_options *options) {
    if (!program || (options && options->objects > MAX_OBJECTS))
        return 0;
    uint64_t size = lay_out(&(acc_world){0}, program, options, NULL) + ALIGNMENT;
    return size == (size_t)size ? (size_t)size : 0;
}

COLD void acc_reset_header(const acc_world *world) {
    const acc_program *program = world->program;
    for (uint32_t i = 0; i < acc_name_count(program, ACC_GLOBALS); i++)
        acc_table_read(program->tables[ACC_PROGRAM_GLOBAL_VALUES],
                       acc_name_record_at(program, ACC_GLOBALS, i).index,
                       &acc_globals_of(world->state)[i], sizeof(double));
    if (world->texts)
        memset(world->texts, 0, world->header_size - acc_globals_end(program));
}

COLD bool acc_world_init(acc_world *world, const acc_program *program,
                         const acc_world_options *options, void *memory, size_t size) {
    size_t needed = acc_world_size(program, options);
    if (world)
        *world = (acc_world){0};
    if (!world || !memory || needed == 0 || size < needed)
        return false;
    lay_out(world, program, options, (char *)memory + -(uintptr_t)memory % ALIGNMENT);
    world->has_previous = true;
    acc_table constants = program->tables[ACC_PROGRAM_CONSTANTS];
    if (constants.count)
        memcpy(world->registers + ACC_FIRST_CONSTANT, constants.bytes,
               constants.count * sizeof(double));
    *(Spans *)world->spans = (Spans){0};

    State *state = world->state;
    *state = (State){.seed = options ? options->seed : 0,
                     .checksum = program->checksum,
                     .object_size = object_size(program),
                     .objects_offset = world->header_size};
    if (program->needs_extras)
        acc_add_extras(state);
    acc_reset_header(world);
    memcpy(world->previous, state, state->objects_offset);
    return true;
}

size_t acc_state_size(const acc_world *world) {
    const State *state = acc_state_of(world);
    return state ? (size_t)state_size(state, state->stored) : 0;
}

/* Copies a state but for the free part of its pool, which may be of another size than the world's.
 * Gives where that part starts. */
static size_t copy_state(const acc_world *world, char *to, const char *from, State state,
                         uint32_t text_bytes) {
    size_t head = acc_globals_end(world->program) + (world->texts ? sizeof(TextPool) : 0);
    memmove(to, from, head + text_bytes);
    memmove(to + world->header_size, from + state.objects_offset,
            (size_t)state.stored * state.object_size);
    ((State *)to)->objects_offset = world->header_size;
    return head + text_bytes;
}

COLD bool acc_world_restore(acc_world *world, const void *snapshot, size_t size) {
    State state;
    if (!world || !world->state || !snapshot || size < sizeof state)
        return false;
    memcpy(&state, snapshot, sizeof state);
    State here = state;
    here.objects_offset = world->header_size;
    uint32_t pool = acc_globals_end(world->program), text_bytes = 0;
    uint32_t texts = pool + (world->texts ? sizeof(TextPool) : 0);
    if (!acc_state_fits(world, &here) || size < state_size(&state, state.stored) ||
        state.objects_offset < texts ||
        state.object_size != object_size(world->program) + (state.has_extras ? sizeof(Extras) : 0))
        return false;
    if (world->texts)
        memcpy(&text_bytes, (const char *)snapshot + pool, sizeof text_bytes);
    if (text_bytes > world->text_capacity || text_bytes > state.objects_offset - texts)
        return false;
    size_t used = copy_state(world, world->state, snapshot, state, text_bytes);
    memset((char *)world->state + used, 0, world->header_size - used);
    if (world->tracker)
        ((Tracker *)world->tracker)->is_cut = true;
    return true;
}

static void clear_results(acc_world *world) {
    world->draws.count = world->draws.dropped = 0;
    world->draws.clips.count = world->draws.clips.dropped = 0;
    world->boxes.count = world->boxes.dropped = 0;
    world->cues.count = world->cues.dropped = 0;
    world->data.count = world->data.dropped = 0;
    world->faults.count = world->faults.dropped = 0;
    world->dropped_spawns = 0;
}

COLD void acc_step(acc_world *world) {
    if (!world || !world->state)
        return;
    Tracker *tracker = world->tracker;
    if (tracker)
        acc_begin_tracking(world);
    clear_results(world);
    State *state = acc_state_of(world);
    if (!state) {
        world->faults.items[world->faults.count++] = (acc_fault){.kind = ACC_FAULT_WRONG_SNAPSHOT};
        return;
    }
    acc_sweep(state);
    /* From this copy, acc_world_adopt can take the step again with other code. */
    world->has_previous = state->stored <= world->max_redrawn;
    if (world->has_previous)
        copy_state(world, world->previous, world->state, *state,
                   world->texts ? ((const TextPool *)world->texts)->used : 0);

    bool holds = state->has_frozen;
    if (holds)
        acc_hold_frozen(world);
    /* Draws that will need sorting are made in the spare list, which saves copying them there. */
    Spans *spans = world->spans;
    acc_draw *sorted = world->draws.items, *spare = world->held;
    if (spans->were_unsorted && !holds)
        world->draws.items = spare;
    acc_run_objects(world, ACC_STEP_SHARE);
    if (tracker)
        acc_track_remaining(world);
    if (holds)
        acc_put_back_held(world);
    state->tick++;
    if (state->uses_layers || spans->count || spans->were_unsorted || tracker)
        acc_order_draws(&world->draws, spans, spare, sorted, tracker ? tracker->last.sorted : NULL);
    if (tracker)
        acc_match_steps(world);
}

COLD const char *acc_fault_text(acc_fault_kind kind) {
    switch (kind) {
    case ACC_FAULT_RUNAWAY:
        return "this ran too long without ending a frame, so the object was ended";
    case ACC_FAULT_UNKNOWN_SPRITE:
        return "there is no sprite of this number, so nothing was drawn";
    case ACC_FAULT_NOT_FINITE:
        return "a value here is not finite, so the statement was dropped";
    case ACC_FAULT_OUT_OF_RANGE:
        return "a value here is out of range, so the statement was dropped";
    case ACC_FAULT_MISSING_GLYPH:
        return "the font lacks a character of this text, which was left out";
    case ACC_FAULT_MISSING_MARK:
        return "this sprite has no mark of that name; ask 'hasmark' first";
    case ACC_FAULT_WORLD_FULL:
        return "the world is full, so nothing was spawned";
    case ACC_FAULT_TOO_MANY_DRAWS:
        return "the world has no room for more draws, so those from here on were dropped";
    case ACC_FAULT_TOO_MANY_BOXES:
        return "the world has no room for more boxes, so those from here on were dropped";
    case ACC_FAULT_TOO_MANY_CUES:
        return "the world has no room for more cues, so those from here on were dropped";
    case ACC_FAULT_TOO_MANY_DATA:
        return "the world has no room for more data, so those from here on were dropped";
    case ACC_FAULT_TOO_MANY_CLIPS:
        return "the world has no room for more clips, so what they hold was not drawn";
    case ACC_FAULT_WRONG_SNAPSHOT:
        return "the snapshot is of another program or has too many objects, so nothing ran";
    case ACC_FAULT_TEXT_TOO_LONG:
        return "this text is longer than the limit of 4,095 bytes, so its end was left out";
    case ACC_FAULT_TEXTS_FULL:
        return "the world has no room for more text, so the variable kept its old one";
    }
    return "unknown fault";
}
