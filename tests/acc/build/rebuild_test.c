/* A build that takes over the last one's work gives what a clean build does, after any edit. */
#include "acc/build/preview.h"
#include "base/png_encode.h"
#include "tests/acc/art/aseprite_writer.h"

#include <stdlib.h>
#include <string.h>

#define FAULTY_ACC "\"$ACC_BUILD/tests/acc/build/faulty_acc\""

enum { FILE_COUNT = 16, LONGEST_SIDE = 180 };

typedef struct Painting {
    uint32_t width, height, margin; /* with no width, there is no such file */
    uint8_t shade;
} Painting;

/* A project, as the edits have left it. */
typedef struct Game {
    uint64_t random;
    Painting files[FILE_COUNT];
    const char *settings, *pivot, *layers, *cells;
    uint32_t comment;
} Game;

/* Paintings of one size make files of one size, which are written in place. */
static void save_painting(const char *path, Painting painting) {
    acc_image image = blank_image(painting.width, painting.height);
    for (uint32_t y = painting.margin; y < image.height; y++)
        for (uint32_t x = 0; x + painting.margin < image.width; x++)
            memcpy(texel_at(image, x, y), (uint8_t[]){x, y, painting.shade, x % 9 == 4 ? 0 : 255},
                   4);
    Buffer png = {0};
    png_encode(&png, &image, 1);
    size_t size = 1024 + 4 * (size_t)image.width * image.height;
    write_bytes(path, memcpy(memset(lasting(size), ' ', size), png.items, png.count), size);
    free(png.items);
}

static uint32_t pick(Game *game, uint32_t count) {
    return random_below(&game->random, count);
}

