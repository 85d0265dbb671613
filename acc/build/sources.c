/* Finds the three sources in a project's folder. */
#include "acc/build/sources.h"

#include "base/folder_listing.h"
#include "base/names.h"
#include "base/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool find_source(char **path, const char *folder, const Listing *listing, const char *name,
                        Diagnostics *diagnostics) {
    for (size_t i = 0; i < listing->entries.count; i++) {
        const ListingEntry *entry = &listing->entries.items[i];
        if (strcasecmp(entry->name, name) != 0)
            continue;
        if (*path)
            return report_file(diagnostics, *path, "'%s' lies beside it; keep only one of them",
                               entry->name);
        *path = path_join(folder, entry->name);
        if (entry->kind == ACC_MISSING)
            return report_file(diagnostics, *path, "this is a link to a file that does not exist");
    }
    return true;
}

/* What follows "obj" or "sprite" in a name that starts so, with any plural's s left out. */
static const char *after_stem(const char *name, const char *source) {
    size_t length = strcspn(source, ".");
    length -= source[length - 1] == 's';
    if (strncasecmp(name, source, length) != 0)
        return NULL;
    return name + length + (name[length] == 's' || name[length] == 'S');
}

/* An editor that adds its own extension, or hides the real one, makes most of these names. The
 * endings of backups, such as .bak and ~, are not among them. */
static bool looks_like(const char *name, const char *source) {
    static const char *const endings[] = {".txt",  ".txt.txt",  ".txt ",    ".txt.",
                                          " .txt", ".text",     ".txt.rtf", ".rtf",
                                          ".docx", ".txt.docx", ".acc"};
    const char *ending = after_stem(name, source);
    if (ending && !*ending) /* "sprites", but not a program that is called "sprite" */
        return strlen(name) == strcspn(source, ".");
    for (size_t i = 0; ending && i < COUNT_OF(endings); i++)
        if (strcasecmp(ending, endings[i]) == 0)
            return strcasecmp(name, source) != 0;
    return strncasecmp(name, source, strlen(source)) != 0 && is_one_slip_from(name, source);
}

/* A name that starts with the source's whole name can be nothing but a slip. In the source's place
 * it is an error, and beside it a warning, for the user may be editing the wrong one. */
static bool find_lookalike(ProjectSources *sources, SourceName source, const char *folder,
                           const Listing *listing, Diagnostics *diagnostics) {
    const char *wanted = source_names[source];
    for (size_t i = 0; i < listing->entries.count; i++) {
        const ListingEntry *entry = &listing->entries.items[i];
        bool is_slip = strncasecmp(entry->name, wanted, strlen(wanted)) == 0;
        if (entry->kind != ACC_REGULAR || !looks_like(entry->name, wanted) ||
            (sources->paths[source] && !is_slip))
            continue;
        free(sources->lookalikes[source]);
        sources->lookalikes[source] = path_join(folder, entry->name);
        if (is_slip && !sources->paths[source])
            return report_file(diagnostics, sources->lookalikes[source],
                               "this file would be left out; should '%s' be called '%s'?",
                               entry->name, wanted);
    }
    return true;
}

static bool report_none(const char *folder, const Listing *listing, Diagnostics *diagnostics) {
    report_file(
        diagnostics, folder,
        "this folder has no obj.txt, sprites.txt or textures.txt; 'acc init' starts a project");
    for (size_t source = 0; source < SOURCE_NAME_COUNT; source++) {
        Nearest nearest = {.wanted = source_names[source]};
        for (size_t i = 0; i < listing->entries.count; i++) {
            const ListingEntry *entry = &listing->entries.items[i];
            if (entry->kind == ACC_REGULAR && looks_like(entry->name, nearest.wanted))
                nearest.best = entry->name;
            nearest_offer(&nearest, entry->name);
        }
        if (nearest.best)
            report_note(diagnostics, NO_PLACE, "should '%s' be called '%s'?", nearest.best,
                        nearest.wanted);
    }
    return false;
}

static size_t count_found(const ProjectSources *sources) {
    size_t count = 0;
    for (size_t i = 0; i < SOURCE_NAME_COUNT; i++)
        count += sources->paths[i] != NULL;
    return count;
}

bool project_sources_find(ProjectSources *sources, const char *folder, Diagnostics *diagnostics) {
    *sources = (ProjectSources){0};
    Listing listing;
    bool listed = listing_read(&listing, folder) ||
                  report_file(diagnostics, folder, "cannot read the folder: %s", strerror(errno));
    bool fine = listed;
    for (SourceName i = 0; listed && i < SOURCE_NAME_COUNT; i++)
        fine &= find_source(&sources->paths[i], folder, &listing, source_names[i], diagnostics) &&
                find_lookalike(sources, i, folder, &listing, diagnostics);
    fine = fine && (count_found(sources) > 0 || report_none(folder, &listing, diagnostics));
    listing_free(&listing);
    return fine;
}

bool project_sources_all(const ProjectSources *sources) {
    return count_found(sources) == SOURCE_NAME_COUNT;
}

void project_sources_warn(const ProjectSources *sources, const Inputs *script, const Inputs *art,
                          Diagnostics *diagnostics) {
    for (size_t i = 0; i < SOURCE_NAME_COUNT; i++) {
        const char *path = sources->lookalikes[i];
        acc_stamp stamp;
        if (path && acc_file_stamp(path, &stamp) && !inputs_find(script, &stamp) &&
            !inputs_find(art, &stamp))
            report_file_warning(diagnostics, path, "this file is not read; acc reads only '%s'",
                                source_names[i]);
    }
}

void project_sources_free(ProjectSources *sources) {
    for (size_t i = 0; i < SOURCE_NAME_COUNT; i++) {
        free(sources->paths[i]);
        free(sources->lookalikes[i]);
    }
}
