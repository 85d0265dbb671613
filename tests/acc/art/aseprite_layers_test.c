/* Native Aseprite files: how their layers are chosen and composed. */
#include "acc/art/import/blend.h"
#include "tests/acc/art/aseprite_writer.h"

static const char *saved_pictures(void) {
    ase_save("a.aseprite");
    build_list("a a.aseprite\n");
    return pictures_of("a");
}

static const char *pictures_with(const char *options) {
    build_list(format_text("a a.aseprite %s\n", options));
    return pictures_of("a");
}

static void add_pixel(AseCel cel, uint32_t color) {
    ase_cel_bytes(cel, 1, 1, &(uint32_t){__builtin_bswap32(color)}, 4);
}

static const int depths[] = {32, 16, 8};

START_TEST(cels_lie_on_each_other_and_are_clipped_to_the_canvas) {
    ase_begin((AseHeader){3, 2, .bits = depths[_i]});
    for (int i = 0; i < 3; i++)
        ase_layer((AseLayer){0});
    ase_cel((AseCel){.layer = 1, .x = 1, .is_raw = true}, "K.KK/.KKK/KKKK");
    ase_cel((AseCel){.x = -1, .y = -1}, "KKKK/KWWW/K.W.");
    ase_cel((AseCel){.layer = 2, .x = -30000, .y = 30000}, "W");
    ase_next_frame(100);
    ase_next_frame(100);
    ase_cel((AseCel){.layer = 2, .x = 2, .y = 1}, "W");
    ck_assert_str_eq(saved_pictures(), "WKW/.WK .../... .../..W");
}
END_TEST

/* What Aseprite makes of 0xa559f19a over 0x1acc56c6. */
static const uint32_t blended[BLEND_MODE_COUNT] = {
    0x7680bce8, 0x21765fe8, 0x7bcdbfe8, 0x29bb8fe8, 0x258062e8, 0x76c3bce8, 0x40e0c5e8,
    0x168b5de8, 0x4c9fbae8, 0x2dbd82e8, 0x678f8ae8, 0x71a490e8, 0x7b84c5e8, 0x2ebe66e8,
    0x7b85c1e8, 0x20be5de8, 0x85e0c5e8, 0x168f30e8, 0x2de065e8};

START_TEST(each_blend_mode_gives_what_aseprite_does_and_needs_a_backdrop) {
    ase_begin((AseHeader){2, .height = 1});
    ase_layer((AseLayer){0});
    ase_layer((AseLayer){.mode = _i});
    add_pixel((AseCel){0}, 0x1acc56c6);
    ase_cel_bytes((AseCel){.layer = 1}, 2, 1, "\xa5\x59\xf1\x9a\xa5\x59\xf1\x9a", 8);
    ck_assert_str_eq(saved_pictures(), format_text("<%08x><a559f19a>", blended[_i]));
}
END_TEST

START_TEST(grey_has_blend_modes_but_no_hue) {
    ase_begin((AseHeader){2, 1, .bits = 16});
    ase_layer((AseLayer){0});
    ase_layer((AseLayer){.mode = BLEND_MULTIPLY});
    ase_layer((AseLayer){.mode = BLEND_HUE});
    ase_cel_bytes((AseCel){0}, 2, 1, "\x80\xff\x80\xff", 4);
    ase_cel_bytes((AseCel){.layer = 1}, 1, 1, "\x40\xff", 2);
    ase_cel_bytes((AseCel){.layer = 2, .x = 1}, 1, 1, "\x40\xff", 2);
    ck_assert_str_eq(saved_pictures(), "<202020ff><404040ff>");
}
END_TEST

START_TEST(opacities_multiply_where_the_header_says_that_layers_have_one) {
    ase_begin((AseHeader){1, 1, .ignores_layer_opacity = _i});
    ase_layer((AseLayer){.fade = 127});
    ase_cel((AseCel){.fade = 127}, "R");
    ck_assert_str_eq(saved_pictures(), _i ? "<ff000080>" : "<ff000040>");
}
END_TEST

START_TEST(a_group_has_an_opacity_and_a_mode_only_if_it_is_composed_on_its_own) {
    ase_begin((AseHeader){2, 1, .composes_groups = _i});
    ase_layer((AseLayer){0});
    ase_layer((AseLayer){.type = ASE_GROUP, .mode = BLEND_ADDITION, .fade = 127});
    ase_layer((AseLayer){.level = 1});
    ase_layer((AseLayer){.level = 1, .type = ASE_GROUP});
    ase_layer((AseLayer){.level = 2, .mode = BLEND_MULTIPLY});
    ase_cel((AseCel){0}, "BB");
    ase_cel((AseCel){.layer = 2}, "R");
    ase_cel((AseCel){.layer = 4}, "GG");
    ck_assert_str_eq(saved_pictures(), _i ? "<0080ffff><0080ffff>" : "KK");
}
END_TEST

