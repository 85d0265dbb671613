/* acc render: reads the options, and exports a run as pictures, a web page or a baked atlas. */
#include "acc/build/project.h"
#include "acc/export/bake.h"
#include "acc/export/export.h"
#include "acc/export/fit.h"
#include "acc/export/page.h"
#include "acc/pack/variants.h"
#include "base/console.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const Option render_options[] = {
    {"output", 'o', "FILE",
     "x.gif, x.apng, x.webp, x.html, x-%04d.png (each frame) or x.png (the last)"},
    {"sheet", 0, NULL, "with x.png, all frames in a grid"},
    {"size", 0, "WxH", "of a frame (default: fit what is drawn)"},
    {"origin", 0, "X,Y", "where the object stands in a frame (default: fit; 0,0 with --size)"},
    {"background", 0, "COLOR", "0xAARRGGBB or transparent (default 0xff4080c0)"},
    {"backend", 0, "NAME", "soft (default), or on Windows d3d9"},
    {0},
};

typedef struct Request {
    const char *source, *output;
    Format format;
    RunOptions options;
    PackOptions packing; /* for a picture, only the scale */
    Animation animation;
    acc_point origin;
    bool origin_given;
} Request;

static bool is_bake(const Request *request) {
    return request->packing.values[PACK_FORMAT];
}

/* ---- Options: each gives 0, or the exit status after a message ---- */

static bool read_point(const char *text, acc_point *point) {
    char *comma, *end = NULL;
    double x = strtod(text, &comma);
    double y = comma > text && *comma == ',' ? strtod(comma + 1, &end) : NAN;
    if (!(fabs(x) < 1e9 && fabs(y) < 1e9) || end == comma + 1 || *end)
        return false;
    *point = (acc_point){(float)x, (float)y};
    return true;
}

static int read_frame(const Arguments *arguments, Request *request) {
    const char *origin = option_value(arguments, "origin");
    bool is_clear = is_bake(request) && !option_value(arguments, "background");
    request->animation.background = is_clear ? 0 : request->options.background;
    if (origin && !read_point(origin, &request->origin))
        return usage_error(arguments, "--origin takes X,Y, such as 400,300, not '%s'", origin);
    request->origin_given = origin;
    return 0;
}

static int read_packing(const Arguments *arguments, Request *request) {
    if (!pack_options_read(arguments, &request->packing))
        return EXIT_BAD_USAGE;
    if (request->packing.values[PACK_MAPS])
        return usage_error(arguments, "a rendered effect has no --maps");
    if (is_bake(request))
        return 0;
    for (PackSetting setting = 0; setting < PACK_SETTING_COUNT; setting++)
        if (request->packing.values[setting] && setting != PACK_SCALE)
            return usage_error(arguments, "--%s is for baking an atlas, which needs --format",
                               pack_options[setting].name);
    return pack_scales(&request->packing).count == 1
               ? 0
               : usage_error(arguments, "a picture has one --scale; several need --format");
}

/* The default is software on every system, so that an export has the same bytes everywhere. */
static int read_backend(const Arguments *arguments, const char *name, Animation *animation) {
    const acc_backend_row *row = acc_backend_at(acc_backend_find(name ? name : "soft"));
    animation->backend = row;
    return row->ops ? 0 : usage_error(arguments, "--backend %s needs %s", row->name, row->needs);
}

static int check_page_options(const Arguments *arguments) {
    static const char *const for_pictures[] = {"frames", "sheet",   "origin",
                                               "scale",  "backend", "format"};
    for (size_t i = 0; i < COUNT_OF(for_pictures); i++)
        if (option_value(arguments, for_pictures[i]))
            return usage_error(arguments, "a web page plays the script itself, and takes no --%s",
                               for_pictures[i]);
    return 0;
}

