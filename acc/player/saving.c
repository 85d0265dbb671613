/* Screenshots and exports. Both go to new files in the current folder. An export is the work of
 * the code behind `acc render`, on a thread, so that the window goes on playing. */
#include "acc/export/export.h"
#include "acc/export/fit.h"
#include "acc/player/player.h"
#include "acc/run/sequence_program.h"
#include "base/manifest.h"
#include "base/output.h"
#include "base/png_encode.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>

/* STEM-N.EXTENSION, with the first N that no file has. Free it. */
static char *unused_name(const char *stem, const char *extension) {
    for (unsigned number = 1;; number++) {
        char *name = text_format("%s-%u.%s", stem, number, extension);
        for (char *sign = name; (sign = strpbrk(sign, "/\\:*?\"<>|")) != NULL;)
            *sign = '_';
        if (!acc_file_stamp(name, &(acc_stamp){0}) && !file_is_link(name))
            return name;
        free(name);
    }
}

/* Lists a new file in the folder's manifest, so that a project which packs the folder does not take
 * it for art. Files that have gone are forgotten. An export's thread calls this too, and
 * screenshots wait for it. */
static bool record_saved(const char *name, Diagnostics *diagnostics) {
    ManifestEntry saved = {name, PLAYER_OWNER, file_digest(name)};
    Manifest old, manifest = {0};
    bool fine = manifest_read_file(&old, EXPORTS_MANIFEST_NAME) ||
                report_file(diagnostics, EXPORTS_MANIFEST_NAME, "%s", strerror(errno));
    manifest_add(&manifest, saved);
    for (size_t i = 0; i < old.entries.count; i++)
        if (acc_file_stamp(old.entries.items[i].name, &(acc_stamp){0}))
            manifest_add(&manifest, old.entries.items[i]);
    Buffer text = manifest_format(&manifest);
    fine = fine && output_write(OUTPUT_FILE, EXPORTS_MANIFEST_NAME, &text, NULL, diagnostics);
    if (!fine)
        file_remove(name);
    free(text.items);
    manifest_free(&manifest);
    manifest_free(&old);
    return fine;
}

void save_screenshot(Player *player) {
    acc_image image;
    if (!acc_app_read(player->app, &image)) {
        notify(player, "Cannot read the window");
        return;
    }
    Buffer png = {0};
    png_encode(&png, &image, 0);
    char *name = unused_name("screenshot", "png");
    Diagnostics diagnostics = {0};
    if (output_write(OUTPUT_NEW, name, &png, NULL, &diagnostics) &&
        record_saved(name, &diagnostics))
        notify(player, "Saved %s", name);
    notify_of_error(player, name, &diagnostics);
    free(name);
    free(png.items);
    free(image.pixels);
}

/* ---- Exports ---- */

const ExportChoice export_choices[EXPORT_CHOICE_COUNT] = {
    {"GIF", "Plays anywhere", "gif", FORMAT_GIF},
    {"WebP", "Every frame exact, with alpha", "webp", FORMAT_WEBP},
    {"Animated PNG", "Every frame exact, with alpha", "apng", FORMAT_APNG},
    {"Sprite sheet", "All frames in a grid, as one PNG", "png", FORMAT_SHEET},
    {"This frame", "As a PNG", "png", FORMAT_STILL},
};

/* All that the thread reads is its own, but for the assets, which the build lends. */
struct ExportTask {
    pthread_t thread;
    const acc_assets *assets;
    RunOptions options;
    Framing framing;
    Animation animation;
    acc_program sequence_program;
    void *sequence_bytes;
    acc_image backdrop;
    Format format;
    char *name;

    atomic_uint percent;
    atomic_bool is_cancelled, is_done;
    bool is_written;
    Diagnostics diagnostics;
};

static bool follow_progress(void *context, uint32_t frame, uint32_t frames) {
    ExportTask *task = context;
    task->percent = MIN(100 * frame / frames, 99);
    return !task->is_cancelled;
}

static void *run_export(void *context) {
    ExportTask *task = context;
    Animation *animation = &task->animation;
    task->is_written =
        fit_animation(&task->framing, task->assets, animation, &task->diagnostics) &&
        animation_open(animation, task->assets, &task->options.run, &task->diagnostics) &&
        export_new_file(animation, task->format, task->name, &task->diagnostics) &&
        record_saved(task->name, &task->diagnostics);
    animation_close(animation);
    task->is_done = true;
    return NULL;
}

