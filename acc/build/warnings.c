/* A record is the number of warnings that were too many to keep, and then the others and their
 * notes. Each of those is an Entry, its path and its text, both with a NUL. */
#include "acc/build/warnings.h"

#include "base/path.h"

#include <stdlib.h>
#include <string.h>

typedef struct Entry {
    uint32_t offset; /* in its file, if it has a place */
    uint8_t is_note, has_place, has_path, is_under_folder;
} Entry;

static void record_message(Buffer *record, const Diagnostics *diagnostics, const Message *message,
                           const char *folder) {
    Place place = message->span.start;
    const Source *source = place == NO_PLACE ? NULL : sources_find(&diagnostics->sources, place);
    const char *path = source ? source->path : message->path;
    const char *under = path ? path_under(folder, path) : NULL;
    Entry entry = {source ? place - source->start : 0, message->severity == SEVERITY_NOTE,
                   source != NULL, path != NULL, under != NULL};
    path = under ? under : path ? path : "";
    buffer_append(record, &entry, sizeof entry);
    buffer_append(record, path, strlen(path) + 1);
    buffer_append(record, message->text, strlen(message->text) + 1);
}

Buffer warnings_record(const Diagnostics *diagnostics, ReportMark since, const char *folder) {
    Buffer record = {0};
    uint64_t left_out = diagnostics->warning_count - since.warnings;
    if (left_out == 0)
        return record;
    buffer_append(&record, &left_out, sizeof left_out);
    for (size_t i = since.messages; i < diagnostics->messages.count; i++) {
        const Message *message = &diagnostics->messages.items[i];
        left_out -= message->severity == SEVERITY_WARNING;
        record_message(&record, diagnostics, message, folder);
    }
    memcpy(record.items, &left_out, sizeof left_out);
    return record;
}

static Place place_in(Diagnostics *diagnostics, const char *path, uint32_t offset) {
    const Source *source = NULL;
    for (size_t i = 0; !source && i < diagnostics->sources.count; i++)
        if (strcmp(diagnostics->sources.items[i]->path, path) == 0)
            source = diagnostics->sources.items[i];
    if (!source)
        source = diagnostics_read(diagnostics, path, NO_PLACE);
    return source && offset < source->size ? source->start + offset : NO_PLACE;
}

void warnings_repeat(const Buffer *record, const char *folder, Diagnostics *diagnostics) {
    uint64_t left_out = 0;
    if (record->count < sizeof left_out)
        return;
    memcpy(&left_out, record->items, sizeof left_out);
    const char *next = record->items + sizeof left_out, *end = record->items + record->count;
    for (Entry entry; end - next > (ptrdiff_t)sizeof entry;) {
        memcpy(&entry, next, sizeof entry);
        const char *name = next + sizeof entry, *text = name + strlen(name) + 1;
        if (text >= end)
            break;
        next = text + strlen(text) + 1;
        char *path = path_join(entry.is_under_folder ? folder : "", name);
        Place place = entry.has_place ? place_in(diagnostics, path, entry.offset) : NO_PLACE;
        if (entry.is_note)
            report_note(diagnostics, place, "%s", text);
        else if (entry.has_path && !entry.has_place)
            report_file_warning(diagnostics, path, "%s", text);
        else
            report_warning(diagnostics, place, "%s", text);
        free(path);
    }
    diagnostics->warning_count += left_out;
}
