/* Times the software renderer on one thread, beside its peers.
 *
 *     soft_bench                 soft discs; then each instruction set, blend mode and mask, and
 * threads soft_bench SIDE            discs of that many pixels instead, beside the peers only
 *     soft_bench NAME PNG...     those images instead */
#include "base/memory.h"
#include "runtime/io/file.h"
#include "runtime/io/parallel.h"
#include "runtime/io/png.h"
#include "runtime/render/soft/soft.h"
#include "tests/bench/render.h"
#include "tests/runtime/app/sprite_table.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CANVAS_BYTES = BENCH_WIDTH * BENCH_HEIGHT * 4, FRAME_DRAWS = 500, CHECKED_DRAWS = 40 };

/* ---- acc as a contender ---- */

static struct {
    acc_sprite sprites[BENCH_MAX_SPRITES];
    acc_texture textures[BENCH_MAX_SPRITES];
    acc_soft *soft;
    const acc_kernel *kernel;
} ours;

static void open_acc(const Workload *workload) {
    uint16_t count = workload->sprite_count;
    for (uint16_t i = 0; i < count; i++) {
        uint16_t w = workload->straight[i].width, h = workload->straight[i].height;
        ours.textures[i] = (acc_texture){w, h};
        ours.sprites[i] = (acc_sprite){.texture = i,
                                       .flags = workload->nearest ? ACC_SPRITE_NEAREST : 0,
                                       .w = w,
                                       .h = h,
                                       .width = w,
                                       .height = h};
    }
    acc_sprites table = sprite_table(ours.sprites, count, ours.textures, count);
    ours.soft = memory_checked(acc_soft_create_from_images(&table, workload->straight));
    ours.kernel = acc_kernels()[0];
}

static acc_canvas canvas_of(const Workload *workload) {
    return (acc_canvas){.pixels = workload->canvas, .width = BENCH_WIDTH, .height = BENCH_HEIGHT};
}

static void draw_acc(const Workload *workload, const acc_draw_list *draws) {
    acc_canvas canvas = canvas_of(workload);
    acc_soft_draw_with(ours.kernel, ours.soft, &canvas, draws, NULL);
}

static void close_acc(const Workload *workload) {
    (void)workload;
    acc_soft_free(ours.soft);
}

static const Contender acc_contender = {"acc", open_acc, draw_acc, close_acc};
static const Contender *const contenders[] = {&acc_contender, &pixman_contender, &sdl2_contender,
                                              &blend2d_contender};

/* ---- Measuring ---- */

typedef struct Case {
    const char *name;
    float scale, shear;
    uint32_t color;
    uint8_t mode, channels;
    bool rotated;
    bool clipped; /* each draw, to a square of its own that cuts its top and left */
} Case;

static const Case nearest_cases[] = {
    {"nearest 3x", 3, 0, 0xffffffff, ACC_MODE_NORMAL, ACC_RGBA, false, false},
    {"nearest 0.4x", 0.4F, 0, 0xffffffff, ACC_MODE_NORMAL, ACC_RGBA, false, false},
};

static const Case cases[] = {
    {"1:1 normal", 1, 0, 0xffffffff, ACC_MODE_NORMAL, ACC_RGBA, false, false},
    {"1:1 add", 1, 0, 0xffffffff, ACC_MODE_ADD, ACC_RGBA, false, false},
    {"1:1 add, tinted", 1, 0, 0xc0ff8040, ACC_MODE_ADD, ACC_RGBA, false, false},
    {"1.6x tinted", 1.6F, 0, 0xc0ff8040, ACC_MODE_NORMAL, ACC_RGBA, false, false},
    {"rotated 1.6x tinted", 1.6F, 0, 0xc0ff8040, ACC_MODE_NORMAL, ACC_RGBA, true, false},
    {"0.7x tinted", 0.7F, 0, 0xc0ff8040, ACC_MODE_NORMAL, ACC_RGBA, false, false},
    {"1.6x", 1.6F, 0, 0xffffffff, ACC_MODE_NORMAL, ACC_RGBA, false, false},
    {"0.7x", 0.7F, 0, 0xffffffff, ACC_MODE_NORMAL, ACC_RGBA, false, false},
    {"0.4x", 0.4F, 0, 0xffffffff, ACC_MODE_NORMAL, ACC_RGBA, false, false},
    {"0.2x", 0.2F, 0, 0xffffffff, ACC_MODE_NORMAL, ACC_RGBA, false, false},
    {"rotated 0.4x", 0.4F, 0, 0xffffffff, ACC_MODE_NORMAL, ACC_RGBA, true, false},
    {"sheared 1.6x tinted", 1.6F, 0.5F, 0xc0ff8040, ACC_MODE_NORMAL, ACC_RGBA, true, false},
    {"1:1 clipped", 1, 0, 0xffffffff, ACC_MODE_NORMAL, ACC_RGBA, false, true},
    {"1.6x tinted, clipped", 1.6F, 0, 0xc0ff8040, ACC_MODE_NORMAL, ACC_RGBA, false, true},
};

