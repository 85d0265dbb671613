/* Names the sequences of a catalog, and sees that no two have one name. */
#include "acc/art/catalog.h"
#include "base/names.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* The prefix, the joint, and then the part with an underscore for each character that a name cannot
 * hold, which sets `is_altered`. It lasts as long as the catalog. */
static const char *derived_name(Catalog *catalog, const char *prefix, const char *joint,
                                const char *part, bool *is_altered) {
    char *composed = text_composed(part, strlen(part));
    size_t start = strlen(prefix) + strlen(joint);
    char *name = arena_take(&catalog->arena, start + strlen(composed) + 1), *end = name + start;
    snprintf(name, start + 1, "%s%s", prefix, joint);
    for (const char *next = composed; *next;) {
        int32_t character = (uint8_t)*next;
        utf8proc_ssize_t size =
            character < 0x80 ? 1 : utf8proc_iterate((const uint8_t *)next, -1, &character);
        bool held = size > 0 && name_may_hold(character);
        *is_altered |= !held;
        for (utf8proc_ssize_t i = 0; i < (held ? size : 1); i++)
            *end++ = (char)(held ? next[i] : '_');
        next += size > 0 ? size : 1;
    }
    *end = '\0';
    free(composed);
    return name;
}

Sequence *catalog_name_part(Catalog *catalog, const Entry *entry, const char *part, size_t first,
                            size_t count) {
    if (!entry->name || entry->line->kind == LINE_FONT)
        return NULL;
    bool is_altered = false;
    const char *name =
        derived_name(catalog, entry->name, part ? "_" : "", part ? part : "", &is_altered);
    ARRAY_PUSH(&catalog->sequences,
               (Sequence){.name = name,
                          .is_derived = part != NULL,
                          .is_altered = is_altered,
                          .origin = part ? arena_text(&catalog->arena, part, strlen(part)) : NULL,
                          .place = entry->line->name.place,
                          .first = (uint32_t)first,
                          .count = (uint32_t)count});
    return &catalog->sequences.items[catalog->sequences.count - 1];
}

void catalog_name(Catalog *catalog, const Entry *entry, size_t first) {
    catalog->own_end = catalog->sprites.count;
    catalog_name_part(catalog, entry, NULL, first, catalog->sprites.count - first);
}

bool catalog_add_mark(Catalog *catalog, Sprite *sprite, const char *name, acc_mark shape) {
    const char *joint = !*name || isdigit((uint8_t)*name) ? "_" : "";
    Mark mark = {.name = derived_name(catalog, "", joint, name, &(bool){false}),
                 .shape = shape,
                 .is_from_corner = true,
                 .place = sprite->place};
    return catalog_link_mark(catalog, sprite, mark);
}

/* A sequence and the name that it asked for. */
typedef struct Claim {
    const char *name;
    Sequence *sequence;
} Claim;

static int compare_names(const void *left, const void *right) {
    return strcmp(((const Claim *)left)->name, ((const Claim *)right)->name);
}

/* Of the claims to one name, the first in this order gets it. */
static int compare_claims(const void *left, const void *right) {
    const Sequence *a = ((const Claim *)left)->sequence, *b = ((const Claim *)right)->sequence;
    int order = compare_names(left, right);
    order = order ? order : a->is_derived - b->is_derived;
    order = order ? order : a->is_altered - b->is_altered;
    return order ? order : (a > b) - (a < b);
}

/* A numbered name never takes one that some sequence asked for, so such names do not shift when an
 * artist adds a second tag called Walk. Two different names cannot give the same numbered one. */
static const char *numbered_name(Catalog *catalog, const Claim *claims, size_t count,
                                 const char *name, uint32_t *number) {
    for (;;) {
        char *numbered = text_format("%s_%u", name, ++*number);
        if (!bsearch(&(Claim){.name = numbered}, claims, count, sizeof *claims, compare_names))
            return catalog_keep(catalog, numbered);
        free(numbered);
    }
}

static void warn_of_clash(Catalog *catalog, const Sequence *sequence, const Sequence *holder) {
    report_warning(catalog->diagnostics, sequence->place,
                   "'%s' is named '%s', because '%s' is taken by %s%s%s; rename one of the two",
                   sequence->origin, sequence->name, holder->name, holder->origin ? "'" : "",
                   holder->origin ? holder->origin : "a line of the list",
                   holder->origin ? "'" : "");
}

static void settle_claims(Catalog *catalog, Claim *claims, size_t count) {
    qsort(claims, count, sizeof *claims, compare_claims);
    uint32_t number = 1;
    for (size_t i = 1, holder = 0; i < count; i++) {
        Sequence *sequence = claims[i].sequence;
        if (compare_names(&claims[i - 1], &claims[i]) != 0) {
            number = 1;
            holder = i;
        } else if (sequence->is_derived) {
            sequence->name = numbered_name(catalog, claims, count, claims[i].name, &number);
            if (sequence->is_altered)
                warn_of_clash(catalog, sequence, claims[holder].sequence);
        } else {
            report(catalog->diagnostics, sequence->place, "the name '%s' is already taken",
                   sequence->name);
            report_note(catalog->diagnostics, claims[i - 1].sequence->place,
                        "it was first given here");
        }
    }
}

/* Fonts have names of their own, apart from those of sprites. */
void catalog_settle_names(Catalog *catalog) {
    Claim *claims =
        memory_zeroed(MAX(catalog->sequences.count, catalog->fonts.count) + 1, sizeof *claims);
    for (size_t i = 0; i < catalog->sequences.count; i++)
        claims[i] = (Claim){catalog->sequences.items[i].name, &catalog->sequences.items[i]};
    settle_claims(catalog, claims, catalog->sequences.count);
    for (size_t i = 0; i < catalog->fonts.count; i++)
        claims[i] = (Claim){catalog->fonts.items[i].sprites.name, &catalog->fonts.items[i].sprites};
    settle_claims(catalog, claims, catalog->fonts.count);
    free(claims);
}
