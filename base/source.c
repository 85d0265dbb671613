/* Source text, and places in it. */
#include "base/source.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static const char *find_problem(const char *bytes, size_t size) {
    if (size >= 2 && (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0))
        return "this file is UTF-16; save it as UTF-8";
    if (memchr(bytes, '\0', size))
        return "this file holds NUL bytes, so it is UTF-16 or not text; save it as UTF-8";
    return NULL;
}

size_t byte_order_mark_size(const char *bytes, size_t size) {
    return size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

static size_t drop_byte_order_mark(char *text, size_t size) {
    if (!byte_order_mark_size(text, size))
        return size;
    memmove(text, text + 3, size - 3);
    return size - 3;
}

static size_t unify_line_ends(char *text, size_t size) {
    char *to = memchr(text, '\r', size);
    if (!to)
        return size;
    for (const char *from = to, *end = text + size; from < end; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from + 1 == end || from[1] != '\n')
            *to++ = '\n';
    }
    return (size_t)(to - text);
}

Source *sources_add(Sources *sources, const char *path, char *bytes, size_t size,
                    const char **problem) {
    const Source *last = sources->count ? sources->items[sources->count - 1] : NULL;
    Place start = last ? last->start + last->size : NO_PLACE + 1;
    *problem = start - 1 + size > SOURCE_LIMIT ? SOURCE_LIMIT_MESSAGE : find_problem(bytes, size);
    if (*problem) {
        free(bytes);
        return NULL;
    }

    char *text = memory_resize(bytes, size + strlen("\n") + SOURCE_PADDING, 1);
    size = unify_line_ends(text, drop_byte_order_mark(text, size));
    if (size == 0 || text[size - 1] != '\n')
        text[size++] = '\n';
    memset(text + size, 0, SOURCE_PADDING);

    Source *source = memory_zeroed(1, sizeof *source);
    *source =
        (Source){text_format("%s", path), text, (uint32_t)size, start, (uint32_t)sources->count};
    ARRAY_PUSH(sources, source);
    return source;
}

static bool is_ascii(const char *text, size_t count) {
    uint64_t bits = 0, word = 0;
    size_t i = 0;
    for (; i + sizeof word <= count; i += sizeof word) {
        memcpy(&word, text + i, sizeof word);
        bits |= word;
    }
    for (; i < count; i++)
        bits |= (uint8_t)text[i];
    return (bits & 0x8080808080808080) == 0;
}

void source_copy_for_scanner(const Source *source, size_t offset, size_t count, char *copy) {
    enum { LONGEST_SPACE = 3, FIRST_LEAD_BYTE = 0xc2 };
    memcpy(copy, source->text + offset, count);
    if (is_ascii(copy, count))
        return;
    /* A space may start before the part that is copied, or end after it. */
    const uint8_t *text = (const uint8_t *)source->text;
    size_t end = offset + count;
    for (size_t i = offset < LONGEST_SPACE ? 0 : offset - LONGEST_SPACE; i < end; i++) {
        int32_t character = 0;
        utf8proc_ssize_t size =
            text[i] >= FIRST_LEAD_BYTE ? utf8proc_iterate(text + i, -1, &character) : 0;
        if (size <= 0 || utf8proc_category(character) != UTF8PROC_CATEGORY_ZS)
            continue;
        for (size_t byte = i; byte < i + (size_t)size; byte++)
            if (byte >= offset && byte < end)
                copy[byte - offset] = ' ';
    }
}

const Source *sources_find(const Sources *sources, Place place) {
    size_t index = sources->count - 1;
    while (sources->items[index]->start > place)
        index--;
    return sources->items[index];
}

Position sources_locate(const Sources *sources, Place place) {
    const Source *source = sources_find(sources, place);
    uint32_t offset = place - source->start;
    const char *at = source->text + (offset < source->size ? offset : source->size - 1);

    Position position = {source, source->text, 1, 0};
    for (const char *end; (end = memchr(position.line_text, '\n', at - position.line_text));) {
        position.line_text = end + 1;
        position.line++;
    }
    position.offset = (uint32_t)(at - position.line_text);
    return position;
}

void sources_free(Sources *sources) {
    for (size_t i = 0; i < sources->count; i++) {
        free(sources->items[i]->path);
        free(sources->items[i]->text);
        free(sources->items[i]);
    }
    free(sources->items);
    *sources = (Sources){0};
}
