/* Reloading in a running game, whose numbers and objects must outlast every edit. */
#include "tests/support/projects.h"
#include "tests/support/scripts.h"

#include <string.h>

/* Builds the project again, with the gallery's art and some lines above its list. */
static void rebuild(const char *script, const char *list_top) {
    write_text("project/obj.txt", script);
    write_text("top.txt", list_top);
    run_ok("cat top.txt \"$ACC_SOURCE/samples/gallery/sprites.txt\" >project/sprites.txt && "
           "acc build project");
}

static acc_assets *first_load(const char *script) {
    program_with_art(script);
    return acc_assets_load("project/build", NULL);
}

static acc_assets *reloaded(acc_assets *old) {
    acc_error error;
    acc_assets *assets = acc_assets_reload(old, &error);
    ck_assert_msg(assets, "%s", error.text);
    acc_assets_free(old);
    return assets;
}

#define OTHER_FONT "font other art/digits.png grid 22 30 chars \"9876543210\"\n"

START_TEST(names_keep_their_numbers_when_they_move_go_and_come_back) {
    const char *both = "input hp, mp = 2\non A { spawn B 0 0 }\non B {\nemit one\nemit two mp\n"
                       "box hit 0 0 1 1\nbox hurt 0 0 1 1\ntext digits \"0\" 0 0 1 0xffffffff\n}\n";
    acc_assets *assets = first_load(both);
    rebuild("input mp\non B {\nemit two\nbox hurt 0 0 1 1\n}", "");
    assets = reloaded(assets);
    const acc_program *program = acc_assets_program(assets);
    for (acc_name_kind kind = ACC_EVENTS; kind <= ACC_BOX_KINDS; kind++)
        ck_assert(!acc_has_name(program, kind, 0) && !*acc_name(program, kind, 0) &&
                  acc_has_name(program, kind, 1) && acc_find(program, kind, "") == ACC_NOT_FOUND);
    acc_world *world = world_of(program, NULL);
    ck_assert(!acc_start(world, 0, 0, 0).id);
    ck_assert(!acc_set_input(world, acc_start(world, 1, 0, 0), 0, 5));

    run_ok("rm project/obj.txt && acc build project");
    assets = reloaded(assets);
    ck_assert_ptr_null(acc_assets_program(assets));

    rebuild(format_text("input xp\non C {\nemit zero\nbox near 0 0 1 1\n}\n%s", both), OTHER_FONT);
    assets = reloaded(assets);
    program = acc_assets_program(assets);
    const acc_sprites *sprites = acc_assets_sprites(assets);
    ck_assert(acc_find(program, ACC_EVENTS, "C") == 2 && acc_find(program, ACC_INPUTS, "hp") == 0);
    ck_assert(acc_find_font(sprites, "digits") == 0 && acc_find_font(sprites, "other") == 2);
    ck_assert_double_eq(acc_input_at(program, 1).initial, 2);
    world = world_of(program, NULL);
    acc_start(world, 0, 0, 0);
    acc_step(world);
    acc_step(world);
    ck_assert(world->cues.count == 2 && world->cues.items[1].cue == 1 &&
              world->cues.items[1].value == 2);
    ck_assert(world->boxes.count == 2 && world->boxes.items[1].kind == 1);
    ck_assert_int_eq(world->draws.items[0].sprite, acc_font_at(sprites, 0).first);
    acc_assets_free(assets);
}
END_TEST

/* The numbers that coin, gem, key and the two frames of star then have. */
static const char *const folder_edits[][2] = {
    {"rm gem.png", "0 -1 1 2 3 "},           {"mv gem.png ruby.png", "0 -1 1 3 4 "},
    {"mv gem.png jewel.png", "0 -1 2 3 4 "}, {"rm -r star", "0 1 2 -1 -1 "},
    {"rm coin.png", "0 0 1 2 3 "},
};

START_TEST(a_sprite_that_has_left_a_folder_is_not_answered_with_its_neighbour) {
    static const char *const names[] = {"coin", "gem", "key", "star/1", "star/2"};
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        write_test_image(format_text("icons/%s.png", names[i]), 4, 4, i);
    write_text("sprites.txt", "icons icons/\n");
    run_ok("acc build");
    acc_assets *assets = acc_assets_load("build", NULL);
    run_ok("(cd icons && %s) && acc build", folder_edits[_i][0]);
    assets = reloaded(assets);
    const char *numbers = "";
    for (uint32_t i = 0; i < COUNT_OF(names); i++)
        numbers = format_text("%s%d ", numbers, acc_assets_sprite(assets, i));
    ck_assert_str_eq(numbers, folder_edits[_i][1]);
    acc_assets_free(assets);
}
END_TEST

