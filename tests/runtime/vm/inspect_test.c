/* What a game or a debugger can learn of objects: their own values, variables and draws. */
#include "tests/runtime/vm/frames.h"

static const acc_world_options tracked = {.track_draws = true};

START_TEST(children_boxes_and_cues_carry_the_user_value) {
    const acc_program *program = program_of(
        _i ? "on A {\nspawn B 0 0 attached\nfire C\n}\non B {\nframeend\nspawn C 0 0 inherit\nfire C\n}\non C { hold {\nbox a 0 0 1 1\nemit a\n} }"
           : "on A {\nspawn B 0 0\nfire C\n}\non B {\nspawn C 0 0\nfire C\n}\non C { hold {\nbox a 0 0 1 1\nemit a\n} }");
    acc_world *old = world_of(program, NULL), *world = world_of(program, NULL);
    acc_object plain = acc_start(old, 2, 0, 0), marked = acc_start(old, 0, 0, 0);
    const uint64_t value = UINT64_MAX - 1;
    ck_assert(acc_get_user_value(old, marked) == 0 && acc_set_user_value(old, marked, value));
    acc_step(old);
    acc_step(old);
    ck_assert(acc_world_adopt(world, old) && world->cues.items[1].user_value == value);
    acc_step(world);
    ck_assert(world->boxes.count == 4 && world->cues.count == 4);
    for (uint32_t i = 0; i < 4; i++) {
        uint64_t expected = world->boxes.items[i].object.id == plain.id ? 0 : value;
        ck_assert(world->boxes.items[i].user_value == expected &&
                  world->cues.items[i].user_value == expected &&
                  acc_get_user_value(world, world->boxes.items[i].object) == expected);
    }
    acc_restart(world, marked, 2);
    ck_assert(acc_get_user_value(world, marked) == value);
    acc_end(world, marked);
    ck_assert(!acc_set_user_value(world, marked, 1) && acc_get_user_value(world, marked) == 0);
}
END_TEST

START_TEST(the_live_objects_are_listed_oldest_first) {
    acc_world *world = world_of(program_of("on A {\nspawn B 0 0\n}\non B { hold { } }"), NULL);
    acc_object first = acc_start(world, 1, 0, 0), listed[4] = {{0}};
    acc_start(world, 0, 0, 0);
    acc_object ended = acc_start(world, 1, 0, 0), kept = acc_start(world, 1, 0, 0);
    acc_step(world);
    acc_end(world, ended);
    ck_assert_uint_eq(acc_list_objects(world, NULL, 0), 3);
    ck_assert(acc_list_objects(world, listed, 2) == 3 && listed[2].id == 0);
    ck_assert(acc_list_objects(world, listed, 4) == 3 && listed[3].id == 0);
    ck_assert(listed[0].id == first.id && listed[1].id == kept.id && listed[2].id == kept.id + 1);
}
END_TEST

static const char *variables_text(const acc_world *world, acc_object object) {
    acc_variable variables[16];
    const char *text = "";
    for (size_t i = 0, count = acc_list_variables(world, object, variables, 16); i < count; i++) {
        const acc_variable *at = &variables[i];
        text = format_text("%s %s%s=%s", text, at->is_local ? "local " : "", at->name,
                           at->text ? format_text("'%s'", at->text)
                           : at->is_color
                               ? format_text("#%08x", (uint32_t)at->value)
                               : format_text("%s%g", at->is_sprite ? "sprite " : "", at->value));
    }
    return text;
}

