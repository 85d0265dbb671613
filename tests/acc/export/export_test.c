/* acc render, as a user runs it. */
#include "base/memory.h"
#include "runtime/io/png.h"
#include "tests/runtime/render/scene.h"
#include "tests/support/support.h"

#include <gif_lib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

static const char script[] =
    "on Slide { over 5 { rect (frame - 2) -1 (frame - 1) 1 0xffff0000 } }\n"
    "on Pause {\n"
    "    frameend\n"
    "    rect 0 0 1 1 0xffff0000\n"
    "    over 9 { layer 0 }\n"
    "}\n"
    "on Glow {\n"
    "    setdrawmode add\n"
    "    over 31 {\n"
    "        draws glow (-20..20) 0 1 1 0xffff4000..0xff00ff80\n"
    "        draws glow 0 (10..-10) 0.5..1.5 1 0xff8040ff\n"
    "    }\n"
    "}\n"
    "on Still { draw glow 0 0 0xffffffff }\n"
    "on Nothing { frameend }\n"
    "on Huge { rect 0 0 16385 1 0xffffffff }\n"
    "on Forever { hold { draw glow (frame % 7) 0 0xffffffff } }\n"
    "on Fault { over 5 { draw (frame > 2 ? 99 : 0) 0 0 0xffffffff } }\n"
    "on Long { over 900 { rect 0 0 1 1 0xffff0000 } }\n"
    "input at = 0\n"
    "input length = 1\n"
    "on Flash { over 26 {\n"
    "    draw glow (frame * 7) (20 * sin(frame / 3)) 0xff0000ff\n"
    "    if frame >= at && frame < at + length { rect 0 -60 12 -48 0xffff0000 }\n"
    "} }\n";

/* A white glow, 64 pixels a side, with a transparent margin. */
static void write_project(void) {
    static uint8_t pixels[64][64][4];
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++) {
            double alpha = fmax(1 - hypot(x - 31.5, y - 31.5) / 28, 0);
            memcpy(pixels[y][x], (uint8_t[]){255, 255, 255, (uint8_t)(alpha * 255)}, 4);
        }
    write_png("glow.png", &(acc_image){64, 64, (uint8_t *)pixels});
    write_text("sprites.txt", "glow glow.png pivot center middle\n");
    write_text("obj.txt", script);
}

static acc_image read_png(const char *path) {
    size_t size;
    const char *bytes = read_file(path, &size);
    acc_image image;
    acc_png_problem problem;
    ck_assert_msg(acc_png_decode(bytes, size, &image, &problem), "%s", problem.text);
    return image;
}

/* Rows of R for red and dots for the default background. */
static const char *sketch(const char *path) {
    acc_image image = read_png(path);
    const char *text = "";
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        const uint8_t *pixel = image.pixels + i * 4;
        char letter = memcmp(pixel, "\xff\0\0\xff", 4) == 0       ? 'R'
                      : memcmp(pixel, "\x40\x80\xc0\xff", 4) == 0 ? '.'
                                                                  : '?';
        text = format_text("%s%s%c", text, i && i % image.width == 0 ? "/" : "", letter);
    }
    free(image.pixels);
    return text;
}

static const char *rendered(const char *options) {
    run_ok("acc render -o out.png %s", options);
    return sketch("out.png");
}

START_TEST(a_png_is_the_last_frame_fitted_to_all_frames) {
    ck_assert_str_eq(rendered(""), "....R/....R");
    ck_assert_str_eq(rendered("--frames 2"), ".R/.R");
}

START_TEST(size_and_origin_place_the_picture) {
    ck_assert_str_eq(rendered("--size 4x2"), "..R./....");
    ck_assert_str_eq(rendered("--size 4X2 --origin -1,1"), ".R../.R..");
    ck_assert_str_eq(rendered("--origin 1,2"), "..../...R/...R");
    ck_assert_str_eq(rendered("--event Nothing --size 2x1"), "..");
}

START_TEST(a_sheet_holds_the_frames_row_by_row) {
    ck_assert_str_eq(rendered("--sheet --size 5x1 --origin 2,0"),
                     "R.....R.....R../...R.....R.....");
}

START_TEST(a_sheet_of_wide_frames_takes_fewer_columns) {
    run_ok("acc render --sheet --size 8000x1 -o out.png");
    acc_image sheet = read_png("out.png");
    ck_assert_uint_eq(sheet.width, 16000);
    ck_assert_uint_eq(sheet.height, 3);
    free(sheet.pixels);
}

