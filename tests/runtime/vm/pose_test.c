/* An object's pose and depth, what its children take from it, and globals. */
#include "tests/runtime/vm/frames.h"

#include <string.h>

static const Scene poses[] = {
    {"draw 1 1 0\nself.x += 5\nself.sx = 2\nself.sy = 3\nself.rot = deg(90)\nself.color = 0x80ff0000\nhold { draw 2 1 1 }",
     "1@101,200 2@102,202*2,3r90#80ff0000 | 2@102,202*2,3r90#80ff0000"},
    {"emit a (self.x + self.y + self.sx + self.sy + self.rot + self.depth)\ndraw 1 0 0 self.color",
     "1@100,200 cue@100,200=302"},
    {"emit a self.facing\nmirror 1\nemit a self.facing", "cue@100,200=1 cue@100,200=-1"},
    /* The mirror lies inside the pose, and neither moves the object. */
    {"self.rot = deg(90)\nmirror 1\ndraw 1 10 0\nbox hit 0 0 10 4\nemit a self.x",
     "1@100,190*-1,1r90 box[96,190,100,200] cue@100,200=100"},
    {"on A {\nself.scale = 2 + frame\nself.scale *= 3\ndraw 1 self.scale 0\nspawn B 0 0 self.scale=(age + 4)\n}\non B { draw 2 0 0 }",
     "1@136,200*6,6 | 2@100,200*4,4"},
    {"self.sx = 2\nself.sx = 1\ndraw 1 1 0", "1@101,200"},
    {"input z\nself.rot = 1 / z\nself.x = 1e300 + z\nmove (z / z) 0\ndraw 1 0 0",
     "1@100,200 !2 !3 !4"},
    /* A move is along the turned and mirrored axes, unscaled, and groups do not count. */
    {"move 3 4\ndraw 1 0 0", "1@103,204"},
    {"self.rot = deg(90)\nself.sx = 5\nmirror 1\nmove 3 4\nemit a", "cue@96,197=0"},
    {"group 1 0 scale=2 {\nmove 3 0\nemit a\n}", "cue@104,200=0"},
    /* A fire keeps the pose, and starts the frames again, within the same step. */
    {"on A {\nself.sx = 2\nover 2 { }\nfire B\n}\non B { hold { draw 1 frame age } }",
     " |  | 1@100,202*2,1 | 1@102,203*2,1"},
    {"on A {\nrepeat 3 { hold { if frame == 1 { fire B } } }\n}\non B { draw 1 frame 0 }",
     " | 1@100,200"},
};

START_TEST(the_pose_holds_for_later_statements) {
    assert_frames(program_of(poses[_i].script), poses[_i].frames);
}
END_TEST

static const Scene spawns[] = {
    {"on A {\nself.rot = deg(90)\nself.sx = 2\nself.color = 0x80ffffff\nmirror 1\nspawn B 3 0\n}\non B { draw 1 0 0 }",
     " | 1@100,194"},
    {"on A {\nself.rot = deg(90)\nself.color = 0x80ffffff\ngroup scale=2 alpha=128 { spawn B 3 0 inherit }\n}\non B { draw 1 0 0 }",
     " | 1@100,206*2,2r90#40ffffff"},
    /* Its scales are positive, and it is mirrored if the whole transform reverses. */
    {"on A {\nmirror 1\ngroup rot=deg(30) { spawn B 0 0 inherit }\n}\non B {\nemit a (self.sx * self.facing * 2 + self.sy)\ndraw 1 0 0\n}",
     " | 1@100,200*-1,1r-30 cue@100,200=-1"},
    {"on A { group sy=-2 { spawn B 0 0 inherit } }\non B {\nemit a self.sy\ndraw 1 1 1\n}",
     " | 1@101,198*-1,2r180 cue@100,200=2"},
    {"on A {\nmirror 1\nself.sx = -2\nspawn B 0 0 inherit\n}\non B { emit a (self.sx * self.facing) }",
     " | cue@100,200=2"},
    /* Settings replace what they name. */
    {"var hp\non A {\nself.sx = 2\nself.rot = 1\nspawn B 0 0 inherit self.rot=deg(90) hp=4 self.color=0xff00ff00\n}\non B { draw hp 0 0 }",
     " | 4@100,200*2,1r90#ff00ff00"},
    {"on A {\nself.depth = 3\nspawn B 0 0\nspawn B 0 0 self.depth=-1\n}\non B { emit a self.depth }",
     " | cue@100,200=3 cue@100,200=-1"},
};