#define PICK_FROM(game, ...) \
    ((const char *[]){__VA_ARGS__})[pick(game, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static const char *path_of(uint32_t file) {
    return format_text("game/art/%u.png", file);
}

static void set_file(Game *game, uint32_t file, Painting painting) {
    game->files[file] = painting;
    remove(format_text("game/art/%u_n.png", file));
    if (painting.width)
        save_painting(path_of(file), painting);
    else
        remove(path_of(file));
}

static Painting random_painting(Game *game) {
    return (Painting){20 + pick(game, LONGEST_SIDE - 20), 20 + pick(game, LONGEST_SIDE - 20),
                      pick(game, 3), pick(game, 256)};
}

/* File 0 is always there. */
static uint32_t present_file(Game *game) {
    uint32_t file = pick(game, FILE_COUNT);
    return game->files[file].width ? file : 0;
}

static void write_list(const Game *game) {
    write_text("game/sprites.txt",
               format_text("# %u\nart art/ %s\ncells sheet.png %s\nhero hero.aseprite %s\n%s\n",
                           game->comment, game->pivot, game->cells, game->layers, game->settings));
}

/* ---- The edits ---- */

static void repaint(Game *game) {
    uint32_t file = present_file(game);
    game->files[file].shade++;
    save_painting(path_of(file), game->files[file]);
}

static void trim_otherwise(Game *game) {
    uint32_t file = present_file(game);
    game->files[file].margin = (game->files[file].margin + 1) % 3;
    save_painting(path_of(file), game->files[file]);
}

static void add_or_resize(Game *game) {
    uint32_t file = pick(game, FILE_COUNT);
    set_file(game, file, random_painting(game));
}

static void remove_one(Game *game) {
    set_file(game, 1 + pick(game, FILE_COUNT - 1), (Painting){0});
}

static void duplicate(Game *game) {
    uint32_t file = pick(game, FILE_COUNT);
    set_file(game, file, game->files[present_file(game)]);
}

static void swap_names(Game *game) {
    uint32_t a = present_file(game), b = present_file(game);
    if (a != b)
        run_ok(
            "cd game/art && rm -f %u_n.png %u_n.png && mv %u.png x && mv %u.png %u.png && mv x %u.png",
            a, b, a, b, a, b);
    Painting first = game->files[a];
    game->files[a] = game->files[b];
    game->files[b] = first;
}

static void paint_map(Game *game) {
    Painting map = game->files[0];
    map.shade = pick(game, 256);
    save_painting("game/art/0_n.png", map);
}

static void paint_sheet(Game *game) {
    save_painting("game/sheet.png", (Painting){64, 32, .shade = pick(game, 256)});
}

static void paint_animation(Game *game) {
    ase_begin((AseHeader){.width = 2, .height = 1});
    ase_layer((AseLayer){.name = "body"});
    ase_layer((AseLayer){.name = "hat"});
    ase_cel((AseCel){0}, PICK_FROM(game, "RG", "GB", "BR", "KW"));
    ase_cel((AseCel){.layer = 1}, "W.");
    ase_next_frame(50);
    ase_cel((AseCel){0}, "KK");
    ase_save("game/hero.aseprite");
}

static void edit_lines(Game *game) {
    game->comment++;
    game->pivot =
        PICK_FROM(game, "", "pivot center bottom", "pivot 3 1", "nearest", "nine 2 2 2 2");
    game->layers = PICK_FROM(game, "", "layers \"hat\"", "without \"hat\"");
    game->cells = PICK_FROM(game, "grid 16 16", "grid 16 16 frames 1 2",
                            "rect 1 0 33 32 grid 16 16", "islands");
    write_list(game);
}

static const char *const settings[] = {
    "",
    "pack bleed padding 9 pot",
    "pack maps _n rotate max-size 400",
    "pack scale 1,0.5",
    "pack no-trim",
    "pack texture png8 max-size 256",
    "pack format json-hash",
};

static void change_settings(Game *game) {
    game->settings = settings[pick(game, COUNT_OF(settings))];
    write_list(game);
}

static void flip_a_byte(Game *game, const char *path) {
    size_t size = 0;
    char *bytes = file_exists(path) ? read_file(path, &size) : NULL;
    if (bytes) {
        bytes[pick(game, (uint32_t)size)] ^= 1;
        write_bytes(path, bytes, size);
    }
}

static void damage_cache(Game *game) {
    flip_a_byte(game, "game/build/.acc-cache");
}

static void spoil_page_and_repaint(Game *game) {
    if (pick(game, 2))
        flip_a_byte(game, "game/build/atlas-0.png");
    else
        remove("game/build/atlas-0.png");
    repaint(game);
}

/* Puts back the cache of some earlier build. */
static void swap_caches(Game *game) {
    run("cp game/build/.acc-cache newer; cp older game/build/.acc-cache; mv newer older");
    repaint(game);
}

static void (*const edits[])(Game *) = {
    repaint,    repaint,         repaint,      trim_otherwise, add_or_resize,          remove_one,
    duplicate,  swap_names,      paint_map,    paint_sheet,    paint_animation,        edit_lines,
    edit_lines, change_settings, damage_cache, swap_caches,    spoil_page_and_repaint,
};

static Game start_game(uint32_t seed, const char *setting) {
    Game game = {.random = seed + 1, .settings = setting};
    for (uint32_t file = 0; file < FILE_COUNT; file++)
        set_file(&game, file, random_painting(&game));
    paint_map(&game);
    paint_sheet(&game);
    paint_animation(&game);
    edit_lines(&game);
    write_text("game/obj.txt", "draw art 0 0 0xffffffff\n");
    return game;
}

static uint32_t step_count(void) {
    return getenv("ACC_TEST_EVERYTHING") ? 16 : 6;
}

/* ---- The tests ---- */

/* Every second seed runs on a clock that stands still, so that only contents tell of an edit. */
START_TEST(a_rebuild_after_any_edit_has_the_bytes_of_a_clean_build) {
    Game game = start_game(_i, settings[_i / 2 % COUNT_OF(settings)]);
    for (uint32_t step = 0; step < step_count(); step++) {
        run_ok("ACC_FAULT=%s " FAULTY_ACC
               " build game && rm -rf clean && acc build game -o clean && "
               "diff -r -x .acc-cache game/build clean >&2 # step %u",
               _i % 2 ? "one-tick" : "", step);
        edits[pick(&game, COUNT_OF(edits))](&game);
    }
}
END_TEST

static void build(Project *project) {
    Diagnostics diagnostics = {0};
    ck_assert(project_build(project, &diagnostics));
    diagnostics_free(&diagnostics);
}

static void assert_same_pictures(const char *folder, const char *other) {
    acc_assets *sets[] = {load(folder), load(other)};
    uint32_t count = acc_sprite_count(acc_assets_sprites(sets[0]));
    ck_assert_uint_eq(acc_sprite_count(acc_assets_sprites(sets[1])), count);
    for (uint32_t number = 0; number < count; number++) {
        acc_image images[2];
        for (size_t i = 0; i < 2; i++) {
            acc_sprite sprite = acc_sprite_at(acc_assets_sprites(sets[i]), number);
            images[i] = unpack_sprite(*acc_assets_image(sets[i], sprite.texture), sprite);
        }
        ck_assert_msg(same_image(images[0], images[1]), "sprite %u differs", number);
    }
    acc_assets_free(sets[0]);
    acc_assets_free(sets[1]);
}

static void add_backdrop(void) {
    save_painting("game/art/backdrop.png", (Painting){800, 700, .shade = 1});
}

START_TEST(a_draft_after_any_edit_has_the_pictures_of_a_real_build) {
    Game game = start_game(100 + _i, _i ? "pack rotate" : "");
    add_backdrop();
    Project real = {.folder = "game"}, draft = {"game", "draft", .draft_of = "game/build"};
    for (uint32_t step = 0; step < step_count(); step++) {
        build(step ? &draft : &real);
        build(step ? &real : &draft);
        assert_same_pictures("draft", "game/build");
        void (*edit)(Game *) = edits[pick(&game, COUNT_OF(edits))];
        if (edit == change_settings)
            remove("draft/atlas-0.png");
        else
            edit(&game);
    }
    project_free(&real);
    project_free(&draft);
}
END_TEST

START_TEST(a_draft_keeps_its_page_and_puts_a_resized_image_on_another) {
    start_game(0, "");
    add_backdrop();
    Project draft = {"game", "draft", .draft_of = "game/build"};
    run_ok("acc build game");
    for (uint32_t side = 10; side < 13; side++) {
        save_painting(path_of(3), (Painting){side, side, .shade = 7});
        build(&draft);
        run_ok("cmp draft/atlas-0.png game/build/atlas-0.png");
        ck_assert_uint_eq(read_image("draft/atlas-1.png").width, side + 2);
        ck_assert(!file_exists("draft/atlas-2.png"));
    }
    project_free(&draft);
}
END_TEST

START_TEST(a_preview_leaves_the_build_folder_as_a_clean_build_would) {
    Game game = start_game(1, "");
    add_backdrop();
    Preview preview;
    Diagnostics diagnostics = {0};
    ck_assert(preview_open(&preview, "game", NULL, &diagnostics) && preview.shown->draft_of);
    for (int save = 0; save < 2; save++) {
        while (save && !preview.has_thread) /* so that this save comes as the folder is built */
            preview_wait(&preview, 10);
        add_or_resize(&game);
        preview_build(&preview, &diagnostics);
    }
    run_ok("acc build game -o clean");
    assert_same_pictures(preview.shown->out, "clean");
    preview_close(&preview);
    diagnostics_free(&diagnostics);
    ck_assert_str_eq(folder_digest("game/build"), folder_digest("clean"));
}
END_TEST

/* The names of the images that a command reads. */
static const char *images_read(const char *command) {
    return run_ok("ACC_FAULT=reads " FAULTY_ACC
                  " %s >reads && sed -n 's|^game/art/||p' reads | sort -u",
                  command);
}

START_TEST(a_rebuild_reads_only_the_images_that_lie_beside_a_changed_one) {
    for (uint32_t file = 0; file < 4; file++)
        save_painting(path_of(file), (Painting){1000, 250, .shade = file});
    write_text("game/sprites.txt", "art art/\npack max-size 1024\n");
    run_ok("sleep 0.1 && acc build game && sed -i 's|/$|/ pivot 1 2|' game/sprites.txt");
    ck_assert_str_eq(images_read("build game"), "");
    save_painting(path_of(0), (Painting){1000, 250, .shade = 9});
    const char *read = images_read("build game");
    assert_contains(read, "0.png");
    ck_assert(!strstr(read, "2.png") && !strstr(read, "3.png"));
}
END_TEST

/* Two images lie one above the other, and the upper ends near the first cut between strips. */
START_TEST(a_strip_is_made_again_if_only_the_row_above_it_or_its_padding_changes) {
    enum { WIDTH = 1000, HEIGHT = 200 };
    const char *list = _i % 2 ? "art art/\npack max-size 1024 bleed padding 6\n"
                              : "art art/\npack max-size 1024\n";
    uint32_t upper = HEIGHT / 2 + _i / 2, gap = _i % 2 ? 4 : 0;
    write_text("game/sprites.txt", list);
    save_painting(path_of(0), (Painting){WIDTH, upper - 2, .shade = 1});
    save_painting(path_of(1), (Painting){WIDTH, HEIGHT - upper - gap - 2, .shade = 1});
    ck_assert_uint_eq(png_strip_rows(WIDTH + 2, HEIGHT), HEIGHT / 2);
    run_ok("acc build game");
    for (uint32_t file = 0; file < 2; file++) {
        acc_image image = read_image(path_of(file));
        save_painting(path_of(file), (Painting){image.width, image.height, .shade = 9});
        run_ok("acc build game && rm -rf clean && acc build game -o clean && "
               "cmp game/build/atlas-0.png clean/atlas-0.png");
    }
}
END_TEST

START_TEST(a_new_file_of_any_kind_that_acc_knows_changes_its_folder) {
    char *extensions = (char *)run_ok("grep -o '\"\\.[a-z0-9. ]* \"' "
                                      "\"$ACC_SOURCE/acc/art/import/kinds.c\" | tr -d '\"\\n'");
    assert_contains(extensions, ".psd ");
    for (char *extension = strtok(extensions, " "); extension; extension = strtok(NULL, " ")) {
        Inputs inputs = {0};
        inputs_note(&inputs, ".");
        write_text(format_text("new%s", extension), "");
        ck_assert_msg(inputs_changed(&inputs), "a new %s file goes unseen", extension);
        inputs_free(&inputs);
    }
}
END_TEST

/* As if a file had changed and kept its stamp. */
START_TEST(a_cache_that_proves_wrong_is_dropped) {
    write_test_image("game/a.png", 4, 4, 1);
    write_test_image("game/b.png", 4, 4, 2);
    write_text("game/sprites.txt", "a a.png\nb b.png\n");
    write_text("game/obj.txt", "end\n");
    const char *build = "ACC_FAULT=no-times " FAULTY_ACC " build game";
    run_ok("truncate -s 999 game/*.png && %s && cat game/b.png >game/a.png && "
           "rm game/build/atlas-0.png",
           build);
    assert_contains(run("%s", build).err, "a.png: this file changed while it was being packed");
    run_ok("%s && acc build game -o clean && diff -r -x .acc-cache game/build clean", build);
}
END_TEST

/* Files that are too large to wait in memory go to the work folder before the script is compiled.
 */
START_TEST(a_large_output_is_put_in_place_whole_or_not_at_all) {
    write_test_image("game/a.png", 4, 4, 1);
    write_text("game/textures.txt", "large.png\n");
    write_text("game/sprites.txt", "a a.png\n");
    write_text("game/obj.txt", "nonsense\n");
    run_ok("cp game/a.png game/large.png && truncate -s 33M game/large.png");
    ck_assert_int_eq(run("acc build game").status, 1);
    ck_assert(!file_exists("game/build"));
    run_ok("echo 'draw a 0 0 0xffffffff' >game/obj.txt && acc render game -o frame.png");
    ck_assert(!file_exists("game/build"));
    run_ok("acc build game && cmp game/large.png game/build/large.png");
    ck_assert_uint_eq(acc_texture_count(load_built("game/build")), 2);
}
END_TEST

/* The packer holds 128 MiB of tiles, and reads the rest again for their pages. */
START_TEST(more_images_than_the_packer_holds_come_out_right) {
    enum { COUNT = 10, SIDE = 2000 };
    for (uint32_t file = 0; file < COUNT; file++)
        write_test_image(path_of(file), SIDE, SIDE, file);
    build_list("art game/art/\n");
    for (uint32_t file = 0; file < COUNT; file++)
        ck_assert_str_eq(origin_of(file, 3, 1000), format_text("%u@3,%u", file, 1000 % 256));
}
END_TEST

START_TEST(a_trace_decodes_no_image) {
    write_test_image("game/a.png", 40, 40, 1);
    write_text("game/sprites.txt", "a a.png\n");
    write_text("game/obj.txt", "draw a 0 0 0xffffffff\n");
    const char *trace = run_ok("acc build game -o out && acc trace game");
    run_ok("truncate -s 80 game/a.png && rm out/atlas-0.png");
    ck_assert_str_eq(run_ok("acc trace game"), trace);
    ck_assert_str_eq(run_ok("acc trace out"), trace);
    ck_assert_int_eq(run("acc build game").status, 1);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_rebuild_after_any_edit_has_the_bytes_of_a_clean_build, 0,
                        getenv("ACC_TEST_EVERYTHING") ? 2 * COUNT_OF(settings) : 6);
    tcase_add_loop_test(tests, a_draft_after_any_edit_has_the_pictures_of_a_real_build, 0, 2);
    tcase_add_test(tests, a_draft_keeps_its_page_and_puts_a_resized_image_on_another);
    tcase_add_test(tests, a_preview_leaves_the_build_folder_as_a_clean_build_would);
    tcase_add_test(tests, a_rebuild_reads_only_the_images_that_lie_beside_a_changed_one);
    tcase_add_loop_test(
        tests, a_strip_is_made_again_if_only_the_row_above_it_or_its_padding_changes, 0, 4);
    tcase_add_test(tests, a_new_file_of_any_kind_that_acc_knows_changes_its_folder);
    tcase_add_test(tests, a_cache_that_proves_wrong_is_dropped);
    tcase_add_test(tests, a_large_output_is_put_in_place_whole_or_not_at_all);
    if (getenv("ACC_TEST_EVERYTHING"))
        tcase_add_test(tests, more_images_than_the_packer_holds_come_out_right);
    tcase_add_test(tests, a_trace_decodes_no_image);
}
