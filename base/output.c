/* Gathers an output's files, and carries out the plan of its commit. */
#include "base/output.h"

#include "base/interrupts.h"
#include "base/output_plan.h"
#include "base/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static bool is_named_by_user(const Output *output) {
    return output->kind == OUTPUT_FILE || output->kind == OUTPUT_FRAMES;
}

static bool cannot_write(const char *path, Diagnostics *diagnostics) {
    return report_file(diagnostics, path, "cannot write: %s", strerror(errno));
}

static bool cannot_write_file(const Output *output, const OutputFile *file,
                              Diagnostics *diagnostics) {
    int cause = errno;
    char *path = path_join(output->home, file->name);
    errno = cause;
    cannot_write(path, diagnostics);
    free(path);
    return false;
}

static bool open_journal(Output *output) {
    return output->journal.folder || (journal_make_folder(&output->journal, output_home(output)) &&
                                      journal_open(&output->journal, output_home(output)));
}

/* ---- Adding files ---- */

void output_add(Output *output, const char *name, void *bytes, size_t size) {
    ARRAY_PUSH(&output->files,
               (OutputFile){.name = text_format("%s", name), .bytes = bytes, .size = size});
    output->held_size += size;
}

static OutputFile *last_file(const Output *output) {
    return &output->files.items[output->files.count - 1];
}

static bool end_stream(Output *output, Diagnostics *diagnostics) {
    FILE *stream = output->stream;
    if (!stream)
        return true;
    output->stream = NULL;
    OutputFile *file = &output->files.items[output->streamed_file];
    file->digest = XXH3_64bits_digest(output->hasher);
    return file_close(stream) || cannot_write_file(output, file, diagnostics);
}

/* The first paths stand for an open stream, even when the shell has led it into a regular file. */
static bool is_device(const char *path, const acc_stamp *stamp) {
    bool is_stream = strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0;
    return stamp->kind == ACC_SPECIAL || (stamp->kind == ACC_REGULAR && is_stream);
}

/* The folder that a path shares with a pattern, with its last separator, or "". */
static char *shared_folder(const char *path, const char *pattern) {
    size_t length = 0;
    for (size_t i = 0; path[i] && path[i] == pattern[i]; i++)
        if (strchr(ACC_SEPARATORS, path[i]))
            length = i + 1;
    return text_format("%.*s", (int)length, path);
}

/* Adds a file that the user named. The first one settles the output's home. */
static bool add_by_path(Output *output, const char *path, const Inputs *inputs,
                        Diagnostics *diagnostics) {
    acc_stamp stamp;
    acc_file_stamp(path, &stamp);
    if (stamp.kind == ACC_MISSING ? !output_check_new_name(path, inputs, diagnostics)
                                  : !output_check_target(path, &stamp, inputs, diagnostics))
        return false;
    bool is_direct = is_device(path, &stamp);
    /* A link stays a link, and the file that it leads to is replaced. */
    bool follows = output->kind == OUTPUT_FILE && !is_direct && file_is_link(path);
    char *resolved = follows ? acc_path_resolve(path) : NULL;
    path = resolved ? resolved : path;
    if (!output->home)
        output->home = shared_folder(
            path, output->kind == OUTPUT_FRAMES && output->name ? output->name : path);
    output_add(output, path + strlen(output->home), NULL, 0);
    last_file(output)->is_direct = is_direct;
    free(resolved);
    return true;
}

static void settle_home(Output *output) {
    if (!output->home)
        output->home = text_format("%s", output->folder);
}

bool output_start(Output *output, const char *name, const Inputs *inputs,
                  Diagnostics *diagnostics) {
    if (interrupt_is_pending() || !end_stream(output, diagnostics))
        return false;
    if (!is_named_by_user(output)) {
        settle_home(output);
        output_add(output, name, NULL, 0);
    } else if (!add_by_path(output, name, inputs, diagnostics)) {
        return false;
    }
    if (!output->hasher)
        output->hasher = memory_checked(XXH3_createState());
    XXH3_64bits_reset(output->hasher);
    output->streamed_file = output->files.count - 1;
    OutputFile *file = last_file(output);
    if (file->is_direct)
        output->stream = file_open_end(name);
    else if (open_journal(output))
        output->stream = journal_create(&output->journal, is_named_by_user(output) ? name : NULL,
                                        &file->temporary);
    return output->stream || cannot_write_file(output, file, diagnostics);
}

