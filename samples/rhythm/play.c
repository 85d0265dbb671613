/* Judges presses, and keeps an object for each note in view. How they look is up to obj.txt. */
#include "play.h"

#include "assets.h"

#include <stdlib.h>
#include <string.h>

enum { LEAD_OUT = 90, TAP_FRAMES = 4 };

static const struct {
    int32_t within; /* frames from the note */
    uint32_t points;
    int32_t health;
    uint32_t event;
} grades[GRADES] = {
    [PERFECT] = {3, 300, 2, EVENT_Perfect}, [GREAT] = {6, 200, 1, EVENT_Great},
    [GOOD] = {10, 100, 0, EVENT_Good},      [BAD] = {HIT_WINDOW, 20, -2, EVENT_Bad},
    [MISS] = {0, 0, -6, EVENT_Miss},
};

/* Notes come in three kinds, A B C B A across the lanes. Keys have an event for each lane. */
static const uint32_t note_kinds[LANES] = {0, 1, 2, 1, 0};

static acc_object start_at(const Play *play, acc_world *world, uint32_t event, int lane) {
    return acc_start(world, event, play->spots[lane].x, play->spots[lane].y);
}

static void hear(Play *play, Sound sound) {
    if (play->heard_count < MAX_HEARD)
        play->heard[play->heard_count++] = sound;
}

/* The next note of a lane, or the one `ahead` after that. NULL past the last. */
static const Note *coming_note(const Play *play, const Chart *chart, int lane, uint32_t ahead) {
    uint32_t number = play->lanes[lane].next + ahead;
    return number < chart->tracks[lane].count ? &chart->tracks[lane].notes[number] : NULL;
}

static void award(Play *play, acc_world *world, int lane, Grade grade) {
    play->counts[grade]++;
    play->score += grades[grade].points;
    play->health += grades[grade].health;
    play->health = play->health > FULL_HEALTH ? FULL_HEALTH : play->health < 0 ? 0 : play->health;
    play->combo = grade < BAD ? play->combo + 1 : 0;
    if (play->combo > play->best_combo)
        play->best_combo = play->combo;

    acc_end(world, play->message);
    play->message = acc_start(world, grades[grade].event, 0, 0);
    acc_end(world, play->combo_count);
    if (play->combo > 1) {
        play->combo_count = acc_start(world, EVENT_Combo, 0, 0);
        acc_set_input(world, play->combo_count, INPUT_combo, play->combo);
    }
    if (grade < BAD)
        acc_set_input(world, start_at(play, world, EVENT_Burst, lane), INPUT_kind,
                      note_kinds[lane]);
}

static void finish_note(Play *play, acc_world *world, int lane, Grade grade) {
    Lane *state = &play->lanes[lane];
    acc_object look = play->views[lane].looks[state->next];
    if (state->holding)
        acc_snap(world, look); /* its head was held at the line, and now jumps to its true place */
    if (grade != MISS || state->holding)
        acc_fire(world, look, EVENT_NoteAEnd + note_kinds[lane]);
    award(play, world, lane, grade);
    state->holding = false;
    state->next++;
}

/* A press is judged against the nearest note. Any earlier note in the lane counts as missed. */
static void press(Play *play, acc_world *world, const Chart *chart, int lane) {
    const Note *note = coming_note(play, chart, lane, 0), *after;
    while ((after = coming_note(play, chart, lane, 1)) &&
           abs(after->start - play->frame) < abs(note->start - play->frame)) {
        finish_note(play, world, lane, MISS);
        note = after;
    }
    if (!note || abs(note->start - play->frame) > HIT_WINDOW) {
        hear(play, play->lanes[lane].sound);
        return;
    }
    Grade grade = PERFECT;
    while (abs(note->start - play->frame) > grades[grade].within)
        grade++;
    hear(play, note->sound);
    if (note->end == note->start) {
        finish_note(play, world, lane, grade);
    } else {
        award(play, world, lane, grade);
        play->lanes[lane].holding = true;
    }
}

static void judge(Play *play, acc_world *world, const Chart *chart, int lane, bool held,
                  bool pressed) {
    const Note *note = coming_note(play, chart, lane, 0);
    if (play->lanes[lane].holding) {
        /* A new press ends a hold too, because the button must have been let go in between. */
        if (!held || pressed || play->frame >= note->end)
            finish_note(play, world, lane, note->end - play->frame <= HIT_WINDOW ? PERFECT : MISS);
    } else if (note && play->frame - note->start > HIT_WINDOW) {
        finish_note(play, world, lane, MISS);
    }
    if (pressed)
        press(play, world, chart, lane);
}

static void show_key(Play *play, acc_world *world, int lane, bool held, bool pressed) {
    Lane *state = &play->lanes[lane];
    if (pressed) {
        acc_end(world, state->key);
        state->key = start_at(play, world, EVENT_Key1Down + lane, lane);
        state->down = true;
    } else if (state->down && !held) {
        acc_fire(world, state->key, EVENT_Key1Up + lane);
        state->down = false;
    }
    acc_set_input(world, state->key, INPUT_holding, state->holding);
}

