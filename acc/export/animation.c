/* Replays a run, and draws its frames with any back end. */
#include "acc/export/animation.h"

#include <acc_soft.h>

static bool load_backdrop(Animation *animation, acc_error *error) {
    if (!animation->backdrop)
        return true;
    picture_init(&animation->picture, animation->backdrop);
    acc_art_source source = {.sprites = &animation->picture.table, .images = animation->backdrop};
    animation->backdrop_art = animation->backend->ops->load(animation->renderer, &source, error);
    return animation->backdrop_art;
}

bool animation_open(Animation *animation, const acc_assets *assets, const Run *run,
                    Diagnostics *diagnostics) {
    const acc_backend_ops *ops = animation->backend->ops;
    acc_art_source source = acc_art_of_assets(assets);
    acc_error error;
    animation->replay = replay_create(animation_program(animation, assets), run);
    animation->renderer = ops->open(NULL, &error);
    if (animation->renderer &&
        ops->reset(animation->renderer, animation->width, animation->height, &error))
        animation->art = ops->load(animation->renderer, &source, &error);
    return (animation->art && load_backdrop(animation, &error)) ||
           report(diagnostics, NO_PLACE, "%s", error.text);
}

void animation_close(Animation *animation) {
    if (animation->art)
        animation->backend->ops->drop(animation->art);
    if (animation->backdrop_art)
        animation->backend->ops->drop(animation->backdrop_art);
    if (animation->renderer)
        animation->backend->ops->close(animation->renderer);
    replay_free(animation->replay);
}

static bool draw_backdrop(const Animation *animation) {
    acc_draw draw = picture_draw(animation->backdrop_corner, &animation->view);
    return !animation->backdrop_art ||
           animation->backend->ops->draw(animation->renderer, animation->backdrop_art,
                                         &(acc_draw_list){.items = &draw, .count = 1},
                                         &animation->view);
}

bool animation_render(const Animation *animation, uint32_t frame, uint8_t *pixels, size_t stride,
                      Diagnostics *diagnostics) {
    const acc_backend_ops *ops = animation->backend->ops;
    if (animation->listener &&
        !animation->listener(animation->listener_context, frame, animation->frames))
        return false;
    acc_draw_list draws = {0};
    if (frame < animation->frames)
        draws = replay_seek(animation->replay, animation->first_frame + frame)->draws;
    if (ops->set_memory)
        ops->set_memory(animation->renderer, pixels, stride);
    ops->clear(animation->renderer, animation->background);
    if (!draw_backdrop(animation) ||
        !ops->draw(animation->renderer, animation->art, &draws, &animation->view) ||
        !ops->read(animation->renderer, pixels, stride))
        return report(diagnostics, NO_PLACE, "%s failed to draw frame %u",
                      animation->backend->title, frame);
    if (!animation_is_opaque(animation))
        acc_soft_straighten(
            &(acc_canvas){pixels, animation->width, animation->height, stride, NULL});
    return true;
}
