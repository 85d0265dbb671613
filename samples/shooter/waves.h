/* The level: what comes, when, and along which path. */
#ifndef SHOOTER_WAVES_H
#define SHOOTER_WAVES_H

#include "assets.h"

#include <acc.h>

enum { WIDTH = ACC_CONST_WIDTH, HEIGHT = ACC_CONST_HEIGHT, WAVES = 5 };

typedef struct Breed {
    uint32_t event, death_event;
    int32_t hit_points;
    uint32_t points;
} Breed;

typedef struct Path {
    acc_point points[4]; /* of a Bezier curve */
    int32_t frames;
    float sway; /* if not 0, it stays at the curve's end and swings this far to each side */
} Path;

/* Enemies of one breed that follow each other down a path. */
typedef struct Squad {
    uint32_t wave;
    int32_t start, gap, count; /* in frames from the wave's beginning, and between members */
    const Breed *breed;
    const Path *path;
    bool paired; /* every second member flies the path mirrored */
} Squad;

extern const Squad squads[];
extern const uint32_t squad_count;

acc_point path_at(const Path *path, int32_t age, bool mirrored);

#endif
