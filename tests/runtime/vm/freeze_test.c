/* A frozen object shows its next frame in each step, and is none the further on for it. */
#include "tests/runtime/vm/frames.h"

#include <string.h>

static uint32_t frozen_for(const acc_world *world, acc_object object) {
    acc_object_info info;
    acc_inspect(world, object, &info);
    return info.frozen;
}

/* The object takes one step, is frozen for two, and then takes two more. */
static const Scene stops[] = {
    {"on A { hold { draw 1 frame age } }",
     "1@100,200 | 1@101,201 | 1@101,201 | 1@101,201 | 1@102,202"},
    {"on A { hold {\nmove 5 0\ndraw 1 0 0\nbox a 0 0 1 1\n} }",
     "1@105,200 box[105,200,106,201] | 1@110,200 box[110,200,111,201] | 1@110,200 box[110,200,111,201] | 1@110,200 box[110,200,111,201] | 1@115,200 box[115,200,116,201]"},
    /* Cues, spawns and ends wait. */
    {"on A { over 2 { emit a frame } }", "cue@100,200=0 |  |  | cue@100,200=1 | "},
    {"on A {\nframeend\nspawn B 0 0 self.rot=1\nspawn B 9 0 attached\n}\non B { draw 2 0 0 }",
     " |  |  | 2@109,200 | 2@100,200r57.296"},
    {"on A {\nframeend\ndraw 1 0 0\n}", " | 1@100,200 | 1@100,200 | 1@100,200 | "},
    {"on A {\nspawn B 0 0 attached\nframeend\nend attached\nhold { }\n}\non B { hold { draw 2 0 0 } }",
     "2@100,200 | 2@100,200 | 2@100,200 |  | "},
    /* Attached children stop too, and see the frame that their parent shows. Others go on. */
    {"var n\non A {\nspawn B 0 0 attached\nspawn C 0 0\nover 2 {\nn += 1\nmove 10 0\n}\n}\non B { hold { draw 2 parent.n frame } }\non C { hold { draw 3 0 frame } }",
     "2@111,200 | 2@122,201 3@100,200 | 2@122,201 3@100,201 | 2@122,201 3@100,202 | 2@122,202 3@100,203"},
    {"on A {\nspawn B 0 0 attached\nframeend\n}\non B {\nspawn C 0 0 attached\nhold { }\n}\non C { hold { draw 2 0 frame } }",
     "2@100,200 | 2@100,201 | 2@100,201 | 2@100,201 | "},
    /* The order is that of the frame that shows. */
    {"on A {\nspawn B 0 0 attached self.depth=1\nspawn C 0 0 self.depth=0\nhold {\nself.depth -= 0.75\ndraw 1 0 0\n}\n}\non B { hold { draw 2 0 0 } }\non C { hold { draw 3 0 0 } }",
     "1@100,200 2@100,200 | 1@100,200 2@100,200 3@100,200 | 1@100,200 2@100,200 3@100,200 | 1@100,200 2@100,200 3@100,200 | 1@100,200 2@100,200 3@100,200"},
    /* A fire of the script's own is put back too. */
    {"on A {\nframeend\ndraw 1 frame 0\nfire B\n}\non B { hold { draw 2 frame 0 } }",
     " | 1@101,200 2@100,200 | 1@101,200 2@100,200 | 1@101,200 2@100,200 | 2@101,200"},
};

START_TEST(a_frozen_object_shows_its_next_frame_and_does_nothing) {
    acc_world *world = world_of(program_of(stops[_i].script), NULL);
    acc_object object = acc_start(world, 0, 100, 200);
    const char *text = next_frame(world);
    uint32_t count = acc_object_count(world);
    ck_assert(acc_freeze(world, object, 2));
    for (uint32_t left = 2; left > 0; left--) {
        ck_assert_uint_eq(frozen_for(world, object), left);
        text = format_text("%s | %s", text, next_frame(world));
        ck_assert_uint_eq(acc_object_count(world), count);
    }
    ck_assert_uint_eq(frozen_for(world, object), 0);
    for (int i = 0; i < 2; i++)
        text = format_text("%s | %s", text, next_frame(world));
    ck_assert_str_eq(text, stops[_i].frames);
}
END_TEST

