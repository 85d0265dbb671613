/* Decides which files a commit may replace, which it leaves alone, and which it removes. */
#include "base/output_plan.h"

#include "base/folder_listing.h"
#include "base/path.h"
#include "base/recognize.h"
#include "runtime/io/confine.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct Planner {
    OutputPlan *plan;
    const Output *output;
    const Inputs *inputs;
    Diagnostics *diagnostics;
    char *owner;
    char *sound_folder; /* the last one that was found to lie inside the output's */
    Manifest wanted;    /* the output's names, and those that differ only in case on the disk */
} Planner;

/* One of the output's files, and what is in its place now. */
typedef struct Target {
    const OutputFile *file;
    char *path;
    acc_stamp stamp;
    bool exists; /* a link that leads nowhere has no stamp, but exists */
} Target;

char *output_owner(const Output *output) {
    const char *name = output->name ? output->name : DEFAULT_ATLAS_NAME;
    if (output->kind == OUTPUT_ATLAS)
        return text_format(ATLAS_OWNER "%s", name);
    return strcmp(name, DEFAULT_ATLAS_NAME) == 0 ? text_format(BUILD_OWNER)
                                                 : text_format(BUILD_OWNER " %s", name);
}

static bool is_build(const char *owner) {
    return strncmp(owner, BUILD_OWNER, strlen(BUILD_OWNER)) == 0;
}

static bool owns(const Planner *planner, const ManifestEntry *record) {
    return strcmp(record->owner, planner->owner) == 0 ||
           (planner->output->is_only_build && is_build(record->owner));
}

static Target target_at(const Output *output, size_t index) {
    Target target = {.file = &output->files.items[index]};
    target.path = path_join(output->home, target.file->name);
    target.exists = acc_file_stamp(target.path, &target.stamp) || file_is_link(target.path);
    return target;
}

static const Input *input_at(const Inputs *inputs, const acc_stamp *stamp) {
    return inputs ? inputs_find(inputs, stamp) : NULL;
}

/* An input that a new file would hide, because the lists find a file whatever its case. */
static const Input *input_in_other_case(const Inputs *inputs, const char *path) {
    const Input *found = NULL;
    const char *name = path_name(path);
    for (size_t i = 0; inputs && !found && i < inputs->all.count; i++) {
        const Input *input = &inputs->all.items[i];
        if (input->stamp.kind != ACC_REGULAR || !path_ends_in(input->path, name) ||
            strcasecmp(path_name(input->path), name) != 0)
            continue;
        char *folder = path_folder(path), *beside = path_join(folder, path_name(input->path));
        acc_stamp stamp;
        if (acc_file_stamp(beside, &stamp) && acc_same_file(&stamp, &input->stamp))
            found = input;
        free(beside);
        free(folder);
    }
    return found;
}

bool output_check_new_name(const char *path, const Inputs *inputs, Diagnostics *diagnostics) {
    const Input *input = input_in_other_case(inputs, path);
    return !input ||
           report_file(
               diagnostics, path,
               "this output differs only in case from the input '%s', and would be read in its place; write it elsewhere",
               input->path);
}

bool output_check_target(const char *path, const acc_stamp *stamp, const Inputs *inputs,
                         Diagnostics *diagnostics) {
    if (stamp->kind == ACC_FOLDER)
        return report_file(diagnostics, path, "cannot write: this is a folder");
    const Input *input = input_at(inputs, stamp);
    return !input || report_file(diagnostics, path,
                                 "this output would overwrite the input '%s'; write it elsewhere",
                                 input->path);
}

/* Whether no link on the way to a file leads out of the folder. */
static bool lies_inside(const char *folder, const char *name) {
    if (!strchr(name, '/'))
        return true;
    char *parent_name = path_folder(name), *parent = path_join(folder, parent_name);
    char *root = acc_path_resolve(folder), *resolved = acc_path_resolve(parent);
    bool inside = root && (resolved ? acc_path_is_within(resolved, root)
                                    : errno == ENOENT && lies_inside(folder, parent_name));
    free(resolved);
    free(root);
    free(parent);
    free(parent_name);
    return inside;
}

/* The same for a file that is to be written. Thousands in a row may share their folder. */
static bool may_write_at(Planner *planner, const char *name) {
    if (!strchr(name, '/'))
        return true;
    char *folder = path_folder(name);
    bool is_known = planner->sound_folder && strcmp(planner->sound_folder, folder) == 0;
    bool inside = is_known || lies_inside(output_home(planner->output), name);
    free(inside ? planner->sound_folder : folder);
    if (inside)
        planner->sound_folder = folder;
    return inside;
}