bool output_append(Output *output, const void *bytes, size_t size, Diagnostics *diagnostics) {
    if (interrupt_is_pending())
        return false;
    OutputFile *file = &output->files.items[output->streamed_file];
    file->size += size;
    XXH3_64bits_update(output->hasher, bytes, size);
    return size == 0 || fwrite(bytes, 1, size, output->stream) == size ||
           cannot_write_file(output, file, diagnostics);
}

/* ---- Committing ---- */

void output_lock(Output *output) {
    settle_home(output);
    if (!output->lock)
        output->lock = folder_lock(output_home(output));
}

static bool write_temporary(Journal *journal, const void *bytes, size_t size, size_t *temporary) {
    FILE *stream = journal_create(journal, NULL, temporary);
    if (stream && size > 0)
        fwrite(bytes, 1, size, stream);
    return stream && file_close(stream);
}

bool output_spill(Output *output, Diagnostics *diagnostics) {
    enum { MOST_HELD = 32 << 20 };
    if (output->journal.folder && interrupt_is_pending())
        return false;
    if (!output->may_spill || output->held_size < MOST_HELD)
        return true;
    settle_home(output);
    for (; output->first_held < output->files.count; output->first_held++) {
        OutputFile *file = &output->files.items[output->first_held];
        if (!file->bytes)
            continue;
        if (!open_journal(output) ||
            !write_temporary(&output->journal, file->bytes, file->size, &file->temporary))
            return cannot_write_file(output, file, diagnostics);
        file->digest = XXH3_64bits(file->bytes, file->size);
        free(file->bytes);
        file->bytes = NULL;
    }
    output->held_size = 0;
    return true;
}

static void queue_removal(Output *output, const char *name) {
    char *path = path_join(output->home, name);
    journal_remove(&output->journal, path);
    free(path);
}

static bool queue_file(Output *output, OutputFile *file) {
    Journal *journal = &output->journal;
    char *path = path_join(output->home, file->name), *folder = path_folder(path);
    bool ready =
        (!strpbrk(file->name, ACC_SEPARATORS) || journal_make_folder(journal, folder)) &&
        (file->temporary || write_temporary(journal, file->bytes, file->size, &file->temporary));
    int cause = errno;
    if (ready)
        journal_put(journal, path, file->temporary, 0);
    free(folder);
    free(path);
    errno = cause;
    return ready;
}

static bool queue_files(Output *output, const OutputPlan *plan, Diagnostics *diagnostics) {
    size_t count = output->files.count;
    /* A lone file replaces the old one in a single rename, so there is no moment without it. */
    if (output->kind != OUTPUT_FILE && plan->actions[count - 1] == ACTION_REPLACE)
        queue_removal(output, last_file(output)->name);
    for (size_t i = 0; i < plan->stale.count; i++)
        queue_removal(output, plan->stale.items[i]);
    for (size_t i = 0; i < count; i++) {
        OutputFile *file = &output->files.items[i];
        if (plan->actions[i] == ACTION_REPLACE && i + 1 < count)
            queue_removal(output, file->name);
        if (plan->actions[i] != ACTION_LEAVE && !queue_file(output, file))
            return cannot_write_file(output, file, diagnostics);
    }
    return true;
}

/* Has the manifest, which by then holds `current`, replaced by `next`. */
static bool queue_manifest(Journal *journal, const char *path, const Buffer *current,
                           const Buffer *next, bool is_last_move) {
    if (current->count == next->count &&
        (next->count == 0 || memcmp(current->items, next->items, next->count) == 0))
        return true;
    if (next->count == 0) {
        journal_remove(journal, path);
        return true;
    }
    size_t temporary = 0, undo = 0;
    bool needs_undo = current->items && !is_last_move;
    if (!write_temporary(journal, next->items, next->count, &temporary) ||
        (needs_undo && !write_temporary(journal, current->items, current->count, &undo)))
        return false;
    journal_put(journal, path, temporary, undo);
    return true;
}