START_TEST(a_z_index_counts_hidden_layers_too_and_wins_a_tie) {
    ase_begin((AseHeader){1, .height = 1});
    ase_layer((AseLayer){0});
    ase_layer((AseLayer){.is_hidden = true});
    ase_layer((AseLayer){0});
    static const int indexes[][2] = {{0, 0}, {1, 0}, {2, 0}, {0, -1}, {0, -2}};
    for (size_t i = 0; i < COUNT_OF(indexes); i++) {
        if (i)
            ase_next_frame(100);
        ase_cel((AseCel){.z_index = indexes[i][0]}, "R");
        ase_cel((AseCel){.layer = 2, .z_index = indexes[i][1]}, "G");
    }
    ck_assert_str_eq(saved_pictures(), "G G R G R");
}
END_TEST

START_TEST(a_z_index_cannot_lift_a_cel_out_of_a_composed_group) {
    ase_begin((AseHeader){1, 1, .composes_groups = _i});
    ase_layer((AseLayer){.type = ASE_GROUP});
    ase_layer((AseLayer){.level = 1});
    ase_layer((AseLayer){0});
    ase_cel((AseCel){.layer = 1, .z_index = 5}, "R");
    ase_cel((AseCel){.layer = 2}, "G");
    ck_assert_str_eq(saved_pictures(), _i ? "G" : "R");
}
END_TEST

START_TEST(frames_share_pixels_only_if_all_that_shows_is_the_same) {
    ase_begin((AseHeader){2, 1, .bits = 8});
    ase_layer((AseLayer){0});
    ase_layer((AseLayer){.fade = 255});
    ase_cel((AseCel){0}, "R");
    static const AseCel links[] = {{0}, {.x = 1}, {.fade = 127}, {0}};
    for (int i = 0; i < (int)COUNT_OF(links); i++) {
        ase_next_frame(100);
        ase_link(links[i], i);
    }
    ase_next_frame(100);
    ase_cel((AseCel){.layer = 1}, "R");
    ase_next_frame(100);
    ase_link((AseCel){0}, 0);
    ase_color(1, color_of_letter('G'));
    ck_assert_str_eq(saved_pictures(), "R. R. .R <ff000080>. R. .. G.");
}
END_TEST

START_TEST(the_transparent_index_is_a_colour_on_the_background_alone) {
    ase_begin((AseHeader){3, 1, .bits = 8, .transparent_index = 2});
    ase_layer((AseLayer){"Back", .is_background = true});
    ase_layer((AseLayer){0});
    ase_cel((AseCel){0}, "GBB");
    ase_cel((AseCel){.layer = 1}, "GGR");
    ck_assert_str_eq(saved_pictures(), "GBR");
    ck_assert_str_eq(pictures_with("without \"Back\""), "..R");
}
END_TEST

START_TEST(old_palette_chunks_count_unless_a_new_one_is_beside_them) {
    static const uint8_t full[] = {1, 0, 1, 2, 0, 0, 255, 255, 255, 255};
    static const uint8_t six_bits[] = {1, 0, 2, 1, 63, 32, 0};
    ase_begin((AseHeader){2, 1, .bits = 8});
    ase_layer((AseLayer){0});
    ase_chunk(0x0004, full, sizeof full);
    ase_cel((AseCel){0}, "RG");
    ase_next_frame(100);
    ase_chunk(0x0004, full, sizeof full);
    ase_link((AseCel){0}, 0);
    ase_next_frame(100);
    ase_chunk(0x0011, six_bits, sizeof six_bits);
    ase_link((AseCel){0}, 0);
    ck_assert_str_eq(saved_pictures(), "RG BW B<ff8200ff>");
}
END_TEST

START_TEST(tiles_are_flipped_and_empty_or_unknown_ones_are_clear) {
    static const uint32_t cells[] = {1,
                                     1 | ASE_FLIP_X,
                                     1 | ASE_FLIP_Y,
                                     0,
                                     1 | ASE_FLIP_DIAGONAL,
                                     1 | ASE_FLIP_DIAGONAL | ASE_FLIP_X,
                                     2,
                                     1};
    ase_begin((AseHeader){7, 4, .bits = _i ? 8 : 32});
    ase_tileset("KK/KK/RG/BW", 2);
    ase_layer((AseLayer){.type = ASE_TILEMAP});
    ase_tiles((AseCel){0}, 4, 2, cells);
    ck_assert_str_eq(saved_pictures(), "RGGRBW./BWWBRG./RBBR..R/GWWG..B");
}
END_TEST

/* Each layer paints its own pixel. */
static void write_figure(const char *path) {
    static const AseLayer layers[] = {
        {.name = "Body"},
        {"Sketch", .is_hidden = true},
        {"Arm", .type = ASE_GROUP},
        {"Line", .level = 1},
        {"Glow", .level = 1, .is_hidden = true},
        {"Hat", .type = ASE_GROUP, .is_hidden = true},
        {"Line", .level = 1},
        {"Photo", .is_reference = true},
        {.name = "Cafe\u0301"},
    };
    ase_begin((AseHeader){7, .height = 1});
    for (int i = 0, x = 0; i < (int)COUNT_OF(layers); i++) {
        ase_layer(layers[i]);
        if (layers[i].type != ASE_GROUP)
            ase_cel((AseCel){.layer = i, .x = x++}, "W");
    }
    ase_save(path);
}