/* On Windows and macOS, the file may be recorded under a name that differs in case. */
static const ManifestEntry *find_record(const Planner *planner, const Target *target) {
    const Manifest *before = &planner->plan->before;
    const ManifestEntry *record = manifest_find(before, target->file->name);
    if (record || !target->exists)
        return record;
    char *folded = file_name_folded(target->file->name);
    for (size_t i = 0; !record && i < before->entries.count; i++) {
        char *other = file_name_folded(before->entries.items[i].name);
        char *path = path_join(planner->output->home, before->entries.items[i].name);
        acc_stamp stamp;
        if (strcmp(folded, other) == 0 && acc_file_stamp(path, &stamp) &&
            acc_same_file(&stamp, &target->stamp))
            record = &before->entries.items[i];
        free(path);
        free(other);
    }
    free(folded);
    return record;
}

static void want(Planner *planner, const char *name) {
    manifest_add(&planner->wanted, (ManifestEntry){name, planner->owner, 0});
}

static void claim(Planner *planner, const char *name, uint64_t digest) {
    manifest_add(&planner->plan->after, (ManifestEntry){name, planner->owner, digest});
    planner->plan->claims_more |= !manifest_find(&planner->plan->before, name);
}

static bool refuse_others(const Planner *planner, const Target *target, const char *owner) {
    const char *advice = "give -o another folder, or empty this one";
    if (is_build(owner))
        return report_file(planner->diagnostics, target->path,
                           "this file belongs to a project that 'acc build' put here; %s", advice);
    return report_file(planner->diagnostics, target->path,
                       "this file belongs to an atlas that 'acc pack' put here; %s", advice);
}

/* A file of a build or an atlas. */
static bool plan_owned(Planner *planner, const Target *target, OutputAction *action) {
    const OutputFile *file = target->file;
    const ManifestEntry *record = find_record(planner, target);
    want(planner, record ? record->name : file->name);
    bool is_kept = !file->bytes && !file->temporary;
    bool is_right =
        is_kept || (target->stamp.size == file->size && file_digest(target->path) == file->digest);
    if (is_right && input_at(planner->inputs, &target->stamp))
        return true;
    if (!output_check_target(target->path, &target->stamp, planner->inputs, planner->diagnostics))
        return false;
    if (target->exists && record && !owns(planner, record))
        return refuse_others(planner, target, record->owner);

    bool is_ours = !target->exists || record ||
                   (planner->plan->before.damaged && (is_right || file_seems_zeroed(target->path)));
    if (!is_ours) /* The user's equal file serves as well, and stays the user's. */
        return is_right || report_file(planner->diagnostics, target->path,
                                       "acc did not write this file, and will not overwrite it; "
                                       "move it away, or give -o another folder");

    /* A file that is already right keeps its time, so that nothing made from it is made again. The
     * last one is always replaced, because that is how a game learns of a new set. */
    const Output *output = planner->output;
    if (is_right && (is_kept || file < &output->files.items[output->files.count - 1])) {
        uint64_t recorded = record ? record->digest : 0;
        claim(planner, file->name, recorded && !is_kept ? file->digest : recorded);
        return true;
    }
    claim(planner, file->name, file->digest);
    *action = target->exists ? ACTION_REPLACE : ACTION_CREATE;
    return may_write_at(planner, file->name) ||
           report_file(planner->diagnostics, target->path,
                       "cannot write: the path does not lead to a folder within '%s'",
                       output->home);
}

/* The user gave only a pattern, and may not have thought of this file. */
static bool check_frame(const Planner *planner, const Target *target) {
    return !target->exists || target->file->is_direct || find_record(planner, target) ||
           file_seems_zeroed(target->path) || recognize_png(target->path) ||
           report_file(planner->diagnostics, target->path,
                       "acc did not write this file, and will not overwrite it; "
                       "move it away, or give -o another name");
}