static int read_output(const Arguments *arguments, Request *request) {
    request->output = option_value(arguments, "output");
    if (!request->output)
        return usage_error(arguments, is_bake(request)
                                          ? "name the folder to write with -o"
                                          : "name the file to write, such as -o preview.gif");
    if (is_page_path(request->output))
        return check_page_options(arguments);
    request->format = format_of_path(request->output);
    if (is_bake(request) && (request->format != FORMAT_NONE || option_value(arguments, "sheet")))
        return usage_error(arguments,
                           "--format writes an atlas into a folder, and no single picture");
    if (request->format == FORMAT_NONE && !is_bake(request))
        return usage_error(
            arguments,
            "'%s' must end in .gif, .apng, .webp or .png, or for a web page in .html; for an atlas in a folder, give --format",
            request->output);
    if (!option_value(arguments, "sheet"))
        return 0;
    if (request->format != FORMAT_STILL)
        return usage_error(arguments, "--sheet makes one .png file, not '%s'", request->output);
    request->format = FORMAT_SHEET;
    return 0;
}

static int read_request(const Arguments *arguments, Request *request) {
    request->source = arguments->operands.count ? arguments->operands.items[0] : ".";
    bool bad = read_packing(arguments, request) || read_output(arguments, request) ||
               run_options_read(arguments, &request->options) || read_frame(arguments, request) ||
               read_backend(arguments, request->options.backend, &request->animation);
    return bad ? EXIT_BAD_USAGE : 0;
}

/* ---- The command ---- */

/* Whoever uses a fitted export needs to know the size and origin that were chosen. */
static void print_summary(const Request *request) {
    const Animation *animation = &request->animation;
    if (console_is_terminal(stderr))
        fprintf(stderr, "%s: %s%u frame%s of %ux%u, with the origin at %g,%g\n", request->output,
                request->format == FORMAT_STILL ? "the last of " : "", animation->frames,
                animation->frames == 1 ? "" : "s", animation->width, animation->height,
                animation->view.origin.x, animation->view.origin.y);
}

static bool write_output(const Request *request, const Inputs *inputs, Diagnostics *diagnostics) {
    if (!is_bake(request))
        return export_animation(&request->animation, request->format, request->output, inputs,
                                diagnostics);
    const char *event = request->options.run.event.name;
    Bake bake = {&request->animation, event && *event ? event : "effect", request->output,
                 request->packing};
    return bake_animation(&bake, inputs, diagnostics);
}

static void render_assets(Request *request, const acc_assets *assets, const Inputs *inputs,
                          Diagnostics *diagnostics) {
    Run *run = &request->options.run;
    Framing framing = {&request->options, request->origin_given ? &request->origin : NULL,
                       pack_largest_scale(&request->packing), request->source};
    if (!run_check(run, acc_assets_program(assets), diagnostics))
        return;
    if (is_page_path(request->output)) {
        PageExport page = {assets, &request->options, request->source, request->output};
        export_page(&page, inputs, diagnostics);
        return;
    }
    if (!fit_animation(&framing, assets, &request->animation, diagnostics))
        return;
    if (animation_open(&request->animation, assets, run, diagnostics) &&
        write_output(request, inputs, diagnostics))
        print_summary(request);
    animation_close(&request->animation);
}

static int render(const Arguments *arguments) {
    Request request = {0};
    int status = read_request(arguments, &request);
    Diagnostics diagnostics = {0};
    Inputs inputs = {0};
    bool can_start = status == 0 && (!is_page_path(request.output) ||
                                     can_export_page(request.output, &diagnostics));
    acc_assets *assets = can_start ? project_open(request.source, &inputs, &diagnostics) : NULL;
    if (assets)
        render_assets(&request, assets, &inputs, &diagnostics);
    acc_assets_free(assets);
    inputs_free(&inputs);
    run_free(&request.options.run);
    int reported = diagnostics_finish(&diagnostics);
    return status != 0 ? status : reported;
}

const Command render_command = {
    .name = "render",
    .synopsis = "[SOURCE] -o FILE [OPTIONS]",
    .summary = "Draws an event to an animation, PNG files, an atlas or a web page.",
    .details =
        "SOURCE is a project folder or a built folder, by default the current one.\n"
        "Without --frames it runs until all objects end, and drops empty frames at the end.\n"
        "--scale N draws it N times as large. With --format, -o names a folder, and the frames\n"
        "are baked into an atlas there; the other packing options are for that.\n"
        "x.html is one page that plays every event, with no server; it opens with this run.",
    .example = "acc render mygame --event Explode -o explode.gif",
    .options = {render_options, run_options, frames_options, ATLAS_OPTIONS},
    .max_operands = 1,
    .run = render,
};
