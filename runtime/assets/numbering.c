/* Gives the names of a reloaded set the numbers that they had before. */
#include "runtime/assets/numbering.h"

#include "runtime/format/match.h"
#include "runtime/format/sprites.h"

#include <stdlib.h>

static const char out_of_memory[] = "out of memory";

enum { UNNUMBERED = UINT16_MAX };

/* The kind of operand by which code names each kind. The code never names an input as such. */
static const char operand_of[ACC_NUMBERED_KINDS] = {
    [ACC_EVENTS] = ACC_OPERAND_EVENT,        [ACC_CUES] = ACC_OPERAND_CUE,
    [ACC_BOX_KINDS] = ACC_OPERAND_BOX_KIND,  [ACC_GLOBALS] = ACC_OPERAND_GLOBAL,
    [ACC_NUMBERED_FONTS] = ACC_OPERAND_FONT, [ACC_NUMBERED_MARKS] = ACC_OPERAND_MARK};

static const char *name_at(const acc_named_table *table, uint32_t index) {
    const char *name = acc_record_name(table, index);
    return name ? name : "";
}

typedef struct Entry {
    const char *name;
    uint32_t number;
} Entry;

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

/* Fills in the old number of each name of the table that has one. Events may share a name, and are
 * then paired in order. */
static bool find_old_numbers(const acc_roster *old, const acc_named_table *table,
                             uint16_t *numbers) {
    uint32_t count = table->records.count;
    Entry *known = malloc(((size_t)old->count + count) * sizeof *known);
    if (!known)
        return false;
    Entry *loaded = known + old->count;
    const char *name = old->names;
    for (uint32_t i = 0; i < old->count; i++, name += strlen(name) + 1)
        known[i] = (Entry){name, i};
    for (uint32_t i = 0; i < count; i++)
        loaded[i] = (Entry){name_at(table, i), i};
    qsort(known, old->count, sizeof *known, compare_entries);
    qsort(loaded, count, sizeof *loaded, compare_entries);

    for (uint32_t k = 0, l = 0; k < old->count && l < count;) {
        int order = strcmp(known[k].name, loaded[l].name);
        if (order == 0)
            numbers[loaded[l].number] = (uint16_t)known[k].number;
        k += order <= 0;
        l += order >= 0;
    }
    free(known);
    return true;
}

/* Makes the roster from the old one and the names that have no number yet, and numbers those. */
static const char *enrol(acc_roster *roster, const acc_roster *old, const acc_named_table *table,
                         uint16_t *numbers) {
    size_t size = old->size;
    for (uint32_t i = 0; i < table->records.count; i++)
        size += numbers[i] == UNNUMBERED ? strlen(name_at(table, i)) + 1 : 0;
    *roster = (acc_roster){malloc(size + 1), old->size, old->count, NULL};
    if (!roster->names)
        return out_of_memory;
    if (old->size)
        memcpy(roster->names, old->names, old->size);

    for (uint32_t i = 0; i < table->records.count; i++) {
        if (numbers[i] != UNNUMBERED)
            continue;
        if (roster->count == ACC_MAX_NAMES)
            return "there have been more than 65,535 names of one kind since the first load";
        size_t length = strlen(name_at(table, i)) + 1;
        memcpy(roster->names + roster->size, name_at(table, i), length);
        roster->size += length;
        numbers[i] = (uint16_t)roster->count++;
    }
    return NULL;
}

/* Gives the roster a copy of the table in which each record stands at its name's number. */
static bool rearrange(acc_roster *roster, int kind, const acc_named_table *table,
                      const uint16_t *numbers) {
    size_t size = table->record_size;
    uint8_t *records = roster->records = calloc(roster->count, size);
    if (!records)
        return false;
    /* Every kind of record starts with its name, and this is no name. */
    const acc_name_record removed = {UINT32_MAX, 0, ACC_NAME_REMOVED};
    for (uint32_t i = 0; i < roster->count; i++)
        memcpy(records + i * size, &removed,
               kind >= ACC_NAME_KIND_COUNT ? sizeof removed.name : sizeof removed);
    for (uint32_t i = 0; i < table->records.count; i++)
        memcpy(records + numbers[i] * size, table->records.bytes + i * size, size);

    for (uint32_t i = 0; kind == ACC_EVENTS && i < table->records.count; i++) {
        acc_name_record *event = (acc_name_record *)roster->records + numbers[i];
        event->index = (uint16_t)i;
        event->flags |= ACC_NAME_MOVED;
    }
    return true;
}