/* It has many strips, and they start within frames. */
START_TEST(a_large_sheet_holds_the_same_frames_as_numbered_files) {
    enum { WIDTH = 400, HEIGHT = 300, COLUMNS = 6, FRAMES = 31 };
    run_ok("run='acc render --event Glow --size 100x75 --origin 50,37 --scale 4'; "
           "$run -o %%d.png && $run --sheet -o sheet.png");
    acc_image sheet = read_png("sheet.png");
    ck_assert(sheet.width == COLUMNS * WIDTH && sheet.height == COLUMNS * HEIGHT);
    for (size_t i = 0; i < FRAMES; i++) {
        acc_image frame = read_png(format_text("%zu.png", i));
        const uint8_t *cell =
            sheet.pixels + (i / COLUMNS * HEIGHT * sheet.width + i % COLUMNS * WIDTH) * 4;
        bool is_same = true;
        for (size_t y = 0; y < HEIGHT; y++)
            is_same &= memcmp(cell + y * sheet.width * 4, frame.pixels + y * WIDTH * 4,
                              (size_t)WIDTH * 4) == 0;
        ck_assert(is_same);
        free(frame.pixels);
    }
    free(sheet.pixels);
}

START_TEST(numbered_files_count_from_zero_in_a_new_folder) {
    run_ok("acc render -o 'new/100%%s/x-%%03d.PNG'");
    ck_assert_str_eq(run_ok("LC_ALL=C ls -A new/*"),
                     ".acc-frames\nx-000.PNG\nx-001.PNG\nx-002.PNG\nx-003.PNG\nx-004.PNG\n");
    ck_assert_str_eq(sketch("new/100%s/x-001.PNG"), ".R.../.R...");
}

START_TEST(numbered_files_replace_only_frames_even_when_their_record_is_lost) {
    run_ok("acc render --event Glow -o 'f/%%d.png' && mkdir copy && cp f/* copy");
    Result result = run("acc render -o 'copy/%%d.png'");
    ck_assert_int_eq(result.status, 0);
    assert_contains(result.err, "copy/5.png: warning: this file is not of this run");
    ck_assert_str_eq(sketch("copy/1.png"), ".R.../.R...");

    run_ok("mkdir mine && cp \"$ACC_SOURCE/samples/gallery/art/eye.png\" mine/1.png");
    result = run("acc render -o 'mine/%%d.png'");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "mine/1.png: error: acc did not write this file");
    ck_assert_str_eq(
        run_ok("cmp mine/1.png \"$ACC_SOURCE/samples/gallery/art/eye.png\" && ls -A mine"),
        "1.png\n");
}

START_TEST(an_output_may_not_hide_an_input_by_its_case) {
    write_text("sprites.txt", "glow Glow.png\n");
    Result result = run("acc render -o Glow.png");
    assert_contains(result.err, "differs only in case from the input");
    ck_assert(result.status == 1 && !file_exists("Glow.png"));
    run_ok("acc render -o elsewhere/Glow.png");
}

START_TEST(empty_frames_are_dropped_from_the_end_unless_asked_for) {
    ck_assert_str_eq(rendered("--event Pause --sheet"), ".R");
    ck_assert_str_eq(rendered("--event Pause --sheet --frames 4"), ".R/..");
    ck_assert_str_eq(rendered("--event Pause --sheet --frames 16"), ".R../..../..../....");
}

START_TEST(a_built_folder_renders_the_same_however_it_was_packed) {
    run_ok("acc render --event Glow -o a.apng && acc build -o out --no-trim --rotate");
    run_ok("acc render out --event Glow -o b.apng && cmp a.apng b.apng");
}

START_TEST(a_transparent_background_gives_the_image_back) {
    run_ok("acc render --event Still --background transparent -o out.png");
    acc_image out = read_png("out.png"), glow = read_png("glow.png");
    for (int i = 0; i < 64 * 64 * 4; i += 4)
        if (glow.pixels[i + 3] == 0)
            memset(glow.pixels + i, 0, 4);
    ck_assert_uint_eq(out.width, 64);
    ck_assert_mem_eq(out.pixels, glow.pixels, 64 * 64 * 4);
    free(out.pixels);
    free(glow.pixels);
}