/* The same scattered places for every contender. */
static acc_draw_list frame_of(const Workload *workload, Case kind, uint32_t count) {
    static acc_draw draws[FRAME_DRAWS];
    static acc_rect clips[FRAME_DRAWS];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t mixed = (i + 1) * 2654435761U;
        draws[i] = acc_plain_draw(i % workload->sprite_count, (mixed >> 8) % (BENCH_WIDTH - 64),
                                  (mixed * mixed >> 12) % (BENCH_HEIGHT - 64));
        draws[i].sx = draws[i].sy = kind.scale;
        draws[i].rot = kind.rotated ? 0.1F + (float)i * 0.37F : 0;
        draws[i].color = kind.color;
        draws[i].mode = kind.mode;
        draws[i].channels = kind.channels;
        draws[i].shear = kind.shear;
        draws[i].clip = kind.clipped ? i + 1 : 0;
        float cut = (float)MIN(12, workload->straight[draws[i].sprite].width / 4);
        float left = draws[i].x + cut, top = draws[i].y + cut;
        clips[i] = (acc_rect){left, top, left + 64, top + 64};
    }
    return (acc_draw_list){
        .items = draws, .count = count, .clips = {.items = clips, .count = count}};
}

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

static void draw_frame(const Contender *contender, const Workload *workload,
                       const acc_draw_list *frame, double *seconds) {
    acc_canvas canvas = canvas_of(workload);
    acc_soft_clear(&canvas, 0xff204060);
    double start = processor_seconds();
    contender->draw(workload, frame);
    *seconds = processor_seconds() - start;
}

/* Thousands of sprites a second, in the quickest of several frames. */
static double rate(const Contender *contender, const Workload *workload, Case kind, double budget) {
    acc_draw_list frame = frame_of(workload, kind, FRAME_DRAWS);
    double best = INFINITY, seconds;
    for (int frames = 0; frames < 2 || budget > 0; frames++, budget -= seconds) {
        draw_frame(contender, workload, &frame, &seconds);
        best = fmin(best, seconds);
    }
    return FRAME_DRAWS / best / 1000;
}

/* Whether a peer's picture is much nearer to acc's than to the bare background. Peers differ in
 * edges and rounding, and Blend2D cannot tint, so this uses a fade. */
static bool draws_the_same(const Contender *peer, const Workload *workload, Case kind) {
    static uint8_t expected[CANVAS_BYTES];
    kind.color |= 0xffffff;
    acc_draw_list frame = frame_of(workload, kind, CHECKED_DRAWS);
    double seconds, drawn = 0, wrong = 0;
    draw_frame(&acc_contender, workload, &frame, &seconds);
    memcpy(expected, workload->canvas, CANVAS_BYTES);
    draw_frame(peer, workload, &frame, &seconds);
    for (int i = 0; i < CANVAS_BYTES; i++) {
        drawn += abs(expected[i] - (uint8_t[]){0x20, 0x40, 0x60, 0xff}[i % 4]);
        wrong += abs(expected[i] - workload->canvas[i]);
    }
    return wrong < drawn / 2;
}

/* ---- Tables ---- */

static bool print_cases(const Workload *workload, const Case *first, size_t count) {
    bool same = true;
    for (size_t i = 0; i < COUNT_OF(contenders); i++)
        if (contenders[i]->open)
            contenders[i]->open(workload);
    for (const Case *kind = first; kind < first + count; kind++) {
        double own = rate(&acc_contender, workload, *kind, 0.1);
        printf("\n  %-20s%8.0f", kind->name, own);
        for (size_t i = 1; i < COUNT_OF(contenders); i++) {
            /* SDL2 shears only as triangles, and version 2.26 crashes on those of real art. It also
             * cuts sizes down to whole pixels, which makes another picture of much shrunken art. */
            bool suits_sdl2 = kind->shear == 0 && kind->scale >= 0.5F;
            if (!contenders[i]->draw || (!suits_sdl2 && contenders[i] == &sdl2_contender)) {
                printf("%16s", "skipped");
            } else if (draws_the_same(contenders[i], workload, *kind)) {
                double theirs = rate(contenders[i], workload, *kind, 0.1);
                printf("%9.1f %5.1fx", theirs, own / theirs);
            } else {
                printf("%16s", "OTHER PICTURE");
                same = false;
            }
        }
    }
    for (size_t i = 0; i < COUNT_OF(contenders); i++)
        if (contenders[i]->close)
            contenders[i]->close(workload);
    return same;
}

static bool print_peers(const char *art, Workload workload) {
    printf("\n%-22s%8s", art, "acc");
    for (size_t i = 1; i < COUNT_OF(contenders); i++)
        printf("%16s", contenders[i]->name);
    bool same = print_cases(&workload, cases, COUNT_OF(cases));
    workload.nearest = true;
    same &= print_cases(&workload, nearest_cases, COUNT_OF(nearest_cases));
    printf("\n");
    return same;
}

