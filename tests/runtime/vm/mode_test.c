/* The option mode=, which holds for one statement or group. */
#include "tests/runtime/vm/frames.h"

#include <string.h>

/* Each draw is the number of its mode, with ' if it leaves some channels alone. */
static const Scene scenes[] = {
    {"draw 1 0 0 mode=add\ndraw 1 0 0", "10"},
    {"setdrawmode sub RG\ndraw 1 0 0 mode=normal\ndraw 1 0 0", "0'2'"},
    {"draws 1 0 0 2 2 mode=add\ndrawr 1 0 0 frame mode=sub\nrect 0 0 1 1 rot=1 mode=add\n"
     "drawpart 1 0 0 0 0 1 1 mode=sub\ndraw 1 0 0",
     "12120"},
    {"text digits \"12\" 0 0 mode=add\ntext digits \"{frame}\" 0 0 rot=1 mode=sub\ndraw 1 0 0",
     "1120"},
    {"text digits \"12\" 0 0 mode=add as glyph { draw glyph 0 0 }\ndraw 1 0 0", "110"},
    {"play key 0 0 mode=add\ndraw 1 0 0", "1|0"},
    {"play key mode=add as cel { draw cel 0 0 }\ndraw 1 0 0", "1|0"},
    /* The innermost wins, in macros too, and a parameter may name it. */
    {"macro m how { draw 1 0 0\ndraw 1 0 0 mode=how }\n"
     "group mode=add {\nm sub\ngroup upright { draw 1 0 0 }\n}\nm add",
     "12101"},
    {"var add = 5\ndraw 1 add 0 mode=ADD", "1"},
    /* What `setdrawmode` sets within a group shows after it. */
    {"group mode=add {\nsetdrawmode sub\ndraw 1 0 0\n}\ndraw 1 0 0", "12"},
    /* However the group is left. */
    {"draw 1 0 0\ngroup 1 1 mode=add {\ndraw 1 0 0\ngoto Out\n}\nOut: draw 1 0 0", "010"},
    {"on A { group mode=add {\ndraw 1 0 0\nfire B\n} }\non B { draw 1 0 0 }", "10"},
    {"group (1 / frame) 0 mode=add { draw 1 0 0 }\ndraw 1 (1 / frame) 0 mode=add\ndraw 1 0 0", "0"},
    {"on A { group mode=add { spawn B 0 0 inherit attached } }\non B { draw 1 0 0 }", "0"},
    /* The mode to go back to is not the same in every frame. */
    {"over 3 {\nrepeat 2 i { draw 1 sin(i) 0..9 mode=add }\ndraw 1 0 0\nsetdrawmode sub\n}",
     "110|112|112"},
};

START_TEST(a_mode_holds_for_its_statement_alone) {
    _Static_assert(ACC_MODE_NORMAL == 0 && ACC_MODE_ADD == 1 && ACC_MODE_SUB == 2,
                   "as in the table");
    acc_world *world = world_of(program_with_art(scenes[_i].script), NULL);
    acc_start(world, 0, 0, 0);
    const char *modes = "";
    for (const char *frame = scenes[_i].frames; frame; frame = strchr(frame + 1, '|')) {
        acc_step(world);
        modes = format_text("%s%s", modes, *frame == '|' ? "|" : "");
        for (uint32_t i = 0; i < world->draws.count; i++)
            modes = format_text("%s%d%s", modes, world->draws.items[i].mode,
                                world->draws.items[i].channels == ACC_RGBA ? "" : "'");
    }
    ck_assert_str_eq(modes, scenes[_i].frames);
}
END_TEST

START_TEST(a_bad_mode_is_explained) {
    static const char *const cases[][2] = {
        {"draw 1 0 0 mode=ad", "unknown mode 'ad'"},
        {"draw 1 0 0 mode=1", "expected the name of a mode"},
        {"draw 1 0 0 blend=add", "'mode'"},
        {"group mode=add mode=sub { }", "'mode' is given twice"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        write_text("obj.txt", cases[i][0]);
        assert_contains(run("acc build").err, cases[i][1]);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_mode_holds_for_its_statement_alone, 0, COUNT(scenes));
    tcase_add_test(tests, a_bad_mode_is_explained);
}
