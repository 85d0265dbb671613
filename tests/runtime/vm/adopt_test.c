/* Live reload: what acc_world_adopt makes of an edit to a running event. */
#include "tests/support/images.h"
#include "tests/support/scripts.h"

#include <stdlib.h>
#include <string.h>

#define WHITE " 0xffffffff"

static void step(acc_world *world, int frames) {
    for (int i = 0; i < frames; i++)
        acc_step(world);
}

/* A world in which object 1 has run event 0 for some frames. */
static acc_world *running(const char *script, int frames) {
    acc_world *world = world_of(program_of(script), NULL);
    acc_start(world, 0, 0, 0);
    step(world, frames);
    return world;
}

static acc_world *edited(const acc_world *old, const char *script) {
    acc_world *world = world_of(program_of(script), NULL);
    ck_assert(acc_world_adopt(world, old));
    return world;
}

/* Each draw as "sprite@x". */
static const char *shown(const acc_world *world) {
    const char *text = "";
    for (uint32_t i = 0; i < world->draws.count; i++)
        text = format_text("%s%s%d@%g", text, i ? " " : "", world->draws.items[i].sprite,
                           world->draws.items[i].x);
    return text;
}

static const struct {
    const char *before, *after;
    int frames;
    const char *at_once, *next; /* what shows after the edit, and after one more step */
} edits[] = {
    /* The edit shows on the paused frame, with the variables that that frame had. */
    {"var d\non A { hold {\nd = d + 3\ndraw 1 d 0" WHITE "\n} }",
     "var e = 7, d\non A { hold {\nd = d + 3\ndraw 2 d 0" WHITE "\ndraw 3 e 0" WHITE "\n} }", 11,
     "2@33 3@7", "2@36 3@7"},
    /* A variable keeps its value, and is not worked out again by the new rule. */
    {"on A {\nvar d\nloop {\ndraw 1 d 0" WHITE "\nd = d + 3\nframeend\n}\n}",
     "on A {\nvar e = 7, d\nloop {\ndraw e d 0" WHITE "\nd = d + 5\nframeend\n}\n}", 11, "7@30",
     "7@33"},
    /* An edited starting value shows, at the top level and in a block. */
    {"var a = 1\non A {\nvar b = 2\nhold { draw a b 0" WHITE " }\n}",
     "var a = 3\non A {\nvar b = 4\nhold { draw a b 0" WHITE " }\n}", 5, "3@4", "3@4"},
    /* The frame is kept when an earlier block grows, or a new one comes first. */
    {"on A {\nover 11 { draw 1 0..10 0" WHITE " }\nover 11 { draw 2 0..10 0" WHITE " }\n}",
     "on A {\nover 21 { draw 1 0..20 0" WHITE " }\nover 11 { draw 2 0..10 0" WHITE " }\n}", 15,
     "1@14", "1@15"},
    {"on A { over 101 { draw 1 0..100 0" WHITE " } }",
     "on A {\nover 10 { }\nover 101 { draw 1 0..100 0" WHITE " }\n}", 51, "1@40", "1@41"},
    /* An event that would now be over ends, and one on its last frame may be lengthened. */
    {"on A { over 30 { draw 1 0 0" WHITE " } }", "on A { over 10 { draw 1 0 0" WHITE " } }", 20, "",
     ""},
    {"on A { over 5 { draw 1 frame 0" WHITE " } }", "on A { over 9 { draw 1 frame 0" WHITE " } }",
     5, "1@4", "1@5"},
    /* An hour into a loop whose length changes: frame 216,010 is frame 22 of 41. */
    {"on A { loop {\nover 30 { draw 1 0..29 0" WHITE " }\nframeend\n} }",
     "on A { loop {\nover 40 { draw 1 0..39 0" WHITE " }\nframeend\n} }", 216011, "1@22", "1@23"},
    /* The original language. */
    {"goto A\nA: setcount\nB: draw 1 0 0" WHITE
     "\nframeend\ninccount\ncountjump 3 B\nC: draw 2 0 0" WHITE "\nframeend\ngoto C",
     "goto A\nA: setcount\nB: draw 1 0 0" WHITE
     "\nframeend\ninccount\ncountjump 6 B\nC: draw 2 0 0" WHITE "\nframeend\ngoto C",
     6, "1@0", "2@0"},
    /* A path that hung on earlier values is followed by shape, through new blocks and locals. */
    {"var n\non A {\nloop {\nn = n + 1\nif n > 5 { goto B }\nframeend\n}\nB: over 21 { draw 1 0..20 0" WHITE
     " }\n}",
     "var n\non A {\nover 2 { }\nloop {\nn = n + 1\nif n > 5 { goto B }\nframeend\n}\nB:\nvar s = 4\n"
     "repeat 2 { over 41 { draw s 0..40 0" WHITE " } }\n}",
     10, "4@4", "4@5"},
    /* The index of a `repeat` follows from the time, and is not carried over by its name. */
    {"repeat 9 i { over 2 { draw 1 i 0 } }", "repeat 9 i { over 4 { draw 1 i 0 } }", 8, "1@1",
     "1@2"},
    /* A macro's local is not mistaken for its user's of the same name. */
    {"macro m { var x = 1\nhold {\nx = x + 1\ndraw 1 x 0" WHITE "\n}\n}\non A {\nvar x = 50\nm\n}",
     "macro m { var y, x = 1\nhold {\nx = x + 1\ndraw 2 x 0" WHITE
     "\n}\n}\non A {\nvar x = 50\nm\n}",
     9, "2@10", "2@11"},
    /* A variable that becomes a colour starts afresh. */
    {"var v\non A { hold { v = 5 } }",
     "var v = 0xffffffff\non A { hold { if v == 0xffffffff { draw 1 0 0 v } } }", 3, "1@0", "1@0"},
};

