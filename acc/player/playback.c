/* Playing, seeking, and the length of the timeline. */
#include "acc/player/playback.h"

#include "acc/player/ui/geometry.h"
#include "acc/run/uses.h"
#include "runtime/format/program.h"

#include <stdlib.h>
#include <string.h>

void playback_changed(Playback *playback) {
    replay_free(playback->replay);
    playback->replay = NULL;
    for (size_t side = 0; side < SIDE_REPLAYS; side++) {
        replay_free(playback->side_replays[side]);
        playback->side_replays[side] = NULL;
    }
    free(playback->used_inputs);
    playback->used_inputs = NULL;
    lookahead_free(&playback->lookahead);
}

static EventRef event_numbered(const Playback *playback, uint32_t number) {
    return (EventRef){text_format("%s", acc_name(playback->program, ACC_EVENTS, number)), number};
}

void playback_start(Playback *playback, uint32_t event) {
    const char *before = playback->run.event.name;
    if (!before || strcmp(before, acc_name(playback->program, ACC_EVENTS, event)) != 0)
        playback->loop = (FrameRange){0};
    run_set_event(&playback->run, event_numbered(playback, event));
    run_remove_fires_from(&playback->run, 0);
    playback->frame = 0;
    playback->fraction = 0;
    playback->length = MAX(ENDLESS_FRAMES, playback->loop.end);
    playback->ends = playback->was_cut = false;
    playback_changed(playback);
}

static void forget_event_names(Playback *playback) {
    while (playback->event_names.count > 0)
        free(playback->event_names.items[--playback->event_names.count]);
}

static void remember_event_names(Playback *playback) {
    forget_event_names(playback);
    for (uint32_t event = 0; event < acc_name_count(playback->program, ACC_EVENTS); event++)
        ARRAY_PUSH(&playback->event_names, event_numbered(playback, event).name);
}

/* An event counts as renamed if the new program has all the other events, in the same order. */
static bool was_renamed(const Playback *playback, uint32_t event) {
    uint32_t count = acc_name_count(playback->program, ACC_EVENTS);
    if (count != playback->event_names.count || event >= count)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (i != event &&
            strcmp(playback->event_names.items[i], acc_name(playback->program, ACC_EVENTS, i)) != 0)
            return false;
    return true;
}

/* Gives the name of one of the events that have gone, or NULL. */
static char *drop_fires_of_missing_events(Playback *playback) {
    char *missing = NULL;
    for (size_t i = playback->run.fires.count; i-- > 0;) {
        EventRef *event = &playback->run.fires.items[i].event;
        if (event_resolve(event, playback->program))
            continue;
        free(missing);
        missing = event->name ? text_format("%s", event->name) : NULL;
        run_remove_fire(&playback->run, i);
    }
    return missing;
}

RunChanges playback_load(Playback *playback, const acc_program *program) {
    playback_changed(playback);
    playback->program = program && acc_name_count(program, ACC_EVENTS) > 0 ? program : NULL;
    playback->length = playback->length ? playback->length : ENDLESS_FRAMES;
    if (!playback->program)
        return (RunChanges){0};

    EventRef *event = &playback->run.event;
    bool other_event = !event_resolve(event, program);
    bool restarted = other_event && !was_renamed(playback, event->number);
    if (restarted)
        playback_start(playback, 0);
    else if (other_event)
        run_set_event(&playback->run, event_numbered(playback, event->number));
    remember_event_names(playback);
    return (RunChanges){other_event, restarted, drop_fires_of_missing_events(playback)};
}

bool playback_fire(Playback *playback, uint32_t event) {
    acc_object_info info;
    if (!playback_inspect(playback, &info) || playback->frame + 1 == LONGEST_RUN)
        return false;
    uint32_t frame = playback->frame + 1;
    run_remove_fires_from(&playback->run, frame);
    run_add_fire(&playback->run, frame, event_numbered(playback, event));
    playback->ends = false;
    playback_changed(playback);
    playback_seek(playback, frame);
    return true;
}

void playback_seek(Playback *playback, int64_t frame) {
    if (!playback->program)
        return;
    playback->frame =
        (uint32_t)clamp(frame, 0, (playback->ends ? playback->length : LONGEST_RUN) - 1);
    while (playback->length <= playback->frame)
        playback->length = MIN(2 * playback->length, LONGEST_RUN);
}

/* Each save and each move of a slider runs the frames so far again. So a busy run with no end plays
 * again sooner than a quiet one, and the player stays quick however long it is left playing. */