static const char *const choices[][2] = {
    {"", "W.W...W"},
    {"without \"Body\" \"Caf\u00e9\"", "..W...."},
    {"without \"Arm\"", "W.....W"},
    {"layers \"Sketch\" \"Body\"", "WW....."},
    {"layers \"Arm\"", "..W...."},
    {"layers \"Arm\" \"Glow\"", "..WW..."},
    {"layers \"Line\"", "..W.W.."},
    {"layers \"Hat/Line\"", "....W.."},
    {"layers \"Line\" without \"Arm\"", "....W.."},
    {"layers \"Sketch\" grid 2 1 count 1 rect 0 0 6 1", ".W"},
};

START_TEST(a_line_chooses_layers_by_name) {
    write_figure("a.aseprite");
    ck_assert_str_eq(pictures_with(choices[_i][0]), choices[_i][1]);
}
END_TEST

START_TEST(two_lines_choose_from_one_file_apart) {
    write_figure("a.aseprite");
    build_list("a a.aseprite layers \"Body\"\nb a.aseprite without \"Body\"\n"
               "c a.aseprite layers \"Body\"\n");
    ck_assert_str_eq(pictures_of("a"), "W......");
    ck_assert_str_eq(pictures_of("b"), "..W...W");
    ck_assert_str_eq(pictures_of("c"), "W......");
}
END_TEST

START_TEST(a_name_must_be_that_of_a_layer_in_one_of_the_files) {
    write_figure("art/a.aseprite");
    ase_begin((AseHeader){1, .height = 1});
    ase_layer((AseLayer){0});
    ase_cel((AseCel){0}, "R");
    ase_save("art/b.aseprite");
    write_image("c.png", image_of("R"));
    build_list("a art/*.aseprite without \"Body\"\n");
    ck_assert_str_eq(pictures_of("a"), "..W...W R");
    assert_list_refused(
        "a art/a.aseprite without \"Body\" \"Sketh\"\n",
        ":1:34: error: 'art/a.aseprite' has no layer 'Sketh'; did you mean 'Sketch'?");
    assert_list_refused("a art/a.aseprite layers \"Arm/Body\"\n", "has no layer 'Arm/Body'");
    assert_list_refused("a art/a.aseprite without \"Zzz\"\n", "note: the layers are \"");
    assert_list_refused("a c.png layers \"A\"\n", "'c.png' has no layers to choose from");
}
END_TEST

START_TEST(what_cannot_be_honoured_is_said) {
    ase_begin((AseHeader){1, 1, .pixel_width = 2});
    ase_tileset(NULL, 1);
    ase_layer((AseLayer){"Map", .type = ASE_TILEMAP});
    ase_layer((AseLayer){"Photo", .is_reference = true});
    ase_tiles((AseCel){0}, 1, 1, &(uint32_t){1});
    ase_save("a.aseprite");
    assert_list_refused("a a.aseprite\n", "the layer 'Map' keeps its tiles in another file");
    write_text("sprites.txt", "a a.aseprite without \"Map\"\nb a.aseprite layers \"Photo\"\n");
    const char *warnings = run_ok("acc build 2>&1");
    assert_contains(warnings, ":1:3: warning: a.aseprite: its pixels are 2:1");
    assert_contains(warnings, ":1:3: warning: a.aseprite: every layer is hidden or left out");
    assert_contains(warnings, ":2:3: warning: a.aseprite: 'Photo' is a reference layer");
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, cels_lie_on_each_other_and_are_clipped_to_the_canvas, 0,
                        COUNT_OF(depths));
    tcase_add_loop_test(tests, each_blend_mode_gives_what_aseprite_does_and_needs_a_backdrop, 0,
                        BLEND_MODE_COUNT);
    tcase_add_test(tests, grey_has_blend_modes_but_no_hue);
    tcase_add_loop_test(tests, opacities_multiply_where_the_header_says_that_layers_have_one, 0, 2);
    tcase_add_loop_test(tests, a_group_has_an_opacity_and_a_mode_only_if_it_is_composed_on_its_own,
                        0, 2);
    tcase_add_test(tests, a_z_index_counts_hidden_layers_too_and_wins_a_tie);
    tcase_add_loop_test(tests, a_z_index_cannot_lift_a_cel_out_of_a_composed_group, 0, 2);
    tcase_add_test(tests, frames_share_pixels_only_if_all_that_shows_is_the_same);
    tcase_add_test(tests, the_transparent_index_is_a_colour_on_the_background_alone);
    tcase_add_test(tests, old_palette_chunks_count_unless_a_new_one_is_beside_them);
    tcase_add_loop_test(tests, tiles_are_flipped_and_empty_or_unknown_ones_are_clear, 0, 2);
    tcase_add_loop_test(tests, a_line_chooses_layers_by_name, 0, COUNT_OF(choices));
    tcase_add_test(tests, two_lines_choose_from_one_file_apart);
    tcase_add_test(tests, a_name_must_be_that_of_a_layer_in_one_of_the_files);
    tcase_add_test(tests, what_cannot_be_honoured_is_said);
}
