/* The picture between two steps, case by case. blend_model_test.c has random scripts. */
#include "tests/runtime/vm/frames.h"
#include "tests/support/images.h"

#include <string.h>

static const acc_world_options tracked = {.track_draws = true};

static const char *blended_text(acc_world *world, float fraction) {
    return frame_text(
        &(acc_world){.draws = *acc_blend_steps(world, fraction), .cues.items = world->cues.items});
}

static const char *next_halfway(acc_world *world) {
    acc_step(world);
    return blended_text(world, 0.5F);
}

/* Event 0 is started at (0, 0), and each step is shown halfway from the one before. */
static void assert_halfway(const acc_program *program, const char *frames) {
    acc_world *world = world_of(program, &tracked);
    acc_start(world, 0, 0, 0);
    const char *text = next_halfway(world);
    for (const char *next = frames; *next; next++)
        if (*next == '|')
            text = format_text("%s | %s", text, next_halfway(world));
    ck_assert_str_eq(text, frames);
}

static const Scene scenes[] = {
    {"over 2 { draw 1..2 0..10 0..-4 sx=1..2 sy=1..5 rot=0..deg(90) color=0x00204060..0xff406080 }",
     "1@0,0#00204060 | 2@5,-2*1.5,3r45#80305070"},
    {"over 2 { group sy=1..0.5 { draw 1 0 0 rot=deg(45) } }",
     "1@0,0r45 | 1@0,0*0.895,0.816r35.783k-0.375"},
    /* Angles go the short way, however many turns lie between their numbers. */
    {"over 2 { draw 1 0 0 rot=deg(350)..deg(20) }", "1@0,0r350 | 1@0,0r5"},
    {"over 2 { draw 1 0 0 rot=deg(-170)..deg(890) }", "1@0,0r-170 | 1@0,0r900"},
    /* The nth run of a statement matches the nth, whatever comes between. */
    {"hold {\nif frame == 1 { draw 9 0 0 }\nrepeat (2 + frame) i { draw 1 (frame * 10) i }\n}",
     "1@0,0 1@0,1 | 9@0,0 1@5,0 1@5,1 1@10,2 | 1@15,0 1@15,1 1@15,2 1@20,3"},
    {"hold { repeat 2 i { clip 0 0 (frame + i) 9 { draw 1 (frame * 10) i } } }",
     "1@0,1[0,0,1,9] | 1@10,0[0,0,1,9] 1@5,1[0,0,1.5,9]"},
    {"macro dot y { draw 1 (frame * 10) y }\nhold {\nif frame == 0 { dot 1 }\ndot 2\n}",
     "1@0,1 1@0,2 | 1@5,2"},
    /* With no match, a draw and its clip move with the object, from where that first drew. */
    {"draw 1 0 0\nmove 10 0\nframeend\nclip 0 0 4 4 { draw 2 0 7 }\nmove 90 0",
     "1@0,0 | 2@5,7[5,0,9,4]"},
    {"hold {\nmove 10 0\nif frame % 2 { draw 1 0 0 }\n}", " | 1@15,0 |  | 1@35,0"},
    {"on A { hold {\nmove 10 0\nif frame == 1 { spawn B 0 3 attached }\n} }\non B { hold { if frame != 1 { draw 2 0 0 } } }",
     " | 2@15,3 |  | 2@35,3"},
    {"on A { spawn B 0 0 }\non B { hold {\nself.x += 100\ndraw 2 0 0\n} }", " | 2@100,0 | 2@150,0"},
    /* A flip shows at once, while the object's motion goes on. */
    {"hold {\nself.x += 10\nmirror frame\ndraw 1 4 0 rot=deg(10)\n}",
     "1@14,0r10 | 1@11,0*-1,1r-10 | 1@21,0*-1,1r-10"},
    {"over 2 { draw 1 0 0..8 sy=1..-1 }", "1@0,0 | 1@0,8*1,-1"},
    {"on A {\nspawn B 4 0 attached\nhold {\nself.x += 10\nmirror frame\ngroup 6 0 upright { draw 1 0 0 }\n}\n}\non B { hold { draw 2 0 0 } }",
     "1@16,0 2@14,0 | 1@9,0 2@11,0*-1,1"},
    /* A clip is blended for all its draws, and two clips that meet come from their own places. */
    {"over 2 { clip 0 0 2..10 9 {\nif frame { draw 2 0 0 }\ndraw 1 0 0\n} }",
     "1@0,0[0,0,2,9] | 2@0,0[0,0,6,9] 1@0,0[0,0,6,9]"},
    {"over 2 {\nclip 0 0 2..10 9 { draw 1 0 0 }\nclip 8..0 0 10 9 { draw 2 0 0 }\n}",
     "1@0,0[0,0,2,9] 2@0,0[8,0,10,9] | 1@0,0[0,0,6,9] 2@0,0[4,0,10,9]"},
    /* `snap` serves before or after the jump, and before or after the draws. */
    {"hold {\nif frame == 1 { snap }\ndraw 1 (frame * 10) 0\n}", "1@0,0 | 1@10,0 | 1@15,0"},
    {"hold {\ndraw 1 0 0\nmove 10 0\nif frame == 1 {\nself.x = 500\nsnap\n}\n}",
     "1@0,0 | 1@10,0 | 1@500,0 | 1@505,0"},
    {"on A {\nspawn B 0 0 attached\nspawn B 0 9\nframeend\nframeend\nself.x = 500\nsnap\nhold { }\n}\non B { hold { draw 2 (age * 2) 0 } }",
     "2@0,0 | 2@1,0 2@0,9 | 2@504,0 2@1,9 | 2@505,0 2@3,9"},
    /* The word is still free for older scripts. */
    {"var snap = 2\nsnap:\nsnap = snap + 2\ndraw 1 snap 0\nframeend\ngoto snap", "1@4,0 | 1@5,0"},
    {"hold { snap }\nmacro snap { draw 1 frame 0 }", "1@0,0 | 1@0.5,0"},
};

