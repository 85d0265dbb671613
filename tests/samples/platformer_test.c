/* The platformer's rules, played with no window. The fox starts on flat ground. */
#include "assets.h"
#include "samples/platformer/combat.h"
#include "tests/samples/game_checks.h"

#include <math.h>

/* From level.txt: the right edge of the first step, which has water beyond it, and a ledge. */
static const acc_point BRINK = {34 * 16, 9 * 16}, LEDGE = {41 * 16, 7 * 16};
static const acc_point BEFORE_LAIR = {94 * 16, 11 * 16};

static Quest quest;
static Fox *const fox = &quest.fox;
static acc_world *level, *overlay;

static void play_for(int turns, Controls controls) {
    while (turns-- > 0) {
        quest_turn(&quest, level, overlay, controls);
        assert_clean_step(level);
        assert_clean_step(overlay);
    }
}

static void rest(int turns) {
    play_for(turns, (Controls){0});
}

#define PLAY_UNTIL(condition, ...)                              \
    for (int spent = 0; !(condition); play_for(1, __VA_ARGS__)) \
    ck_assert_msg(++spent < 6000, "never saw " #condition)

static void begin(void) {
    level = open_world("platformer");
    overlay = open_world("platformer");
    quest_start(&quest, level, overlay);
    play_for(1, (Controls){.confirm = true});
    rest(2);
}

static acc_object_info info_of(const acc_world *world, acc_object object) {
    acc_object_info info;
    ck_assert(acc_inspect(world, object, &info));
    return info;
}

static uint32_t level_steps(void) {
    return info_of(level, quest.boss).frame;
}

static float height_of_jump(int turns_held) {
    begin();
    float ground = fox->at.y, top = ground;
    play_for(1, (Controls){.jump = true, .jump_held = true});
    for (int turn = 1; !fox->grounded; turn++) {
        play_for(1, (Controls){.jump_held = turn < turns_held});
        top = fminf(top, fox->at.y);
    }
    return ground - top;
}

START_TEST(a_longer_press_jumps_higher) {
    float tap = height_of_jump(1), middling = height_of_jump(6), full = height_of_jump(99);
    ck_assert(tap > 8 && tap < 24);
    ck_assert(middling > tap + 8 && middling < full - 8);
    ck_assert(full > 48 && full < 64); /* three tiles, but not four */
}

static bool jumps_after_leaving_the_ground(int turns) {
    begin();
    fox_place(fox, level, BRINK);
    PLAY_UNTIL(!fox->grounded, (Controls){.run = 1});
    play_for(turns - 1, (Controls){.run = 1});
    play_for(1, (Controls){.run = 1, .jump = true, .jump_held = true});
    return fox->velocity.y < 0;
}

START_TEST(a_jump_works_just_after_running_off_an_edge) {
    ck_assert(jumps_after_leaving_the_ground(1));
    ck_assert(jumps_after_leaving_the_ground(COYOTE_STEPS));
    ck_assert(!jumps_after_leaving_the_ground(COYOTE_STEPS + 1));
}

START_TEST(there_is_no_second_jump_in_the_air) {
    begin();
    play_for(1, (Controls){.jump = true, .jump_held = true});
    float speed = fox->velocity.y;
    play_for(1, (Controls){.jump = true, .jump_held = true});
    ck_assert(fox->velocity.y > speed);
}

static bool jumps_when_pressed_before_landing(int turns) {
    begin();
    play_for(1, (Controls){.jump = true});
    int flight = 0;
    for (; !fox->grounded; flight++)
        rest(1);
    play_for(1, (Controls){.jump = true});
    rest(flight - turns);
    play_for(1, (Controls){.jump = true});
    rest(turns);
    return fox->velocity.y < 0;
}

START_TEST(a_jump_that_is_pressed_just_before_landing_is_kept) {
    ck_assert(jumps_when_pressed_before_landing(1));
    ck_assert(jumps_when_pressed_before_landing(BUFFER_STEPS - 1));
    ck_assert(!jumps_when_pressed_before_landing(BUFFER_STEPS + 1));
}

START_TEST(the_fox_stops_at_a_wall_and_jumps_up_through_a_ledge) {
    begin();
    fox_place(fox, level, (acc_point){25 * 16, 11 * 16});
    play_for(20, (Controls){.run = 1});
    ck_assert(fox->at.x > 25 * 16 && fox->at.x < 26 * 16 && fox->at.y == 11 * 16);

    fox_place(fox, level, (acc_point){LEDGE.x, LEDGE.y + 48});
    play_for(1, (Controls){.jump = true, .jump_held = true});
    PLAY_UNTIL(fox->grounded, (Controls){.jump_held = true});
    ck_assert(fox->at.y == LEDGE.y);
}

static acc_point sword_from_fox(void) {
    for (uint32_t i = 0; i < level->draws.count; i++) {
        const acc_draw *draw = &level->draws.items[i];
        if (draw->shape == ACC_SHAPE_SPRITE && draw->sprite == SPRITE_sword)
            return (acc_point){draw->x - fox->at.x, draw->y - fox->at.y};
    }
    ck_abort_msg("there is no sword");
}

START_TEST(the_sword_is_at_the_slice_of_the_hand_whichever_way_the_fox_faces) {
    begin();
    play_for(1, (Controls){.run = _i ? -1 : 1, .strike = true});
    acc_point raised = sword_from_fox();
    rest(3);
    acc_point swung = sword_from_fox();
    ck_assert_float_eq_tol(raised.x * (float)fox->facing, -7, 0.01);
    ck_assert_float_eq_tol(raised.y, -17, 0.01);
    ck_assert_float_eq_tol(swung.x * (float)fox->facing, 13, 0.01);
    ck_assert_float_eq_tol(swung.y, -11, 0.01);
}

static const Foe *add_foe(uint32_t event, float ahead) {
    acc_object object = acc_start(level, event, fox->at.x + ahead, fox->at.y);
    rest(2);
    return foe_of(&quest, level, object);
}

START_TEST(a_slash_hits_once_and_stops_only_the_two_who_meet) {
    begin();
    const Foe *beetle = add_foe(EVENT_Beetle, 40);
    play_for(1, (Controls){.strike = true});
    PLAY_UNTIL(beetle->health == 1, (Controls){0});

    uint32_t steps = level_steps(), slash = info_of(level, fox->object).frame;
    float x = info_of(level, beetle->object).x;
    play_for(HIT_STOP_STEPS, (Controls){.run = 1, .jump = true});
    ck_assert_uint_eq(level_steps(), steps + HIT_STOP_STEPS);
    ck_assert_uint_eq(info_of(level, fox->object).frame, slash);
    ck_assert(info_of(level, beetle->object).x == x && fox->grounded);

    rest(1);
    ck_assert_msg(!fox->grounded, "the jump that was pressed in the hit-stop was lost");
    rest(12);
    ck_assert_int_eq(beetle->health, 1);
}

START_TEST(a_touch_costs_one_heart_and_then_the_fox_is_safe_for_a_while) {
    begin();
    add_foe(EVENT_Beetle, 0);
    ck_assert_int_eq(quest.hearts, FULL_HEARTS - 1);
    ck_assert_uint_eq(info_of(level, fox->object).event, EVENT_Hurt);
    rest(SAFE_STEPS / 2);
    add_foe(EVENT_Beetle, 0);
    ck_assert_int_eq(quest.hearts, FULL_HEARTS - 1);
    rest(SAFE_STEPS);
    add_foe(EVENT_Beetle, 0);
    ck_assert_int_lt(quest.hearts, FULL_HEARTS - 1);
}

static Controls parry(void) {
    return (Controls){.strike = pilot(&quest, level, overlay).strike};
}

START_TEST(a_shot_that_is_struck_back_slows_the_level_alone_and_beats_its_shooter) {
    begin();
    const Foe *toadstool = add_foe(EVENT_Toadstool, 110);
    PLAY_UNTIL(quest.slow_turns > 0, parry());
    uint32_t steps = level_steps(), interface_steps = info_of(overlay, quest.status).frame;
    rest(5 * SLOWNESS);
    ck_assert_uint_eq(level_steps(), steps + 5);
    ck_assert_uint_eq(info_of(overlay, quest.status).frame, interface_steps + 5 * SLOWNESS);

    PLAY_UNTIL(quest.slow_turns == 0 && toadstool->health == 0, (Controls){0});
    ck_assert_int_eq(quest.hearts, FULL_HEARTS);
}

START_TEST(a_press_between_two_slow_steps_is_not_lost) {
    begin();
    quest.slow_turns = PARRY_TURNS;
    rest(1);
    play_for(1, (Controls){.jump = true});
    ck_assert(fox->grounded);
    rest(SLOWNESS);
    ck_assert(!fox->grounded);
}

START_TEST(the_pause_holds_the_level_still_while_its_menu_moves) {
    begin();
    quest.slow_turns = _i ? PARRY_TURNS : 0;
    rest(2);
    uint32_t steps = level_steps();
    play_for(1, (Controls){.pause = true});
    play_for(9, (Controls){.run = 1});
    ck_assert_uint_eq(level_steps(), steps);
    ck_assert(quest_level_fraction(&quest, 0) == 1 && quest_level_fraction(&quest, 0.5f) == 1);
    ck_assert_uint_eq(info_of(overlay, quest.menu).frame, 10);

    play_for(1, (Controls){.confirm = true, .jump = true});
    ck_assert_uint_eq(level_steps(), steps + 1);
    ck_assert_msg(fox->grounded, "the press that closed the menu also jumped");
    play_for(1, (Controls){.pause = true});
    play_for(1, (Controls){.menu = _i ? -1 : 1});
    play_for(1, (Controls){.confirm = true});
    ck_assert_int_eq(quest.phase, _i ? QUITTING : STARTING_OVER);
}

START_TEST(the_water_costs_a_heart_and_the_fox_is_back_without_a_smear) {
    begin();
    acc_point start = fox->at;
    fox_place(fox, level, BRINK);
    PLAY_UNTIL(quest.phase == FALLEN, (Controls){.run = fox->at.x < BRINK.x + 16});
    PLAY_UNTIL(quest.phase == PLAYING, (Controls){0});
    ck_assert_int_eq(quest.hearts, FULL_HEARTS - 1);
    rest(1);
    const acc_draw_list *halfway = acc_blend_steps(level, 0.5f);
    for (uint32_t i = 0; i < halfway->count; i++)
        if (acc_origin_of(level, i).object.id == fox->object.id)
            ck_assert_float_eq_tol(halfway->items[i].x, start.x, 16);
    ck_assert(quest.camera.before.x == 0 && fox->at.x == start.x);
}

static void walk_into_lair(void) {
    PLAY_UNTIL(quest.in_lair, (Controls){.run = 1});
}

START_TEST(a_press_finishes_a_line_of_dialogue_and_the_next_moves_on) {
    begin();
    fox_place(fox, level, BEFORE_LAIR);
    walk_into_lair();
    rest(20);
    ck_assert(acc_get_global(level, GLOBAL_talking) == 1);
    int presses = 0;
    for (; quest.phase == TALKING; presses++) {
        play_for(1, (Controls){.confirm = true});
        rest(2);
    }
    ck_assert_int_eq(presses, 2 * 3);
    ck_assert_uint_eq(info_of(level, quest.boss).event, EVENT_Fight);
}

START_TEST(after_a_defeat_the_boss_is_whole_again_and_says_no_more) {
    begin();
    fox_place(fox, level, BEFORE_LAIR);
    walk_into_lair();
    const Foe *boss = foe_of(&quest, level, quest.boss);
    uint32_t foes = quest.foe_count;
    PLAY_UNTIL(boss->health < boss->full_health, pilot(&quest, level, overlay));
    PLAY_UNTIL(quest.phase == FALLEN, (Controls){0});
    ck_assert_int_eq(quest.hearts, 0);
    PLAY_UNTIL(quest.phase == PLAYING, (Controls){0});
    rest(3);
    ck_assert(quest.hearts == FULL_HEARTS && fox->at.x == BEFORE_LAIR.x);
    ck_assert(boss->health == boss->full_health && quest.foe_count == foes);
    ck_assert_uint_eq(count_draws_of(level, SPRITE_fist), 2);
    walk_into_lair();
    ck_assert_uint_eq(info_of(level, quest.boss).event, EVENT_Fight);
}

START_TEST(autoplay_wins_without_a_fall) {
    begin();
    PLAY_UNTIL(quest.phase == WON || quest.phase == FALLEN, pilot(&quest, level, overlay));
    ck_assert_int_eq(quest.phase, WON);
    for (uint32_t i = 0; i < quest.foe_count; i++)
        ck_assert_int_eq(quest.foes[i].health, 0);
    ck_assert_int_gt(quest.embers, 10);
    ck_assert_uint_eq(count_draws_of(level, SPRITE_sun), 1);
}

START_TEST(random_play_never_faults_or_leaves_the_fox_inside_the_ground) {
    uint64_t seed = (uint64_t)_i + 1;
    begin();
    fox_place(fox, level, _i % 2 ? BEFORE_LAIR : LEDGE);
    for (int round = 0; round < 400; round++) {
        Controls controls = {.run = (int32_t)random_below(&seed, 3) - 1};
        controls.jump_held = controls.jump = controls.confirm = random_below(&seed, 2);
        controls.strike = random_below(&seed, 2);
        play_for(1 + (int)random_below(&seed, 12), controls);
        ck_assert(quest.hearts >= 0 && quest.hearts <= FULL_HEARTS);
        for (uint32_t i = 0; i < level->boxes.count; i++) {
            acc_rect rect = level->boxes.items[i].rect;
            if (level->boxes.items[i].kind == BOX_solid && fox->at.y > rect.top)
                ck_assert(fox->at.x <= rect.left || fox->at.x >= rect.right);
        }
    }
}

START_TEST(each_event_plays_alone) {
    assert_events_play_alone("platformer");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_longer_press_jumps_higher);
    tcase_add_test(tests, a_jump_works_just_after_running_off_an_edge);
    tcase_add_test(tests, there_is_no_second_jump_in_the_air);
    tcase_add_test(tests, a_jump_that_is_pressed_just_before_landing_is_kept);
    tcase_add_test(tests, the_fox_stops_at_a_wall_and_jumps_up_through_a_ledge);
    tcase_add_loop_test(tests, the_sword_is_at_the_slice_of_the_hand_whichever_way_the_fox_faces, 0,
                        2);
    tcase_add_test(tests, a_slash_hits_once_and_stops_only_the_two_who_meet);
    tcase_add_test(tests, a_touch_costs_one_heart_and_then_the_fox_is_safe_for_a_while);
    tcase_add_test(tests, a_shot_that_is_struck_back_slows_the_level_alone_and_beats_its_shooter);
    tcase_add_test(tests, a_press_between_two_slow_steps_is_not_lost);
    tcase_add_loop_test(tests, the_pause_holds_the_level_still_while_its_menu_moves, 0, 2);
    tcase_add_test(tests, the_water_costs_a_heart_and_the_fox_is_back_without_a_smear);
    tcase_add_test(tests, a_press_finishes_a_line_of_dialogue_and_the_next_moves_on);
    tcase_add_test(tests, after_a_defeat_the_boss_is_whole_again_and_says_no_more);
    tcase_add_test(tests, autoplay_wins_without_a_fall);
    tcase_add_loop_test(tests, random_play_never_faults_or_leaves_the_fox_inside_the_ground, 0, 4);
    tcase_add_test(tests, each_event_plays_alone);
}
