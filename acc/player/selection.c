/* Hit testing against the art's own pixels, and matching of draws. */
#include "acc/player/selection.h"

#include "runtime/render/patch.h"

#include <stdlib.h>
#include <string.h>

/* ---- Picking ---- */

/* From 0 to 255. */
static uint32_t alpha_at(const acc_assets *assets, const acc_quad *quad, acc_vector point) {
    double dx = point.x - quad->origin.x, dy = point.y - quad->origin.y;
    double determinant = quad->across.x * quad->down.y - quad->across.y * quad->down.x;
    double x = (dx * quad->down.y - dy * quad->down.x) / determinant;
    double y = (dy * quad->across.x - dx * quad->across.y) / determinant;
    if (!acc_area_holds(quad->area, (acc_area){x, y, x, y}))
        return 0;
    if (quad->sprite.texture == ACC_NO_TEXTURE)
        return UINT8_MAX;
    const acc_image *image = acc_assets_image(assets, quad->sprite.texture);
    acc_vector texel = acc_on_texture(&quad->sprite, x, y);
    size_t column = (size_t)acc_clamp(texel.x, 0, image->width - 1);
    size_t row = (size_t)acc_clamp(texel.y, 0, image->height - 1);
    return image->pixels[4 * (row * image->width + column) + 3];
}

/* A faint veil or the rim of a glow does not count, so that what shows through it can be clicked.
 */
static bool paints_near(const acc_assets *assets, const acc_draw_list *list, const acc_draw *draw,
                        acc_point point, float reach) {
    enum { LEAST_ALPHA = 24 };
    acc_quad quad;
    if (!acc_draw_quad(acc_assets_sprites(assets), draw, NULL, &quad))
        return false;
    acc_area shown = acc_area_intersect(acc_quad_bounds(&quad), acc_clip_area(list, draw));
    for (int row = -2; row <= 2; row++) {
        for (int column = -2; column <= 2; column++) {
            acc_vector probe = {point.x + column * reach / 2, point.y + row * reach / 2};
            if (acc_area_holds(shown, (acc_area){probe.x, probe.y, probe.x, probe.y}) &&
                alpha_at(assets, &quad, probe) * (draw->color >> 24) >= LEAST_ALPHA * UINT8_MAX)
                return true;
        }
    }
    return false;
}

int32_t pick_draw(const acc_assets *assets, const acc_world *world, acc_point point, float reach,
                  uint32_t above) {
    for (uint32_t i = MIN(above, world->draws.count); i-- > 0;)
        if (paints_near(assets, &world->draws, &world->draws.items[i], point, reach))
            return (int32_t)i;
    return ACC_NOT_FOUND;
}

/* ---- Finding it again ---- */

Selection selection_of(const acc_world *world, uint32_t frame, uint32_t draw) {
    acc_draw_origin origin = acc_origin_of(world, draw);
    Selection selection = {.origin = origin,
                           .draw = world->draws.items[draw],
                           .frame = frame,
                           .line = acc_source_of(world->program, origin.code_offset).line};
    for (uint32_t i = 0; i < draw; i++) {
        acc_draw_origin other = acc_origin_of(world, i);
        selection.rank += other.object.id == origin.object.id;
        selection.repeats +=
            other.object.id == origin.object.id && other.code_offset == origin.code_offset;
    }
    return selection;
}

int32_t selection_find(const Selection *selection, const acc_world *world) {
    uint32_t repeats = 0;
    for (uint32_t i = 0; selection->origin.object.id && i < world->draws.count; i++) {
        acc_draw_origin origin = acc_origin_of(world, i);
        if (origin.object.id == selection->origin.object.id &&
            origin.code_offset == selection->origin.code_offset && repeats++ == selection->repeats)
            return (int32_t)i;
    }
    return ACC_NOT_FOUND;
}

/* An edit elsewhere leaves the draw as it was, and an edit of its own line leaves that line where
 * it was. Its sprite and its rank settle the rest. */
static uint64_t unlikeness(const Selection *selection, const acc_draw *draw, uint32_t line,
                           uint32_t rank) {
    const acc_draw *old = &selection->draw;
    bool looks_same = draw->x == old->x && draw->y == old->y && draw->color == old->color &&
                      draw->rect.left == old->rect.left && draw->rect.top == old->rect.top;
    bool is_same_art = draw->sprite == old->sprite && draw->shape == old->shape;
    uint64_t differences =
        4 * !(looks_same && is_same_art) + 2 * (line != selection->line) + !is_same_art;
    return differences << 32 | (uint64_t)llabs((int64_t)rank - selection->rank);
}

void selection_carry_over(Selection *selection, Playback *playback) {
    Selection old = *selection;
    *selection = (Selection){0};
    const acc_world *world = old.origin.object.id ? playback_world_at(playback, old.frame) : NULL;
    uint64_t least = UINT64_MAX;
    uint32_t best = 0, rank = 0;
    for (uint32_t i = 0; world && i < world->draws.count; i++) {
        acc_draw_origin origin = acc_origin_of(world, i);
        if (origin.object.id != old.origin.object.id)
            continue;
        uint32_t line = acc_source_of(world->program, origin.code_offset).line;
        uint64_t next = unlikeness(&old, &world->draws.items[i], line, rank++);
        best = next < least ? i : best;
        least = MIN(next, least);
    }
    if (rank > 0)
        *selection = selection_of(world, old.frame, best);
}