START_TEST(the_only_file_of_a_folder_keeps_its_number_when_another_comes_before_it) {
    write_test_image("icons/coin.png", 4, 4, 1);
    write_text("sprites.txt", "icons icons/\n");
    run_ok("acc build");
    acc_assets *assets = acc_assets_load("build", NULL);
    write_test_image("icons/axe.png", 4, 4, 2);
    run_ok("acc build");
    assets = reloaded(assets);
    ck_assert_int_eq(acc_assets_sprite(assets, 0), 1);
    acc_assets_free(assets);
}
END_TEST

START_TEST(a_sprites_first_number_leads_to_its_present_one) {
    program_with_art("");
    rebuild("", "walk art/digits.png grid 22 30\nlost art/key.png\n");
    acc_assets *assets = acc_assets_load("project/build", NULL);
    uint32_t ghost = (uint32_t)acc_find_sprite(acc_assets_sprites(assets), "ghost");
    ck_assert_int_eq(acc_assets_sprite(assets, ghost), ghost);
    rebuild("", "");
    assets = reloaded(assets);
    rebuild("", "new art/key.png\nwalk art/digits.png grid 44 30\n");
    assets = reloaded(assets);
    ck_assert_int_eq(acc_assets_sprite(assets, ghost),
                     acc_find_sprite(acc_assets_sprites(assets), "ghost"));
    ck_assert(acc_assets_sprite(assets, 2) == 3 && acc_assets_sprite(assets, 9) == 5);
    ck_assert_int_eq(acc_assets_sprite(assets, 10), ACC_NOT_FOUND);
    acc_assets_free(assets);
}
END_TEST

/* ---- Random scripts, in a game that reloads and in one that does not ---- */

enum { EVENTS = 4, BUILDS = 5, FRAMES_PER_BUILD = 24 };

#define PICK(state, choices) (choices)[random_below(state, sizeof(choices) / sizeof *(choices))]

static const char *random_action(uint64_t *state) {
    static const char *const actions[] = {
        "draw look (n + own) rand(0, 9) 0xffffffff\n",
        "draw ring frame age tint\n",
        "text digits \"{abs(own)}\" 0 0 1 0xffffffff\n",
        "n = n + speed\n",
        "own = own + rand(0, 3)\n",
        "look = rand(0, 2) < 1 ? ghost : glow\n",
        "emit tick n\n",
        "box hit 0 0 own n\n",
        "layer floor(rand(0, 3))\n",
        "mirror speed > 1\n",
        "setdrawmode add\n",
        "if rand(0, 4) < 1 { spawn E1 n 0 n=own look=spark }\n",
        "if speed > 2 && rand(0, 9) < 1 { end }\n",
        "if n > 40 { goto Shared }\n",
    };
    return PICK(state, actions);
}

static const char *random_block(uint64_t *state, int depth) {
    static const char *const counts[] = {"3", "7", "rand(1, 6)", "(speed + 1)"};
    const char *text = "";
    for (uint32_t parts = 1 + random_below(state, 3); parts > 0; parts--) {
        const char *first = random_action(state), *second = random_action(state);
        const char *count = PICK(state, counts);
        const char *inner = depth > 0 ? random_block(state, depth - 1) : "frameend\n";
        const char *forms[] = {
            format_text("over %s {\n%sdraw key 0..9 0 tint\n%s}\n", count, first, second),
            format_text("%s%sframeend\n", first, second),
            format_text("repeat %s {\n%s%s}\n", count, first, inner),
            format_text("if speed > 1 {\n%s} else {\n%sframeend\n}\n", inner, first),
            format_text("wait (own + 1) look\n%s", first),
        };
        text = format_text("%s%s", text, PICK(state, forms));
    }
    return text;
}

static const char *random_event(uint64_t *state, int number) {
    static const char *const endings[] = {"", "hold { draw look own n tint }\n", "goto Again%d\n",
                                          "goto Shared\n"};
    const char *body = random_block(state, 2);
    return format_text("on E%d {\nvar own = rand(0, 5)\nAgain%d:\n%s%s}\n", number, number, body,
                       format_text(PICK(state, endings), number));
}

/* The events in some order, among things that shift every number and offset but never run. */
static const char *random_script(uint64_t *state, const char *const *events, bool shifted) {
    static const char *const padding[] = {
        "\n", "var unused%d = 5\n", "input spare%d\n",
        "on Other%d {\nvar a, b, c, d, e, f, g, h, i\nemit noise 1.5\nbox wall 0 0 2 2\nframeend\n}\n"};
    const char *pieces[EVENTS + 4] = {
        "input speed = 1\n", "var n, look = note, tint = 0xff102030\n",
        "macro wait time sprite {\nvar own = 2\nover min(time, 4) { draw sprite own time tint }\n}\n",
        ("Shared: setcount\nRound: draw beam n 0 tint\nframeend\ninccount\nrandomjump 40 Shared\n"
         "countjump 4 Round\nend\n")};
    memcpy(pieces + 4, events, EVENTS * sizeof *events);
    const char *text = "on Idle { hold { } }\n";
    for (uint32_t left = EVENTS + 4; left > 0; left--) {
        uint32_t next = shifted ? random_below(state, left) : left - 1;
        text = format_text("%s%s%s", text, shifted ? format_text(PICK(state, padding), left) : "",
                           pieces[next]);
        pieces[next] = pieces[left - 1];
    }
    return text;
}

