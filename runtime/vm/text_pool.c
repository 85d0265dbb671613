/* Keeps the texts of variables and globals, and lets the game set and read them. */
#include "runtime/vm/text_pool.h"

#include "runtime/format/utf8.h"
#include "runtime/vm/machine.h"

const char *acc_text_of(const acc_world *world, double value) {
    const TextPool *pool = world->texts;
    if (value < 0 && pool && -value < pool->used)
        return pool->entries + (uint32_t)-value;
    return acc_initial_text(world->program, value);
}

/* What the slot of the entry at this offset holds. */
static double value_for(uint32_t offset) {
    return -(double)(offset + TEXT_HEADER_SIZE);
}

/* The slot that an entry was made for, or NULL if that has gone. If its object is held (freeze.h),
 * `copy` becomes the same slot of the copy, whose text must be kept too. */
static double *slot_of(const acc_world *world, TextHeader header, Reclaim reclaim, double **copy) {
    if (header.owner == 0)
        return &acc_globals_of(world->state)[header.slot];
    Object *object = acc_find_stored(world->state, header.owner);
    if (!object || (object->ended && reclaim == RECLAIM_ALL))
        return NULL;
    if (object->is_held)
        *copy = &acc_find_stored(world->held, header.owner)->slots[header.slot];
    return &object->slots[header.slot];
}

/* Drops the garbage. Gives the bytes that the entry of the slot `replaced` takes, if it has one. */
COLD static uint32_t compact(const acc_world *world, const double *replaced, Reclaim reclaim) {
    TextPool *pool = world->texts;
    uint32_t kept = 0, replaced_size = 0;
    for (uint32_t next = 0, size = 0; next < pool->used; next += size) {
        TextHeader header;
        memcpy(&header, pool->entries + next, TEXT_HEADER_SIZE);
        size = TEXT_HEADER_SIZE + header.size + 1;
        double *copy = NULL, *slot = slot_of(world, header, reclaim, &copy);
        double before = value_for(next), after = value_for(kept);
        bool in_slot = slot && *slot == before, in_copy = copy && *copy == before;
        if (!in_slot && !in_copy)
            continue;
        memmove(pool->entries + kept, pool->entries + next, size);
        if (in_slot)
            *slot = after;
        if (in_copy)
            *copy = after;
        else if (slot == replaced)
            replaced_size = size;
        kept += size;
    }
    memset(pool->entries + kept, 0, pool->used - kept);
    pool->used = kept;
    return replaced_size;
}

COLD bool acc_store_text(const acc_world *world, double *slot, TextHeader header, const char *text,
                         Reclaim reclaim) {
    TextPool *pool = world->texts;
    uint32_t size = TEXT_HEADER_SIZE + header.size + 1;
    if (!acc_text_fits(world, header.size)) {
        if (reclaim == RECLAIM_NOTHING || size > world->text_capacity)
            return false;
        uint32_t replaced_size = compact(world, slot, reclaim);
        if (pool->used - replaced_size + size > world->text_capacity)
            return false;
        *slot = 0;
        if (!acc_text_fits(world, header.size))
            compact(world, slot, reclaim);
    }
    memcpy(pool->entries + pool->used, &header, TEXT_HEADER_SIZE);
    memcpy(pool->entries + pool->used + TEXT_HEADER_SIZE, text, header.size);
    *slot = value_for(pool->used);
    pool->used += size;
    return true;
}

/* ---- The public calls ------------------------------------------------------------------------ */

/* Copies the text without a BOM, and with every line end as a newline. */
COLD static acc_status clean(const char *text, char *copy, uint16_t *size) {
    char *end = copy;
    for (const char *first = text; *text;) {
        const char *start = text;
        uint32_t character = acc_utf8_read(&text);
        if (!acc_utf8_is_well_formed(character, start, text))
            return ACC_NOT_UTF8;
        if ((character == 0xfeff && start == first) || (character == '\r' && *text == '\n'))
            continue;
        if (end - copy + (text - start) > ACC_MAX_TEXT_INPUT)
            return ACC_TEXT_TOO_LONG;
        end = acc_utf8_write(end, character == '\r' ? '\n' : character);
    }
    *end = '\0';
    *size = (uint16_t)(end - copy);
    return ACC_OK;
}

COLD static acc_status set_text(acc_world *world, double *slot, TextHeader header,
                                const char *text) {
    if (!slot || !text || !world->texts)
        return ACC_NO_SUCH_TEXT;
    /* Games often set a text on every frame. The initial text is not spared, so that a reload can
     * tell one that the game chose from one that it left. */
    if (*slot < 0 && strcmp(text, acc_text_of(world, *slot)) == 0)
        return ACC_OK;
    acc_status status = clean(text, world->scratch, &header.size);
    if (status == ACC_OK && !acc_store_text(world, slot, header, world->scratch, RECLAIM_ALL))
        return ACC_TEXTS_FULL;
    return status;
}

COLD acc_status acc_set_text(acc_world *world, acc_object object, uint32_t input,
                             const char *text) {
    double *slot = acc_input_slot(world, object, input, true);
    uint16_t variable = slot ? acc_name_record_at(world->program, ACC_INPUTS, input).index : 0;
    return set_text(world, slot, (TextHeader){.owner = object.id, .slot = variable}, text);
}

COLD acc_status acc_set_global_text(acc_world *world, uint32_t global, const char *text) {
    return set_text(world, acc_global_slot(world, global, true),
                    (TextHeader){.slot = (uint16_t)global}, text);
}

COLD const char *acc_get_text(const acc_world *world, acc_object object, uint32_t input) {
    const double *slot = acc_input_slot(world, object, input, true);
    return slot ? acc_text_of(world, *slot) : "";
}

COLD const char *acc_get_global_text(const acc_world *world, uint32_t global) {
    const double *slot = acc_global_slot(world, global, true);
    return slot ? acc_text_of(world, *slot) : "";
}