/* Wherever a kill may land, the manifest must name every file of acc's. So while the files move,
 * it names both the old and the new. */
static bool queue_all(Output *output, OutputPlan *plan, Diagnostics *diagnostics) {
    const char *path = plan->manifest_path;
    if (!path)
        return queue_files(output, plan, diagnostics);
    for (size_t i = 0; plan->claims_more && i < plan->after.entries.count; i++)
        manifest_add(&plan->before, plan->after.entries.items[i]);
    Buffer both = plan->claims_more ? manifest_format(&plan->before) : (Buffer){0};
    Buffer after = manifest_format(&plan->after);
    const Buffer *during = both.count ? &both : &plan->before.text;
    bool queued = (queue_manifest(&output->journal, path, &plan->before.text, during, false) ||
                   cannot_write(path, diagnostics)) &&
                  queue_files(output, plan, diagnostics) &&
                  (queue_manifest(&output->journal, path, during, &after, true) ||
                   cannot_write(path, diagnostics));
    free(both.items);
    free(after.items);
    return queued;
}

static bool apply(Output *output, Diagnostics *diagnostics) {
    const char *failed = journal_apply(&output->journal);
    output->was_busy = failed && errno == EBUSY;
    return !failed || cannot_write(failed, diagnostics);
}

/* The set is whole by now, so a failure here is none of the commit's. */
static void remove_emptied_folders(const Output *output, const OutputPlan *plan) {
    for (size_t i = 0; i < plan->stale.count; i++) {
        const char *name = plan->stale.items[i];
        for (size_t length = strlen(name); length-- > 0;) {
            if (name[length] != '/')
                continue;
            char *folder = text_format("%s/%.*s/", output_home(output), (int)length, name);
            file_remove(folder); /* only if it is empty */
            free(folder);
        }
    }
}

bool output_commit(Output *output, const Inputs *inputs, Diagnostics *diagnostics) {
    if (!end_stream(output, diagnostics))
        return false;
    if (output->files.count == 0 || (is_named_by_user(output) && !output->journal.folder))
        return true;
    settle_home(output);
    /* A lone file has no records to guard, and may be written while its folder is locked. */
    if (output->kind != OUTPUT_FILE) {
        if (journal_make_folder(&output->journal, output_home(output)))
            output_lock(output);
        if (!output->lock)
            return cannot_write(output_home(output), diagnostics);
    }
    for (OutputFile *file = output->files.items; file <= last_file(output); file++)
        if (file->bytes)
            file->digest = XXH3_64bits(file->bytes, file->size);

    OutputPlan plan;
    bool done = output_plan(&plan, output, inputs, diagnostics) &&
                (open_journal(output) || cannot_write(output_home(output), diagnostics)) &&
                queue_all(output, &plan, diagnostics) && apply(output, diagnostics);
    if (done)
        remove_emptied_folders(output, &plan);
    output_plan_free(&plan);
    journal_close(&output->journal);
    return done;
}

void output_free(Output *output) {
    if (output->stream)
        fclose(output->stream);
    journal_close(&output->journal);
    for (size_t i = 0; i < output->files.count; i++) {
        free(output->files.items[i].name);
        free(output->files.items[i].bytes);
    }
    free(output->files.items);
    free(output->home);
    XXH3_freeState(output->hasher);
    folder_unlock(output->lock);
    *output = (Output){0};
}

bool output_write(OutputKind kind, const char *path, const Buffer *bytes, const Inputs *inputs,
                  Diagnostics *diagnostics) {
    char *folder = path_folder(path);
    Output output = {.kind = kind, .folder = folder};
    bool written =
        output_start(&output, kind == OUTPUT_NEW ? path_name(path) : path, inputs, diagnostics) &&
        output_append(&output, bytes->items, bytes->count, diagnostics) &&
        output_commit(&output, inputs, diagnostics);
    output_free(&output);
    free(folder);
    return written;
}
