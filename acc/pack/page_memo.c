/* The memo holds no pixels. It says which of the last run's files has a page or a strip, and that
 * file is believed only if it still has the digest that it had. */
#include "acc/pack/page_memo.h"

#include "acc/pack/page_file.h"

#include <stdlib.h>
#include <xxhash.h>

typedef struct StripNote {
    uint64_t file; /* its digest */
    uint64_t offset;
    uint32_t size, adler;
} StripNote;

static uint64_t key_with_tile(uint64_t key, const TileSet *set, const Page *page, uint32_t tile) {
    const Box *box = &page->boxes[tile];
    TileHash hash = set->origins.items[tile].hash;
    const uint64_t placed[] = {hash.low, hash.high, box->x, box->y, box->turned};
    return key_with(key, placed, sizeof placed);
}

static uint64_t key_of_settings(const Page *page, const char *topic) {
    uint64_t key = key_with_number(key_with_text(EMPTY_KEY, topic), page->layout->width);
    return key_with_number(key, pack_options_digest(page->options));
}

uint64_t page_key(const TileSet *set, const Page *page) {
    uint64_t key = key_with_number(key_of_settings(page, "page"), page->layout->height);
    for (size_t i = 0; i < page->layout->box_count; i++)
        key = key_with_tile(key, set, page, page->layout->boxes[i]);
    return key;
}

static uint64_t file_key(const Page *page) {
    return key_with_number(page->layout->key, page->layer);
}

/* The strips whose bytes a tile has a part in. A strip is filtered against the row above it. */
static Range strips_of(const PageRecall *recall, const Page *page, uint32_t tile) {
    Range rows = page_reach(page, tile);
    return (Range){rows.start / recall->strip_rows,
                   MIN(rows.end / recall->strip_rows + 1, recall->strip_count)};
}

static void make_strip_keys(PageRecall *recall, const TileSet *set, const Page *page) {
    uint32_t height = page->layout->height, rows = recall->strip_rows;
    uint64_t settings = key_of_settings(page, "strip");
    for (uint32_t i = 0; i < recall->strip_count; i++) {
        const uint32_t where[] = {page->layer, i * rows, MIN((i + 1) * rows, height),
                                  i + 1 == recall->strip_count};
        recall->strip_keys[i] = key_with(settings, where, sizeof where);
    }
    for (size_t i = 0; i < page->layout->box_count; i++) {
        uint32_t tile = page->layout->boxes[i];
        for (Range strips = strips_of(recall, page, tile); strips.start < strips.end;
             strips.start++)
            recall->strip_keys[strips.start] =
                key_with_tile(recall->strip_keys[strips.start], set, page, tile);
    }
}

/* Strips are taken from one file: the first that a note names. */
static void recall_strips(PageRecall *recall, const Memo *memo) {
    for (uint32_t i = 0; i < recall->strip_count; i++) {
        StripNote note;
        if (!memo_recall(memo, recall->strip_keys[i], &note, sizeof note))
            continue;
        if (!recall->digest)
            memo_recall_file(memo, recall->digest = note.file, &recall->earlier);
        size_t size = recall->earlier.count;
        if (note.file == recall->digest && note.offset < size && note.size <= size - note.offset)
            recall->strips[i] =
                (PngStrip){recall->earlier.items + note.offset, note.offset, note.size, note.adler};
    }
}

PageRecall page_recall(const TileSet *set, const Page *page) {
    const Memo *memo = set->job->memo;
    PageRecall recall = {0};
    recall.is_whole = memo_recall(memo, file_key(page), &recall.digest, sizeof recall.digest) &&
                      memo_recall_file(memo, recall.digest, &recall.earlier);
    if (!memo || !page_file_kind(page->options)->has_strips)
        return recall;
    recall.strip_rows = png_strip_rows(page->layout->width, page->layout->height);
    recall.strip_count = DIVIDE_UP(page->layout->height, recall.strip_rows);
    recall.strips = memory_zeroed(recall.strip_count, sizeof *recall.strips);
    recall.strip_keys = memory_zeroed(recall.strip_count, sizeof *recall.strip_keys);
    make_strip_keys(&recall, set, page);
    recall_strips(&recall, memo);
    return recall;
}

bool page_recall_needs(const PageRecall *recall, const Page *page, uint32_t tile) {
    if (recall->is_whole || !recall->strips)
        return !recall->is_whole;
    for (Range strips = strips_of(recall, page, tile); strips.start < strips.end; strips.start++)
        if (!recall->strips[strips.start].bytes)
            return true;
    return false;
}

void page_note(const TileSet *set, const Page *page, PageRecall *recall, const Buffer *file) {
    Memo *memo = set->job->memo;
    if (memo && !recall->is_whole)
        recall->digest = XXH3_64bits(file->items, file->count);
    memo_note(memo, file_key(page), &recall->digest, sizeof recall->digest);
    for (uint32_t i = 0; i < recall->strip_count; i++) {
        const PngStrip *strip = &recall->strips[i];
        StripNote note = {recall->digest, strip->offset, (uint32_t)strip->size, strip->adler};
        if (strip->size)
            memo_note(memo, recall->strip_keys[i], &note, sizeof note);
    }
    free(recall->earlier.items);
    free(recall->strips);
    free(recall->strip_keys);
}
