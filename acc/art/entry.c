/* Reads the name and the path of a line of sprites.txt. */
#include "acc/art/entry.h"

#include "acc/art/list_values.h"

#include <stdlib.h>
#include <string.h>

bool entry_read(Entry *entry, const ListLine *line, Diagnostics *diagnostics) {
    bool has_path = line->kind != LINE_RECTANGLE;
    *entry = (Entry){.line = line,
                     .place = has_path ? line->path.place : line->rectangle[0].place,
                     .path = has_path ? value_path(&line->path) : NULL};
    if (line->name.kind != LIST_NOTHING)
        entry->name = value_name(&line->name, diagnostics);
    bool named = line->name.kind == LIST_NOTHING || entry->name;
    if (has_path && line->path.kind != LIST_STRING && strcmp(entry->path, "=") == 0)
        return report(diagnostics, line->path.place,
                      "a name and its path have no '=' between them, as in: hero art/hero.png");
    for (size_t i = 0; has_path && i < entry_path_count(entry); i++)
        if (entry_path_value(entry, i)->length == 0)
            return report(diagnostics, entry_path_value(entry, i)->place, "this path is empty");
    return entry_read_options(entry, diagnostics) && named;
}

size_t entry_path_count(const Entry *entry) {
    return 1 + entry->line->more_paths.count;
}

const ListValue *entry_path_value(const Entry *entry, size_t index) {
    return index ? &entry->line->more_paths.items[index - 1] : &entry->line->path;
}

bool entry_has(const Entry *entry, EntryOption option) {
    return entry->options[option].place != NO_PLACE;
}

int32_t entry_integer(const Entry *entry, EntryOption option, size_t index) {
    const OptionValues *values = &entry->options[option];
    return index < values->numbers.count ? (int32_t)values->numbers.items[index] : 0;
}

const char *entry_text(const Entry *entry, EntryOption option) {
    return entry->options[option].texts.count ? entry->options[option].texts.items[0] : NULL;
}

Pivot entry_pivot(const Entry *entry) {
    const double *numbers = entry->options[OPTION_PIVOT].numbers.items;
    if (!numbers)
        return (Pivot){0};
    return (Pivot){(float)numbers[0], (float)numbers[1], (float)numbers[2], (float)numbers[3]};
}

void entry_free(Entry *entry) {
    for (OptionValues *values = entry->options; values < entry->options + ENTRY_OPTION_COUNT;
         values++) {
        for (size_t i = 0; i < values->texts.count; i++)
            free(values->texts.items[i]);
        free(values->texts.items);
        free(values->numbers.items);
        free(values->places.items);
    }
    free(entry->name);
    free(entry->path);
    free(entry->characters.items);
}
