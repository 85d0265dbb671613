/* Reads the options of a run. Its names are looked up later, by run_check. */
#include "acc/run/options.h"

#include "base/names.h"
#include "base/values.h"
#include "runtime/render/backend.h"

#include <stdlib.h>
#include <string.h>

const Option run_options[] = {
    {"event", 0, "NAME|NUMBER", "the event to start (default: 0)"},
    {"seed", 0, "N", "the seed of the script's randomness (default: 0)"},
    {"set", 0, "INPUT=VALUE", "set an input or global; INPUT+=LINE adds a line to a text"},
    {"at", 0, "FRAME:EVENT", "fire an event before that frame runs; may be repeated"},
    {0},
};

const Option frames_options[] = {
    {"frames", 0, "N", "how many frames (default: all, or 600 of a run with no end)"},
    {0},
};

const Option window_options[] = {
    {"size", 0, "WxH", "the game's screen, to which an event that fills it is cut"},
    {"background", 0, "COLOR", "0xAARRGGBB or transparent (default: 0xff4080c0)"},
    {"backdrop", 0, "FILE", "a picture to show behind the event, such as a screenshot"},
    {"backend", 0, "NAME", "soft, gl, or on Windows d3d9 (default: on the GPU, if any)"},
    {0},
};

static EventRef parse_event(const char *text) {
    uint64_t number = 0;
    if (parse_count(text, '\0', UINT32_MAX, &number))
        return (EventRef){NULL, (uint32_t)number};
    return (EventRef){text_composed(text, strlen(text)), UINT32_MAX};
}

static bool read_event(const char *text, RunOptions *options) {
    run_set_event(&options->run, parse_event(text));
    return true;
}

static bool read_seed(const char *text, RunOptions *options) {
    return parse_count(text, '\0', UINT64_MAX, &options->run.seed);
}

static bool read_setting(const char *text, RunOptions *options) {
    const char *equals = strchr(text, '=');
    if (!equals)
        return false;
    /* Not every shell can type a line end, and an escape for one would spoil other text. */
    bool adds_line = equals > text && equals[-1] == '+';
    char *input = text_composed(text, (size_t)(equals - text) - adds_line);
    const char *before = adds_line ? run_setting(&options->run, input) : NULL;
    char *value = text_format("%s%s%s", before ? before : "", before ? "\n" : "", equals + 1);
    run_set_text(&options->run, input, value);
    free(value);
    free(input);
    return true;
}

static bool read_fire(const char *text, RunOptions *options) {
    const char *colon = strchr(text, ':');
    uint64_t frame = 0;
    if (!colon || !colon[1] || !parse_count(text, ':', UINT32_MAX, &frame))
        return false;
    run_add_fire(&options->run, (uint32_t)frame, parse_event(colon + 1));
    return true;
}

static bool read_frames(const char *text, RunOptions *options) {
    uint64_t frames = 0;
    bool valid = parse_count(text, '\0', INT32_MAX, &frames);
    options->frames = (uint32_t)frames;
    return valid && frames > 0;
}

static bool read_size(const char *text, RunOptions *options) {
    return parse_size(text, &options->width, &options->height);
}

static bool read_background(const char *text, RunOptions *options) {
    return parse_background(text, &options->background);
}

static bool read_backend(const char *text, RunOptions *options) {
    const acc_backend_row *row = acc_backend_at(acc_backend_find(text));
    options->backend = row ? row->name : NULL;
    return options->backend;
}

static const struct {
    const char *name;
    bool (*read)(const char *text, RunOptions *options);
    const char *takes; /* for the message when `read` fails */
} readers[] = {
    {"event", read_event, "a name or a number"},
    {"seed", read_seed, "a whole number from 0"},
    {"set", read_setting, "INPUT=VALUE, as in hp=0.5"},
    {"at", read_fire, "FRAME:EVENT, as in 30:KeyUp"},
    {"frames", read_frames, "a whole number from 1 to 2147483647"},
    {"size", read_size, "WxH, each from 1 to 16384"},
    {"background", read_background, "0xAARRGGBB, with all eight digits, or transparent"},
    {"backend", read_backend, "soft, gl or d3d9"},
};

int run_options_read(const Arguments *arguments, RunOptions *options) {
    *options = (RunOptions){.background = DEFAULT_BACKGROUND};
    for (size_t i = 0; i < arguments->options.count; i++) {
        GivenOption given = arguments->options.items[i];
        for (size_t row = 0; row < COUNT_OF(readers); row++)
            if (strcmp(given.name, readers[row].name) == 0 &&
                !readers[row].read(given.value, options))
                return usage_error(arguments, "--%s takes %s, not '%s'", given.name,
                                   readers[row].takes, given.value);
    }
    return EXIT_SUCCESS;
}