START_TEST(an_edit_shows_on_the_same_frame_and_goes_on_from_there) {
    acc_world *world = edited(running(edits[_i].before, edits[_i].frames), edits[_i].after);
    ck_assert_str_eq(shown(world), edits[_i].at_once);
    acc_object_info info;
    ck_assert(acc_inspect(world, (acc_object){1}, &info));
    ck_assert_int_eq(info.frame, edits[_i].frames);
    acc_step(world);
    ck_assert_str_eq(shown(world), edits[_i].next);
}
END_TEST

START_TEST(the_past_is_not_run_again_with_todays_inputs) {
    const char *script = "input speed = 3, shield = 1\nvar d\non A {\nif !shield { end }\n"
                         "if speed < 9 {\nlayer 4\nmirror 1\n}\n"
                         "hold {\nd = d + speed\ndraw %d d 0" WHITE "\n}\n}";
    acc_world *old = running(format_text(script, 1), 10);
    acc_set_input(old, (acc_object){1}, 0, 30);
    acc_set_input(old, (acc_object){1}, 1, 0);
    acc_world *world = edited(old, format_text(script, 1 + _i));
    acc_step(world);
    ck_assert_str_eq(shown(world), _i ? "2@-60" : "1@-60");
    ck_assert_int_eq(world->draws.items[0].layer, 4);
}
END_TEST

START_TEST(an_edited_layer_or_mode_shows_though_its_line_has_run) {
    acc_world *old =
        running("on A {\nlayer 1\nsetdrawmode add\nhold { draw 1 0 0" WHITE " }\n}", 4);
    acc_world *world = edited(old, "on A {\nlayer 2\nhold { draw 1 0 0" WHITE " }\n}");
    ck_assert(world->draws.items[0].layer == 2 && world->draws.items[0].mode == ACC_MODE_NORMAL);
}
END_TEST

