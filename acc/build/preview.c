/* Keeps a project's draft and its build folder up to date, in that order. */
#include "acc/build/preview.h"

#include "acc/pack/pack.h"
#include "base/clock.h"
#include "base/interrupts.h"
#include "base/path.h"
#include "base/scratch_folder.h"

#include <stdlib.h>

/* Milliseconds for which the player has the cores to itself, to load a draft. */
enum { HEAD_START = 80 };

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

static void catch_up(Preview *preview) {
    Diagnostics diagnostics = {0};
    if (project_build(&preview->real, &diagnostics))
        diagnostics_free(&diagnostics); /* the draft gave the same warnings */
    else
        diagnostics_finish(&diagnostics);
    bool was_busy = preview->real.watch.retry == RETRY_SOON;
    preview->catch_up_time = was_busy ? clock_now() + CLOCK_SECOND : 0;
}

bool preview_wait(Preview *preview, int milliseconds) {
    if (preview->catch_up_time) {
        int64_t left = DIVIDE_UP(preview->catch_up_time - clock_now(), CLOCK_MILLISECOND);
        milliseconds = (int)CLAMP(left, 0, milliseconds);
    }
    if (watch_wait(&preview->shown->watch, milliseconds))
        return true;
    if (preview->catch_up_time && preview->catch_up_time <= clock_now())
        catch_up(preview);
    return false;
}

void preview_build(Preview *preview, Diagnostics *diagnostics) {
    bool is_ahead = project_build(preview->shown, diagnostics) && preview->keeps_build_folder &&
                    preview->shown == &preview->draft;
    preview->catch_up_time = is_ahead ? clock_now() + (int64_t)HEAD_START * CLOCK_MILLISECOND : 0;
}

void preview_close(Preview *preview) {
    if (preview->catch_up_time && !interrupt_is_pending())
        catch_up(preview);
    project_free(&preview->real);
    project_free(&preview->draft);
    if (preview->draft_folder)
        scratch_folder_remove(preview->draft_folder);
    free(preview->draft_folder);
    free(preview->build_folder);
}
