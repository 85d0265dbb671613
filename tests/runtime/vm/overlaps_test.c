/* acc_overlaps against trying every pair, on boxes that suit its grid and on boxes that do not. */
#include "base/memory.h"
#include "tests/support/scripts.h"

#include <math.h>

enum { MOST = 700 };

/* The operands of a box, from x and y in 0 to 1. Whole numbers make boxes that only touch. */
static const char *const layouts[] = {
    "floor(x * 30) floor(y * 30) floor(x * 30 + rand(0, 9)) floor(y * 30 + rand(0, 9))",
    "(x * 900 - 450) (y * 900 - 450) (x * 900 - 434) (y * 900 - 434)",
    /* A column, and a field with a few floors and walls. */
    "0 floor(y * 9000) 16 floor(y * 9000 + 16)",
    "(x * 900) (y * 900) (x * 900 + (x < 0.003 ? 1e9 : 9)) (y * 900 + (y < 0.003 ? 1e30 : 9))",
    /* Every size, and every distance from the origin. */
    "(x * 4000) (y * 4000) (x * 4000 + pow(2, rand(-9, 12))) (y * 4000 + pow(2, rand(-9, 12)))",
    "(pow(2, x * 240 - 120) * s) (y * 9) (pow(2, x * 240 - 120) * (s + 0.5)) (y * 9 + 1)",
    /* Two heaps side by side, and long boxes that cross. */
    "(side * 10) 0 (side * 10 + 10) 10",
    "(side ? x * 900 : 0) (side ? 0 : y * 900) (side ? x * 900 + 1 : 900) (side ? 900 : y * 900 + 1)",
};

static const char script[] = "macro some kind side {\n"
                             "    repeat rand(0, 3) {\n"
                             "        var x = rand(0, 1), y = rand(0, 1), s = sign(rand(-1, 1))\n"
                             "        box kind %s\n"
                             "    }\n"
                             "}\n"
                             "hold {\nsome hit 0\nsome hurt 1\n}\n";

static bool meet(acc_rect a, acc_rect b) {
    return fmaxf(a.left, b.left) < fminf(a.right, b.right) &&
           fmaxf(a.top, b.top) < fminf(a.bottom, b.bottom);
}

static bool same_rect(acc_rect a, acc_rect b) {
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

START_TEST(a_contact_has_the_first_boxes_that_meet) {
    acc_world *world = world_of(
        program_of(
            "on A {\nbox hit 50 50 60 60\nbox hurt 0 0 9 9\nbox hit 0 0 10 10\nbox hit 0 0 20 20\n"
            "frameend\n}\non B {\nbox hurt 10 0 12 5\nbox hurt 6 -4 30 3\nbox hurt 0 0 5 5\nframeend\n}"),
        NULL);
    acc_pair pair = {acc_start(world, 0, 0, 0), acc_start(world, 1, 0, 0)};
    acc_object far = acc_start(world, 1, 900, 0);
    ck_assert_ptr_null(acc_find_box(world, pair.a, 0));
    acc_step(world);
    acc_end(world, pair.b);
    acc_contact contact = acc_contact_of(world, pair, 0, 1);
    ck_assert(same_rect(contact.a, (acc_rect){0, 0, 10, 10}));
    ck_assert(same_rect(contact.b, (acc_rect){6, -4, 30, 3}));
    ck_assert(same_rect(contact.overlap, (acc_rect){6, 0, 10, 3}));
    ck_assert(same_rect(acc_contact_of(world, (acc_pair){pair.a, far}, 0, 1).a, (acc_rect){0}));
    ck_assert(same_rect(acc_contact_of(NULL, pair, 0, 1).overlap, (acc_rect){0}));

    ck_assert_ptr_eq(acc_find_box(world, pair.a, 1), &world->boxes.items[1]);
    ck_assert_ptr_eq(acc_find_box(world, far, 1), &world->boxes.items[7]);
    ck_assert(!acc_find_box(world, pair.b, 0) && !acc_find_box(world, (acc_object){0}, 0) &&
              !acc_find_box(world, (acc_object){99}, 1));
}
END_TEST

static void check_pairs(acc_world *world, uint32_t other_kind) {
    static acc_pair pairs[MOST * MOST];
    int8_t(*owed)[MOST + 1] = lasting(sizeof *owed * (MOST + 1));
    size_t expected = 0;
    const acc_box *boxes = world->boxes.items, *end = boxes + world->boxes.count;
    for (const acc_box *a = boxes; a < end; a++)
        for (const acc_box *b = boxes; a->kind == 0 && b < end; b++)
            if (b->kind == other_kind && meet(a->rect, b->rect) && acc_alive(world, a->object) &&
                acc_alive(world, b->object) &&
                (other_kind ? a->object.id != b->object.id : a->object.id < b->object.id)) {
                expected += !owed[a->object.id][b->object.id];
                owed[a->object.id][b->object.id] = 1;
            }

    size_t found = acc_overlaps(world, 0, other_kind, pairs, COUNT_OF(pairs)), wrong = 0;
    ck_assert_uint_eq(found, expected);
    ck_assert_uint_eq(acc_overlaps(world, 0, other_kind, NULL, 0), found);
    for (size_t i = 0; i < found; i++)
        wrong += owed[pairs[i].a.id][pairs[i].b.id]-- != 1 ||
                 (i > 0 && pairs[i - 1].a.id > pairs[i].a.id);
    for (size_t i = 0; i < found; i++) {
        acc_contact contact = acc_contact_of(world, pairs[i], 0, other_kind);
        wrong += !meet(contact.overlap, contact.a) || !meet(contact.overlap, contact.b);
    }
    ck_assert_uint_eq(wrong, 0);
}

START_TEST(overlaps_are_those_of_trying_every_pair_each_once) {
    const acc_program *program = program_of(format_text(script, layouts[_i]));
    static const uint32_t counts[] = {1, 2, 3, 5, 9, 17, 40, 60, 200, MOST};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        acc_world *world = world_of(program, &(acc_world_options){.seed = i, .boxes = 6 * MOST});
        for (uint32_t started = 0; started < counts[i]; started++)
            acc_start(world, 0, 0, 0);
        acc_step(world);
        ck_assert_uint_eq(world->faults.count, 0);
        acc_end(world, (acc_object){2});
        check_pairs(world, 0);
        check_pairs(world, 1);
    }
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_contact_has_the_first_boxes_that_meet);
    tcase_add_loop_test(tests, overlaps_are_those_of_trying_every_pair_each_once, 0,
                        (int)COUNT_OF(layouts));
}