START_TEST(what_the_game_does_to_a_frozen_object_shows_at_once) {
    acc_world *world = world_of(
        program_of(
            "input hp = 1\non A { hold { draw hp frame age } }\non Hurt {\nemit ouch\nhold { draw (hp + 10) frame age }\n}"),
        NULL);
    acc_object object = acc_start(world, 0, 0, 0);
    acc_step(world);
    acc_freeze(world, object, ACC_FOREVER);
    acc_set_input(world, object, 0, 2);
    ck_assert_str_eq(next_frame(world), "2@1,1");
    acc_move(world, object, 50, 0);
    acc_set_facing(world, object, -1);
    ck_assert_str_eq(next_frame(world), "2@49,1*-1,1");
    acc_fire(world, object, 1);
    ck_assert_str_eq(next_frame(world), "12@50,1*-1,1");
    acc_restart(world, object, 1);
    for (int i = 0; i < 3; i++)
        ck_assert_str_eq(next_frame(world), "11@50,0");
    ck_assert_uint_eq(frozen_for(world, object), ACC_FOREVER);
    acc_freeze(world, object, 0);
    ck_assert_str_eq(next_frame(world), "11@50,0 cue@50,0=0");
    ck_assert_str_eq(next_frame(world), "11@51,1");

    acc_freeze(world, object, 9);
    ck_assert(acc_end(world, object) && !acc_freeze(world, object, 9));
    ck_assert_str_eq(next_frame(world), "");
}
END_TEST

static const char *const partings[] = {"end", "end attached\nhold { }"};

START_TEST(a_parent_that_goes_on_moves_and_ends_its_frozen_child) {
    acc_world *world = world_of(
        program_of(format_text(
            "on A {\nspawn B 0 0 attached\nover 2 { move 10 0 }\n%s\n}\non B {\nspawn C 0 0 attached\nhold { }\n}\non C { hold { draw 1 0 frame } }",
            partings[_i])),
        NULL);
    acc_start(world, 0, 0, 0);
    ck_assert_str_eq(next_frame(world), "1@10,0");
    acc_object family[3];
    ck_assert_uint_eq(acc_list_objects(world, family, 3), 3);
    acc_freeze(world, family[1], 50);
    ck_assert(frozen_for(world, family[0]) == 0 && frozen_for(world, family[2]) == 50);
    ck_assert_str_eq(next_frame(world), "1@20,1");
    ck_assert_str_eq(next_frame(world), _i ? "" : "1@20,1");
    ck_assert_uint_eq(acc_object_count(world), (uint32_t)_i);
    ck_assert_str_eq(next_frame(world), "");
}
END_TEST

START_TEST(a_frozen_child_that_ends_still_counts_as_spawned) {
    acc_world *world = world_of(program_of("on A { hold { spawn B 0 0 } }\non B { }"),
                                &(acc_world_options){.objects = 8, .reserved = 7});
    acc_start(world, 0, 0, 0);
    acc_step(world);
    acc_freeze(world, (acc_object){2}, 3);
    for (int i = 0; i < 3; i++) {
        acc_step(world);
        ck_assert(acc_object_count(world) == 2 && world->dropped_spawns == 1);
    }
}
END_TEST

/* Each frame rewrites texts in a small pool, so that it is often compacted while copies are held.
 */
