/* The tables of the level. An enemy's guns are in obj.txt, and its boxes in sprites.txt. */
#include "waves.h"

#include <math.h>

static const Breed dart = {EVENT_Dart, EVENT_Blast, 2, 100};
static const Breed crab = {EVENT_Crab, EVENT_Blast, 8, 300};
static const Breed warden = {EVENT_Warden, EVENT_BigBlast, 220, 5000};

static const Path drop = {{{320, -40}, {320, 230}, {320, 500}, {320, 770}}, 300, 0};
static const Path snake = {{{120, -40}, {900, 250}, {-260, 400}, {520, 770}}, 380, 0};
static const Path hook = {{{70, -40}, {70, 560}, {480, 560}, {690, 60}}, 300, 0};
static const Path cross = {{{-50, 60}, {200, 330}, {440, 330}, {690, 120}}, 420, 0};
static const Path guard = {{{170, -60}, {170, 100}, {170, 150}, {170, 150}}, 120, 90};
static const Path loom = {{{320, -120}, {320, 100}, {320, 170}, {320, 170}}, 180, 170};

const Squad squads[] = {
    {1, 60, 30, 5, &dart, &drop, false},  {1, 240, 20, 8, &dart, &snake, false},
    {2, 60, 12, 14, &dart, &hook, true},  {2, 200, 70, 3, &crab, &cross, false},
    {3, 60, 20, 2, &crab, &guard, true},  {3, 120, 14, 16, &dart, &snake, true},
    {4, 60, 45, 6, &crab, &cross, true},  {4, 140, 12, 18, &dart, &hook, true},
    {5, 60, 1, 1, &warden, &loom, false}, {5, 300, 24, 14, &dart, &hook, true},
};
const uint32_t squad_count = sizeof squads / sizeof *squads;

acc_point path_at(const Path *path, int32_t age, bool mirrored) {
    float t = fminf(1, (float)age / (float)path->frames), u = 1 - t;
    float weights[4] = {u * u * u, 3 * u * u * t, 3 * u * t * t, t * t * t};
    acc_point at = {0, 0};
    for (int i = 0; i < 4; i++) {
        at.x += weights[i] * path->points[i].x;
        at.y += weights[i] * path->points[i].y;
    }
    if (age > path->frames) {
        /* Two parabolas stand in for a sine, as sinf differs from one C library to the next. */
        float phase = (float)((age - path->frames + 180) % 360) / 180 - 1;
        at.x += path->sway * 4 * phase * (1 - fabsf(phase));
    }
    return (acc_point){mirrored ? WIDTH - at.x : at.x, at.y};
}