static void print_kernels(const Workload *workload) {
    printf("\n%-22s", "by instruction set");
    for (const acc_kernel *const *kernel = acc_kernels(); *kernel; kernel++)
        printf("%10s", (*kernel)->name);
    for (const Case *kind = cases; kind < cases + COUNT_OF(cases); kind++) {
        printf("\n  %-20s", kind->name);
        for (const acc_kernel *const *kernel = acc_kernels(); *kernel; kernel++) {
            ours.kernel = *kernel;
            printf("%10.0f", rate(&acc_contender, workload, *kind, 0.1));
        }
    }
    printf("\n");
    ours.kernel = acc_kernels()[0];
}

static void print_modes(const Workload *workload) {
    static const char *const names[] = {"normal", "add", "sub", "multiply",
                                        "screen", "max", "min", "fill"};
    printf("\n%-22s", "time / normal's; RGBA, then the slowest channel mask\n");
    printf("%22s", "");
    for (int mode = 0; mode < ACC_MODE_COUNT; mode++)
        printf("%9s", names[mode]);
    for (size_t i = 0; i < 4; i++) {
        Case kind = cases[i + (i > 0)];
        kind.mode = ACC_MODE_NORMAL;
        double normal = rate(&acc_contender, workload, kind, 0.05);
        printf("\n  %-20s", i == 0 ? "1:1" : i == 1 ? "1:1 tinted" : kind.name);
        for (; kind.mode < ACC_MODE_COUNT; kind.mode++) {
            double slowest = INFINITY;
            for (kind.channels = 1; kind.channels < ACC_RGBA; kind.channels++)
                slowest = fmin(slowest, rate(&acc_contender, workload, kind, 0.005));
            printf("  %.1f %.1f", normal / rate(&acc_contender, workload, kind, 0.02),
                   normal / slowest);
        }
    }
    printf("\n");
}

static double wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec * 1e-9;
}

/* As acc-app draws: the quickest of several full-HD frames, by the clock on the wall. */
static void print_threads(const Workload *workload) {
    acc_canvas canvas = {
        .pixels = memory_zeroed((size_t)1920 * 1080, 4), .width = 1920, .height = 1080};
    printf("\nms at 1920x1080, zoom 2  1 thread  %u threads\n", acc_thread_count(0));
    for (const Case *kind = cases; kind < cases + 5; kind++) {
        acc_draw_list frame = frame_of(workload, *kind, FRAME_DRAWS);
        double best[2] = {INFINITY, INFINITY};
        for (int i = 0; i < 20; i++) {
            double start = wall_seconds();
            acc_soft_draw_on_threads(ours.soft, &canvas, &frame, &(acc_view){.zoom = 2},
                                     i % 2 ? acc_thread_count(0) : 1);
            best[i % 2] = fmin(best[i % 2], wall_seconds() - start);
        }
        printf("  %-20s%11.2f%11.2f %5.1fx\n", kind->name, best[0] * 1000, best[1] * 1000,
               best[0] / best[1]);
    }
    free(canvas.pixels);
}

/* ---- Art ---- */

static void add_sprite(Workload *workload, acc_image image) {
    size_t count = (size_t)image.width * image.height;
    workload->straight[workload->sprite_count] = image;
    uint8_t *pixels = memory_zeroed(count, 4);
    acc_premultiply_pixels(pixels, image.pixels, count);
    image.pixels = pixels;
    workload->premultiplied[workload->sprite_count++] = image;
}

static acc_image soft_disc(int side) {
    acc_image image = {side, side, memory_zeroed((size_t)side * side, 4)};
    uint8_t *pixel = image.pixels;
    double centre = (side - 1) / 2.0;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++, pixel += 4) {
            double alpha = fmin(fmax(2 - 4 * hypot(x - centre, y - centre) / side, 0), 1);
            memcpy(pixel, (uint8_t[]){255, x * 256 / side, y * 256 / side, (uint8_t)(alpha * 255)},
                   4);
        }
    return image;
}

static bool add_file(Workload *workload, const char *path) {
    size_t size;
    acc_image image;
    acc_png_problem problem = {"cannot read it"};
    void *bytes = acc_file_read(path, ACC_PNG_MAX_FILE, &size);
    bool decoded = bytes && acc_png_decode(bytes, size, &image, &problem);
    free(bytes);
    if (decoded)
        add_sprite(workload, image);
    else
        fprintf(stderr, "%s: %s\n", path, problem.text);
    return decoded;
}

int main(int argc, char **argv) {
    static _Alignas(64) uint8_t canvas[CANVAS_BYTES];
    static Workload workload = {.canvas = canvas};
    /* Files are taken evenly from all that are given. */
    int stride = (argc - 2) / BENCH_MAX_SPRITES + 1;
    for (int i = 2; i < argc; i += stride)
        if (!add_file(&workload, argv[i]))
            return 1;
    bool discs = workload.sprite_count == 0;
    int side = argc == 2 ? (int)strtol(argv[1], NULL, 10) : 64;
    if (discs)
        add_sprite(&workload, soft_disc(side));
    char title[32];
    snprintf(title, sizeof title, "%dx%d soft discs", side, side);

    bool same = print_peers(discs ? title : argv[1], workload);
    if (argc == 1) {
        open_acc(&workload);
        print_kernels(&workload);
        print_modes(&workload);
        print_threads(&workload);
        close_acc(&workload);
    }
    return !same;
}
