/* The icons, and the pen that draws them. */
#include "acc/player/ui/icons.h"

#include <math.h>
#include <string.h>

/* An icon is a list of strokes with spaces between them. A stroke is a run of points on a grid of 8
 * by 8, each an x digit and a y digit. A stroke that ends where it began is filled. */
static const char *const icons[] = {
    [ICON_PLAY] = "21742721",
    [ICON_PAUSE] = "1131371711 5171775751",
    [ICON_FIRST] = "1117 71347771",
    [ICON_BACK] = "512457",
    [ICON_FORWARD] = "316437",
    [ICON_LAST] = "7177 11541711",
    [ICON_MINUS] = "1474",
    [ICON_PLUS] = "1474 4147",
    [ICON_SEARCH] = "2141526364554626151312 1221 5588",
    [ICON_FIRE] = "50154550 38734338",
    [ICON_CUE] = "4174471441",
    [ICON_TICK] = "143672",
    [ICON_DROP] = "234563",
    [ICON_CLOSE] = "1177 7117",
};

typedef struct Pen {
    float x, y, unit,
        radius; /* grid point (0, 0), the grid's step and the pen's radius, in pixels */
} Pen;

static float distance_to_segment(float x, float y, const char *from, const char *to) {
    float dx = to[0] - from[0], dy = to[1] - from[1];
    x -= from[0] - '0';
    y -= from[1] - '0';
    float along = dx == 0 && dy == 0 ? 0 : (x * dx + y * dy) / (dx * dx + dy * dy);
    along = fminf(fmaxf(along, 0), 1);
    return hypotf(x - along * dx, y - along * dy);
}

static bool crosses_to_the_right(float x, float y, const char *from, const char *to) {
    float top = from[1] - '0', bottom = to[1] - '0';
    return (top > y) != (bottom > y) &&
           x < from[0] - '0' + (to[0] - from[0]) * (y - top) / (bottom - top);
}

static float distance_to_picture(float x, float y, const char *picture) {
    float nearest = INFINITY;
    while (*picture) {
        const char *last = picture + strcspn(picture, " ") - 2;
        bool inside = false;
        for (const char *point = picture; point <= last; point += 2) {
            const char *next = point < last ? point + 2 : point;
            nearest = fminf(nearest, distance_to_segment(x, y, point, next));
            inside ^= crosses_to_the_right(x, y, point, next);
        }
        if (inside && memcmp(picture, last, 2) == 0)
            return -1;
        picture = last + 2 + (last[2] == ' ');
    }
    return nearest;
}

static void draw_picture(const char *picture, Pen pen, Coverage *coverage) {
    for (int row = 0; row < coverage->height; row++) {
        for (int column = 0; column < coverage->width; column++) {
            float x = (column + 0.5F - pen.x) / pen.unit, y = (row + 0.5F - pen.y) / pen.unit;
            float ink = pen.radius + 0.5F - distance_to_picture(x, y, picture) * pen.unit;
            coverage->rows[row][column] = (uint8_t)(fminf(fmaxf(ink, 0), 1) * 255);
        }
    }
}

void icon_draw(Icon icon, int side, Coverage *coverage) {
    *coverage = (Coverage){.width = side, .height = side};
    float unit = side / 10.0F;
    draw_picture(icons[icon], (Pen){unit, unit, unit, side / 20.0F}, coverage);
}

void disc_draw(int side, Coverage *coverage) {
    *coverage = (Coverage){.width = side, .height = side};
    draw_picture("00", (Pen){side / 2.0F, side / 2.0F, 1, side / 2.0F}, coverage);
}