/* What a game does in a frame. Both worlds get the same seed. */
static void play_frame(acc_world *world, uint64_t seed) {
    acc_object object = {1 + random_below(&seed, 30)};
    uint32_t event = 1 + random_below(&seed, EVENTS), choice = random_below(&seed, 8);
    if (choice < 3)
        acc_start(world, event, (float)choice, 2);
    else if (choice == 3)
        acc_fire(world, object, event);
    else if (choice == 4)
        acc_move(world, object, (float)event, 0);
    for (uint64_t id = object.id % 3; id < 200; id += 3)
        acc_set_input(world, (acc_object){id}, 0, random_below(&seed, 4));
}

static void assert_same_results(const acc_world *plain, const acc_world *world,
                                const acc_assets *assets) {
    ck_assert_uint_eq(acc_object_count(world), acc_object_count(plain));
    ck_assert(world->draws.count == plain->draws.count && world->cues.count == plain->cues.count &&
              world->boxes.count == plain->boxes.count);
    bool same = true;
    for (uint32_t i = 0; i < plain->draws.count; i++) {
        acc_draw expected = plain->draws.items[i];
        expected.sprite = (uint16_t)acc_assets_sprite(assets, expected.sprite);
        same &=
            memcmp((const void *)&world->draws.items[i], (void *)&expected, sizeof expected) == 0;
    }
    for (uint32_t i = 0; i < plain->cues.count; i++) {
        acc_cue a = plain->cues.items[i], b = world->cues.items[i];
        same &= a.object.id == b.object.id && a.cue == b.cue && a.value == b.value;
    }
    for (uint32_t i = 0; i < plain->boxes.count; i++) {
        acc_box a = plain->boxes.items[i], b = world->boxes.items[i];
        same &= a.object.id == b.object.id && a.kind == b.kind && a.rect.right == b.rect.right;
    }
    ck_assert(same);
}

START_TEST(reloading_around_unchanged_events_changes_nothing_that_they_do) {
    static const char *const list_tops[] = {"", "extra art/key.png\n", OTHER_FONT};
    uint64_t state = (uint64_t)_i;
    const char *events[EVENTS];
    for (int i = 0; i < EVENTS; i++)
        events[i] = random_event(&state, i);
    acc_assets *first = first_load(random_script(&state, events, false));
    acc_assets *assets = acc_assets_load("project/build", NULL);
    acc_world_options options = {.objects = 100, .draws = 2000, .seed = state};
    acc_world *plain = world_of(acc_assets_program(first), &options);
    acc_world *world = world_of(acc_assets_program(assets), &options);

    uint32_t draws = 0;
    for (int frame = 0; frame < BUILDS * FRAMES_PER_BUILD; frame++) {
        if (frame % FRAMES_PER_BUILD == FRAMES_PER_BUILD - 1) {
            const char *script = random_script(&state, events, true);
            rebuild(script, PICK(&state, list_tops));
        }
        uint64_t seed = random_below(&state, UINT32_MAX);
        play_frame(plain, seed);
        play_frame(world, seed);
        /* Between the game's calls and its step, and often several times in a row. */
        while (random_below(&state, 3) == 0) {
            acc_assets *next =
                acc_assets_changed(assets) ? acc_assets_reload(assets, NULL) : assets;
            acc_world *fresh = world_of(acc_assets_program(next), &options);
            ck_assert(acc_world_adopt(fresh, world));
            if (next != assets)
                acc_assets_free(assets);
            assets = next;
            world = fresh;
            assert_same_results(plain, world, assets);
        }
        acc_step(plain);
        acc_step(world);
        assert_same_results(plain, world, assets);
        draws += plain->draws.count;
    }
    ck_assert_uint_gt(draws, 100);
    acc_assets_free(assets);
    acc_assets_free(first);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, names_keep_their_numbers_when_they_move_go_and_come_back);
    tcase_add_loop_test(tests, a_sprite_that_has_left_a_folder_is_not_answered_with_its_neighbour,
                        0, COUNT_OF(folder_edits));
    tcase_add_test(tests, the_only_file_of_a_folder_keeps_its_number_when_another_comes_before_it);
    tcase_add_test(tests, a_sprites_first_number_leads_to_its_present_one);
    tcase_add_loop_test(tests, reloading_around_unchanged_events_changes_nothing_that_they_do, 0,
                        12);
}