START_TEST(nothing_is_spawned_or_emitted_a_second_time) {
    const char *script = "on A { hold {\n%sspawn B 0 0\nemit shot frame\n} }\non B { hold { } }";
    acc_world *world =
        edited(running(format_text(script, ""), 5), format_text(script, "emit new\n"));
    ck_assert_uint_eq(acc_object_count(world), 6);
    ck_assert(world->cues.count == 1 && world->cues.items[0].value == 4);
    ck_assert_str_eq(acc_name(world->program, ACC_CUES, world->cues.items[0].cue), "shot");
}
END_TEST

#define DRAW(sprite) " { draw " #sprite " 0 0" WHITE " }\n"
#define PET "spawn P 0 0 attached\n"

/* The code of event A before and after an edit, which comes after 11 steps. */
static const struct {
    const char *before, *after;
    int cues, objects; /* the cues of the next 40 steps, and the objects after them */
    const char *next;  /* what the first of those steps shows */
} effects[] = {
    /* A duration changes, so that time would take the object back or on across the effects. */
    {"over 5" DRAW(1) PET "emit a\nhold" DRAW(2), "over 12" DRAW(1) PET "emit a\nhold" DRAW(2), 0,
     2, "2@0"},
    {"over 12" DRAW(1) PET "emit a\nhold" DRAW(2), "over 5" DRAW(1) PET "emit a\nhold" DRAW(2), 1,
     2, "1@0"},
    {PET "over 12" DRAW(1) "end attached\nhold { }", PET "over 5" DRAW(1) "end attached\nhold { }",
     0, 1, "1@0"},
    {PET "over 12" DRAW(1) "fire Alone", PET "over 5" DRAW(1) "fire Alone", 0, 1, "1@0"},
    {"over 12" DRAW(1) "emit a", "over 5" DRAW(1) "emit a", 1, 0, "1@0"},
    /* The effect is in a block or a loop, or hangs on a variable that has changed since. */
    {"over 2 { }\nover 20 { if floor(0..19) == 5 { emit a } }",
     "over 8 { }\nover 20 { if floor(0..19) == 5 { emit a } }", 0, 0, ""},
    {"repeat 9 {\nover 2 { }\nemit a\n}", "repeat 9 {\nover 1 { }\nemit a\n}", 4, 0, ""},
    {"over 5 { }\nif !n { emit a }\nhold { n = 1 }",
     "over 12" DRAW(1) "if !n { emit a }\nhold { n = 1 }", 0, 1, ""},
    /* As many effects have run by now, but not the same. */
    {"frameend\nemit b\nover 12 { }\nemit a\nhold { }", "frameend\nover 5 { }\nemit a\nhold { }", 1,
     1, ""},
    /* The blocks change too. */
    {"over 5 { }\n" PET "hold" DRAW(2), "over 12 { }\n" PET "over 99" DRAW(3), 0, 2, "3@0"},
    {"over 5 { }\n" PET "over 99" DRAW(2), "over 12 { }\n" PET "hold" DRAW(3), 0, 2, "3@0"},
    {"over 5 { }\n" PET "over 99 { }", "over 5 { }\nover 9 { }\n" PET "over 99" DRAW(3), 0, 2,
     "3@0"},
    {"over 12 { }\n" PET "hold" DRAW(2), PET "hold" DRAW(2), 0, 2, "2@0"},
    /* What lies between the two places is neither undone nor done early, but an edit of it shows.
     */
    {"over 5 { }\nmirror 1\nemit a\nhold { draw 1 4 0" WHITE " }",
     "over 12 { }\nmirror 1\nemit a\nhold { draw 1 4 0" WHITE " }", 0, 1, "1@-4"},
    {"over 12 { draw 1 4 0" WHITE " }\nmirror 1\nemit a",
     "over 5 { draw 1 4 0" WHITE " }\nmirror 1\nemit a", 1, 0, "1@4"},
    {"over 5 { }\nemit a\nhold { draw 1 4 0" WHITE " }",
     "over 12 { }\nmirror 1\nemit a\nhold { draw 1 4 0" WHITE " }", 0, 1, "1@-4"},
    /* With no effect in the way, it still moves by time. */
    {"emit a\nover 5" DRAW(1) "hold" DRAW(2), "emit a\nover 12" DRAW(1) "hold" DRAW(2), 0, 1,
     "1@0"},
};

