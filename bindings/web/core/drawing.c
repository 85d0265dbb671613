/* Turns a draw list into what WebGL takes, through the quad queue of the native back ends. */
#include "bindings/web/core/exports.h"
#include "bindings/web/core/usual.h"

#include "runtime/render/gl/shaders.h"

static acc_quad_queue queue;
static acc_point layer_offsets[ACC_LAYERS];

/* What is being drawn, and how far it has come. */
static const acc_draw_list *draws;
static acc_view view;
static uint32_t next_draw, next_run, next_piece;

/* In the order of `Run` in src/renderer.ts. These are integers, unlike those of the record, because
 * a JavaScript engine may allocate a double that it reads. */
typedef struct Run {
    const acc_vertex *vertices;
    uint32_t new_bytes; /* of them, to be uploaded first */
    uint32_t index_offset, index_count;
    uint32_t texture, nearest, channels, mode;
    uint32_t color_equation, alpha_equation;
    uint32_t color_source, color_destination, alpha_source, alpha_destination;
    uint32_t white_texel, over_white;
} Run;

EXPORT(shader, const char *, (bool is_fragment)) {
    return is_fragment ? ACC_GL_FRAGMENT_SHADER : ACC_GL_VERTEX_SHADER;
}

/* Gives the indices of a full queue, and in the record their size. */
EXPORT(indices, const uint16_t *, (void)) {
    static uint16_t indices[ACC_PIECE_INDICES * ACC_QUEUE_PIECES];
    acc_fill_piece_indices(indices);
    GIVE(sizeof indices);
    return indices;
}

/* The upright bounds of the pixels that a transform, in columns, takes into clip space. */
static acc_area pixels_seen(const double columns[9]) {
    double a = columns[0], b = columns[1], c = columns[3], d = columns[4];
    double determinant = a * d - b * c;
    double x = (c * columns[7] - d * columns[6]) / determinant;
    double y = (b * columns[6] - a * columns[7]) / determinant;
    double across = (fabs(c) + fabs(d)) / fabs(determinant);
    double down = (fabs(a) + fabs(b)) / fabs(determinant);
    return (acc_area){x - across, y - down, x + across, y + down};
}

/* The record holds the transform. */
EXPORT(beginDrawing, void,
       (const acc_draw_list *list, float x, float y, float zoom, int subpixel_bits)) {
    draws = list;
    view = (acc_view){{x, y}, zoom, NULL};
    next_draw = next_run = queue.run_count = 0;
    queue.viewport = pixels_seen(web_record);
    queue.subpixel = 1.0 / (1 << subpixel_bits);
}

EXPORT(offsetLayer, void, (uint8_t layer, float x, float y)) {
    if (!view.layer_offsets)
        __builtin_memset(layer_offsets, 0, sizeof layer_offsets);
    layer_offsets[layer] = (acc_point){x, y};
    view.layer_offsets = layer_offsets;
}

/* NULL after the last. */
EXPORT(nextRun, const Run *, (void)) {
    static Run given;
    while (next_run == queue.run_count) {
        if (next_draw >= draws->count)
            return NULL;
        next_draw = web_fill_queue(&queue, draws, next_draw, &view);
        next_run = next_piece = 0;
    }
    acc_piece_run run = queue.runs[next_run++];
    acc_blend_state blend = acc_blend_state_of(run.style.mode);
    given = (Run){queue.vertices,
                  next_piece == 0 ? 4 * sizeof(acc_vertex) * queue.piece_count : 0,
                  sizeof(uint16_t) * ACC_PIECE_INDICES * next_piece,
                  ACC_PIECE_INDICES * run.piece_count,
                  run.style.texture,
                  run.style.nearest,
                  run.style.channels,
                  run.style.mode,
                  blend.color.equation,
                  blend.alpha.equation,
                  blend.color.source,
                  blend.color.destination,
                  blend.alpha.source,
                  blend.alpha.destination,
                  blend.white_texel,
                  blend.over_white};
    next_piece += run.piece_count;
    return &given;
}
