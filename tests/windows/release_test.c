/* The unzipped Windows release under Wine: the command, its files, and the player. */
#include "tests/acc/player/screen.h"

#include "runtime/io/png.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define ACC_EXE "wine \"$ACC_RELEASE/bin/acc.exe\""

enum { PLAYER_ZOOM = 2 };

/* A bar that is as many pixels wide as it is frames old. */
static void write_project(const char *folder) {
    save_square(format_text("%s/그림 모음/동전.png", folder), 10, RED);
    write_text(format_text("%s/sprites.txt", folder), "동전 \"그림 모음\\동전.png\" nearest\n");
    write_text(format_text("%s/obj.txt", folder), "on Idle { end }\n"
                                                  "on 자라기 { over 100 {\n"
                                                  "    rect 0 0 1..100 10 0xff0000ff\n"
                                                  "    draw 동전 0 20 0xffffffff\n"
                                                  "} }\n");
}

static void check_sample(const char *script) {
    const char *folder = run_ok("dirname '%s' | tr -d '\\n'", script);
    run_ok("rm -rf sample linux windows && cp -r '%s' sample", folder);
    run_ok("acc build sample -o linux && " ACC_EXE " build sample -o windows");
    run_ok("for file in obj.oc textures.str sprites.dat assets.h; do "
           "cmp linux/$file windows/$file || exit; done");
    int event = 0;
    for (Result ours;
         (ours = run("acc trace linux --json --seed 7 --frames 150 --event %d", event)).status == 0;
         event++) {
        const char *theirs =
            run_ok(ACC_EXE " trace windows --json --seed 7 --frames 150 --event %d", event);
        ck_assert_msg(strcmp(ours.out, theirs) == 0, "%s, event %d: the traces differ", folder,
                      event);
    }
    ck_assert_int_gt(event, 0);
}

START_TEST(every_sample_builds_and_traces_as_on_linux) {
    char *scripts = (char *)run_ok("find \"$ACC_RELEASE\" -name obj.txt");
    ck_assert_str_eq(run_ok("find \"$ACC_RELEASE\" -name obj.txt | wc -l"),
                     run_ok("find \"$ACC_SOURCE/samples\" -name obj.txt | wc -l"));
    ck_assert_str_ne(scripts, "");
    for (char *script = strtok(scripts, "\n"); script; script = strtok(NULL, "\n"))
        check_sample(script);
}

START_TEST(the_dll_and_the_two_files_give_the_same_bits_as_linux) {
    const char *runtime =
        _i ? "-Irelease/share/acc/core release/share/acc/core/acc_core.c"
           : "$(PKG_CONFIG_LIBDIR=release/lib/pkgconfig pkg-config --cflags --libs acc-shared)";
    run_ok("ln -s \"$ACC_RELEASE\" release && cp \"$ACC_SOURCE/tests/runtime/link/digest.c\" . && "
           "acc build \"$ACC_SOURCE/samples/gallery\" -o built && cp release/bin/acc.dll built && "
           "cc -Irelease/include digest.c \"$ACC_BUILD/libacc-core.a\" -lm -o built/linux && "
           "x86_64-w64-mingw32-gcc -O1 digest.c %s -o built/digest.exe",
           runtime);
    ck_assert_int_eq(run("x86_64-w64-mingw32-objdump -p built/digest.exe | grep acc.dll").status,
                     _i);
    ck_assert_str_eq(run_ok("cd built && wine digest.exe | tr -d '\\r'"),
                     run_ok("cd built && ./linux"));
}

START_TEST(the_extension_for_vs_code_is_ready_to_install) {
    assert_contains(
        run_ok("unzip -p \"$ACC_RELEASE/share/acc/editors/acc.vsix\" extension/extension.js"),
        "acc/project");
}

static const char *framed(const char *json) {
    return format_text("Content-Length: %zu\r\n\r\n%s", strlen(json), json);
}