static bool plan_target(Planner *planner, const Target *target, OutputAction *action) {
    switch (planner->output->kind) {
    case OUTPUT_ATLAS:
    case OUTPUT_BUILD:
        return plan_owned(planner, target, action);
    case OUTPUT_NEW:
        *action = ACTION_CREATE;
        return !target->exists || report_file(planner->diagnostics, target->path,
                                              "this exists already, and acc overwrites nothing");
    case OUTPUT_FRAMES:
        if (!check_frame(planner, target))
            return false;
        want(planner, target->file->name);
        if (!target->file->is_direct)
            claim(planner, target->file->name, target->file->digest);
        break;
    case OUTPUT_FILE:
        break;
    }
    /* output_start has checked these targets. */
    if (!target->file->is_direct)
        *action = target->exists ? ACTION_REPLACE : ACTION_CREATE;
    return true;
}

/* A file that is no longer wanted is removed only if it still holds what acc wrote. */
static bool is_removable(const Planner *planner, const ManifestEntry *record) {
    char *path = path_join(planner->output->home, record->name);
    acc_stamp stamp;
    bool removable = record->digest && acc_file_stamp(path, &stamp) &&
                     !input_at(planner->inputs, &stamp) &&
                     lies_inside(output_home(planner->output), record->name) &&
                     file_digest(path) == record->digest;
    free(path);
    return removable;
}

static bool exists_in(const char *folder, const char *name) {
    char *path = path_join(folder, name);
    bool exists = acc_file_stamp(path, &(acc_stamp){0});
    free(path);
    return exists;
}

static void plan_other_records(Planner *planner) {
    OutputPlan *plan = planner->plan;
    manifest_sort(&planner->wanted);
    for (size_t i = 0; i < plan->before.entries.count; i++) {
        const ManifestEntry *record = &plan->before.entries.items[i];
        bool is_own = owns(planner, record);
        if (manifest_find(&planner->wanted, record->name))
            continue;
        if (is_own && is_removable(planner, record))
            ARRAY_PUSH(&plan->stale, record->name);
        else if (!is_own && exists_in(planner->output->home, record->name))
            manifest_add(&plan->after, *record);
    }
}

/* Whether there are no records, or a file that they do not name is in the way. */
static bool records_fall_short(const Planner *planner) {
    const Manifest *before = &planner->plan->before;
    for (size_t i = 0; i < planner->output->files.count; i++) {
        const char *name = planner->output->files.items[i].name;
        if (!manifest_find(before, name) && exists_in(planner->output->home, name))
            return true;
    }
    return before->entries.count == 0;
}

static bool read_records(Planner *planner) {
    OutputPlan *plan = planner->plan;
    const Output *output = planner->output;
    bool is_frames = output->kind == OUTPUT_FRAMES;
    if (is_frames)
        planner->owner = text_format(FRAMES_OWNER "%s", output->name + strlen(output->home));
    else if (output->kind == OUTPUT_ATLAS || output->kind == OUTPUT_BUILD)
        planner->owner = output_owner(output);
    else
        return true;
    plan->manifest_path = path_join(output->home, is_frames ? FRAMES_MANIFEST_NAME : MANIFEST_NAME);
    if (!manifest_read_file(&plan->before, plan->manifest_path))
        return report_file(planner->diagnostics, plan->manifest_path, "cannot read: %s",
                           strerror(errno));
    if (!is_frames && records_fall_short(planner)) {
        recognize_outputs(output, &plan->before);
        plan->claims_more = true;
    }
    return true;
}

bool output_plan(OutputPlan *plan, const Output *output, const Inputs *inputs,
                 Diagnostics *diagnostics) {
    *plan = (OutputPlan){.actions = memory_zeroed(output->files.count, sizeof(OutputAction))};
    Inputs sorted = {0};
    if (inputs)
        inputs_add_all(&sorted, inputs);
    inputs_sort(&sorted);
    Planner planner = {plan, output, &sorted, diagnostics, .owner = NULL};
    bool has_records = read_records(&planner), fine = has_records;
    for (size_t i = 0; has_records && i < output->files.count; i++) {
        Target target = target_at(output, i);
        fine &= plan_target(&planner, &target, &plan->actions[i]);
        free(target.path);
    }
    if (fine && planner.owner)
        plan_other_records(&planner);
    manifest_free(&planner.wanted);
    free(planner.owner);
    free(planner.sound_folder);
    inputs_free(&sorted);
    return fine;
}

void output_plan_free(OutputPlan *plan) {
    free(plan->actions);
    free(plan->stale.items);
    free(plan->manifest_path);
    manifest_free(&plan->before);
    manifest_free(&plan->after);
}
