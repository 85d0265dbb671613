/* Children that follow their parent, and end with it. */
#include "tests/runtime/vm/frames.h"

#include <string.h>

static const Scene families[] = {
    /* It first steps in the frame of its spawn, and draws in its parent's last. */
    {"on A {\nspawn B 10 0 attached\nover 2 { move 1 0 }\ndraw 1 0 0\n}\non B { hold { draw 2 0 frame } }",
     "2@111,200 | 2@112,201 | 1@102,200 2@112,202 | "},
    /* It is relative to the mirror, pose and depth with which the parent's step ended. */
    {"on A {\nspawn B 10 0 attached self.rot=deg(10)\ndraw 1 0 0\nmirror 1\nself.rot = deg(90)\nself.sx = 2\nself.sy = 2\nself.color = 0x80ffffff\n}\non B {\ndraw 2 0 0\nemit a self.x\n}",
     "1@100,200 2@100,180*-2,2r80#80ffffff cue@100,180=10"},
    {"on A {\nself.depth = 5\nspawn B 0 0 attached self.depth=-1\nspawn C 0 0 attached\ndraw 1 0 0\n}\non B { draw 2 0 0 }\non C { draw 3 0 self.depth }",
     "2@100,200 1@100,200 3@100,200"},
    {"on A {\nself.depth = 5\nself.sx = 2\nspawn B 1 0 attached self.depth=1\n}\non B { spawn C 1 0 }\non C { draw 1 0 self.depth }",
     " | 1@104,206"},
    /* Groups place it within its parent's pose, even a pose that has no area yet. */
    {"on A {\nself.sx = 0\ngroup 5 0 scale=2 { spawn B 1 0 attached }\nself.sx = 3\n}\non B { draw 1 0 0 }",
     "1@121,200*3,1"},
    {"on A {\nself.sx = 3\nself.sy = 3\ngroup scale=2 alpha=128 { spawn B 1 0 inherit attached }\n}\non B { draw 1 0 0 }",
     "1@106,200*6,6#80ffffff"},
    {"on A {\nself.rot = deg(90)\nself.sx = 2\nmirror 1\ngroup 5 0 upright { spawn B 3 4 attached }\n}\non B { emit a }",
     "cue@103,194=0"},
    /* Its own moves are within its parent's space. */
    {"on A {\nself.rot = deg(90)\nspawn B 0 0 attached\nhold { }\n}\non B { hold {\nmove 2 0\nemit a\n} }",
     "cue@100,202=0 | cue@100,204=0"},
    /* A chain steps whole in its first frame, and plain children still wait. */
    {"var n\non A {\ndraw n 0 0\nspawn B 0 0\nif n < 2 { spawn A 10 0 attached n=(n + 1) self.rot=deg(90) }\n}\non B { draw 9 0 0 }",
     "0@100,200 1@110,200r90 2@110,210r180 | 9@100,200 9@110,200 9@110,210"},
    /* It survives a fire of either. */
    {"on A {\nspawn B 0 0 attached\nframeend\nfire C\n}\non B { fire D }\non C { hold { move 1 0 } }\non D { hold { draw 1 0 0 } }",
     "1@100,200 | 1@101,200 | 1@102,200"},
    /* `end attached` ends children and theirs at once, so that others can take their place. */
    {"on A {\nspawn B 0 0 attached\nframeend\nend attached\nspawn C 5 0 attached\nhold { }\n}\non B {\nspawn C 1 0 attached\nhold { draw 1 0 0 }\n}\non C { hold { draw 2 0 0 } }",
     "1@100,200 2@101,200 | 2@105,200 | 2@105,200"},
    {"on A {\nspawn B 0 0 attached\nend attached\ndraw 1 0 0\n}\non B { draw 2 0 0 }", "1@100,200"},
    {"on A {\nend attached\ndraw 1 0 0\n}", "1@100,200"},
    /* A child may end first. */
    {"on A {\nspawn B 0 0 attached\nspawn C 0 0 attached\nhold { move 1 0 }\n}\non B { draw 1 0 0 }\non C { hold { draw 2 0 0 } }",
     "1@101,200 2@101,200 | 2@102,200 | 2@103,200"},
    /* It reads its parent's variables as that step left them. Any other object reads its own. */
    {"var hp = 1\non A {\nspawn B 0 0 attached hp=7\nspawn B 0 0 hp=8\nhold { hp += 1 }\n}\non B { hold { draw parent.hp 0 hp } }",
     "2@100,207 | 3@100,207 8@100,208"},
    /* Likewise its pose. */
    {"on A {\nspawn B 5 0 attached\nspawn B 7 0\nhold { move 1 0 }\n}\non B { hold { emit a parent.x } }",
     "cue@106,200=101 | cue@107,200=102 cue@107,200=107"},
    {"on A {\nself.scale = 2\nself.depth = 3\nmirror 1\nspawn B 0 0 attached\n}\non B { emit a (parent.y + parent.scale * parent.depth * parent.facing) }",
     "cue@100,200=194"},
    /* A variable hides the field, wherever it is declared. Other names do not. */
    {"var x = 4\non A { emit a parent.x }", "cue@100,200=4"},
    {"on A { emit a parent.x }\nvar x = 4", "cue@100,200=4"},
    {"const x = 4\non A {\nvar y = 5\nemit a (parent.x + parent.y)\n}", "cue@100,200=300"},
};

START_TEST(an_attached_child_follows_its_parent) {
    assert_frames(program_of(families[_i].script), families[_i].frames);
}
END_TEST