static const char *with_pets(const char *code) {
    return format_text(
        "var n\non A {\n%s\n}\non P { hold { } }\non Alone {\nend attached\nhold { }\n}", code);
}

START_TEST(an_object_is_not_moved_across_a_spawn_an_emit_or_an_end_of_children) {
    acc_world *world =
        edited(running(with_pets(effects[_i].before), 11), with_pets(effects[_i].after));
    uint32_t cues = 0;
    for (int frame = 0; frame < 40; frame++) {
        acc_step(world);
        if (frame == 0)
            ck_assert_str_eq(shown(world), effects[_i].next);
        cues += world->cues.count;
    }
    ck_assert_uint_eq(cues, effects[_i].cues);
    ck_assert_uint_eq(acc_object_count(world), effects[_i].objects);
}
END_TEST

/* The same cues, between blocks of random lengths. */
static const char *timed_script(uint64_t *random) {
    static const char *const parts[] = {
        "over %d { }\nemit a 1\n",
        "over %d { }\n",
        "repeat 3 {\nover %d { }\nemit a 2\n}\n",
        "over %d { if (0..1) == 1 { emit a 3 } }\n",
        "over %d { }\nfire B\n}\non B {\nemit a 4\n",
        "over %d { }\nemit a 5\n}",
    };
    const char *script = "on A {\n";
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++)
        script =
            format_text("%s%s", script, format_text(parts[i], 2 + (int)random_below(random, 9)));
    return script;
}

START_TEST(whatever_the_new_durations_each_cue_comes_once) {
    uint64_t random = (uint64_t)_i;
    acc_world *world = running(timed_script(&random), 0);
    const char *cues = "";
    for (int frame = 0; acc_object_count(world) > 0; frame++) {
        ck_assert_int_lt(frame, 200);
        acc_step(world);
        for (uint32_t i = 0; i < world->cues.count; i++)
            cues = format_text("%s%g", cues, world->cues.items[i].value);
        if (frame % 7 == _i % 7)
            world = edited(world, timed_script(&random));
    }
    ck_assert_str_eq(cues, "1222345");
}
END_TEST

/* The loop runs over the four places for the emit, and over adding and removing it. */
START_TEST(an_emit_that_is_added_or_removed_leaves_an_object_on_its_frame) {
    const char *lines[] = {"", "", "", ""};
    const char *form =
        "on A {\n%sover 3 { draw 1 0..2 0" WHITE " }\n%sloop {\nover 4 {\n%sdraw 2 0..3 0" WHITE
        "\n}\n%srepeat 2 { over 2 { draw 3 0..1 0" WHITE " } }\n}\n}";
    const char *without = format_text(form, "", "", "", "");
    lines[_i / 2] = "emit a\n";
    const char *with = format_text(form, lines[0], lines[1], lines[2], lines[3]);
    acc_world *old = running(_i % 2 ? with : without, 0);
    const acc_program *program = program_of(_i % 2 ? without : with);
    acc_step(old);
    for (int frame = 1; frame < 40; frame++) {
        acc_world *world = world_of(program, NULL);
        ck_assert(acc_world_adopt(world, old));
        ck_assert_str_eq(shown(world), shown(old));
        acc_step(world);
        acc_step(old);
        ck_assert_str_eq(shown(world), shown(old));
    }
}
END_TEST

START_TEST(an_edit_that_runs_away_is_reported_by_the_next_step) {
    acc_world *world =
        edited(running("var no\non A { hold { } }", 5), "var no\non A { loop { if no { end } } }");
    acc_step(world);
    ck_assert(world->faults.count == 1 && world->faults.items[0].kind == ACC_FAULT_RUNAWAY);
}
END_TEST

