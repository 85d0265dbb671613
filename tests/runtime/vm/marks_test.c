/* The marks of sprites, and a `play` with a body, which is how a character uses them. */
#include "tests/runtime/vm/frames.h"
#include "tests/support/images.h"

/* Sprites 0 to 2 are `walk`, and 3 is `odd`, whose pivot is in the middle of a pixel. */
static const char list[] = "walk a.png grid 10 10 pivot 5 10 ticks 2 1 3\n"
                           "odd a.png pivot 0.5 0\n"
                           "mark hand walk at 1 -2  3 -4  5 -6\n"
                           "mark hit walk frames 1 rect 0 -8 6 -2\n"
                           "mark hit walk frames 1 rect -4 -1 0 0\n"
                           "mark hit odd rect -1 0 1 2\n";

static const Scene scenes[] = {
    {"play walk 10 0 as cel t { draw cel t 0 }",
     "0@110,200 | 0@111,200 | 1@110,200 | 2@110,200 | 2@111,200 | 2@112,200 | "},
    {"play walk as cel { if frame < 4 { emit a (markx(cel, hand) * 10 - marky(cel, hand)) } }",
     "cue@100,200=12 | cue@100,200=12 | cue@100,200=34 | cue@100,200=56"},
    /* A sprite gives all its rectangles of a name, and nothing if it has none. */
    {"play walk as cel { box hit cel }", " |  | box[100,192,106,198] box[96,199,100,200] | "},
    {"mirror 1\ngroup scale=2 { box hit (walk + 1) }", "box[88,184,100,196] box[100,198,108,200]"},
    {"box hand walk", ""},
    /* The first two columns of the picture, which is mirrored about the middle of the first. */
    {"box hit odd\nmirror 1\nbox hit odd", "box[99,200,101,202] box[98,200,100,202]"},
    {"input n = 1\nemit a (hasmark(n, hit) * 10 + hasmark(n + 1, hit) + hasmark(n + 99, hit))\nemit a markx(n, hit)",
     "cue@100,200=10 cue@100,200=3"},
    {"input n\ndraw 0 markx(n, hit) 0\nbox hit (n + 99)", "!2 !3"},
    /* A missing mark is one fault, on the line that asks for it, and hides no other. */
    {"input n\ndraw 0 markx(n, hit) marky(n, hit)\ndraw 0 (1 / n) 0\ndraw 0 0 marky(n, hit)",
     "!2 !3 !4"},
    {"input n, x\nx = markx(n, hit)\ndraw 0 x 0", "!2"},
    {"input n\ndraw 0 (hasmark(n, hit) ? markx(n, hit) : 1) 0", "0@101,200"},
};

START_TEST(a_script_reads_the_marks_of_the_sprite_that_it_shows) {
    write_image("a.png", noise_image(1, 30, 10, 0));
    write_text("sprites.txt", list);
    write_text("obj.txt", scenes[_i].script);
    run_ok("acc build");
    acc_assets *assets = load("build");
    assert_frames(acc_assets_program(assets), scenes[_i].frames);
    acc_assets_free(assets);
}
END_TEST

START_TEST(a_box_that_a_constant_sprite_cannot_give_gets_a_warning) {
    write_image("a.png", noise_image(1, 30, 10, 0));
    write_text("sprites.txt", list);
    write_text("obj.txt", "macro cel s { box hit s }\ncel walk\nbox hit (walk + 1)\nbox hit odd\n"
                          "play walk as s { box hit s }\n");
    ck_assert_str_eq(run("acc build").err, "");
    write_text("obj.txt", "box hit walk\nbox hand (walk + 1)\n");
    Result result = run("acc build");
    ck_assert_int_eq(result.status, 0);
    assert_contains(
        result.err,
        "1:9: warning: this sprite has no rectangle marked 'hit', so it gives no box; a sequence's");
    assert_contains(result.err,
                    "warning: this sprite has no rectangle marked 'hand', so it gives no box\n");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_box_that_a_constant_sprite_cannot_give_gets_a_warning);
    tcase_add_loop_test(tests, a_script_reads_the_marks_of_the_sprite_that_it_shows, 0,
                        COUNT(scenes));
}
