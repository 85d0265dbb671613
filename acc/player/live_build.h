/* The last good build, kept up to date, and what is wrong with any later one. */
#ifndef ACC_PLAYER_LIVE_BUILD_H
#define ACC_PLAYER_LIVE_BUILD_H

#include "acc/player/page_art.h"
#include "acc/run/messages.h"

typedef struct SourceText {
    char *name, *text;
    ARRAY(uint32_t) lines; /* where each begins, and then where the text ends */
} SourceText;

/* Set `folder` and leave the rest zero. */
typedef struct LiveBuild {
    const char *folder;
    acc_assets *assets; /* NULL until a build is good */
    acc_assets *lent;   /* a build that must outlive any reload, or NULL */
    PageArt art;
    char *load_error; /* why the folder could not be loaded, or NULL */

    /* What `acc play` has told. */
    bool in_progress;
    BuildMessage outcome; /* of the last build that finished */
    ARRAY(SourceText) sources;
} LiveBuild;

/* True if the folder held a new build, which is now loaded. After a failure the last good one
 * stays, and `load_error` says why. */
bool live_build_reload(LiveBuild *build, acc_app *app);

/* Keeps the present build alive, for one borrower at a time, until it is taken back. */
const acc_assets *live_build_lend(LiveBuild *build);
void live_build_take_back(LiveBuild *build);

/* Takes over the message. */
void live_build_receive(LiveBuild *build, BuildMessage message);

/* Why the folder or one of its pages could not be loaded, or NULL. */
const char *live_build_load_error(const LiveBuild *build);

bool live_build_failed(const LiveBuild *build);
const SourceText *live_build_source(const LiveBuild *build, const char *name); /* or NULL */

/* With nothing loaded, this gives a table with no sprites. */
const acc_sprites *live_build_sprites(const LiveBuild *build);

/* Call it after closing the app, which drops the art. */
void live_build_free(LiveBuild *build);

#endif