static const char family[] = "on Parent {\nspawn Child 1 0 attached\nhold { }\n}\n"
                             "on Child {\nspawn Leaf 1 0 attached\nhold { emit here }\n}\n"
                             "on Leaf { hold { draw 1 0 0 } }\n"
                             "on Idle { hold { } }\n"
                             "on Die { }\n";
enum { PARENT, CHILD, LEAF, IDLE, DIE };

START_TEST(children_end_at_once_when_their_parent_ends_or_is_started_again) {
    acc_world *world = world_of(program_of(family), NULL);
    for (int way = 0; way < 3; way++) {
        acc_object parent = acc_start(world, PARENT, 0, 0);
        acc_step(world);
        acc_object child = world->cues.items[0].object;
        acc_object_info info;
        ck_assert(acc_inspect(world, child, &info) && info.parent.id == parent.id && info.x == 1);
        acc_fire(world, parent, IDLE);
        ck_assert_str_eq(next_frame(world), "1@2,0 cue@1,0=0");

        if (way == 0)
            acc_restart(world, parent, IDLE);
        if (way == 1)
            acc_end(world, parent);
        if (way == 2 && acc_fire(world, parent, DIE))
            ck_assert_str_eq(next_frame(world), "1@2,0 cue@1,0=0");
        ck_assert(!acc_alive(world, child));
        ck_assert_uint_eq(acc_object_count(world), way == 0);
        ck_assert_str_eq(next_frame(world), "");
        acc_end(world, parent);
    }
}
END_TEST

START_TEST(a_child_that_is_started_again_stays_attached) {
    acc_world *world = world_of(program_of(family), NULL);
    acc_start(world, PARENT, 10, 0);
    acc_step(world);
    acc_restart(world, world->cues.items[0].object, LEAF);
    ck_assert_str_eq(next_frame(world), "1@11,0");
}
END_TEST

START_TEST(a_chain_as_long_as_the_world_allows_steps_and_ends) {
    enum { OBJECTS = 100000 };
    acc_world *world =
        world_of(program_of("on A {\nspawn A 1 0 attached\nhold { draw 1 0 0 }\n}"),
                 &(acc_world_options){.objects = OBJECTS, .reserved = ACC_NONE_RESERVED});
    acc_object root = acc_start(world, 0, 0, 0);
    acc_step(world);
    ck_assert_uint_eq(world->draws.count, OBJECTS);
    ck_assert_float_eq(world->draws.items[OBJECTS - 1].x, OBJECTS - 1);
    ck_assert_int_eq(world->faults.items[0].kind, ACC_FAULT_WORLD_FULL);
    acc_end(world, root);
    ck_assert_uint_eq(acc_object_count(world), 0);
}
END_TEST

/* Each object gives its parent's tag as a cue, at its place in the world. Its own tag is 1 more. */
static const char churn[] = "var tag\non A {\nover rand(1, 30) {\nemit tag parent.tag\n"
                            "if rand(0, 1) < 0.15 { spawn A 1 0 attached tag=(tag + 1) }\n"
                            "if rand(0, 1) < 0.01 { end attached }\n}\n}\n";

static void assert_families_whole(const acc_world *world) {
    for (const acc_cue *cue = world->cues.items; cue < world->cues.items + world->cues.count;
         cue++) {
        acc_object_info info;
        if (!acc_inspect(world, cue->object, &info))
            continue;
        uint32_t ancestors = 0;
        for (; info.parent.id; ancestors++)
            ck_assert(acc_inspect(world, info.parent, &info));
        ck_assert(cue->x == (float)ancestors && cue->y == info.y);
        ck_assert_double_eq(cue->value, ancestors ? ancestors - 1 : 0);
    }
}

START_TEST(families_stay_whole_through_any_churn_snapshot_or_reload) {
    const acc_program *program = program_of(churn);
    const acc_world_options options = {.objects = 64};
    acc_world *world = world_of(program, &options), *twin = world_of(program, &options);
    uint64_t seed = 7;
    uint32_t most = 0;
    for (int frame = 0; frame < 300; frame++) {
        for (uint32_t i = random_below(&seed, 12); i > 0; i--) {
            acc_start(world, 0, 0, (float)frame);
            if (world->cues.count && random_below(&seed, 3) == 0)
                acc_end(world, world->cues.items[random_below(&seed, world->cues.count)].object);
        }
        if (frame % 10 == 0)
            ck_assert(acc_world_adopt(twin = world_of(program, &options), world));
        else
            ck_assert(acc_world_restore(twin, world->state, acc_state_size(world)));
        acc_step(world);
        acc_step(twin);
        assert_families_whole(world);
        ck_assert_uint_eq(twin->cues.count, world->cues.count);
        for (uint32_t i = 0; i < world->cues.count; i++) {
            ck_assert(twin->cues.items[i].object.id == world->cues.items[i].object.id &&
                      twin->cues.items[i].x == world->cues.items[i].x);
            most = world->cues.items[i].x > (float)most ? (uint32_t)world->cues.items[i].x : most;
        }
    }
    ck_assert_uint_ge(most, 2);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_attached_child_follows_its_parent, 0, COUNT(families));
    tcase_add_test(tests, children_end_at_once_when_their_parent_ends_or_is_started_again);
    tcase_add_test(tests, a_child_that_is_started_again_stays_attached);
    tcase_add_test(tests, a_chain_as_long_as_the_world_allows_steps_and_ends);
    tcase_add_test(tests, families_stay_whole_through_any_churn_snapshot_or_reload);
}
