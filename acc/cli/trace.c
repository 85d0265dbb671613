/* acc trace: what each frame of a run draws. */
#include "acc/build/project.h"
#include "acc/build/script_files.h"
#include "acc/run/frames.h"
#include "acc/run/options.h"
#include "acc/run/trace_text.h"
#include "base/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const Option trace_options[] = {
    {"json", 0, NULL, "one line of JSON a frame"},
    {0},
};

typedef struct Request {
    RunOptions options;
    bool as_json;
    Tracer tracer;
} Request;

static bool print_frame(void *context, uint32_t frame, const acc_world *world) {
    Request *request = context;
    Buffer *text = &request->tracer.text;
    text->count = 0;
    (request->as_json ? trace_as_json : trace_as_text)(&request->tracer, frame, world);
    return fwrite(text->items, 1, text->count, stdout) == text->count;
}

static void trace_program(Request *request, const acc_program *program, const char *folder,
                          Diagnostics *diagnostics) {
    RunOptions *options = &request->options;
    if (!run_check(&options->run, program, diagnostics))
        return;
    request->tracer = tracer_new(program->sprites);
    run_frames(&options->run, options->frames, program, folder, print_frame, request, diagnostics);
    tracer_free(&request->tracer);
    fflush(stdout); /* so that any message comes after the trace */
}

static void trace_file(Request *request, const char *path, Diagnostics *diagnostics) {
    bool is_built = path_ends_in(path, ".oc");
    Buffer bytes = {0};
    if (!is_built)
        script_compile_file(path, NULL, &(ScriptRequest){0}, diagnostics, &bytes);
    else if (!(bytes.items = acc_file_read(path, INT32_MAX, &bytes.count)))
        report_file(diagnostics, path, "%s", strerror(errno));
    if (!bytes.items)
        return;

    acc_program program;
    acc_status opened = acc_program_open(&program, bytes.items, bytes.count, NULL);
    char *folder = is_built ? NULL : path_folder(path);
    if (opened == ACC_OK)
        trace_program(request, &program, folder, diagnostics);
    else
        report_file(diagnostics, path, "%s", acc_status_text(opened));
    free(folder);
    free(bytes.items);
}

static void trace_folder(Request *request, const char *folder, Diagnostics *diagnostics) {
    acc_assets *assets = project_open_tables(folder, diagnostics);
    if (!assets)
        return;
    trace_program(request, acc_assets_program(assets), folder, diagnostics);
    acc_assets_free(assets);
}

static int trace(const Arguments *arguments) {
    const char *source = arguments->operands.count ? arguments->operands.items[0] : ".";
    Request request = {.as_json = option_value(arguments, "json")};
    int status = run_options_read(arguments, &request.options);
    if (status == EXIT_SUCCESS) {
        Diagnostics diagnostics = {0};
        (acc_is_folder(source) ? trace_folder : trace_file)(&request, source, &diagnostics);
        status = diagnostics_finish(&diagnostics);
    }
    run_free(&request.options.run);
    return status;
}

const Command trace_command = {
    .name = "trace",
    .synopsis = "[SOURCE] [OPTIONS]",
    .summary = "Prints what each frame draws.",
    .details = "SOURCE is a project, a built folder or a lone script (default: this folder).",
    .example = "acc trace --event KeyDown --at 10:KeyUp --json",
    .options = {run_options, frames_options, trace_options},
    .max_operands = 1,
    .run = trace,
};