START_TEST(a_child_takes_what_its_spawn_says) {
    assert_frames(program_of(spawns[_i].script), spawns[_i].frames);
}
END_TEST

static const Scene depths[] = {
    {"var n\non A {\nspawn B 0 0 n=1 self.depth=2\nspawn B 0 0 n=2\nspawn B 0 0 n=3 self.depth=-0.5\nspawn B 0 0 n=4 self.depth=2\nspawn B 0 0 n=5 self.depth=-0\n}\non B { draw n 0 0 }",
     " | 3@100,200 2@100,200 5@100,200 1@100,200 4@100,200"},
    /* It is read at the end of the step, and never outweighs the layer. */
    {"on A {\nspawn B 0 0\nframeend\ndraw 1 0 0\nself.depth = 1\ndraw 2 0 0\n}\non B { draw 3 0 0 }",
     " | 3@100,200 1@100,200 2@100,200"},
    {"on A {\nspawn B 0 0\nframeend\nself.depth = -9\nlayer 1\ndraw 1 0 0\nlayer 0\ndraw 2 0 0\n}\non B { draw 3 0 0 }",
     " | 2@100,200 3@100,200 1@100,200"},
};

START_TEST(depth_orders_the_objects_within_a_layer) {
    assert_frames(program_of(depths[_i].script), depths[_i].frames);
}
END_TEST

static const acc_pose turned = {1, 2, 3, 4, (float)M_PI / 2, 0x80ff0000};

/* The script never sets a pose, so its objects have no room for one until the game does. */
START_TEST(the_game_poses_an_object_of_any_script) {
    acc_world *world = world_of(program_of("input n\nhold { draw n 1 0 }"), NULL);
    acc_object objects[3];
    for (int i = 0; i < 3; i++) {
        objects[i] = acc_start(world, 0, 0, 0);
        acc_set_input(world, objects[i], 0, i);
    }
    size_t size = acc_state_size(world);
    void *before = memcpy(lasting(size), world->state, size);
    ck_assert(acc_get_pose(world, objects[1]).sx == 1 &&
              acc_get_pose(world, objects[1]).color == 0xffffffff);

    ck_assert(acc_set_pose(world, objects[1], &turned) && acc_set_depth(world, objects[0], 0.5F));
    acc_pose pose = acc_get_pose(world, objects[1]);
    ck_assert_mem_eq(&pose, &turned, sizeof pose);
    ck_assert_float_eq(acc_get_depth(world, objects[0]), 0.5F);
    ck_assert_str_eq(next_frame(world), "1@1,5*3,4r90#80ff0000 2@1,0 0@1,0");
    ck_assert_uint_gt(acc_state_size(world), size);

    acc_world *other = world_of(world->program, NULL);
    ck_assert(acc_world_restore(other, world->state, acc_state_size(world)));
    ck_assert_str_eq(next_frame(other), frame_text(world));
    ck_assert(acc_world_restore(world, before, size));
    ck_assert_str_eq(next_frame(world), "0@1,0 1@1,0 2@1,0");
}
END_TEST

START_TEST(a_start_resets_all_but_the_position_and_a_fire_keeps_all) {
    acc_world *world = world_of(program_of("hold { draw 1 0 self.depth }"), NULL);
    acc_object object = acc_start(world, 0, 0, 0);
    acc_set_pose(world, object, &turned);
    acc_set_depth(world, object, 1);
    acc_fire(world, object, 0);
    ck_assert_str_eq(next_frame(world), "1@-3,2*3,4r90#80ff0000");
    acc_restart(world, object, 0);
    ck_assert_str_eq(next_frame(world), "1@1,2");
}
END_TEST