static const uint8_t operand_sizes[128] = {
#define X(name, letter, type) [letter] = sizeof(type),
    ACC_OPERANDS(X)
#undef X
};

/* Every kind of name is an operand of 16 bits. */
static void rewrite_operands(acc_table code, char operand, const uint16_t *numbers) {
    for (uint8_t *at = (uint8_t *)code.bytes; operand && (size_t)(at - code.bytes) < code.count;) {
        for (const char *kind = acc_instruction_forms[*at++].signature; *kind;
             at += operand_sizes[(int)*kind++]) {
            uint16_t number;
            if (*kind == operand) {
                memcpy(&number, at, sizeof number);
                memcpy(at, &numbers[number], sizeof number);
            }
        }
    }
}

static bool is_in_order(const acc_roster *roster, uint32_t count, const uint16_t *numbers) {
    uint32_t same = 0;
    while (same < count && numbers[same] == same)
        same++;
    return same == roster->count;
}

acc_named_table acc_names_of_kind(const acc_program *program, const acc_sprites *sprites,
                                  int kind) {
    return kind == ACC_NUMBERED_FONTS   ? acc_named_fonts(sprites)
           : kind == ACC_NUMBERED_MARKS ? acc_named_marks(sprites)
                                        : acc_named_records(program, acc_names_table(kind));
}

static const char *number_kind(acc_roster *roster, const acc_roster *old, int kind,
                               acc_program *program, acc_sprites *sprites) {
    acc_table *loaded = kind == ACC_NUMBERED_FONTS   ? &sprites->tables[ACC_SPRITES_FONTS]
                        : kind == ACC_NUMBERED_MARKS ? &sprites->tables[ACC_SPRITES_MARK_NAMES]
                                                     : &program->tables[acc_names_table(kind)];
    acc_named_table table = acc_names_of_kind(program, sprites, kind);

    /* For each number in the file, the one that the game knows. */
    uint16_t *numbers = malloc((table.records.count + 1) * sizeof *numbers);
    if (!numbers)
        return out_of_memory;
    for (uint32_t i = 0; i < table.records.count; i++)
        numbers[i] = UNNUMBERED;
    const char *problem = old->count && !find_old_numbers(old, &table, numbers)
                              ? out_of_memory
                              : enrol(roster, old, &table, numbers);
    if (!problem && !is_in_order(roster, table.records.count, numbers)) {
        if (rearrange(roster, kind, &table, numbers)) {
            rewrite_operands(program->tables[ACC_PROGRAM_CODE], operand_of[kind], numbers);
            *loaded = (acc_table){roster->records, roster->count};
        } else {
            problem = out_of_memory;
        }
    }
    free(numbers);
    return problem;
}

const char *acc_number_names(acc_numbering *numbering, const acc_numbering *old,
                             acc_program *program, acc_sprites *sprites) {
    const char *problem = NULL;
    for (int kind = 0; !problem && kind < ACC_NUMBERED_KINDS; kind++)
        problem =
            number_kind(&numbering->rosters[kind], &old->rosters[kind], kind, program, sprites);
    return problem;
}

const char *acc_read_numbering(acc_numbering *numbering, const char **text) {
    const char *names = *text;
    for (int kind = 0; kind < ACC_NUMBERED_KINDS; kind++) {
        const char *end = names;
        while (*end == ACC_FIRST_KIND_LETTER + kind)
            end += strlen(end) + 1;
        acc_roster *roster = &numbering->rosters[kind];
        if (!(roster->names = malloc((size_t)(end - names) + 1)))
            return out_of_memory;
        for (size_t size; names < end && roster->count < ACC_MAX_NAMES; names += 1 + size) {
            size = strlen(names + 1) + 1;
            memcpy(roster->names + roster->size, names + 1, size);
            roster->size += size;
            roster->count++;
        }
    }
    *text = names;
    return NULL;
}

void acc_numbering_free(acc_numbering *numbering) {
    for (int kind = 0; kind < ACC_NUMBERED_KINDS; kind++) {
        free(numbering->rosters[kind].names);
        free(numbering->rosters[kind].records);
    }
}
