/* The course of the game: its phases, the pause, and the pace of the level. */
#include "quest.h"

#include "assets.h"
#include "combat.h"

#include <math.h>

static const float LAIR_DOORSTEP = 56; /* how far into the lair the fox gets before it is noticed */

/* The first box of that kind. level.txt marks out its regions with these. */
static acc_rect region(const acc_world *level, uint32_t kind) {
    for (uint32_t i = 0; i < level->boxes.count; i++)
        if (level->boxes.items[i].kind == kind)
            return level->boxes.items[i].rect;
    return (acc_rect){0, 0, WIDTH, HEIGHT};
}

static acc_rect bounds_of(const Quest *quest, const acc_world *level) {
    return region(level, quest->in_lair ? BOX_lair : BOX_bounds);
}

static void begin_fight(Quest *quest, acc_world *level) {
    acc_fire(level, quest->boss, EVENT_Fight);
    quest->met_boss = true;
    quest->phase = PLAYING;
}

static void enter_lair(Quest *quest, acc_world *level, acc_world *overlay) {
    quest->in_lair = true;
    if (quest->met_boss) {
        begin_fight(quest, level);
        return;
    }
    acc_fire(level, quest->boss, EVENT_Wake);
    quest->dialogue = acc_start(overlay, EVENT_Dialogue, 0, 0);
    quest->phase = TALKING;
}

static void check_falls(Quest *quest, acc_world *level, acc_world *overlay) {
    if (quest->fox.at.y > region(level, BOX_water).top) {
        acc_start(level, EVENT_Splash, quest->fox.at.x, quest->fox.at.y);
        quest->hearts -= quest->hearts > 0;
    } else if (quest->hearts == 0) {
        quest->slow_turns = PARRY_TURNS;
    } else {
        return;
    }
    acc_start(overlay, EVENT_Curtain, 0, 0);
    quest->phase = FALLEN;
}

static void return_to_lantern(Quest *quest, acc_world *level) {
    if (quest->in_lair)
        acc_restart(level, quest->boss, EVENT_Mossback);
    if (quest->hearts == 0)
        quest->hearts = FULL_HEARTS;
    quest->in_lair = false;
    quest->phase = PLAYING;
    fox_place(&quest->fox, level, quest->lantern);
    quest->fox.safe = SAFE_STEPS;
    camera_cut(&quest->camera, &quest->fox, bounds_of(quest, level));
}

/* The scripts time these, so the designer can change when each comes. */
static void heed_cue(Quest *quest, acc_world *level, acc_world *overlay, const acc_cue *cue) {
    if (cue->cue == CUE_foe && cue->value >= 1 && cue->value < INT32_MAX) {
        enlist_foe(quest, level, cue->object, (int32_t)cue->value);
    } else if (cue->cue == CUE_boss) {
        quest->boss = cue->object;
    } else if (cue->cue == CUE_shake) {
        quest->camera.shake = (float)cue->value;
    } else if (cue->cue == CUE_dark) {
        return_to_lantern(quest, level);
    } else if (cue->cue == CUE_victory) {
        acc_fire(level, quest->fox.object, EVENT_Cheer);
        quest->dialogue = acc_start(overlay, EVENT_Victory, 0, 0);
    } else if (cue->cue == CUE_the_end) {
        quest->phase = WON;
    }
}

static void step_level(Quest *quest, acc_world *level, acc_world *overlay) {
    fox_step(&quest->fox, level, bounds_of(quest, level));
    acc_step(level);
    for (uint32_t i = 0; i < level->cues.count; i++)
        heed_cue(quest, level, overlay, &level->cues.items[i]);
    combat_step(quest, level);
    if (quest->phase == PLAYING)
        check_falls(quest, level, overlay);
    if (quest->phase == PLAYING && !quest->in_lair &&
        quest->fox.at.x > region(level, BOX_lair).left + LAIR_DOORSTEP)
        enter_lair(quest, level, overlay);
    camera_follow(&quest->camera, &quest->fox, bounds_of(quest, level));
}

