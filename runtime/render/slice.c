/* The geometry of a panel's slices. Each slice is stretched in its own way, but its outline is
 * worked out in the frame that the whole panel shares. Two slices that meet thus get the very same
 * numbers for their common edge, and no rounding can open a seam between them. */
#include "runtime/format/hints.h"
#include "runtime/render/quad.h"

/* The borders keep their size if there is room, and otherwise all four shrink by one factor. */
static double border_scale(acc_borders borders, acc_area panel) {
    double scale = 1, wide = borders.left + borders.right, high = borders.top + borders.bottom;
    if (panel.right - panel.left < wide)
        scale = (panel.right - panel.left) / wide;
    if (panel.bottom - panel.top < high * scale)
        scale = (panel.bottom - panel.top) / high;
    return scale;
}

/* One direction of an image and of the panel that it is to fill. */
typedef struct Axis {
    double size, before, after; /* of the image, and of its two borders */
    double start, end;          /* of the panel */
} Axis;

/* The middle is stretched far, and would smear whatever the filter took from a border. So each cut
 * lies `reach` texels inside the middle, where the filter no longer finds the border. */
static acc_stretch stretch_of(Axis axis, unsigned index, double scale, double reach) {
    double room = axis.end - axis.start - (axis.before + axis.after) * scale;
    room = room < 0x1p-20 ? 0 : room;
    /* Even a middle of one texel, or of none, must keep a sliver to be stretched. */
    double inset = acc_lesser(reach, (axis.size - axis.before - axis.after) / 2 - 0x1p-10);
    inset = acc_lesser(inset, room / scale / 2);
    double before = axis.before > 0 ? axis.before + inset : 0;
    double after = axis.after > 0 ? axis.after + inset : 0;

    double image[] = {0, before, axis.size - after, axis.size};
    double panel[] = {axis.start, axis.start + before * scale, axis.end - after * scale, axis.end};
    if (room == 0 || panel[2] < panel[1])
        panel[2] = panel[1];
    return (acc_stretch){image[index], image[index + 1], panel[index], panel[index + 1]};
}

/* Turns a step of the panel's frame into one of the image's, and moves the origin to suit. */
NEVER_INLINE static void stretch_step(acc_vector *origin, acc_vector *step, acc_stretch stretch) {
    double factor = (stretch.end - stretch.start) / (stretch.to - stretch.from);
    double shift = stretch.start - stretch.from * factor;
    *origin = (acc_vector){origin->x + shift * step->x, origin->y + shift * step->y};
    *step = (acc_vector){step->x * factor, step->y * factor};
}

bool acc_cut_slice(const acc_sprites *sprites, const acc_draw *draw, acc_quad *quad) {
    quad->sprite = acc_sprite_at(sprites, draw->sprite);
    acc_borders borders = acc_borders_of(sprites, draw->sprite);
    acc_area panel = quad->area;
    double scale = border_scale(borders, panel);
    double reach = quad->sprite.flags & ACC_SPRITE_NEAREST ? 1.0 / 64 : 0.5;
    unsigned slice = draw->shape - ACC_SHAPE_SLICE;
    acc_stretch x =
        stretch_of((Axis){quad->sprite.width, borders.left, borders.right, panel.left, panel.right},
                   slice % 3, scale, reach);
    acc_stretch y = stretch_of(
        (Axis){quad->sprite.height, borders.top, borders.bottom, panel.top, panel.bottom},
        slice / 3, scale, reach);
    if (!(x.from < x.to && x.start < x.end && y.from < y.to && y.start < y.end))
        return false;

    quad->is_slice = true;
    quad->panel = (acc_panel_frame){quad->origin, quad->across, quad->down, x, y};
    quad->area = (acc_area){x.from, y.from, x.to, y.to};
    stretch_step(&quad->origin, &quad->across, x);
    stretch_step(&quad->origin, &quad->down, y);
    return true;
}

/* In this form, it is exact at both ends. */
static double stretched(acc_stretch stretch, double place) {
    double part = (place - stretch.from) / (stretch.to - stretch.from);
    return (1 - part) * stretch.start + part * stretch.end;
}

const acc_quad *acc_slice_in_panel(const acc_quad *slice, acc_quad *room) {
    const acc_panel_frame *panel = &slice->panel;
    room->origin = panel->origin;
    room->across = panel->across;
    room->down = panel->down;
    room->area =
        (acc_area){stretched(panel->x, slice->area.left), stretched(panel->y, slice->area.top),
                   stretched(panel->x, slice->area.right), stretched(panel->y, slice->area.bottom)};
    return room;
}