START_TEST(a_pose_that_is_not_finite_or_has_no_object_is_refused) {
    acc_world *world = world_of(program_of("hold { draw 1 0 0 }"), NULL);
    acc_object object = acc_start(world, 0, 0, 0), none = {99};
    ck_assert(!acc_set_pose(world, object, NULL) && !acc_set_pose(world, none, &turned) &&
              !acc_set_pose(NULL, object, &turned));
    ck_assert(!acc_set_pose(world, object, &(acc_pose){.x = 5, .rot = INFINITY}) &&
              !acc_set_pose(world, object, &(acc_pose){.x = NAN}));
    ck_assert(!acc_set_depth(world, object, NAN) && !acc_set_depth(world, none, 1));
    ck_assert(acc_get_depth(NULL, object) == 0 && acc_get_pose(world, none).sx == 1);
    ck_assert_str_eq(next_frame(world), "1@0,0");
}
END_TEST

START_TEST(draws_come_by_layer_then_depth_then_age_for_any_mix) {
    enum { OBJECTS = 500 };
    acc_world *world = world_of(
        program_of(
            "input a, b\nhold {\nlayer a\ndraw 0 0 self.depth\nlayer b\ndraw 1 0 self.depth\n}"),
        NULL);
    uint64_t seed = 14;
    for (int i = 0; i < OBJECTS; i++) {
        acc_object object = acc_start(world, 0, (float)i, 0);
        acc_set_input(world, object, 0, random_below(&seed, 3));
        acc_set_input(world, object, 1, random_below(&seed, 3));
        if (random_below(&seed, 3))
            acc_set_depth(
                world, object,
                ldexpf((float)random_below(&seed, 7) - 3, (int)random_below(&seed, 60) - 30));
    }
    acc_step(world);
    ck_assert_uint_eq(world->draws.count, 2 * OBJECTS);
    for (const acc_draw *b = world->draws.items + 1, *a = b - 1;
         b < world->draws.items + 2 * OBJECTS; a = b++)
        ck_assert(a->layer != b->layer ? a->layer < b->layer
                  : a->y != b->y       ? a->y < b->y
                  : a->x != b->x       ? a->x < b->x
                                       : a->sprite < b->sprite);
}
END_TEST

START_TEST(every_object_reads_a_global_and_a_snapshot_holds_it) {
    const acc_program *program =
        program_of("global beat = 2, tint = 0xff00ff00\nhold { draw beat 0 0 tint }");
    ck_assert_int_eq(acc_find(program, ACC_GLOBALS, "tint"), 1);
    ck_assert(acc_global_at(program, 1).is_color && acc_global_at(program, 0).initial == 2);
    acc_world *world = world_of(program, NULL);
    acc_object first = acc_start(world, 0, 0, 0);
    acc_start(world, 0, 1, 0);
    ck_assert_str_eq(next_frame(world), "2@0,0#ff00ff00 2@1,0#ff00ff00");

    size_t size = acc_state_size(world);
    void *before = memcpy(lasting(size), world->state, size);
    ck_assert(acc_set_global(world, 0, 7) && acc_set_global(world, 1, 0xffffffff));
    ck_assert(!acc_set_global(world, 2, 7) && !acc_set_global(NULL, 0, 7) &&
              acc_get_global(world, 2) == 0);
    acc_restart(world, first, 0);
    ck_assert_str_eq(next_frame(world), "7@0,0 7@1,0");
    ck_assert(acc_world_restore(world, before, size));
    ck_assert_double_eq(acc_get_global(world, 0), 2);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_pose_holds_for_later_statements, 0, COUNT(poses));
    tcase_add_loop_test(tests, a_child_takes_what_its_spawn_says, 0, COUNT(spawns));
    tcase_add_loop_test(tests, depth_orders_the_objects_within_a_layer, 0, COUNT(depths));
    tcase_add_test(tests, the_game_poses_an_object_of_any_script);
    tcase_add_test(tests, a_start_resets_all_but_the_position_and_a_fire_keeps_all);
    tcase_add_test(tests, a_pose_that_is_not_finite_or_has_no_object_is_refused);
    tcase_add_test(tests, draws_come_by_layer_then_depth_then_age_for_any_mix);
    tcase_add_test(tests, every_object_reads_a_global_and_a_snapshot_holds_it);
}
