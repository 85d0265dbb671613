/* The world, through <acc.h> alone. */
#include "tests/support/scripts.h"

#include <math.h>
#include <string.h>

static const char swarm[] =
    "input speed = 1\n"
    "on Emitter { hold { spawn Spark rand(-9, 9) 0 speed=speed } }\n"
    "on Spark { over rand(2, 9) { draw 0 0..speed rand(0, 1) 0xffffffff } }\n";

static void step(acc_world *world, int frames) {
    for (int i = 0; i < frames; i++)
        acc_step(world);
}

static void assert_same_draws(const acc_world *a, const acc_world *b) {
    ck_assert_uint_eq(a->draws.count, b->draws.count);
    ck_assert(memcmp(a->draws.items, b->draws.items, a->draws.count * sizeof(acc_draw)) == 0);
}

START_TEST(a_handle_goes_stale_and_never_names_a_later_object) {
    acc_world *world = world_of(program_of(swarm), &(acc_world_options){.objects = 1});
    acc_object old = acc_start(world, 0, 0, 0);
    ck_assert(acc_end(world, old));
    acc_object new = acc_start(world, 0, 5, 6);
    acc_object_info info;
    const acc_object stale[] = {old, {0}, {new.id + 1}, {UINT64_MAX}};
    for (size_t i = 0; i < sizeof stale / sizeof stale[0]; i++) {
        ck_assert(!acc_alive(world, stale[i]) && !acc_end(world, stale[i]) &&
                  !acc_fire(world, stale[i], 1) && !acc_restart(world, stale[i], 1) &&
                  !acc_move(world, stale[i], 1, 1) && !acc_set_input(world, stale[i], 0, 9) &&
                  !acc_inspect(world, stale[i], &info));
    }
    ck_assert(acc_inspect(world, new, &info) && info.x == 5 && info.y == 6 && info.event == 0);
    ck_assert_double_eq(acc_get_input(world, new, 0), 1);
}
END_TEST

START_TEST(objects_keep_their_order_and_handles_through_any_churn) {
    enum { MOST = 40, TURNS = 3000 };
    acc_world *world = world_of(program_of("hold { draw 0 0 0 0xffffffff }"),
                                &(acc_world_options){.objects = MOST});
    acc_object live[MOST];
    uint32_t count = 0;
    uint64_t state = (uint64_t)_i;
    for (int turn = 0; turn < TURNS; turn++) {
        uint32_t choice = random_below(&state, 20), index = random_below(&state, count);
        if (choice == 0) {
            acc_step(world);
            ck_assert_uint_eq(world->draws.count, count);
            for (uint32_t i = 0; i < count; i++)
                ck_assert(world->draws.items[i].x == (float)live[i].id);
        } else if (choice < 12) {
            acc_object object = acc_start(world, 0, 0, 0);
            ck_assert(acc_move(world, object, (float)object.id, 0) == (count < MOST));
            if (count < MOST)
                live[count++] = object;
        } else if (count > 0) {
            ck_assert(acc_end(world, live[index]) && !acc_alive(world, live[index]));
            memmove(&live[index], &live[index + 1], (--count - index) * sizeof live[0]);
        }
        ck_assert_uint_eq(acc_object_count(world), count);
    }
}
END_TEST

START_TEST(bad_arguments_are_refused) {
    const acc_program *program = program_of(swarm);
    acc_world *world = world_of(program, NULL), spare;
    acc_object object = acc_start(world, 0, 0, 0);
    ck_assert(!acc_start(world, 2, 0, 0).id && !acc_start(world, 0, NAN, 0).id);
    ck_assert(!acc_fire(world, object, 2) && !acc_move(world, object, 0, INFINITY));
    ck_assert(!acc_set_input(world, object, 1, 0));
    size_t size = acc_world_size(program, NULL);
    ck_assert(!acc_world_init(&spare, program, NULL, lasting(size), size - 1));
    ck_assert(!acc_world_init(&spare, program, NULL, NULL, size));
    ck_assert(!acc_world_init(&spare, NULL, NULL, lasting(size), size));
}
END_TEST

