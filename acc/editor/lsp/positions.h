/* The protocol's positions, which count lines from 0, and UTF-16 units within a line. */
#ifndef ACC_EDITOR_LSP_POSITIONS_H
#define ACC_EDITOR_LSP_POSITIONS_H

#include "acc/editor/documents.h"

#include <cJSON.h>

typedef struct TextPosition {
    uint32_t line, character;
} TextPosition;

uint32_t utf16_length(const char *text, size_t size);
cJSON *json_range(TextPosition start, TextPosition end);

/* Turns places into positions. It goes on from the last one, so nearby places are quick. Set the
 * first two members, and leave the rest zero. */
typedef struct Locator {
    const Sources *sources;
    const Documents *documents;

    const Source *source;
    char *uri;
    bool has_bom; /* in the editor's text, where it counts as a character; a source has none */
    Place place, line_start;
    TextPosition position; /* of `place` */
} Locator;

TextPosition locator_position(Locator *locator, Place place);
cJSON *locator_range(Locator *locator, Span span);
cJSON *locator_location(Locator *locator, Span span); /* with its file's URI */
cJSON *locator_edit(Locator *locator, Span span, const char *new_text);

/* Good until a place in another source is asked about. */
const char *locator_uri(Locator *locator, Place place);
void locator_free(Locator *locator);

/* False if the JSON is no position. */
bool position_read(const cJSON *json, TextPosition *position);

/* A position past the end of its line, or of the source, stands for that end. */
Place place_at_position(const Source *source, const Document *document, TextPosition position);

#endif
