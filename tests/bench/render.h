/* What soft_bench.c asks of each renderer that it times. */
#ifndef ACC_TESTS_BENCH_RENDER_H
#define ACC_TESTS_BENCH_RENDER_H

#include <acc.h>

enum { BENCH_WIDTH = 800, BENCH_HEIGHT = 600, BENCH_MAX_SPRITES = 64 };

/* Sprites have their pivots at the top left. Peers take red for blue, in images, colours and the
 * canvas alike, which is their own fastest order and changes no result. */
typedef struct Workload {
    acc_image straight[BENCH_MAX_SPRITES], premultiplied[BENCH_MAX_SPRITES];
    uint16_t sprite_count;
    bool nearest;
    uint8_t *canvas;
} Workload;

/* Each is used for one workload at a time. One that is not installed has only its name. */
typedef struct Contender {
    const char *name;
    void (*open)(const Workload *workload);
    void (*draw)(const Workload *workload, const acc_draw_list *draws);
    void (*close)(const Workload *workload);
} Contender;

extern const Contender pixman_contender, sdl2_contender, blend2d_contender;

#endif
