/* Fits an export's frames around all that a run draws. */
#include "acc/export/fit.h"

#include "acc/run/bounds.h"
#include "acc/run/frames.h"
#include "runtime/io/png.h"

#include <math.h>

typedef struct Extent {
    uint32_t first_frame;
    uint32_t frames; /* from that one, up to the last that has a draw */
    acc_area bounds;
} Extent;

/* The bounds are those of whole images, so that trimming does not change the size of an export. */
static bool extend_by_frame(void *context, uint32_t frame, const acc_world *world) {
    Extent *extent = context;
    if (frame < extent->first_frame)
        return true;
    if (world->draws.count)
        extent->frames = frame + 1 - extent->first_frame;
    extent->bounds = bounds_with_draws(extent->bounds, world, MEASURE_WHOLE_IMAGES);
    return true;
}

static bool set_size(const Framing *framing, double width, double height, Animation *animation,
                     Diagnostics *diagnostics) {
    if (!(width <= ACC_PNG_MAX_SIDE && height <= ACC_PNG_MAX_SIDE))
        return report_file(diagnostics, framing->source,
                           "what is drawn covers %.9gx%.9g pixels, and the limit is %d a side; "
                           "choose a part with --size and --origin%s",
                           width, height, ACC_PNG_MAX_SIDE,
                           framing->scale > 1 ? ", or a smaller --scale" : "");
    animation->width = (uint32_t)fmax(width, 1);
    animation->height = (uint32_t)fmax(height, 1);
    return true;
}

bool fit_animation(const Framing *framing, const acc_assets *assets, Animation *animation,
                   Diagnostics *diagnostics) {
    const RunOptions *options = framing->options;
    double scale = framing->scale;
    uint32_t first = animation->first_frame;
    Extent extent = {first, 1, {INFINITY, INFINITY, -INFINITY, -INFINITY}};
    if (!run_frames(&options->run, options->frames ? first + options->frames : 0,
                    animation_program(animation, assets), framing->source, extend_by_frame, &extent,
                    diagnostics))
        return false;
    animation->frames = options->frames ? options->frames : extent.frames;
    animation->view = (acc_view){.zoom = (float)scale};

    acc_point *origin = &animation->view.origin;
    if (framing->origin)
        *origin =
            (acc_point){(float)(framing->origin->x * scale), (float)(framing->origin->y * scale)};
    if (options->width)
        return set_size(framing, round(options->width * scale), round(options->height * scale),
                        animation, diagnostics);
    double zoom = animation->view.zoom;
    acc_area bounds = {extent.bounds.left * zoom, extent.bounds.top * zoom,
                       extent.bounds.right * zoom, extent.bounds.bottom * zoom};
    if (acc_area_empty(bounds))
        return report_file(diagnostics, framing->source,
                           "this event draws nothing; choose another with --event");
    if (!framing->origin)
        *origin = (acc_point){(float)floor(0.5 - bounds.left), (float)floor(0.5 - bounds.top)};
    return set_size(framing, ceil(bounds.right + origin->x - 0.5),
                    ceil(bounds.bottom + origin->y - 0.5), animation, diagnostics);
}
