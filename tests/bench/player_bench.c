/* Times the player from outside: from a save or a drag until the screen shows its effect. */
#include "tests/acc/player/screen.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 21 };

static int compare_times(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static void print_times(const char *what, double *times, double target) {
    qsort(times, ROUNDS, sizeof *times, compare_times);
    double median = times[ROUNDS / 2] * 1000;
    printf("%-44s %7.1f ms, worst %6.1f", what, median, times[ROUNDS - 1] * 1000);
    printf(target > 0 ? "  %.2f of the target, %g ms\n" : "\n", median / target, target);
    fflush(stdout);
}

static double processor_seconds(pid_t process) {
    clockid_t clock;
    struct timespec time = {0};
    ck_assert(clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &time) == 0);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void print_load(const char *what, pid_t acc) {
    enum { SECONDS = 4 };
    pid_t player = player_process();
    sleep(1);
    double before = processor_seconds(acc) + processor_seconds(player);
    sleep(SECONDS);
    double used = processor_seconds(acc) + processor_seconds(player) - before;
    printf("%-44s %7.2f %% of a core\n", what, 100 * used / SECONDS);
    fflush(stdout);
}

static uint32_t marker(void) {
    return pixel_at((VIEWPORT_LEFT + VIEWPORT_RIGHT) / 2, (VIEWPORT_TOP + VIEWPORT_BOTTOM) / 2);
}

/* The project keeps its own script, and gains an event that covers the viewport with one colour. */
static void save_marked(const char *script, uint32_t color) {
    save_text(
        "game/obj.txt",
        format_text("%s\non Marker { hold { rect -99 -99 99 99 0xff%06x } }\n", script, color));
}

static void time_saves(const char *name, double target) {
    const char *script = read_file("game/obj.txt", NULL);
    save_marked(script, 0x100000);
    pid_t process = open_window("acc play game --event Marker");
    AWAIT(marker() == 0x100000);
    uint64_t state = 1;
    double times[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        usleep(200000 + random_below(&state, 17000));
        double start = seconds_now();
        save_marked(script, 0x200000 + round);
        AWAIT(marker() == 0x200000 + round);
        times[round] = seconds_now() - start;
    }
    print_times(format_text("save to frame, %s", name), times, target);
    act("key 0");
    print_load(format_text("playing, %s", name), process);
    act("key space");
    print_load(format_text("paused, %s", name), process);
    close_window(process);
}

START_TEST(sample) {
    run_ok("cp -R \"$ACC_SOURCE/samples/gallery\" game && chmod -R u+w game && rm -rf game/build");
    time_saves("the gallery", 50);
}
END_TEST

/* The marker is now a sprite, drawn over one from a large page. Every second save resizes it. */
static void time_image_saves(const char *name, double target) {
    write_text("game/sprites.txt", "units units/\nmarker marker.png pivot center middle\n");
    write_text("game/obj.txt", "on Marker { hold { draw units -20 -20\n draw marker 0 0 } }\n");
    save_square("game/marker.png", 200, 0x100000);
    pid_t process = open_window("acc play game");
    AWAIT(marker() == 0x100000);
    double times[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        usleep(500000 + 1000 * round);
        save_square("saving.png", 200 + round / 2 * 2, 0x200000 + round);
        double start = seconds_now();
        ck_assert(rename("saving.png", "game/marker.png") == 0);
        AWAIT(marker() == 0x200000 + round);
        times[round] = seconds_now() - start;
    }
    print_times(format_text("save an image to frame, %s", name), times, target);
    close_window(process);
}

START_TEST(units) {
    if (run("mkdir game && set=$(\"$ACC_SOURCE/tests/bench/real_set.sh\" units) && "
            "cp -R \"$set\" game/units")
            .status != 0) {
        puts("the units set could not be fetched: skipped");
        return;
    }
    write_text("game/sprites.txt", "units units/\n");
    write_text("game/obj.txt", "on Parade { hold { draw at(units, frame) 0 0 0xffffffff } }\n");
    time_saves("the units set", 150);
    time_image_saves("the units set", 150);
}
END_TEST

/* aseprite_bench.py makes the project, with versions of its first file that differ in colour. They
 * are written in place, as Aseprite does. */
START_TEST(aseprite_files) {
    const char *project = getenv("ACC_BENCH_ASEPRITE");
    run_ok("cp -R '%s' game && cp game/saves/%d game/art/0.aseprite", project, ROUNDS);
    pid_t process = open_window("acc play game");
    AWAIT(marker() == 0x200000 + ROUNDS);
    double times[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        size_t size = 0;
        const char *bytes = read_file(format_text("game/saves/%u", round), &size);
        usleep(200000 + 1000 * round);
        double start = seconds_now();
        write_bytes("game/art/0.aseprite", bytes, size);
        AWAIT(marker() == 0x200000 + round);
        times[round] = seconds_now() - start;
    }
    print_times("save one of them, to frame", times, 150);
    close_window(process);
}
END_TEST

/* The marker's red is the eighth of the timeline that the frame lies in. Each time includes that
 * of starting xdotool. */
START_TEST(scrubbing) {
    write_text("game/obj.txt",
               "var dx, dy\n"
               "on Long {\n"
               "    layer 1\n"
               "    over 7200 {\n"
               "        repeat 8 { spawn Spark 0 0 dx=rand(-99, 99) dy=rand(-99, 99) }\n"
               "        layer 2\n"
               "        rect -20 -20 20 20 rgba(floor(frame / 900), 0, 0, 255)\n"
               "        layer 1\n"
               "    }\n"
               "}\n"
               "on Spark { over 60 { rect 0..dx 0..dy (2..dx + 2) (2..dy + 2) 0x80ffffff } }\n");
    pid_t process = open_window("acc play game");
    AWAIT((act("key End"), strstr(title(), "frame 7259")));
    double times[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS; round++) {
        uint32_t eighth = (6 + 3 * round) % 8;
        double start = seconds_now();
        click(TRACK_LEFT + (TRACK_RIGHT - TRACK_LEFT) * (2 * eighth + 1) / 16 + round, TRACK_Y);
        AWAIT(marker() == eighth << 16);
        times[round] = seconds_now() - start;
    }
    print_times("scrub, 7,200 frames of 480 particles", times, 0);
    close_window(process);
}
END_TEST

/* 130 sequences of 10 sprites, an event for each, and 20 events that are crowds. In front of each
 * crowd is a marker, which is green in odd frames. */
static void write_large_project(void) {
    const char *list = "", *script = "var kind\n";
    for (int i = 0; i < 130; i++) {
        for (int frame = 0; frame < 10; frame++)
            save_ring(format_text("game/s%d/%d.png", i, frame), 48 + frame, 0x400000 + 99 * i);
        list = format_text("%ss%d s%d/ fps 12\n", list, i, i);
        script = format_text("%son E%d { hold { draw at(s%d, frame) 0 0 } }\n", script, i, i);
    }
    for (int i = 1; i < 20; i++)
        script = format_text(
            "%son Crowd%d {\n"
            "    repeat %d { spawn One rand(-400, 400) rand(-400, 400) kind=rand(0, 1300) }\n"
            "    layer 1\n"
            "    hold { rect -40 -40 40 40 (frame %% 2 ? 0xff00ff00 : 0xffff0000) }\n"
            "}\n",
            script, i, 100 * i);
    write_text("game/sprites.txt", list);
    write_text("game/obj.txt",
               format_text("%son One { hold { draw floor((kind + frame / 5) %% 1300) "
                           "(sin(frame / 20) * 30) 0 } }\n",
                           script));
}

/* Does two things in turn, each of which changes the pixel. The times include that of starting
 * xdotool. */
static void time_changes(const char *what, const char *first, const char *second, int x, int y) {
    double times[ROUNDS];
    for (uint32_t round = 0; round < ROUNDS + 1; round++) {
        usleep(50000 + 1000 * round);
        uint32_t before = pixel_at(x, y);
        double start = seconds_now();
        act(round % 2 ? second : first);
        AWAIT(pixel_at(x, y) != before);
        times[round % ROUNDS] = seconds_now() - start;
    }
    print_times(what, times, 0);
}

START_TEST(large_project) {
    write_large_project();
    pid_t process = open_window("acc play game --event Crowd10");
    act("key Home shift+Right");
    await_title("frame 10 ");
    AWAIT(marker() == RED);
    int x = (VIEWPORT_LEFT + VIEWPORT_RIGHT) / 2, y = (VIEWPORT_TOP + VIEWPORT_BOTTOM) / 2;
    puts("150 events and 1,300 sprites, showing 1,000 objects:");
    act(format_text("mousemove %d %d", x, y));
    time_changes("  select a draw, or none", "mousedown 1 mouseup 1", "key --delay 0 Escape",
                 patch_of(RED).left, y);
    print_load("  paused", process);
    act("key k");
    time_changes("  step, with onion skin", "key --delay 0 Right", "key --delay 0 Left", x, y);
    act("key space");
    print_load("  playing, with onion skin", process);
    act("key k");
    print_load("  playing", process);
    act(format_text("key space 0 mousemove 100 %d", VIEWPORT_BOTTOM));
    time_changes("  scroll the events", "mousedown 5 mouseup 5", "mousedown 4 mouseup 4", 200,
                 FIRST_ROW_Y);
    act("key Tab Down space");
    await_title("s0, frame");
    time_changes("  scroll the sprites", "mousedown 5 mouseup 5", "mousedown 4 mouseup 4", 200,
                 FIRST_ROW_Y);
    close_window(process);
}
END_TEST

void add_tests(TCase *tests) {
    if (!have_screen()) {
        puts("player: skipped, as it needs SDL2, Xvfb and xdotool");
        return;
    }
    if (getenv("ACC_BENCH_ASEPRITE")) {
        tcase_add_test(tests, aseprite_files);
        return;
    }
    tcase_add_test(tests, sample);
    tcase_add_test(tests, units);
    tcase_add_test(tests, scrubbing);
    tcase_add_test(tests, large_project);
}