START_TEST(draws_are_shown_between_their_last_two_steps) {
    assert_halfway(program_of(scenes[_i].script), scenes[_i].frames);
}
END_TEST

START_TEST(a_text_matches_as_a_whole_and_only_at_the_same_length) {
    acc_world *world = world_of(
        program_with_art(
            "hold { repeat 2 i { text digits \"{i ? 77 : 9 + frame}\" (frame * 10) (i * 50) } }"),
        &tracked);
    acc_start(world, 0, 0, 0);
    acc_step(world);
    for (int frame = 1; frame <= 2; frame++) {
        acc_step(world);
        const acc_draw *blended = acc_blend_steps(world, 0.5F)->items, *last = world->draws.items;
        ck_assert_uint_eq(world->draws.count, 4);
        for (int i = 0; i < 4; i++)
            ck_assert(blended[i].y == last[i].y &&
                      blended[i].x == last[i].x - (frame == 1 && i < 2 ? 0 : 5));
    }
}
END_TEST

/* The hand is at x = 0 for two steps and then at 40, while the hero runs 10 a step. */
static const Scene swords[] = {
    {"hold {\nmove 10 0\ngroup markx(frame / 2, hand) 0 { draw 0 0 (frame * 2) }\n}",
     "0@10,0 | 0@15,1 | 0@65,4 | 0@75,5"},
    {"on A {\nspawn B 0 0 attached\nhold { move 10 0 }\n}\non B {\nspawn C 0 0 attached\nhold { self.x = markx(frame / 2, hand) }\n}\non C { hold { draw 0 0 0 } }",
     "0@10,0 | 0@15,0 | 0@65,0 | 0@75,0"},
    /* A mark that is asked for only now and then changes nothing. */
    {"hold {\nif frame == 1 { emit shot markx(1, hand) }\ndraw 0 (frame * 10) 0\n}",
     "0@0,0 | 0@5,0 | 0@15,0"},
};

START_TEST(what_is_placed_by_a_mark_stays_on_it_when_the_sprite_changes) {
    write_image("a.png", noise_image(1, 20, 10, 0));
    write_text("sprites.txt", "walk a.png grid 10 10\nmark hand walk at 0 0  40 0\n");
    write_text("obj.txt", swords[_i].script);
    run_ok("acc build");
    acc_assets *assets = load("build");
    assert_halfway(acc_assets_program(assets), swords[_i].frames);
    acc_assets_free(assets);
}
END_TEST

START_TEST(rectangles_and_panels_grow_smoothly) {
    acc_world *world = world_of(
        program_with_art(
            "over 2 {\nrect 0 0 10..20 5\ndrawpart key 0 0 0 0 10..20 5\npanel window 0 0 10..20 5\n}"),
        &tracked);
    acc_start(world, 0, 0, 0);
    acc_step(world);
    acc_step(world);
    const acc_draw_list *list = acc_blend_steps(world, 0.25F);
    ck_assert_uint_eq(list->count, 11);
    for (uint32_t i = 0; i < list->count; i++) {
        ck_assert_str_eq(rect_text(list->items[i].rect), "[0,0,12.5,5]");
        ck_assert_uint_eq(list->items[i].shape, world->draws.items[i].shape);
    }
}
END_TEST

static const char mover[] = "hold {\ndraw 1 (frame * 10) 0\n}";

static acc_world *stepped_twice(const acc_program *program, const acc_world_options *options) {
    acc_world *world = world_of(program, options);
    acc_start(world, 0, 0, 0);
    acc_step(world);
    acc_step(world);
    return world;
}

