/* Each draw mode as the blend state of a GPU. */
#include "runtime/format/hints.h"

#include <acc.h>

COLD acc_blend_state acc_blend_state_of(uint32_t mode) {
    static const acc_blend_function colors[ACC_MODE_COUNT] = {
        [ACC_MODE_NORMAL] = {ACC_EQUATION_ADD, ACC_FACTOR_ONE, ACC_FACTOR_ONE_MINUS_SRC_ALPHA},
        [ACC_MODE_ADD] = {ACC_EQUATION_ADD, ACC_FACTOR_ONE, ACC_FACTOR_ONE},
        [ACC_MODE_SUB] = {ACC_EQUATION_REVERSE_SUBTRACT, ACC_FACTOR_ONE, ACC_FACTOR_ONE},
        [ACC_MODE_MULTIPLY] = {ACC_EQUATION_ADD, ACC_FACTOR_DST_COLOR,
                               ACC_FACTOR_ONE_MINUS_SRC_ALPHA},
        [ACC_MODE_SCREEN] = {ACC_EQUATION_ADD, ACC_FACTOR_ONE, ACC_FACTOR_ONE_MINUS_SRC_COLOR},
        [ACC_MODE_MAX] = {ACC_EQUATION_MAX, ACC_FACTOR_ONE, ACC_FACTOR_ONE},
        [ACC_MODE_MIN] = {ACC_EQUATION_MIN, ACC_FACTOR_ONE, ACC_FACTOR_ONE},
        [ACC_MODE_FILL] = {ACC_EQUATION_ADD, ACC_FACTOR_ONE, ACC_FACTOR_ONE_MINUS_SRC_ALPHA},
    };
    return (acc_blend_state){.color = colors[mode < ACC_MODE_COUNT ? mode : ACC_MODE_NORMAL],
                             .alpha = colors[ACC_MODE_NORMAL],
                             .white_texel = mode == ACC_MODE_FILL,
                             .over_white = mode == ACC_MODE_MIN};
}
