/* Converts between places and the protocol's positions. */
#include "acc/editor/lsp/positions.h"

#include <stdlib.h>
#include <string.h>

/* A character of four bytes takes two units. */
static uint32_t units_of(char byte) {
    return ((byte & 0xc0) != 0x80) + ((uint8_t)byte >= 0xf0);
}

uint32_t utf16_length(const char *text, size_t size) {
    uint32_t length = 0;
    for (size_t i = 0; i < size; i++)
        length += units_of(text[i]);
    return length;
}

static void add_position(cJSON *object, const char *key, TextPosition position) {
    cJSON *json = cJSON_AddObjectToObject(object, key);
    cJSON_AddNumberToObject(json, "line", position.line);
    cJSON_AddNumberToObject(json, "character", position.character);
}

cJSON *json_range(TextPosition start, TextPosition end) {
    cJSON *range = cJSON_CreateObject();
    add_position(range, "start", start);
    add_position(range, "end", end);
    return range;
}

static bool has_bom(const Document *document) {
    return document && byte_order_mark_size(document->text.items, document->text.count);
}

static void enter_source(Locator *locator, const Source *source) {
    if (source == locator->source)
        return;
    free(locator->uri);
    locator->source = source;
    locator->uri = documents_uri_of(locator->documents, source->path);
    locator->has_bom = has_bom(documents_find_uri(locator->documents, locator->uri));
    locator->place = locator->line_start = source->start;
    locator->position = (TextPosition){0};
}

static TextPosition move_to(Locator *locator, Place place) {
    const Source *source = locator->source;
    TextPosition *position = &locator->position;
    while (locator->line_start > place) {
        position->line--;
        do
            locator->line_start--;
        while (locator->line_start > source->start &&
               *source_at(source, locator->line_start - 1) != '\n');
    }
    if (locator->place > place) {
        locator->place = locator->line_start;
        position->character = 0;
    }
    for (const char *end;
         (end = memchr(source_at(source, locator->place), '\n', place - locator->place));) {
        locator->place = locator->line_start = source->start + (Place)(end + 1 - source->text);
        *position = (TextPosition){position->line + 1, 0};
    }
    position->character += utf16_length(source_at(source, locator->place), place - locator->place);
    locator->place = place;
    return (TextPosition){position->line,
                          position->character + (position->line == 0 && locator->has_bom)};
}

TextPosition locator_position(Locator *locator, Place place) {
    enter_source(locator, sources_find(locator->sources, place));
    return move_to(locator, MIN(place, locator->source->start + locator->source->size - 1));
}

cJSON *locator_range(Locator *locator, Span span) {
    TextPosition start = locator_position(locator, span.start);
    Place last = locator->source->start + locator->source->size - 1;
    return json_range(start, move_to(locator, CLAMP(span.end, locator->place, last)));
}

const char *locator_uri(Locator *locator, Place place) {
    enter_source(locator, sources_find(locator->sources, place));
    return locator->uri;
}

cJSON *locator_location(Locator *locator, Span span) {
    cJSON *location = cJSON_CreateObject();
    cJSON_AddStringToObject(location, "uri", locator_uri(locator, span.start));
    cJSON_AddItemToObject(location, "range", locator_range(locator, span));
    return location;
}

cJSON *locator_edit(Locator *locator, Span span, const char *new_text) {
    cJSON *edit = cJSON_CreateObject();
    cJSON_AddItemToObject(edit, "range", locator_range(locator, span));
    cJSON_AddStringToObject(edit, "newText", new_text);
    return edit;
}

void locator_free(Locator *locator) {
    free(locator->uri);
}

static bool read_count(const cJSON *object, const char *key, uint32_t *count) {
    const cJSON *number = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!cJSON_IsNumber(number) || number->valueint < 0)
        return false;
    *count = (uint32_t)number->valueint;
    return true;
}

bool position_read(const cJSON *json, TextPosition *position) {
    return read_count(json, "line", &position->line) &&
           read_count(json, "character", &position->character);
}

Place place_at_position(const Source *source, const Document *document, TextPosition position) {
    const char *at = source->text, *last = source->text + source->size - 1;
    for (uint32_t line = 0; line < position.line && at < last; line++) {
        const char *end = strchr(at, '\n');
        at = MIN(end + 1, last);
    }
    uint32_t units = position.line == 0 && has_bom(document);
    while (*at != '\n' && (units < position.character || units_of(*at) == 0))
        units += units_of(*at++);
    return source->start + (Place)(at - source->text);
}