START_TEST(objects_that_do_not_fit_are_left_behind_and_that_is_told) {
    acc_world *old = running("on A { hold { spawn B 0 0 } }\non B { hold { } }", 5);
    acc_world *world = world_of(old->program, &(acc_world_options){.objects = 4});
    ck_assert(!acc_world_adopt(world, old));
    ck_assert(acc_object_count(world) == 4 && acc_alive(world, (acc_object){1}));
    ck_assert(!acc_world_adopt(world_of(program_of("on A { hold { } }"), NULL), old));
}
END_TEST

START_TEST(a_world_that_keeps_no_copy_shows_the_next_frame_until_it_steps) {
    const acc_program *program = program_of("hold { draw 1 frame 0" WHITE " }");
    acc_world *old = world_of(program, &(acc_world_options){.redrawn = ACC_NONE_REDRAWN});
    acc_start(old, 0, 0, 0);
    step(old, 5);
    acc_world *world = world_of(program, NULL);
    acc_world_adopt(world, old);
    ck_assert_str_eq(shown(world), "1@5");
    acc_step(world);
    ck_assert_str_eq(shown(world), "1@5");
}
END_TEST

/* The fixture's script is compiled again, so this goes from version 1 to version 2 and back. */
START_TEST(objects_of_format_version_1_are_adopted) {
    const char *fixture = format_text("%s/tests/runtime/format/version1", getenv("ACC_SOURCE"));
    /* The names, sizes and durations of the fixture's sprites. */
    write_image("half.png", noise_image(1, 36, 28, 0));
    write_image("walk.png", noise_image(2, 66, 30, 0));
    write_image("digits.png", noise_image(3, 220, 30, 0));
    write_text("sprites.txt",
               "half half.png\nwalk walk.png grid 22 30 ticks 2\n"
               "font digits digits.png grid 22 30 chars \"0123456789\" spacing -2\n");
    run_ok("cp '%s/obj.txt' . && acc build", fixture);
    acc_assets *assets = load(format_text("%s/built", fixture)), *rebuilt = load("build");

    const acc_program *original = acc_assets_program(assets);
    acc_world *plain = world_of(original, NULL), *world = world_of(original, NULL);
    acc_start(plain, 0, 0, 0);
    acc_start(world, 0, 0, 0);
    for (int frame = 0; frame < 6; frame++) {
        acc_step(plain);
        acc_step(world);
        acc_world *next = world_of(frame % 3 == 1 ? acc_assets_program(rebuilt) : original, NULL);
        ck_assert(acc_world_adopt(next, world));
        world = next;
        ck_assert(plain->draws.count > 0 && world->draws.count == plain->draws.count);
        ck_assert_mem_eq(world->draws.items, plain->draws.items,
                         plain->draws.count * sizeof(acc_draw));
    }
    acc_assets_free(rebuilt);
    acc_assets_free(assets);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_edit_shows_on_the_same_frame_and_goes_on_from_there, 0,
                        sizeof edits / sizeof edits[0]);
    tcase_add_loop_test(tests, the_past_is_not_run_again_with_todays_inputs, 0, 2);
    tcase_add_test(tests, an_edited_layer_or_mode_shows_though_its_line_has_run);
    tcase_add_test(tests, nothing_is_spawned_or_emitted_a_second_time);
    tcase_add_loop_test(tests, an_object_is_not_moved_across_a_spawn_an_emit_or_an_end_of_children,
                        0, sizeof effects / sizeof effects[0]);
    tcase_add_loop_test(tests, an_emit_that_is_added_or_removed_leaves_an_object_on_its_frame, 0,
                        8);
    tcase_add_loop_test(tests, whatever_the_new_durations_each_cue_comes_once, 0, 28);
    tcase_add_test(tests, an_edit_that_runs_away_is_reported_by_the_next_step);
    tcase_add_test(tests, objects_that_do_not_fit_are_left_behind_and_that_is_told);
    tcase_add_test(tests, a_world_that_keeps_no_copy_shows_the_next_frame_until_it_steps);
    tcase_add_test(tests, objects_of_format_version_1_are_adopted);
}
