/* Keeps a project's draft and its build folder up to date, in that order. */
#include "acc/build/preview.h"

#include "acc/pack/pack.h"
#include "base/clock.h"
#include "base/interrupts.h"
#include "base/path.h"
#include "base/scratch_folder.h"

#include <stdlib.h>

/* In milliseconds. */
enum {
    HEAD_START = 80, /* for which the player has the cores to itself, to load a draft */
    POLL = 20,       /* between looks at whether catching up is due or done */
};

static bool open_draft(Preview *preview, Progress *progress, Diagnostics *diagnostics) {
    preview->draft_folder = scratch_folder_make(diagnostics);
    preview->draft = (Project){preview->real.folder, preview->draft_folder, .progress = progress,
                               .is_preview = true, .draft_of = preview->build_folder};
    return preview->draft_folder && project_build(&preview->draft, diagnostics);
}

bool preview_open(Preview *preview, const char *folder, Progress *progress,
                  Diagnostics *diagnostics) {
    char *out = path_join(folder, "build");
    /* The player needs acc's own format, which must not replace another engine's files. */
    *preview = (Preview){.real = {folder, out, .progress = progress, .is_preview = true},
                         .build_folder = out,
                         .keeps_build_folder =
                             folder_is_writable(out) && !project_is_for_other_engine(folder, out)};
    bool built = false;
    if (preview->keeps_build_folder) {
        built = project_build(&preview->real, diagnostics);
        /* After an error its size is unknown. The draft's messages would only repeat those. */
        Diagnostics ignored = {0};
        bool drafts = (!built || preview->real.page_texels >= LEAST_DRAFT_TEXELS) &&
                      !interrupt_is_pending() && open_draft(preview, NULL, &ignored) == built &&
                      preview->draft_folder;
        diagnostics_free(&ignored);
        preview->shown = drafts ? &preview->draft : &preview->real;
    } else {
        built = open_draft(preview, progress, diagnostics);
        preview->shown = preview->draft_folder ? &preview->draft : NULL;
    }
    preview->real.progress = preview->draft.progress = NULL;
    return built;
}

static void *catch_up(void *context) {
    Preview *preview = context;
    preview->diagnostics = (Diagnostics){0};
    preview->was_built = project_build(&preview->real, &preview->diagnostics);
    preview->has_caught_up = true;
    return NULL;
}

static void finish_catching_up(Preview *preview) {
    if (preview->has_thread)
        pthread_join(preview->thread, NULL);
    preview->has_thread = false;
    preview->has_caught_up = false;
    /* The draft gave the same warnings. After a later save, it gives any new errors too. */
    if (preview->was_built || preview->is_overtaken)
        diagnostics_free(&preview->diagnostics);
    else
        diagnostics_finish(&preview->diagnostics);
    if (preview->real.watch.retry == RETRY_SOON && !preview->catch_up_time)
        preview->catch_up_time = clock_now() + CLOCK_SECOND;
}

static void start_catching_up(Preview *preview) {
    preview->catch_up_time = 0;
    preview->is_overtaken = false;
    preview->has_thread = pthread_create(&preview->thread, NULL, catch_up, preview) == 0;
    if (!preview->has_thread)
        catch_up(preview);
}

bool preview_wait(Preview *preview, int milliseconds) {
    if (preview->catch_up_time || preview->has_thread)
        milliseconds = MIN(milliseconds, POLL);
    if (watch_wait(&preview->shown->watch, milliseconds))
        return true;
    if (preview->has_caught_up)
        finish_catching_up(preview);
    if (!preview->has_thread && preview->catch_up_time && preview->catch_up_time <= clock_now())
        start_catching_up(preview);
    return false;
}

void preview_build(Preview *preview, Diagnostics *diagnostics) {
    preview->is_overtaken = true;
    bool is_ahead = project_build(preview->shown, diagnostics) && preview->keeps_build_folder &&
                    preview->shown == &preview->draft;
    preview->catch_up_time = is_ahead ? clock_now() + (int64_t)HEAD_START * CLOCK_MILLISECOND : 0;
}

void preview_close(Preview *preview) {
    if (preview->has_thread || preview->has_caught_up)
        finish_catching_up(preview);
    if (preview->catch_up_time && !interrupt_is_pending()) {
        start_catching_up(preview);
        finish_catching_up(preview);
    }
    project_free(&preview->real);
    project_free(&preview->draft);
    if (preview->draft_folder)
        scratch_folder_remove(preview->draft_folder);
    free(preview->draft_folder);
    free(preview->build_folder);
}
