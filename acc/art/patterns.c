/* Matches the names of files against patterns. */
#include "acc/art/patterns.h"

#include "base/folder_listing.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *next_character(const char *text) {
    do
        text++;
    while ((*text & 0xc0) == 0x80);
    return text;
}

bool pattern_matches(const char *pattern, const char *name, const char *any_case) {
    const char *after_star = NULL, *star_match = NULL;
    while (*name && *name != '/') {
        if (*pattern == '*') {
            after_star = ++pattern;
            star_match = name;
        } else if (*pattern == '?') {
            pattern++;
            name = next_character(name);
        } else if (*pattern == *name ||
                   (name >= any_case && tolower((uint8_t)*pattern) == tolower((uint8_t)*name))) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = star_match = next_character(star_match);
        } else {
            return false;
        }
    }
    pattern += strspn(pattern, "*");
    return !*pattern || *pattern == '/';
}

bool pattern_matches_in_any_case(const char *pattern, const char *name) {
    char *folded_pattern = file_name_folded(pattern), *folded_name = file_name_folded(name);
    bool matched = pattern_matches(folded_pattern, folded_name, folded_name);
    free(folded_pattern);
    free(folded_name);
    return matched;
}

bool pattern_may_match(const char *pattern, const char *name) {
    for (const uint8_t *wanted = (const uint8_t *)pattern, *next = (const uint8_t *)name;;
         wanted++, next++) {
        if (*wanted == '*' || *wanted == '?' || *wanted == '/' || !*wanted ||
            (*wanted | *next) >= 0x80)
            return true;
        if (*wanted != *next && tolower(*wanted) != tolower(*next))
            return false;
    }
}

/* The start of the part that ends at `end`. */
static const char *start_of_part(const char *text, const char *end) {
    while (end > text && end[-1] != '/')
        end--;
    return end;
}

bool pattern_matches_end(const char *pattern, const char *path) {
    const char *wanted = strchr(pattern, 0), *name = strchr(path, 0), *path_end = name;
    for (;; wanted--, name--) {
        wanted = start_of_part(pattern, wanted);
        name = start_of_part(path, name);
        if (!pattern_matches(wanted, name, path_end))
            return false;
        if (wanted == pattern || name == path)
            return wanted == pattern;
    }
}
