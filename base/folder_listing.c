/* A folder's entries in natural order. */
#include "base/folder_listing.h"

#include "base/files.h"
#include "base/names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static void add_entry(void *context, const char *name, acc_file_kind kind) {
    Listing *listing = context;
    ListingEntry entry = {.name = arena_text(&listing->names, name, strlen(name)), .kind = kind};
    entry.composed = entry.name;
    if (!text_is_ascii(name, strlen(name))) {
        char *composed = text_composed(name, strlen(name));
        entry.composed = arena_text(&listing->names, composed, strlen(composed));
        free(composed);
    }
    ARRAY_PUSH(&listing->entries, entry);
}

/* Skips the zeros that lead a number, and counts the digits that are left. */
static size_t significant_digits(const unsigned char **text) {
    while (**text == '0')
        ++*text;
    size_t count = 0;
    while (isdigit((*text)[count]))
        count++;
    return count;
}

/* A name ends at a NUL or a slash. */
static int name_byte(const unsigned char *text) {
    return *text == '/' ? 0 : *text;
}

/* The length of a start that both names have, and that does not end within a number. The names in
 * a folder of frames mostly differ only near their ends. */
static size_t shared_start(const unsigned char *a, const unsigned char *b) {
    size_t length = 0;
    while (a[length] == b[length] && name_byte(a + length))
        length++;
    while (length > 0 && isdigit(a[length - 1]))
        length--;
    return length;
}

static int compare_naturally(const char *left, const char *right) {
    const unsigned char *a = (const unsigned char *)left, *b = (const unsigned char *)right;
    size_t shared = shared_start(a, b);
    a += shared;
    b += shared;
    while (name_byte(a) || name_byte(b)) {
        size_t length = 1;
        int order = tolower(name_byte(a)) - tolower(name_byte(b));
        if (isdigit(*a) && isdigit(*b)) {
            length = significant_digits(&a);
            size_t other = significant_digits(&b);
            order = length == other ? memcmp(a, b, length) : length < other ? -1 : 1;
        }
        if (order)
            return order;
        a += length;
        b += length;
    }
    return 0;
}

int compare_paths_naturally(const char *left, const char *right) {
    for (;;) {
        size_t length = strcspn(left, "/"), other = strcspn(right, "/");
        bool same_name = length == other && memcmp(left, right, length) == 0;
        if (!same_name || !left[length] || !right[length]) {
            int order = compare_naturally(left, right);
            return order ? order : strcmp(left, right);
        }
        left += length + 1;
        right += length + 1;
    }
}

static int compare_entries(const void *left, const void *right) {
    const ListingEntry *a = left, *b = right;
    int order = compare_naturally(a->composed, b->composed);
    order = order ? order : strcmp(a->composed, b->composed);
    return order ? order : strcmp(a->name, b->name);
}

bool listing_read(Listing *listing, const char *folder) {
    *listing = (Listing){0};
    if (!folder_list(folder, add_entry, listing))
        return false;
    if (listing->entries.count > 1)
        qsort(listing->entries.items, listing->entries.count, sizeof(ListingEntry),
              compare_entries);
    return true;
}

void listing_free(Listing *listing) {
    free(listing->entries.items);
    arena_free(&listing->names);
}

char *file_name_folded(const char *name) {
    enum { LONGEST_CHARACTER = 4 };
    uint8_t *folded = memory_zeroed(strlen(name) + 1, LONGEST_CHARACTER), *end = folded;
    for (const uint8_t *next = (const uint8_t *)name; *next;) {
        int32_t character = 0;
        utf8proc_ssize_t size = utf8proc_iterate(next, -1, &character);
        if (size > 0) {
            end += utf8proc_encode_char(utf8proc_toupper(character), end);
            next += size;
        } else {
            *end++ = *next++;
        }
    }
    return (char *)folded;
}