START_TEST(a_fraction_is_kept_within_the_two_steps) {
    const acc_program *program = program_of(mover);
    acc_world *world = stepped_twice(program, &tracked), *untracked = stepped_twice(program, NULL);
    ck_assert_str_eq(blended_text(world, -3), "1@0,0");
    ck_assert_str_eq(blended_text(world, 0.1F), "1@1,0");
    ck_assert_str_eq(blended_text(world, 7), "1@10,0");
    ck_assert_str_eq(blended_text(world, NAN), "1@10,0");
    ck_assert(acc_blend_steps(untracked, 0.5F) == &untracked->draws);
}
END_TEST

START_TEST(what_stands_still_keeps_its_bits) {
    acc_world *world = stepped_twice(
        program_of(
            "hold { clip -0.1 0.3 7.7 9 { draw 1 0.1 (1 / 3) scale=0.7 rot=2.2 color=0x81fe017f } }"),
        &tracked);
    for (int i = 0; i < 144; i++) {
        const acc_draw_list *list = acc_blend_steps(world, (float)i / 144);
        ck_assert_mem_eq(list->items, world->draws.items, sizeof(acc_draw));
        ck_assert_mem_eq(list->clips.items, world->draws.clips.items, sizeof(acc_rect));
    }
}
END_TEST

START_TEST(a_step_that_does_not_follow_from_the_last_is_shown_at_once) {
    const acc_program *program = program_of(mover);
    acc_world *world = stepped_twice(program, &tracked), *other = stepped_twice(program, NULL);
    acc_move(other, (acc_object){1}, 500, 0);
    if (_i == 0) {
        acc_world_restore(world, other->state, acc_state_size(other));
    } else if (_i == 1) {
        acc_step(other);
        memcpy(world->state, other->state, acc_state_size(other));
    } else {
        acc_move(world, (acc_object){1}, 500, 0);
        ck_assert(acc_snap(world, (acc_object){1}));
    }
    ck_assert_str_eq(blended_text(world, 0.5F), "1@5,0");
    if (_i == 3) {
        acc_world *old = world;
        ck_assert(acc_world_adopt(world = world_of(program, &tracked), old));
    }
    ck_assert_str_eq(next_halfway(world), _i == 1 ? "1@530,0" : "1@520,0");
    ck_assert_str_eq(next_halfway(world), _i == 1 ? "1@535,0" : "1@525,0");
}
END_TEST

START_TEST(blending_goes_on_after_an_edit) {
    acc_world *old = stepped_twice(program_of(mover), &tracked);
    acc_world *world =
        world_of(program_of("hold {\ndraw 2 0 0\ndraw 1 (frame * 10) 9\n}"), &tracked);
    ck_assert(acc_world_adopt(world, old));
    ck_assert_str_eq(blended_text(world, 0.5F), "2@0,0 1@10,9");
    ck_assert_str_eq(next_halfway(world), "2@0,0 1@15,9");
}
END_TEST

START_TEST(the_game_may_change_or_empty_the_list) {
    acc_world *world = stepped_twice(program_of(mover), &tracked);
    world->draws.items[0].y = 100;
    acc_step(world);
    world->draws.items[0].y = 100;
    ck_assert_str_eq(blended_text(world, 0.5F), "1@15,100");
    world->draws.count = 0;
    ck_assert_str_eq(blended_text(world, 0.5F), "");
    ck_assert_str_eq(next_halfway(world), "1@30,0");
}
END_TEST

START_TEST(a_full_list_blends_what_it_holds) {
    acc_world *world = stepped_twice(
        program_of(
            "hold { repeat 50 i { clip 0 0 (i + 1) (frame + 1) { draw 1 (frame * 10) i } } }"),
        &(acc_world_options){.objects = 1, .draws = 2, .clips = 3, .track_draws = true});
    ck_assert_str_eq(blended_text(world, 0.5F), "1@5,0[0,0,1,1.5] 1@5,1[0,0,2,1.5]");
    ck_assert_uint_eq(acc_blend_steps(world, 0.5F)->dropped, 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, draws_are_shown_between_their_last_two_steps, 0, COUNT(scenes));
    tcase_add_test(tests, a_text_matches_as_a_whole_and_only_at_the_same_length);
    tcase_add_loop_test(tests, what_is_placed_by_a_mark_stays_on_it_when_the_sprite_changes, 0,
                        COUNT(swords));
    tcase_add_test(tests, rectangles_and_panels_grow_smoothly);
    tcase_add_test(tests, a_fraction_is_kept_within_the_two_steps);
    tcase_add_test(tests, what_stands_still_keeps_its_bits);
    tcase_add_loop_test(tests, a_step_that_does_not_follow_from_the_last_is_shown_at_once, 0, 4);
    tcase_add_test(tests, blending_goes_on_after_an_edit);
    tcase_add_test(tests, the_game_may_change_or_empty_the_list);
    tcase_add_test(tests, a_full_list_blends_what_it_holds);
}
