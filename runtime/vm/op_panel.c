/* The meaning of `panel`. Its slices differ only in their shape: runtime/render/slice.c works out
 * where each lies. */
#include "runtime/vm/op_draw.h"

COLD Outcome acc_op_PANEL(RUNNING, double sprite, float left, float top, float right, float bottom,
                          double color) {
    uint32_t number = sprite_number(sprite);
    acc_draw model;
    place_draw(machine, object, &model, number, (uint32_t)acc_color_bits(color), 0, 0);
    model.rect = (acc_rect){left, top, right, bottom};
    if (number >= machine->sprite_count || !acc_is_color(color) || isnan(check_rect(model.rect)))
        return acc_draw_fault(machine, number);

    /* A side with no border has no slices. */
    acc_borders borders = acc_borders_of(machine->world->program->sprites, model.sprite);
    uint32_t count = 0;
    for (int row = !borders.top; row < 2 + !!borders.bottom; row++) {
        for (int column = !borders.left; column < 2 + !!borders.right; column++, count++) {
            model.shape = (uint16_t)(ACC_SHAPE_SLICE + 3 * row + column);
            if (count < (uint32_t)(machine->spare_draw - machine->next_draw))
                machine->next_draw[count] = model;
        }
    }
    return acc_keep_draws(machine, object, count);
}
