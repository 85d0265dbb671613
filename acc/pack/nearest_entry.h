/* Finds the entry of a palette that is nearest to a colour. */
#ifndef ACC_PACK_NEAREST_ENTRY_H
#define ACC_PACK_NEAREST_ENTRY_H

#include "acc/pack/histogram.h"

typedef struct EntrySearch EntrySearch;

/* Free it with free. The palette has at least one entry. */
EntrySearch *entry_search_new(const Palette *palette);

ColorPoint entry_point(const EntrySearch *search, uint8_t entry);

/* Of several that are equally near, the first. Levels may lie up to 256 outside their range. */
uint8_t nearest_entry(EntrySearch *search, ColorPoint wanted);

#endif