static void step_interface(Quest *quest, acc_world *level, acc_world *overlay) {
    const Foe *boss = foe_of(quest, level, quest->boss);
    bool fighting = boss && quest->in_lair && quest->met_boss;
    acc_set_global(overlay, GLOBAL_hearts, quest->hearts);
    acc_set_global(overlay, GLOBAL_embers, quest->embers);
    acc_set_global(overlay, GLOBAL_boss_health,
                   fighting ? (double)boss->health / boss->full_health : 0);
    acc_step(overlay);
    acc_set_global(level, GLOBAL_talking, acc_get_input(overlay, quest->dialogue, INPUT_speaking));
    for (uint32_t i = 0; i < overlay->cues.count; i++)
        heed_cue(quest, level, overlay, &overlay->cues.items[i]);
}

static void use_menu(Quest *quest, acc_world *overlay, Controls controls) {
    quest->row = (quest->row + controls.menu + ACC_CONST_MENU_ROWS) % ACC_CONST_MENU_ROWS;
    acc_set_input(overlay, quest->menu, INPUT_chosen, quest->row);
    if (controls.pause || controls.confirm)
        acc_end(overlay, quest->menu);
    if (controls.confirm && !controls.pause && quest->row != ACC_CONST_GO_ON)
        quest->phase = quest->row == ACC_CONST_QUIT ? QUITTING : STARTING_OVER;
}

/* Gives the controls to whatever has the player's attention. */
static void route_controls(Quest *quest, acc_world *level, acc_world *overlay, Controls controls) {
    Controls for_fox = {0};
    if (acc_alive(overlay, quest->menu)) {
        use_menu(quest, overlay, controls);
    } else if (quest->phase == TITLE && controls.confirm) {
        acc_fire(overlay, quest->status, EVENT_Status);
        quest->phase = PLAYING;
    } else if (quest->phase == WON && controls.confirm) {
        quest->phase = STARTING_OVER;
    } else if (controls.pause && quest->phase != FALLEN) {
        quest->menu = acc_start(overlay, EVENT_Pause, 0, 0);
        quest->row = ACC_CONST_GO_ON;
    } else if (quest->phase == TALKING && !acc_alive(overlay, quest->dialogue)) {
        begin_fight(quest, level);
    } else if (quest->phase == TALKING) {
        acc_set_input(overlay, quest->dialogue, INPUT_pressed, controls.confirm || controls.strike);
    } else if (quest->phase == PLAYING) {
        for_fox = controls;
    }
    fox_listen(&quest->fox, for_fox);
}

void quest_start(Quest *quest, acc_world *level, acc_world *overlay) {
    acc_point start = {(float)acc_get_global(level, GLOBAL_fox_x),
                       (float)acc_get_global(level, GLOBAL_fox_y)};
    *quest = (Quest){.hearts = FULL_HEARTS, .lantern = start, .step_turns = 1};
    acc_start(level, EVENT_Level, 0, 0);
    quest->fox.object = acc_start(level, EVENT_Fox, start.x, start.y);
    quest->status = acc_start(overlay, EVENT_Title, 0, 0);
    acc_set_global(overlay, GLOBAL_full_hearts, FULL_HEARTS);
    acc_step(level); /* which lays the ground, before the fox can fall */
    fox_place(&quest->fox, level, start);
    camera_cut(&quest->camera, &quest->fox, bounds_of(quest, level));
}

void quest_turn(Quest *quest, acc_world *level, acc_world *overlay, Controls controls) {
    route_controls(quest, level, overlay, controls);

    bool paused = acc_alive(overlay, quest->menu);
    if (!paused && quest->slow_turns > 0)
        quest->slow_turns--;
    if (quest->turn < quest->step_turns)
        quest->turn++;
    if (!paused && quest->turn == quest->step_turns) {
        step_level(quest, level, overlay);
        quest->step_turns = quest->slow_turns > 0 ? SLOWNESS : 1;
        quest->turn = 0;
    }
    step_interface(quest, level, overlay);
}

float quest_level_fraction(const Quest *quest, float turn_fraction) {
    return fminf(((float)quest->turn + turn_fraction) / (float)quest->step_turns, 1);
}