static float y_of(const Play *play, const Chart *chart, acc_point line, int32_t frame) {
    double ahead = chart_distance(chart, frame) - chart_distance(chart, play->frame);
    return line.y - (float)(ahead * PIXELS_A_FRAME);
}

/* Distance only rises with time, so at any speed notes enter and leave the view in order. */
static void show_track(Play *play, acc_world *world, const Chart *chart, int number) {
    const Note *notes = chart->tracks[number].notes;
    View *view = &play->views[number];
    bool is_bars = number == BAR_TRACK;
    acc_point line = play->spots[is_bars ? LANES / 2 : number];

    for (; view->beyond < chart->tracks[number].count &&
           y_of(play, chart, line, notes[view->beyond].start) >= play->spots[SPOT_TOP].y;
         view->beyond++) {
        uint32_t event = is_bars ? EVENT_BarLine : EVENT_NoteA + note_kinds[number];
        view->looks[view->beyond] = acc_start(world, event, 0, 0);
    }
    while (view->first < view->beyond &&
           y_of(play, chart, line, notes[view->first].end) > play->spots[SPOT_BOTTOM].y)
        acc_end(world, view->looks[view->first++]);

    for (uint32_t i = view->first; i < view->beyond; i++) {
        float head = y_of(play, chart, line, notes[i].start);
        float tail = y_of(play, chart, line, notes[i].end);
        if (!is_bars && play->lanes[number].holding && play->lanes[number].next == i &&
            head > line.y)
            head = line.y;
        acc_move(world, view->looks[i], line.x, head);
        acc_set_input(world, view->looks[i], INPUT_length, head - tail);
    }
}

static void follow_soundings(Play *play, const Chart *chart) {
    for (; play->next_sounding < chart->sounding_count; play->next_sounding++) {
        const Sounding *sounding = &chart->soundings[play->next_sounding];
        if (sounding->frame > play->frame)
            break;
        if (sounding->lane == BACKING)
            hear(play, sounding->sound);
        else
            play->lanes[sounding->lane].sound = sounding->sound;
    }
}

void play_show_status(const Play *play, acc_world *world, const Chart *chart) {
    double minutes = play->frame / (60.0 * ACC_STEPS_PER_SECOND);
    acc_set_global_text(world, GLOBAL_title, chart->title);
    acc_set_global(world, GLOBAL_beat, minutes * chart->tempo);
    acc_set_global(world, GLOBAL_progress, play->frame / (chart->end + 1.0));
    acc_set_global(world, GLOBAL_score, play->score);
    acc_set_global(world, GLOBAL_best_combo, play->best_combo);
    acc_set_global(world, GLOBAL_health, play->health / (double)FULL_HEALTH);
}

/* Copies the points that the last step's `setdata` gave. */
static void read_spots(const acc_world *world, acc_point spots[SPOTS]) {
    for (uint32_t i = 0; i < world->data.count; i++) {
        const acc_datum *datum = &world->data.items[i];
        if (datum->slot < SPOTS)
            spots[datum->slot] = (acc_point){(float)datum->x, (float)datum->y};
    }
}

void play_start(Play *play, acc_world *world, const Chart *chart) {
    memset(play, 0, sizeof *play);
    play->frame = -LEAD_IN;
    play->health = FIRST_HEALTH;
    for (int lane = 0; lane < LANES; lane++)
        play->lanes[lane].sound = first_sound(lane);
    acc_start(world, EVENT_FrameInit, 0, 0);
    acc_start(world, EVENT_HealthBar, 0, 0);
    play_show_status(play, world, chart);
    acc_step(world); /* for the layout */
    read_spots(world, play->spots);
    play->message = acc_start(world, EVENT_Ready, 0, 0);
}

void play_step(Play *play, acc_world *world, const Chart *chart, Buttons buttons) {
    play->heard_count = 0;
    follow_soundings(play, chart);
    for (int lane = 0; lane < LANES; lane++) {
        bool held = buttons.held >> lane & 1, pressed = buttons.pressed >> lane & 1;
        judge(play, world, chart, lane, held, pressed);
        show_key(play, world, lane, held, pressed);
    }
    for (int track = 0; track < TRACKS; track++)
        show_track(play, world, chart, track);
    play_show_status(play, world, chart);
    acc_step(world);
    read_spots(world, play->spots);
    play->frame++;
}

bool play_is_over(const Play *play, const Chart *chart) {
    return play->health == 0 || play->frame > chart->end + LEAD_OUT;
}

double play_accuracy(const Play *play, const Chart *chart) {
    return play->score / ((double)grades[PERFECT].points * chart->judgements);
}

Buttons play_perfectly(const Play *play, const Chart *chart) {
    Buttons buttons = {0};
    for (int lane = 0; lane < LANES; lane++) {
        const Note *note = coming_note(play, chart, lane, 0);
        uint32_t done = play->lanes[lane].next;
        bool lingers =
            done > 0 && play->frame < chart->tracks[lane].notes[done - 1].end + TAP_FRAMES;
        if (note && note->start == play->frame)
            buttons.pressed |= 1U << lane;
        if (lingers || (note && note->start <= play->frame))
            buttons.held |= 1U << lane;
    }
    return buttons;
}