static const struct {
    const char *options;
    int status;
    const char *message;
} refusals[] = {
    {"", 2, "-o"},
    {"-o x.jpg", 2, "must end in .gif, .apng, .webp or .png"},
    {"-o x.gif --sheet", 2, "--sheet"},
    {"-o x.gif --size 0x10", 2, "from 1 to 16384"},
    {"-o x.gif --size 16385x1", 2, "from 1 to 16384"},
    {"-o x.gif --size 100", 2, "WxH"},
    {"-o x.gif --origin 1,2,3", 2, "X,Y"},
    {"-o x.gif --background 0xff0000", 2, "eight digits"},
    {"-o x.gif --backend metal", 2, "soft, "},
    {"-o x.gif --backend gl", 2, "--backend gl needs a window"},
    {"-o x.gif --backend d3d9", 2, "needs Windows"},
    {"-o x.gif --event Nothing", 1, "draws nothing"},
    {"-o x.gif --event Huge", 1, "16385x1 pixels, and the limit is 16384"},
    {"-o x.gif --event Fault", 1, "obj.txt:18"},
    {"-o x.png --sheet --size 9000x9000", 1, "do not fit a sheet of 16384"},
    {"-o x.gif/x.gif", 1, "x.gif/x.gif"},
    {"-o x.gif missing", 1, "missing"},
    {"-o glow.png", 1, "would overwrite the input"},
    {"-o ./link.png", 1, "would overwrite the input"},
    {"-o x-%d.png", 1, "x-3.png"},
    {"-o built/atlas-%d.png built", 1, "would overwrite the input"},
};

static const char *const folder_digest = "find . -type f | sort | xargs cksum";

START_TEST(a_refusal_names_the_cause_and_changes_no_file) {
    run_ok("acc build -o built && ln -s glow.png link.png && mkdir x-3.png");
    run_ok("echo earlier | tee x.gif x.png x-0.png");
    const char *before = run_ok("%s", folder_digest);
    Result result = run("acc render %s", refusals[_i].options);
    assert_contains(result.err, refusals[_i].message);
    ck_assert_int_eq(result.status, refusals[_i].status);
    ck_assert_str_eq(run_ok("%s", folder_digest), before);
}

START_TEST(a_write_that_fails_halfway_leaves_the_earlier_file) {
    write_text("x.apng", "earlier");
    const char *before = run_ok("%s", folder_digest);
    Result result = run("trap '' XFSZ; ulimit -f 20; acc render --event Glow -o x.apng");
    assert_contains(result.err, "x.apng");
    ck_assert_int_eq(result.status, 1);
    ck_assert_str_eq(run_ok("%s", folder_digest), before);
}

START_TEST(a_run_that_ends_is_exported_whole_and_an_endless_one_is_cut_with_a_warning) {
    Result result = run("acc render --event Long -o long/%%d.png && ls long | wc -l");
    ck_assert_str_eq(result.out, "900\n");
    ck_assert_str_eq(result.err, "");
    result = run("acc render --event Forever --size 1x1 -o endless/%%d.png && ls endless | wc -l");
    ck_assert_str_eq(result.out, "600\n");
    assert_contains(result.err, "warning");
    assert_contains(result.err, "--frames");
}

static long peak_kilobytes_so_far(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss;
}

START_TEST(memory_does_not_grow_with_the_frames) {
    /* The sanitizer would otherwise hold freed memory back. */
    const char *command =
        format_text("ASAN_OPTIONS=quarantine_size_mb=0 acc render --event Forever "
                    "--size 256x256 -o x.%s --frames",
                    _i ? "gif" : "apng");
    run_ok("%s 100", command);
    long peak = peak_kilobytes_so_far();
    run_ok("%s 1000", command);
    ck_assert_int_lt(peak_kilobytes_so_far(), peak + 20000); /* the frames take 256,000 */
}

static bool gif_has_pure_red(const char *path) {
    GifFileType *gif = DGifOpenFileName(path, NULL);
    ck_assert(gif && DGifSlurp(gif) == GIF_OK);
    bool found = false;
    for (int i = 0; i < gif->ImageCount; i++) {
        const ColorMapObject *map = gif->SavedImages[i].ImageDesc.ColorMap;
        for (int j = 0; j < map->ColorCount; j++)
            found |= memcmp(&map->Colors[j], "\xff\0\0", 3) == 0;
    }
    DGifCloseFile(gif, NULL);
    return found;
}

/* The flash is much smaller than the glow that moves all the while. */
START_TEST(a_gif_keeps_a_short_flash_in_any_frame) {
    static const int lengths[] = {2, 3, 4, 8, 26};
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        for (int at = 0; at <= lengths[i]; at++) {
            run_ok("acc render --event Flash --frames %d --set at=%d --set length=%d -o x.gif",
                   lengths[i], at, _i);
            ck_assert_msg(gif_has_pure_red("x.gif") == (at < lengths[i]), "frame %d of %d", at,
                          lengths[i]);
        }
}

/* Debian installs Pillow for its own Python, which need not be the first on PATH. */
static const char *read_with_pillow(const char *file, const char *options) {
    run_ok("acc render %s -o %s && acc render %s -o 'frames/%%d.png'", options, file, options);
    return run_ok("PATH=/usr/bin:$PATH python3 \"$ACC_SOURCE/tests/acc/export/read_export.py\" %s "
                  "'frames/%%d.png'",
                  file);
}