static const char busy[] =
    "input said = \"\"\nvar n, note = \"a\"\n"
    "on Hero {\nspawn Part 5 0 attached\nspawn Part 0 5 attached inherit\nloop {\n"
    "over (3 + rand(0, 5)) {\nn += 1\nself.depth = rand(-1, 1)\nself.rot += rand(0, 0.1)\n"
    "move 1 0\ndraw length(said) frame age\nsaid = \"{n} of {rand(0, 99999):.0}\"\n"
    "box hit 0 0 n length(said)\nemit step rand(0, 9)\n}\nlayer rand(0, 3)\nmirror (n % 2)\n"
    "if rand(0, 4) < 1 { fire Hurt }\n}\n}\n"
    "on Hurt {\nover 4 { draw 1 frame age alpha=255..0 }\nhold { draw 2 rand(0, 9) 0 }\n}\n"
    "on Part { hold {\ndraw length(note) parent.n age\nnote = \"{parent.said}{frame}\"\n"
    "self.depth = rand(-1, 1)\n} }\n"
    "on Noise { hold { note = \"noise {frame}\" } }\n";

START_TEST(freezing_only_delays_whatever_snapshots_and_reloads_come_between) {
    const acc_program *program = program_of(busy);
    uint32_t frozen_steps = 0;
    for (uint64_t seed = 1, chance = 1; seed <= 12; seed++) {
        acc_world_options options = {.objects = 8, .seed = seed, .text_bytes = 280};
        acc_world *plain = world_of(program, &options), *world = world_of(program, &options);
        acc_object hero = acc_start(plain, 0, 0, 0);
        acc_start(plain, 3, 0, 0);
        acc_step(plain);
        ck_assert(acc_world_restore(world, plain->state, acc_state_size(plain)));
        for (int frame = 0; frame < 40; frame++) {
            const char *said = format_text("%s", acc_get_text(plain, hero, 0));
            const char *expected = next_frame(plain), *cues = strstr(expected, " cue");
            uint32_t steps = random_below(&chance, 2) * random_below(&chance, 5);
            acc_freeze(world, hero, steps);
            for (; steps > 0; steps--, frozen_steps++) {
                ck_assert_str_eq(next_frame(world),
                                 format_text("%.*s", cues ? (int)(cues - expected) : -1, expected));
                ck_assert_str_eq(acc_get_text(world, hero, 0), said);
                acc_world *next = world_of(program, &options);
                ck_assert(random_below(&chance, 2)
                              ? acc_world_adopt(next, world)
                              : acc_world_restore(next, world->state, acc_state_size(world)));
                world = next;
            }
            ck_assert_str_eq(next_frame(world), expected);
            ck_assert_uint_eq(world->faults.count, 0);
        }
    }
    ck_assert_uint_gt(frozen_steps, 300);
}
END_TEST

START_TEST(an_edit_shows_in_a_frozen_object_which_keeps_its_frame) {
    const char *script = "on A { over 20 { draw %d 0..19 0 } }";
    acc_world *old = world_of(program_of(format_text(script, 1)), NULL);
    acc_object object = acc_start(old, 0, 0, 0);
    for (int i = 0; i < 9; i++) {
        if (i == 5)
            acc_freeze(old, object, 5);
        acc_step(old);
    }
    acc_world *world = world_of(program_of(format_text(script, 2)), NULL);
    ck_assert(acc_world_adopt(world, old));
    ck_assert_str_eq(frame_text(world), "2@5,0");
    ck_assert_uint_eq(frozen_for(world, object), 1);
    ck_assert_str_eq(next_frame(world), "2@5,0");
    ck_assert_str_eq(next_frame(world), "2@5,0");
    ck_assert_str_eq(next_frame(world), "2@6,0");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_frozen_object_shows_its_next_frame_and_does_nothing, 0,
                        COUNT(stops));
    tcase_add_test(tests, what_the_game_does_to_a_frozen_object_shows_at_once);
    tcase_add_loop_test(tests, a_parent_that_goes_on_moves_and_ends_its_frozen_child, 0,
                        COUNT(partings));
    tcase_add_test(tests, a_frozen_child_that_ends_still_counts_as_spawned);
    tcase_add_test(tests, freezing_only_delays_whatever_snapshots_and_reloads_come_between);
    tcase_add_test(tests, an_edit_shows_in_a_frozen_object_which_keeps_its_frame);
}