START_TEST(spawning_leaves_the_reserved_slots_to_the_host) {
    acc_world *world =
        world_of(program_of("on A {\nrepeat 99 { spawn B 0 0 }\nhold { }\n}\non B { hold { } }"),
                 &(acc_world_options){.objects = 10, .reserved = 4});
    acc_start(world, 0, 0, 0);
    acc_step(world);
    ck_assert_uint_eq(acc_object_count(world), 7);
    ck_assert_uint_eq(world->dropped_spawns, 93);
    ck_assert(world->faults.count == 1 && world->faults.items[0].kind == ACC_FAULT_WORLD_FULL);
    for (int i = 0; i < 4; i++)
        ck_assert((acc_start(world, 1, 0, 0).id != 0) == (i < 3));
}
END_TEST

START_TEST(full_lists_count_what_they_drop) {
    const char *script =
        "repeat 5 i {\ndraw 0 i 0 0xffffffff\nbox b 0 0 1 1\nemit c i\nsetdata 0 i 0\n}\n"
        "text digits \"123\" 0 0 1 0xffffffff\n";
    acc_world *world = world_of(program_with_art(script),
                                &(acc_world_options){.draws = 3, .boxes = 2, .cues = 1, .data = 4});
    acc_object object = acc_start(world, 0, 0, 0);
    acc_step(world);
    ck_assert(world->draws.count == 3 && world->draws.dropped == 5 && world->draws.items[2].x == 2);
    ck_assert(world->boxes.count == 2 && world->boxes.dropped == 3);
    ck_assert(world->cues.count == 1 && world->cues.dropped == 4);
    ck_assert(world->data.count == 4 && world->data.dropped == 1);
    ck_assert(world->boxes.items[1].object.id == object.id &&
              world->cues.items[0].object.id == object.id &&
              world->data.items[3].object.id == object.id);
    acc_draw draw = acc_plain_draw(0, 0, 0);
    ck_assert(!acc_add_draw(&world->draws, &draw) && world->draws.dropped == 6);
}
END_TEST

START_TEST(a_restart_resets_what_a_fire_keeps) {
    acc_world *world = world_of(
        program_of("var n\non A { hold {\nn = n + 1\nemit c (n * 100 + age * 10 + frame)\n} }"),
        NULL);
    acc_object object = acc_start(world, 0, 0, 0);
    step(world, 2);
    acc_fire(world, object, 0);
    acc_step(world);
    ck_assert_double_eq(world->cues.items[0].value, 320);
    acc_restart(world, object, 0);
    acc_step(world);
    ck_assert_double_eq(world->cues.items[0].value, 100);
}
END_TEST

START_TEST(many_runaways_end_and_do_not_starve_another_object) {
    acc_world *world = world_of(program_of("var no\non Stuck {\nloop { if no { end } }\n}\n"
                                           "on Busy { hold { repeat 200 { emit c } } }"),
                                NULL);
    for (int i = 0; i < 500; i++)
        acc_start(world, 0, 0, 0);
    acc_object busy = acc_start(world, 1, 0, 0);
    acc_step(world);
    ck_assert(acc_object_count(world) == 1 && acc_alive(world, busy) && world->cues.count == 200);
    ck_assert(world->faults.count == 1 && world->faults.items[0].kind == ACC_FAULT_RUNAWAY);
    ck_assert_uint_eq(acc_source_of(world->program, world->faults.items[0].code_offset).line, 3);
}
END_TEST

START_TEST(a_snapshot_copied_to_another_world_replays_the_same_draws) {
    const acc_program *program = program_of(swarm);
    acc_world *world = world_of(program, NULL), *copy = world_of(program, NULL);
    acc_object emitter = acc_start(world, 0, 3, 4);
    step(world, 20);
    memcpy(copy->state, world->state, acc_state_size(world));
    for (int frame = 0; frame < 30; frame++) {
        ck_assert(acc_set_input(world, emitter, 0, frame) &&
                  acc_set_input(copy, emitter, 0, frame));
        acc_step(world);
        acc_step(copy);
        ck_assert_uint_gt(world->draws.count, 0);
        assert_same_draws(world, copy);
    }
}
END_TEST