static long error_as_seen(const char *reading) {
    return strtol(strstr(reading, "seen=") + 5, NULL, 10);
}

START_TEST(an_apng_holds_every_frame_exactly) {
    ck_assert_str_eq(read_with_pillow("x.apng", "--event Glow --background 0x00000000"),
                     "104x84 frames=31 ms=517 shortest=16 loop=0\nerror=0 seen=0\n");
    ck_assert_str_eq(read_with_pillow("x.apng", "--event Pause --frames 12"),
                     "1x1 frames=12 ms=200 shortest=16 loop=0\nerror=0 seen=0\n");
}

START_TEST(a_webp_holds_every_frame_exactly) {
    ck_assert_str_eq(read_with_pillow("x.webp", "--event Glow --background 0x00000000"),
                     "104x84 frames=31 ms=517 shortest=16 loop=0\nerror=0 seen=0\n");
    ck_assert_str_eq(read_with_pillow("x.webp", "--event Forever --frames 12"),
                     "70x64 frames=12 ms=200 shortest=16 loop=0\nerror=0 seen=0\n");
}

START_TEST(a_gif_runs_at_true_speed_and_keeps_few_colours_exactly) {
    ck_assert_str_eq(read_with_pillow("x.gif", "--event Forever --frames 60"),
                     "70x64 frames=50 ms=1000 shortest=20 loop=0\nerror=0 seen=0\n");
    ck_assert_str_eq(read_with_pillow("x.gif", "--event Slide --frames 4"),
                     "4x2 frames=3 ms=70 shortest=20 loop=0\nerror=0 seen=0\n");
    ck_assert_str_eq(read_with_pillow("x.gif", "--event Still"),
                     "64x64 frames=1 ms=20 shortest=20 loop=0\nerror=0 seen=0\n");
}

START_TEST(a_gif_of_coloured_glows_looks_smooth) {
    const char *reading = read_with_pillow("x.gif", "--event Glow --background 0xff101020");
    assert_contains(reading, "frames=26 ms=520 shortest=20");
    ck_assert_int_le(error_as_seen(reading), 4);
}

START_TEST(a_transparent_gif_leaves_no_trail_and_keeps_soft_edges) {
    assert_contains(read_with_pillow("x.gif", "--background transparent"), "seen=0");
    ck_assert_int_le(
        error_as_seen(read_with_pillow("x.gif", "--event Glow --background transparent")), 20);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, write_project, NULL);
    tcase_add_test(tests, a_png_is_the_last_frame_fitted_to_all_frames);
    tcase_add_test(tests, size_and_origin_place_the_picture);
    tcase_add_test(tests, a_sheet_holds_the_frames_row_by_row);
    tcase_add_test(tests, a_large_sheet_holds_the_same_frames_as_numbered_files);
    tcase_add_test(tests, a_sheet_of_wide_frames_takes_fewer_columns);
    tcase_add_test(tests, numbered_files_count_from_zero_in_a_new_folder);
    tcase_add_test(tests, numbered_files_replace_only_frames_even_when_their_record_is_lost);
    tcase_add_test(tests, an_output_may_not_hide_an_input_by_its_case);
    tcase_add_test(tests, empty_frames_are_dropped_from_the_end_unless_asked_for);
    tcase_add_test(tests, a_built_folder_renders_the_same_however_it_was_packed);
    tcase_add_test(tests, a_transparent_background_gives_the_image_back);
    tcase_add_loop_test(tests, a_refusal_names_the_cause_and_changes_no_file, 0,
                        COUNT_OF(refusals));
    tcase_add_test(tests, a_write_that_fails_halfway_leaves_the_earlier_file);
    tcase_add_test(tests,
                   a_run_that_ends_is_exported_whole_and_an_endless_one_is_cut_with_a_warning);
    tcase_add_loop_test(tests, a_gif_keeps_a_short_flash_in_any_frame, 1, 3);
    tcase_add_loop_test(tests, memory_does_not_grow_with_the_frames, 0, 2);
    if (!have_program("python3"))
        return;
    tcase_add_test(tests, an_apng_holds_every_frame_exactly);
    tcase_add_test(tests, a_webp_holds_every_frame_exactly);
    tcase_add_test(tests, a_gif_runs_at_true_speed_and_keeps_few_colours_exactly);
    tcase_add_test(tests, a_gif_of_coloured_glows_looks_smooth);
    tcase_add_test(tests, a_transparent_gif_leaves_no_trail_and_keeps_soft_edges);
}