/* A whole run that ends is left to the exporter, which drops the empty frames at its end. */
static void choose_frames(ExportTask *task, const Playback *playback) {
    FrameRange range = task->format == FORMAT_STILL
                           ? (FrameRange){playback->frame, playback->frame + 1}
                           : playback_range(playback);
    bool is_whole = task->format != FORMAT_STILL && !playback_loops(playback) &&
                    (playback->ends || !lookahead_is_done(&playback->lookahead));
    task->animation.first_frame = range.start;
    task->options.frames = is_whole ? 0 : range.end - range.start;
}

static void choose_picture(ExportTask *task, const Player *player, const Preview *preview) {
    task->framing = (Framing){.options = &task->options,
                              .scale = player->shows[EXPORT_AT_ZOOM] ? preview->camera.zoom : 1,
                              .source = player->build.folder};
    if (fills_screen(player, preview->camera.subject)) {
        task->options.width = (uint32_t)player->screen.right;
        task->options.height = (uint32_t)player->screen.bottom;
    }
    if (player->background != CHECKERBOARD)
        task->animation.background = player->backgrounds[player->background];
    if (!backdrop_is_shown(player))
        return;
    acc_image image = player->backdrop.image;
    size_t size = (size_t)image.width * image.height * 4;
    image.pixels = memcpy(memory_resize(NULL, size, 1), image.pixels, size);
    task->backdrop = image;
    task->animation.backdrop = &task->backdrop;
    task->animation.backdrop_corner = backdrop_corner(player, &preview->camera);
}

static ExportTask *task_new(Player *player, const Preview *preview) {
    const ExportChoice *choice = &export_choices[player->export_choice];
    const Run *run = &preview->playback.run;
    ExportTask *task = memory_zeroed(1, sizeof *task);
    task->assets = live_build_lend(&player->build);
    task->options.run = run_copy(run);
    task->format = choice->format;
    task->name = unused_name(*run->event.name ? run->event.name : "event", choice->extension);
    task->animation = (Animation){.backend = acc_backend_at(ACC_BACKEND_SOFT),
                                  .listener = follow_progress,
                                  .listener_context = task};
    if (preview == &player->sequence.preview) {
        task->sequence_bytes = sequence_program(
            &task->sequence_program, acc_assets_sprites(task->assets), player->sequence.sprites);
        task->animation.program = &task->sequence_program;
    }
    choose_frames(task, &preview->playback);
    choose_picture(task, player, preview);
    return task;
}

static void drop_task(Player *player) {
    ExportTask *task = player->export;
    live_build_take_back(&player->build);
    run_free(&task->options.run);
    diagnostics_free(&task->diagnostics);
    free(task->sequence_bytes);
    free(task->backdrop.pixels);
    free(task->name);
    free(task);
    player->export = NULL;
}

void export_start(Player *player) {
    const Preview *preview = shown_preview(player);
    if (player->export)
        return;
    if (!preview || !preview->playback.program) {
        notify(player, "Choose an event or a sequence to export");
        return;
    }
    player->export = task_new(player, preview);
    if (pthread_create(&player->export->thread, NULL, run_export, player->export) != 0) {
        notify(player, "Cannot start a thread to export");
        drop_task(player);
    }
}

void export_cancel(Player *player) {
    if (player->export)
        player->export->is_cancelled = true;
}

void export_finish(Player *player) {
    ExportTask *task = player->export;
    if (!task)
        return;
    pthread_join(task->thread, NULL);
    const Animation *animation = &task->animation;
    if (task->is_written)
        notify(player, "Saved %s: %u frame%s of %u x %u", task->name, animation->frames,
               animation->frames == 1 ? "" : "s", animation->width, animation->height);
    else if (task->is_cancelled)
        notify(player, "The export was cancelled");
    else
        notify_of_error(player, "Not exported", &task->diagnostics);
    drop_task(player);
}

void export_follow(Player *player) {
    const ExportTask *task = player->export;
    if (task && task->is_done)
        export_finish(player);
    else if (task)
        notify(player, "Exporting %s: %02u%%. Esc cancels", task->name, (unsigned)task->percent);
}