/* VS Code writes a drive as z%3A. A stream in text mode would double each CR, and end at Ctrl-Z. */
START_TEST(the_language_server_takes_windows_uris_and_the_formatter_keeps_crlf) {
    write_project("내 게임");
    const char *folder = format_text("file:///z%%3A%s/%%EB%%82%%B4%%20%%EA%%B2%%8C%%EC%%9E%%84",
                                     run_ok("pwd -P | tr -d '\\n'"));
    const char *open = format_text(
        "{\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":{\"uri\":\"%s/OBJ.txt\","
        "\"text\":\"# \x1a\\r\\ndraw 동전 0 0\\r\\ngoto Nowhere\"}}}",
        folder);
    const char *ask = format_text(
        "{\"id\":2,\"method\":\"textDocument/definition\",\"params\":{\"textDocument\":{\"uri\":"
        "\"%s/OBJ.txt\"},\"position\":{\"line\":1,\"character\":6}}}",
        folder);
    write_text("session", format_text("%s%s%s", framed("{\"id\":1,\"method\":\"initialize\"}"),
                                      framed(open), framed(ask)));
    const char *replies = run("cat session | " ACC_EXE " lsp").out;
    assert_contains(replies, "\r\n\r\n{\"id\":2,\"result\":{\"uri\":\"file:///z:/");
    assert_contains(replies, "%EC%9E%84/sprites.txt\"");
    assert_contains(replies, format_text("\"uri\":\"%s/OBJ.txt\",\"diagnostics\":[{", folder));
    assert_contains(replies, "unknown label 'Nowhere'");

    write_text("내 게임/obj.txt", "include \"More.txt\"\r\n");
    write_text("내 게임/more.txt", "hold {\r\nend\r\n}");
    run_ok(ACC_EXE " fmt '내 게임'");
    ck_assert_str_eq(run_ok("cat '내 게임'/[Mm]ore.txt"), "hold {\r\n    end\r\n}\r\n");
    ck_assert(file_exists("내 게임/more.txt"));
}

START_TEST(the_programs_need_only_what_windows_has) {
    const char *foreign = run("find \"$ACC_RELEASE/bin\" -type f -path '*/bin/acc*' -exec "
                              "x86_64-w64-mingw32-objdump -p {} + | grep 'DLL Name' | grep -viE "
                              "' (advapi32|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|"
                              "shell32|user32|version|winmm)\\.dll'")
                              .out;
    ck_assert_str_eq(foreign, "");
    ck_assert_str_eq(run_ok(ACC_EXE " --version"), run_ok("acc --version"));
    run_ok("cd \"$ACC_RELEASE\" && test -s LICENSE.txt -a -s licenses/libsdl2.txt "
           "-a -s bin/fonts/NanumGothic.ttf -a -s include/acc_d3d9.h -a -s docs/windows.md");
}

START_TEST(hangul_spaces_and_backslashes_work_in_paths_and_arguments) {
    write_project("내 게임/첫 판");
    const char *trace = run_ok("acc trace '내 게임/첫 판' --event 자라기");
    run_ok(ACC_EXE " build '.\\내 게임\\첫 판\\' -o '결과 폴더\\깊은 곳'");
    ck_assert_str_eq(run_ok(ACC_EXE " trace '결과 폴더\\깊은 곳' --event 자라기"), trace);
    const char *absolute = "\"$(winepath -w '내 게임/첫 판')\"";
    ck_assert_str_eq(run_ok(ACC_EXE " trace %s --event 자라기", absolute), trace);
    run_ok(ACC_EXE " render %s --event 자라기 -o '결과 폴더\\그림.png'", absolute);
    run_ok(
        "acc render '내 게임/첫 판' --event 자라기 -o linux.png && cmp linux.png 결과*/그림.png");

    Result result = run(ACC_EXE " trace '내 게임\\첫 판' --event 자라가");
    ck_assert_int_ne(result.status, 0);
    assert_contains(result.err, "자라기");
    ck_assert_ptr_null(strchr(result.err, '\r'));
}

START_TEST(paths_may_be_longer_than_260_characters) {
    const char *folder = format_text("%0100d/%0100d/%0100d", 1, 2, 3);
    write_project(folder);
    run_ok(ACC_EXE " build %s", folder);
    ck_assert(file_exists(format_text("%s/build/atlas-0.png", folder)));
}

START_TEST(a_new_project_builds_and_its_folders_and_wildcards_pack) {
    run_ok(ACC_EXE " init '새 것' && " ACC_EXE " build '새 것'");
    ck_assert_int_eq(run(ACC_EXE " init '새 것'").status, 1);
    save_square("art/가.png", 5, RED);
    save_square("art/deep/나.png", 6, GREEN);
    run_ok(ACC_EXE " pack 'art\\' -o windows --format json-hash");
    run_ok(
        "acc pack art -o linux --format json-hash && cmp linux/atlas-0.json windows/atlas-0.json");
    run_ok(ACC_EXE " pack 'art\\*.png' -o wild --format json-hash");
    assert_contains(read_file("wild/atlas-0.json", NULL), "\"가.png\"");
}

START_TEST(failures_name_the_file_and_the_cause) {
    write_text("game/sprites.txt", "coin 없음.png\n");
    Result result = run(ACC_EXE " build game");
    ck_assert_int_eq(result.status, 1);
    ck_assert_str_eq(result.err, run("acc build game").err);
    write_project("good");
    write_text("taken", "");
    result = run(ACC_EXE " build good -o taken");
    ck_assert_int_eq(result.status, 1);
    assert_contains(result.err, "taken");
}

START_TEST(builds_at_the_same_time_take_turns) {
    write_project("game");
    run_ok("for n in 1 2 3; do " ACC_EXE " build game --padding $((n * 2)) & "
           "builds=\"$builds $!\"; done; for build in $builds; do wait $build || exit; done");
    run_ok("acc render game/build --event 1 -o whole.png");
}

START_TEST(watch_follows_a_save_and_a_new_folder) {
    write_project("game");
    pid_t process = start_process(ACC_EXE " build game --watch 2>errors.log");
    AWAIT(file_exists("game/build/assets.h"));
    save_square("game/icons/gem.png", 4, GREEN);
    save_text("game/sprites.txt", "동전 \"그림 모음/동전.png\"\nicons icons/\n");
    AWAIT(run("grep icons_gem game/build/assets.h").status == 0);
    save_square("game/icons/key.png", 4, BLUE);
    AWAIT(run("grep icons_key game/build/assets.h").status == 0);
    kill(process, SIGINT);
    status_of(process);
}

#define HOLD_FILE "wine \"$ACC_RELEASE/tests/hold_file.exe\""

static bool header_has(const char *name) {
    return run("grep %s game/build/assets.h", name).status == 0;
}

START_TEST(watch_outlasts_locked_files_and_prints_its_errors_into_a_pipe) {
    write_project("game");
    run_ok("mkfifo pipe");
    pid_t reader = start_process("cat pipe >errors.log");
    pid_t process = start_process(ACC_EXE " build game --watch 2>pipe");
    AWAIT(file_exists("game/build/assets.h"));
    run_ok(HOLD_FILE " game/obj.txt 300 'on Short { end }'");
    AWAIT(header_has("EVENT_Short"));
    run_ok(HOLD_FILE " game/obj.txt 7000 'on Long { end }'");
    AWAIT(header_has("EVENT_Long"));

    pid_t holder = start_process(HOLD_FILE " game/build/assets.h 4000 >held");
    AWAIT(run("grep held held").status == 0);
    save_text("game/obj.txt", "on Later { end }\n");
    ck_assert_int_eq(status_of(holder), 0);
    AWAIT(header_has("EVENT_Later"));

    save_text("game/obj.txt", "nonsense\n");
    AWAIT(run("grep nonsense errors.log").status == 0);
    kill(process, SIGINT);
    status_of(process);
    kill(reader, SIGTERM);
    status_of(reader);
}

START_TEST(a_depfile_leaves_the_colon_of_a_drive_as_it_is) {
    write_project("game");
    run_ok(ACC_EXE " build \"$(winepath -w game)\" --depfile deps.d");
    const char *rule = read_file("deps.d", NULL);
    ck_assert_msg(strncmp(rule + 1, ":/", 2) == 0 && !strstr(rule, "\\:"), "%s", rule);
}

START_TEST(users_files_are_kept_and_stale_ones_of_accs_go) {
    write_project("game");
    write_text("out/ASSETS.H", "mine");
    assert_contains(run(ACC_EXE " build game -o out").err, "acc did not write this file");
    run_ok("rm out/ASSETS.H && " ACC_EXE " build game -o out && mv out/assets.h out/Assets.h");
    write_text("game/obj.txt", "on Other { over 9 { draw 동전 0 0 0xffffffff } }\n");
    run_ok("mkdir out/.acc-staging-1 && touch out/.acc-staging-1/staged-1");
    run_ok(ACC_EXE " build game -o out && grep EVENT_Other out/?ssets.h");
    ck_assert(!file_exists("out/.acc-staging-1"));
    run_ok(ACC_EXE " render game -o 'frames\\%%d.png' && test -f frames/8.png");
    run_ok(ACC_EXE " render game --frames 2 -o 'frames/%%d.png'");
    ck_assert_str_eq(run_ok("ls frames"), "0.png\n1.png\n");
}

static acc_image picture_in(const char *path) {
    size_t size;
    const char *bytes = read_file(path, &size);
    acc_image image;
    acc_png_problem problem;
    ck_assert(acc_png_decode(bytes, size, &image, &problem));
    return image;
}

START_TEST(render_gives_the_same_picture_on_either_back_end) {
    write_project("game");
    run_ok(ACC_EXE " render game --event 1 --frames 40 --sheet -o soft.png");
    run_ok(ACC_EXE " render game --event 1 --frames 40 --sheet -o d3d9.png --backend d3d9");
    acc_image soft = picture_in("soft.png"), d3d9 = picture_in("d3d9.png");
    ck_assert(soft.width == d3d9.width && soft.height == d3d9.height);
    ck_assert(memcmp(soft.pixels, d3d9.pixels, 4 * (size_t)soft.width * soft.height) == 0);
    free(soft.pixels);
    free(d3d9.pixels);
}

static bool shows_frame(int frame, uint32_t coin) {
    return patch_of(BLUE).width == (frame + 1) * PLAYER_ZOOM &&
           patch_of(coin).count == 100 * PLAYER_ZOOM * PLAYER_ZOOM;
}

static bool uses_direct3d(void) {
    return run("grep -q 'd3d9.dll' /proc/%d/maps", (int)player_process()).status == 0;
}

START_TEST(the_player_keeps_its_frame_through_resets_and_rebuilds) {
    write_project("내 게임");
    pid_t process = open_window(ACC_EXE " play '내 게임\\'");
    ck_assert(uses_direct3d());
    act("key Down");
    await_title("내 게임: 자라기");
    act("key Home shift+Right shift+Right");
    await_title("frame 20 ");
    AWAIT(shows_frame(20, RED));

    /* A resize resets the device. */
    int left = patch_of(BLUE).left;
    act(format_text("windowsize %ld 1000 600", await_window(" - acc$")));
    AWAIT(patch_of(BLUE).left < left && shows_frame(20, RED));
    act("key Right");
    AWAIT(shows_frame(21, RED));

    save_square("내 게임/그림 모음/동전.png", 10, GREEN);
    AWAIT(shows_frame(21, GREEN));

    acc_image screenshot = take_screenshot();
    ck_assert(screenshot.width == 1000 && screenshot.height == 600);
    free(screenshot.pixels);
    close_window(process);
}

START_TEST(a_text_goes_whole_from_the_command_line_to_the_player_and_is_edited_there) {
    enum { FIELD_X = 195, FIELD_Y = 695 };
    write_text("game/obj.txt", "input name = \"\"\nhold {\n"
                               "    rect -2 -2 150 50 0xffff0000\n"
                               "    rect 0 0 (length(name) * 4) (lines(name) * 4) 0xff0000ff\n"
                               "}\n");
    pid_t process =
        open_window(ACC_EXE " play game --set 'name=\"한\" *.* %PATH% ^&' --set 'name+=C:\\new\\'");
    AWAIT(patch_of(BLUE).width == 25 * 4 * PLAYER_ZOOM && patch_of(BLUE).height == 8 * PLAYER_ZOOM);
    click(FIELD_X, FIELD_Y);
    act("key shift+Home ctrl+c End shift+Return ctrl+v x");
    AWAIT(patch_of(BLUE).width == 34 * 4 * PLAYER_ZOOM &&
          patch_of(BLUE).height == 12 * PLAYER_ZOOM);
    close_window(process);
}

START_TEST(an_animation_plays_on_through_a_reset) {
    write_text("game/obj.txt", "hold { rect 0 0 (1 + min(frame, 200)) 10 0xff0000ff }\n");
    pid_t process = open_window(ACC_EXE " play game --backend d3d9");
    act("key Home shift+Right shift+Right shift+Right shift+Right bracketleft bracketleft space");
    AWAIT(patch_of(BLUE).width > 45 * patch_of(BLUE).height / 10);
    int top = patch_of(BLUE).top;
    act(format_text("windowsize %ld 1100 640", await_window(" - acc$")));
    Patch bar;
    AWAIT((bar = patch_of(BLUE)).count > 0 && bar.top < top && bar.count == bar.width * bar.height);
    ck_assert_int_gt(bar.width, 45 * bar.height / 10);
    AWAIT(patch_of(BLUE).width > bar.width);
    close_window(process);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_sample_builds_and_traces_as_on_linux);
    tcase_add_loop_test(tests, the_dll_and_the_two_files_give_the_same_bits_as_linux, 0, 2);
    tcase_add_test(tests, the_extension_for_vs_code_is_ready_to_install);
    tcase_add_test(tests, the_language_server_takes_windows_uris_and_the_formatter_keeps_crlf);
    tcase_add_test(tests, the_programs_need_only_what_windows_has);
    tcase_add_test(tests, hangul_spaces_and_backslashes_work_in_paths_and_arguments);
    tcase_add_test(tests, paths_may_be_longer_than_260_characters);
    tcase_add_test(tests, a_new_project_builds_and_its_folders_and_wildcards_pack);
    tcase_add_test(tests, failures_name_the_file_and_the_cause);
    tcase_add_test(tests, builds_at_the_same_time_take_turns);
    tcase_add_test(tests, watch_follows_a_save_and_a_new_folder);
    tcase_add_test(tests, watch_outlasts_locked_files_and_prints_its_errors_into_a_pipe);
    tcase_add_test(tests, a_depfile_leaves_the_colon_of_a_drive_as_it_is);
    tcase_add_test(tests, users_files_are_kept_and_stale_ones_of_accs_go);
    tcase_add_test(tests, render_gives_the_same_picture_on_either_back_end);
    tcase_add_test(tests, the_player_keeps_its_frame_through_resets_and_rebuilds);
    tcase_add_test(tests, an_animation_plays_on_through_a_reset);
    tcase_add_test(tests,
                   a_text_goes_whole_from_the_command_line_to_the_player_and_is_edited_there);
}
