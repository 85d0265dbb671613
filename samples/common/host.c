/* Starts and ends a game, and keeps its art up to date in between. */
#include "host.h"

#include "assets.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static void print_usage(const Host *host, FILE *to) {
    fprintf(to, "Usage: acc-%s [--autoplay] [--backend soft|gl|d3d9]\n", host->setup.name);
}

static bool read_options(Host *host, int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        const char *backend = strncmp(argv[i], "--backend=", 10) == 0             ? argv[i] + 10
                              : strcmp(argv[i], "--backend") == 0 && i + 1 < argc ? argv[++i]
                                                                                  : "";
        if (!*backend && strcmp(argv[i], "--autoplay") == 0) {
            host->autoplay = true;
        } else if (!acc_app_find_backend(backend, &host->setup.window.backend)) {
            fprintf(stderr, "acc-%s: error: unexpected '%s'\n", host->setup.name, argv[i]);
            return false;
        }
    }
    return true;
}

static bool try_folder(Host *host, const char *base, const char *samples, const char *name) {
    char path[sizeof host->folder + sizeof "/build/obj.oc"];
    snprintf(host->folder, sizeof host->folder, "%s%s%s", base, samples, name);
    snprintf(path, sizeof path, "%s/build/obj.oc", host->folder);
    SDL_RWops *file = SDL_RWFromFile(path, "rb");
    return file && SDL_RWclose(file) == 0;
}

/* A game of your own has build/ beside it, or in the current folder. acc's samples are built with
 * SAMPLES_FOLDER, where `make install` puts them, but may also be in a build tree, or in an
 * installation that was moved. */
static void find_folder(Host *host) {
    char *found = SDL_GetBasePath();
    const char *base = found ? found : "";
#ifdef SAMPLES_FOLDER
    const char *name = host->setup.name;
    if (!try_folder(host, base, "../samples/", name) &&
        !try_folder(host, base, "../share/acc/samples/", name))
        try_folder(host, "", SAMPLES_FOLDER "/", name);
#else
    if (!try_folder(host, base, ".", ""))
        try_folder(host, "", ".", "");
#endif
    SDL_free(found);
}

static void unload(Host *host, Loaded *loaded) {
    if (loaded->art)
        acc_app_drop(host->app, loaded->art);
    acc_assets_free(loaded->assets);
    free(loaded->memory);
}

static bool make_worlds(const Host *host, Loaded *loaded) {
    const acc_program *program = acc_assets_program(loaded->assets);
    if (!program)
        return false;
    size_t size = acc_world_size(program, &host->setup.world);
    if (!loaded->memory)
        loaded->memory = calloc(2, size);
    char *memory = loaded->memory;
    return acc_world_init(&loaded->world, program, &host->setup.world, memory, size) &&
           acc_world_init(&loaded->overlay, program, &host->setup.world, memory + size, size);
}

/* Makes the rest of a `Loaded` whose assets are loaded, or are NULL with the error filled. */
static bool finish_loading(Host *host, Loaded *loaded) {
    if (!loaded->assets || !(loaded->art = acc_app_load(host->app, loaded->assets, &host->error)))
        return false;
    if (make_worlds(host, loaded))
        return true;
    snprintf(host->error.text, sizeof host->error.text, "no script, or no memory to run it");
    return false;
}

static void report(const Host *host) {
    fprintf(stderr, "acc-%s: error: %s\n", host->setup.name, host->error.text);
}

static bool play(Host *host, const acc_state *first) {
    find_folder(host);
    char built[sizeof host->folder + sizeof "/build"];
    snprintf(built, sizeof built, "%s/build", host->folder);
    host->loaded.assets = acc_assets_load_named(built, ACC_ASSET_NAMES, &host->error);
    host->speaker = speaker_open();
    bool played =
        finish_loading(host, &host->loaded) && acc_app_run(host->app, first, &host->error);
    speaker_close(host->speaker);
    unload(host, &host->loaded);
    acc_app_close(host->app);
    return played;
}

int host_run(Host *host, int argc, char **argv, const acc_state *first) {
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        print_usage(host, stdout);
        puts(host->setup.help);
        return EXIT_SUCCESS;
    }
    if (!read_options(host, argc, argv)) {
        print_usage(host, stderr);
        return EXIT_USAGE;
    }
    /* These two let a frame show the world between two steps, on a display of any rate. */
    host->setup.window.display_rate = host->setup.world.track_draws = true;
    host->app = acc_app_open(&host->setup.window, &host->error);
    if (host->app && play(host, first))
        return EXIT_SUCCESS;
    report(host);
    return EXIT_FAILURE;
}

acc_world *host_empty_world(Host *host) {
    make_worlds(host, &host->loaded);
    return &host->loaded.world;
}

acc_press host_press(acc_app *app, Binding binding) {
    acc_press press = acc_app_pad(app, ACC_ANY_PAD).buttons[binding.button];
    for (int i = 0; i < 2 && binding.keys[i]; i++) {
        acc_press key = acc_app_key(app, binding.keys[i]);
        press.held |= key.held;
        press.went_down |= key.went_down;
        press.went_up |= key.went_up;
    }
    return press;
}

bool host_is_down(acc_app *app, Binding binding) {
    acc_press press = host_press(app, binding);
    return press.held || press.went_down;
}

void host_play_cues(const Host *host, const acc_world *world, const CueSound *sounds,
                    size_t count) {
    for (uint32_t i = 0; i < world->cues.count; i++) {
        const acc_cue *cue = &world->cues.items[i];
        for (const CueSound *sound = sounds; sound < sounds + count; sound++)
            if (sound->cue == cue->cue && cue->value >= 0 && cue->value < 128)
                speaker_play(host->speaker,
                             (Sound){.voice = sound->voice, .pitch = (int32_t)cue->value});
    }
}

void host_draw(acc_app *app, void *context) {
    Loaded *loaded = &((Host *)context)->loaded;
    acc_app_clear(app, 0xff000000);
    acc_app_draw(app, loaded->art, acc_blend_steps(&loaded->world, acc_app_fraction(app)), NULL);
}

void host_reload(acc_app *app, void *context) {
    (void)app;
    Host *host = context;
    /* After a failure the folder still counts as changed, so wait a while to try again. */
    if (SDL_GetTicks64() < host->next_try || !acc_assets_changed(host->loaded.assets))
        return;
    acc_error last = host->error;
    Loaded next = {.assets = acc_assets_reload(host->loaded.assets, &host->error)};
    if (finish_loading(host, &next)) {
        bool whole = acc_world_adopt(&next.world, &host->loaded.world);
        if (!acc_world_adopt(&next.overlay, &host->loaded.overlay) || !whole)
            fprintf(stderr, "acc-%s: warning: objects were ended, as their events have gone\n",
                    host->setup.name);
        unload(host, &host->loaded);
        host->loaded = next;
    } else {
        unload(host, &next);
        host->next_try = SDL_GetTicks64() + 1000;
        if (strcmp(last.text, host->error.text) != 0)
            report(host);
    }
}
