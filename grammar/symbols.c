/* Each distinct name of a script, stored once. */
#include "grammar/symbols.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* The slot of that name, or the empty one where it would go. */
static Symbol **find_slot(const Symbols *symbols, uint32_t hash, const char *text, size_t length) {
    for (size_t i = hash;; i++) {
        Symbol **slot = &symbols->slots[i & (symbols->slot_count - 1)];
        const Symbol *symbol = *slot;
        if (!symbol || (symbol->hash == hash && symbol->length == length &&
                        memcmp(symbol->text, text, length) == 0))
            return slot;
    }
}

static void grow(Symbols *symbols) {
    Symbols old = *symbols;
    symbols->slot_count = old.slot_count ? 4 * old.slot_count : 256;
    symbols->slots = memory_zeroed(symbols->slot_count, sizeof *symbols->slots);
    for (size_t i = 0; i < old.slot_count; i++) {
        Symbol *symbol = old.slots[i];
        if (symbol)
            *find_slot(symbols, symbol->hash, symbol->text, symbol->length) = symbol;
    }
    free(old.slots);
}

Symbol *symbols_intern(Symbols *symbols, const char *text, size_t length) {
    if (2 * symbols->count >= symbols->slot_count)
        grow(symbols);
    uint32_t hash = (uint32_t)XXH3_64bits(text, length);
    Symbol **slot = find_slot(symbols, hash, text, length);
    if (!*slot) {
        Symbol *symbol = arena_take(&symbols->arena, sizeof *symbol + length + 1);
        *symbol = (Symbol){.hash = hash, .length = (uint32_t)length};
        memcpy(symbol->text, text, length);
        symbol->text[length] = '\0';
        *slot = symbol;
        symbols->count++;
    }
    return *slot;
}

void symbols_free(Symbols *symbols) {
    free(symbols->slots);
    arena_free(&symbols->arena);
    *symbols = (Symbols){0};
}

bool symbol_spells(const Symbol *symbol, const char *word) {
    return (symbol->text[0] | 0x20) == word[0] && strcasecmp(symbol->text, word) == 0;
}
