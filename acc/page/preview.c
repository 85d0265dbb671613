/* The page's C side, as WebAssembly: the player's own playback, for JavaScript to drive. So a page
 * finds the same lengths, bounds and frames as the player does. */
#include "acc/player/playback.h"
#include "acc/run/inputs.h"
#include "base/clock.h"
#include "bindings/web/core/exports.h"

#include <stdlib.h>

static Playback playback;

__attribute__((import_module("page"), import_name("milliseconds"))) double page_milliseconds(void);

int64_t clock_now(void) {
    return (int64_t)(page_milliseconds() * CLOCK_MILLISECOND);
}

/* ---- The run ---- */

EXPORT(loadPlayback, void, (uint32_t event)) {
    playback.run.event.number = event;
    playback_load(&playback, &web_program);
}

EXPORT(startEvent, void, (uint32_t event)) {
    playback_start(&playback, event);
}

EXPORT(fireEvent, bool, (uint32_t event)) {
    return playback_fire(&playback, event);
}

EXPORT(addFire, void, (uint32_t frame, uint32_t event)) {
    EventRef fired = {NULL, event};
    event_resolve(&fired, &web_program);
    run_add_fire(&playback.run, frame, fired);
    playback_changed(&playback);
}

EXPORT(setSeed, void, (uint64_t seed)) {
    playback.run.seed = seed;
    playback_changed(&playback);
}

/* ---- Inputs and globals, numbered as one ---- */

/* Gives its name, or NULL after the last. */
EXPORT(describeInput, const char *, (uint32_t index)) {
    if (index >= run_input_count(&web_program))
        return NULL;
    RunInput input = run_input_at(&playback.run, &web_program, index);
    bool is_used = playback_uses_input(&playback, index);
    GIVE(input.type, is_used, input.is_global, input.value, (uintptr_t)input.text);
    return input.name;
}

/* Takes the value as --set does. Gives NULL, or words for why not. */
EXPORT(changeInput, const char *, (uint32_t index, const char *value)) {
    RunInput input = run_input_at(&playback.run, &web_program, index);
    const char *refusal = input_refusal(input.type, value, &input.value);
    if (!refusal) {
        run_set_text(&playback.run, input.name, value);
        playback_changed(&playback);
    }
    return refusal;
}

EXPORT(resetInputs, void, (void)) {
    run_reset_inputs(&playback.run);
    playback_changed(&playback);
}

/* ---- Playing ---- */

EXPORT(seek, void, (int32_t frame)) {
    playback_seek(&playback, frame);
}

EXPORT(tick, void, (int speed)) {
    playback.speed = speed;
    playback_tick(&playback);
}

EXPORT(lookAhead, bool, (void)) {
    return playback_look_ahead(&playback);
}

/* Gives the draws of the frame on show, and in the record all of `Status` in playback.ts. */
EXPORT(showFrame, const acc_draw_list *, (void)) {
    const acc_world *world = playback_world(&playback);
    const Lookahead *ahead = &playback.lookahead;
    acc_area bounds = ahead->search.ended ? ahead->bounds : ahead->early_bounds;
    GIVE(playback.run.event.number, playback.frame, playback.length, playback.ends, bounds.left,
         bounds.top, bounds.right, bounds.bottom);
    return &world->draws;
}

/* ---- The timeline. Each call fills the record, and is false or NULL past the last. ---- */

EXPORT(frameAt, bool, (uint32_t index)) {
    const Lookahead *ahead = &playback.lookahead;
    return index < ahead->frames.count &&
           GIVE(ahead->frames.items[index].draws, ahead->frames.items[index].has_cue);
}

EXPORT(fireAt, bool, (uint32_t index)) {
    const Run *run = &playback.run;
    return index < run->fires.count &&
           GIVE(run->fires.items[index].frame, run->fires.items[index].event.number);
}

EXPORT(firstFault, const char *, (void)) {
    const Lookahead *ahead = &playback.lookahead;
    return ahead->faults.count ? web_describe_fault(&ahead->faults.items[0].fault) : NULL;
}

/* The lighter squares of a checkerboard. It is drawn under the frame, not behind the canvas, since
 * most draw modes need the pixels that they blend with. */
EXPORT(checkerboard, const acc_draw_list *, (uint32_t columns, uint32_t rows, uint32_t color)) {
    static ARRAY(acc_draw) squares;
    static acc_draw_list list;
    squares.count = 0;
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = row % 2; column < columns; column += 2) {
            acc_draw square = acc_plain_draw(0, (float)column, (float)row);
            square.shape = ACC_SHAPE_RECT;
            square.rect = (acc_rect){0, 0, 1, 1};
            square.color = color;
            ARRAY_PUSH(&squares, square);
        }
    list = (acc_draw_list){.items = squares.items, .count = (uint32_t)squares.count};
    return &list;
}
