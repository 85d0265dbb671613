/* Formatting, as edits of the gaps between tokens. So the cursor and the editor's marks stay put.
 */
#include "acc/editor/format.h"
#include "acc/editor/lsp/request.h"

#include <stdlib.h>

#define BLANKS " \t\f\v\r\n"

/* The position after some text that starts at this one. */
static TextPosition advanced(TextPosition position, const char *text, const char *end) {
    for (; text < end; text++) {
        if (*text == '\n' || (*text == '\r' && text[1] != '\n'))
            position = (TextPosition){position.line + 1, 0};
        else
            position.character += utf16_length(text, 1);
    }
    return position;
}

static size_t character_size(const char *text) {
    size_t size = *text != '\0';
    while (size > 0 && (text[size] & 0xc0) == 0x80)
        size++;
    return size;
}

/* Leaves out the lines that the two gaps start with alike, since editors move marks on any line
 * that an edit touches. */
static void add_edit(cJSON *edits, TextPosition start, const char *old, const char *old_end,
                     const char *new, size_t new_size) {
    size_t old_size = (size_t)(old_end - old), same = 0;
    if (old_size == new_size && memcmp(old, new, new_size) == 0)
        return;
    for (size_t i = 0; i < MIN(old_size, new_size) && old[i] == new[i]; i++)
        if (old[i] == '\n')
            same = i + 1;
    cJSON *edit = json_append_object(edits);
    char *text = text_format("%.*s", (int)(new_size - same), new + same);
    cJSON_AddItemToObject(
        edit, "range", json_range(advanced(start, old, old + same), advanced(start, old, old_end)));
    cJSON_AddStringToObject(edit, "newText", text);
    free(text);
}

/* The new text has the old one's characters in their order, but for blanks and a list's commas. */
static cJSON *edits_between(const char *old, const char *new) {
    cJSON *edits = cJSON_CreateArray();
    TextPosition position = {0};
    for (size_t size = 1; size > 0;) {
        size_t gap = strspn(new, BLANKS);
        size = character_size(new + gap);
        const char *next = old;
        while (*next && (size == 0 || strncmp(next, new + gap, size) != 0))
            next++;
        add_edit(edits, position, old, next, new, gap);
        size = *next ? size : 0;
        position = advanced(position, old, next + size);
        old = next + size;
        new += gap + size;
    }
    return edits;
}

/* A file with a syntax error gets no edits, and its diagnostics say why. */
cJSON *answer_formatting(Request *request) {
    const Document *document = request->document;
    Diagnostics ignored = {0};
    Buffer formatted = {0};
    const HiddenStatements *hidden = &analysis_index(document->analysis)->scripts.hidden;
    cJSON *edits = format_file(document->path, &document->text, hidden, &ignored, &formatted)
                       ? edits_between(document->text.items, formatted.items)
                       : NULL;
    free(formatted.items);
    diagnostics_free(&ignored);
    return edits;
}