START_TEST(a_new_program_takes_over_at_the_same_event_and_frame) {
    const char *events =
        "on A {\nlayer 4\nhold { }\n}\non B { over 9 { draw SPRITE 0..8 hp 0xffffffff } }\n";
    acc_world *old = world_of(
        program_of(format_text("const SPRITE = 1\ninput hp\n%s on Gone { hold { } }", events)),
        NULL);
    acc_object kept = acc_start(old, 0, 100, 0), gone = acc_start(old, 2, 0, 0);
    acc_set_input(old, kept, 0, 7);
    step(old, 5);
    acc_fire(old, kept, 1);
    step(old, 3);

    acc_world *world = world_of(
        program_of(format_text("const SPRITE = 2\ninput first, hp\non New { }\n%s", events)), NULL);
    acc_world_adopt(world, old);
    acc_step(world);
    ck_assert(acc_alive(world, kept) && !acc_alive(world, gone) && world->draws.count == 1);
    acc_draw draw = world->draws.items[0];
    ck_assert(draw.sprite == 2 && draw.x == 103 && draw.y == 7 && draw.layer == 4);
    ck_assert_uint_gt(acc_start(world, 0, 0, 0).id, gone.id);
}
END_TEST

START_TEST(the_host_aligns_text_in_a_rectangle_on_a_layer) {
    const acc_program *program =
        program_with_art("layer 9\ndraw 0 0 0 0xffffffff\nlayer 3\ndraw 1 0 0 0xffffffff");
    acc_world *world = world_of(program, NULL);
    acc_start(world, 0, 0, 0);
    acc_step(world);
    /* The glyphs are 22 by 30, and -5 apart. */
    acc_text_style style = {
        .color = 0xff102030, .scale = 2, .align = ACC_RIGHT | ACC_MIDDLE, .layer = 3};
    acc_point size = acc_measure_text(program->sprites, &style, "12\n\n3");
    ck_assert(size.x == 78 && size.y == 180);
    ck_assert(
        acc_add_text(&world->draws, program->sprites, &style, (acc_rect){0, 0, 200, 300}, "12\n3"));
    const acc_draw *draws = world->draws.items;
    ck_assert(world->draws.count == 5 && draws[0].sprite == 1 && draws[4].sprite == 0);
    ck_assert(draws[1].x == 122 && draws[1].y == 90 && draws[2].x == 156 && draws[2].sx == 2);
    ck_assert(draws[3].x == 156 && draws[3].y == 150 && draws[3].color == style.color);
    ck_assert(!acc_add_text(&world->draws, program->sprites, &style, (acc_rect){0}, "1\xff?"));
    ck_assert_uint_eq(world->draws.count, 6);
}
END_TEST

START_TEST(names_are_found_while_running) {
    const acc_program *program = program_with_art(
        "input hp = 2, tint = 0xff000001\non A { emit shot }\non B { box hurt 0 0 1 1 }");
    ck_assert_int_eq(acc_find(program, ACC_EVENTS, "B"), 1);
    ck_assert_int_eq(acc_find(program, ACC_EVENTS, "b"), ACC_NOT_FOUND);
    ck_assert_str_eq(acc_name(program, ACC_CUES, 0), "shot");
    ck_assert_str_eq(acc_name(program, ACC_BOX_KINDS, 1), "");
    ck_assert(acc_input_at(program, 0).initial == 2 && acc_input_at(program, 1).is_color);
    ck_assert_int_eq(
        acc_sprite_at(program->sprites, (uint32_t)acc_find_sprite(program->sprites, "ghost")).width,
        104);
    ck_assert_int_eq(acc_find_font(program->sprites, "digits"), 0);
    ck_assert_int_eq(acc_find_font(program->sprites, "ghost"), ACC_NOT_FOUND);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_handle_goes_stale_and_never_names_a_later_object);
    tcase_add_loop_test(tests, objects_keep_their_order_and_handles_through_any_churn, 0, 3);
    tcase_add_test(tests, bad_arguments_are_refused);
    tcase_add_test(tests, spawning_leaves_the_reserved_slots_to_the_host);
    tcase_add_test(tests, full_lists_count_what_they_drop);
    tcase_add_test(tests, a_restart_resets_what_a_fire_keeps);
    tcase_add_test(tests, many_runaways_end_and_do_not_starve_another_object);
    tcase_add_test(tests, a_snapshot_copied_to_another_world_replays_the_same_draws);
    tcase_add_test(tests, a_new_program_takes_over_at_the_same_event_and_frame);
    tcase_add_test(tests, the_host_aligns_text_in_a_rectangle_on_a_layer);
    tcase_add_test(tests, names_are_found_while_running);
}