START_TEST(variables_are_listed_with_their_names_and_values) {
    acc_world *world = world_of(
        program_with_art("input hp = 3, name = \"Ada\"\nvar tint = 0xff102030, shown = key\n"
                         "on A {\nvar outer = hp * 2\nrepeat 5 i {\nvar inner = i + 10\n"
                         "name = \"{inner}\"\nframeend\nhp = inner + outer\n}\n}"),
        NULL);
    acc_object object = acc_start(world, 0, 0, 0);
    ck_assert_str_eq(variables_text(world, object),
                     " hp=3 name='Ada' tint=#ff102030 shown=sprite 1");
    acc_step(world);
    acc_step(world);
    ck_assert_str_eq(
        variables_text(world, object),
        " hp=16 name='11' tint=#ff102030 shown=sprite 1 local inner=11 local i=1 local outer=6");
    acc_variable two[2] = {{0}};
    ck_assert(acc_list_variables(world, object, two, 1) == 7 && two[0].name && !two[1].name);
    acc_end(world, object);
    ck_assert_uint_eq(acc_list_variables(world, object, NULL, 0), 0);
}
END_TEST

/* "object:line" for each draw. */
static const char *origins_text(const acc_world *world) {
    const char *text = "";
    for (uint32_t i = 0; i < world->draws.count; i++) {
        acc_draw_origin origin = acc_origin_of(world, i);
        text = origin.object.id
                   ? format_text("%s %d:%u", text, (int)origin.object.id,
                                 acc_source_of(world->program, origin.code_offset).line)
                   : format_text("%s -", text);
    }
    return text;
}

START_TEST(a_draw_knows_its_object_and_line_through_sorting_and_the_games_draws) {
    const acc_program *program = program_with_art("on A {\n"
                                                  "layer 2\n"
                                                  "text digits \"12\" 0 0\n"
                                                  "layer 0\n"
                                                  "draw key 0 0\n"
                                                  "spawn B 0 0 attached self.depth=-1\n"
                                                  "}\n"
                                                  "on B {\n"
                                                  "group 1 1 { rect 0 0 1 1 }\n"
                                                  "layer 5\n"
                                                  "panel window 0 0 99 99\n"
                                                  "}");
    acc_world *world = world_of(program, &tracked), *untracked = world_of(program, NULL);
    acc_start(world, 0, 0, 0);
    acc_step(world);
    const char *panel = " 2:11 2:11 2:11 2:11 2:11 2:11 2:11 2:11 2:11";
    ck_assert_str_eq(origins_text(world), format_text(" 2:9 1:5 1:3 1:3%s", panel));
    for (acc_draw draw = acc_plain_draw(0, 0, 0); draw.layer < 3; draw.layer++)
        acc_add_draw(&world->draws, &draw);
    ck_assert_str_eq(origins_text(world), format_text(" 2:9 1:5 - - 1:3 1:3 -%s", panel));
    ck_assert(!acc_origin_of(world, world->draws.count).object.id);

    ck_assert(acc_world_adopt(untracked, world) && untracked->draws.count == 13);
    ck_assert(!acc_origin_of(untracked, 0).object.id);
    acc_world *reloaded = world_of(program, &tracked);
    ck_assert(acc_world_adopt(reloaded, world));
    ck_assert_str_eq(origins_text(reloaded), format_text(" 2:9 1:5 1:3 1:3%s", panel));
}
END_TEST

START_TEST(a_world_that_is_null_or_whose_init_failed_has_nothing_to_tell) {
    acc_world failed, *world = _i ? &failed : NULL;
    acc_object one = {1};
    acc_world_init(&failed, NULL, &tracked, NULL, 0);
    ck_assert(!acc_set_user_value(world, one, 1) && !acc_get_user_value(world, one));
    ck_assert(!acc_freeze(world, one, 1) && !acc_snap(world, one) &&
              !acc_set_facing(world, one, 1));
    ck_assert(!acc_list_objects(world, &one, 1) && !acc_list_variables(world, one, NULL, 0));
    ck_assert(!acc_origin_of(world, 0).object.id && acc_blend_steps(world, 0.5F)->count == 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, children_boxes_and_cues_carry_the_user_value, 0, 2);
    tcase_add_test(tests, the_live_objects_are_listed_oldest_first);
    tcase_add_test(tests, variables_are_listed_with_their_names_and_values);
    tcase_add_test(tests, a_draw_knows_its_object_and_line_through_sorting_and_the_games_draws);
    tcase_add_loop_test(tests, a_world_that_is_null_or_whose_init_failed_has_nothing_to_tell, 0, 2);
}