static bool may_grow(const Playback *playback) {
    const double most_cost = 4e6;
    const Lookahead *lookahead = &playback->lookahead;
    return !playback->ends && playback->length < LONGEST_RUN &&
           2.0 * (double)lookahead->search.cost * playback->length <=
               most_cost * (double)lookahead->frames.count;
}

bool playback_loops(const Playback *playback) {
    return playback->loop.start < MIN(playback->loop.end, playback->length);
}

FrameRange playback_range(const Playback *playback) {
    if (!playback_loops(playback))
        return (FrameRange){0, playback->length};
    return (FrameRange){playback->loop.start, MIN(playback->loop.end, playback->length)};
}

void playback_tick(Playback *playback) {
    if (!playback->program || playback->paused)
        return;
    playback->fraction += ldexp(1, playback->speed);
    uint32_t steps = (uint32_t)playback->fraction, next = playback->frame + steps;
    playback->fraction -= steps;
    if (playback_loops(playback)) {
        FrameRange range = playback_range(playback);
        playback_seek(playback, next >= range.start && next < range.end ? next : range.start);
        return;
    }
    bool goes_on = next < playback->length || may_grow(playback);
    playback->was_cut |= !goes_on && !playback->ends;
    playback_seek(playback, goes_on ? next : 0);
}

/* Until the lookahead proves otherwise the timeline stays as it was, so that it does not flicker
 * while a slider moves. */
static void fit_timeline(Playback *playback) {
    uint32_t seen = (uint32_t)playback->lookahead.frames.count;
    if (playback->lookahead.search.ended) {
        playback->ends = true;
        playback->length = MIN(seen, LONGEST_RUN);
    } else if (playback->ends && seen > playback->length) {
        playback->ends = false;
        playback->length = ENDLESS_FRAMES;
    }
    playback_seek(playback, playback->frame);
}

bool playback_look_ahead(Playback *playback) {
    if (!playback->program)
        return false;
    if (!playback->lookahead.replay)
        lookahead_start(&playback->lookahead, playback->program, &playback->run);
    bool advanced = lookahead_advance(&playback->lookahead, playback->length + 1);
    fit_timeline(playback);
    return advanced;
}

static const acc_world *seek(Playback *playback, Replay **replay, uint32_t frame) {
    if (!playback->program)
        return NULL;
    if (!*replay) {
        *replay = replay_create(playback->program, &playback->run);
        if (playback->tracks_draws)
            replay_track_draws(*replay);
    }
    return replay_seek(*replay, frame);
}

const acc_world *playback_world(Playback *playback) {
    return seek(playback, &playback->replay, playback->frame);
}

const acc_world *playback_world_at(Playback *playback, uint32_t frame) {
    return seek(playback, &playback->replay, frame);
}

const acc_world *playback_side_world(Playback *playback, size_t side, uint32_t frame) {
    return seek(playback, &playback->side_replays[side], frame);
}

bool playback_uses_input(Playback *playback, uint32_t input) {
    if (!playback->used_inputs)
        playback->used_inputs = inputs_used(&playback->run, playback->program);
    return playback->used_inputs[input];
}

bool playback_inspect(Playback *playback, acc_object_info *info) {
    const acc_world *world = playback_world(playback);
    return world && acc_inspect(world, replay_object(playback->replay), info);
}

/* An event, and often a loop, starts with a jump, which is less telling than where it leads. */
static uint32_t follow_jump(const acc_program *program, uint32_t offset) {
    acc_table code = program->tables[ACC_PROGRAM_CODE];
    acc_instruction instruction;
    bool jumps = acc_decode(code.bytes + offset, code.count - offset, &instruction) > 0 &&
                 instruction.opcode == ACC_OP_GOTO;
    return jumps ? acc_label_offset(program, (uint32_t)instruction.operands[0]) : offset;
}

acc_source_line playback_line(const Playback *playback) {
    const Run *run = &playback->run;
    FrameRecord before = {.alive = playback->frame == 0,
                          .resume_offset = run->event.number * ACC_EVENT_SIZE};
    if (playback->frame > 0 && playback->frame <= playback->lookahead.frames.count)
        before = playback->lookahead.frames.items[playback->frame - 1];
    for (size_t i = 0; i < run->fires.count; i++)
        if (run->fires.items[i].frame == playback->frame)
            before.resume_offset = run->fires.items[i].event.number * ACC_EVENT_SIZE;
    if (!playback->program || !before.alive)
        return (acc_source_line){"", 0};
    return acc_source_of(playback->program, follow_jump(playback->program, before.resume_offset));
}

void playback_free(Playback *playback) {
    playback_changed(playback);
    forget_event_names(playback);
    free(playback->event_names.items);
    run_free(&playback->run);
}
