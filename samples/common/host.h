/* What the games need around their rules: options, a window, controls, a speaker, and built art
 * that is loaded again whenever it changes. */
#ifndef SAMPLES_HOST_H
#define SAMPLES_HOST_H

#include "sound.h"

#include <acc_app.h>

typedef struct HostSetup {
    const char *name; /* for messages; a sample's folder has it too */
    const char *help; /* what it is, and its keys */
    acc_app_options window;
    acc_world_options world;
} HostSetup;

/* All that comes from one build of the art. */
typedef struct Loaded {
    acc_assets *assets;
    acc_app_art *art;
    acc_world world;
    acc_world overlay; /* a second one, for an interface that goes on while `world` is paused */
    void *memory;
} Loaded;

typedef struct Host {
    HostSetup setup;
    bool autoplay;
    char folder[4096]; /* the game's own, which holds build/ */
    acc_app *app;
    Speaker *speaker;
    Loaded loaded;
    acc_error error;
    uint64_t next_try; /* at reloading, in SDL's milliseconds */
} Host;

/* Plays the game that `setup` describes, from the state `first`. Gives an exit status. */
int host_run(Host *host, int argc, char **argv, const acc_state *first);

/* Ends every object of both worlds, for a new screen. */
acc_world *host_empty_world(Host *host);

/* Two keys and a button of any gamepad that all do the same. A key may be 0 for none. */
typedef struct Binding {
    uint32_t keys[2], button;
} Binding;

acc_press host_press(acc_app *app, Binding binding);

/* Whether it is held, or was tapped since the last turn. */
bool host_is_down(acc_app *app, Binding binding);

typedef struct CueSound {
    uint32_t cue;
    Voice voice;
} CueSound;

/* Plays the sounds that the last step asked for. The value of `emit chime 72` is the pitch. */
void host_play_cues(const Host *host, const acc_world *world, const CueSound *sounds, size_t count);

/* A state's `draw` and `finish`, for a context that begins with its Host. */
void host_draw(acc_app *app, void *context);
void host_reload(acc_app *app, void *context);

#endif
