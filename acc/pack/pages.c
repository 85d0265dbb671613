/* Makes pages a batch at a time, so that the pixels of only one batch need be in memory. For each,
 * it takes what it can from the last run, loads the tiles that the rest shows, and encodes that. */
#include "acc/pack/pages.h"

#include "acc/pack/page_file.h"
#include "acc/pack/page_memo.h"
#include "acc/pack/phase_progress.h"
#include "runtime/io/parallel.h"

#include <stdlib.h>

/* A batch takes pages until it has so many texels, for each thread that needs files of its own. */
enum { BATCH_TEXELS = 8 << 20 };

/* A page, or one of its maps. */
typedef struct File {
    Page page;
    PageRecall recall;
    Buffer bytes;
    PhaseProgress *progress;
} File;

typedef struct Maker {
    TileSet *set;
    const Box *boxes;
    const PageFileKind *kind;
    uint32_t threads, layer_count;
    PhaseProgress progress;

    /* Of the batch. */
    ARRAY(File) files; /* page by page, each page before its maps */
    ARRAY(uint32_t) needed_tiles;
    uint32_t threads_per_file;
} Maker;

static void add_to_batch(Maker *maker, LayoutPage *layout) {
    Page page = page_of(layout, maker->boxes, maker->set->tiles.items, &maker->set->job->options);
    /* A draft's old page is painted from the tiles that are left on it if its file is gone. */
    if (!layout->key)
        layout->key = page_key(maker->set, &page);
    size_t first = maker->files.count;
    for (page.layer = 0; page.layer < maker->layer_count; page.layer++)
        ARRAY_PUSH(&maker->files,
                   (File){page, page_recall(maker->set, &page), .progress = &maker->progress});
    for (size_t i = 0; i < layout->box_count; i++) {
        bool is_needed = false;
        for (const File *file = maker->files.items + first;
             file < maker->files.items + maker->files.count; file++)
            is_needed |= page_recall_needs(&file->recall, &file->page, layout->boxes[i]);
        if (is_needed)
            ARRAY_PUSH(&maker->needed_tiles, layout->boxes[i]);
    }
}

static void finish_tile(void *context, size_t index, uint32_t worker) {
    (void)worker;
    const Maker *maker = context;
    uint32_t number = maker->needed_tiles.items[index];
    Tile *tile = &maker->set->tiles.items[number];
    if (pack_setting(&maker->set->job->options, PACK_BLEED))
        tile_bleed(tile);
    if (maker->boxes[number].turned)
        tile_turn(tile);
}

static void paint_rows(const void *context, uint32_t first_row, uint32_t count, uint8_t *pixels) {
    const File *file = context;
    page_paint(&file->page, first_row, count, pixels);
    phase_advance(file->progress, (uint64_t)file->page.layout->width * count);
}

static void encode_file(void *context, size_t index, uint32_t worker) {
    (void)worker;
    const Maker *maker = context;
    File *file = &maker->files.items[index];
    const LayoutPage *layout = file->page.layout;
    PageJob job = {{layout->width, layout->height, paint_rows, .context = file},
                   maker->threads_per_file,
                   &file->page,
                   file->recall.strips};
    if (file->recall.is_whole) {
        file->bytes = file->recall.earlier;
        file->recall.earlier = (Buffer){0};
    } else {
        maker->kind->encode(&job, &file->bytes);
    }
}

static void encode_batch(Maker *maker) {
    acc_parallel(maker->threads, maker->needed_tiles.count, finish_tile, maker);
    /* Threads share each file if they can, unless there are files enough to keep them all busy. */
    size_t count = maker->files.count;
    bool shared = maker->kind->has_strips && count < 4 * (size_t)maker->threads;
    maker->threads_per_file = shared || count == 1 ? maker->threads : 1;
    acc_parallel(shared ? 1 : maker->threads, count, encode_file, maker);
}

/* Ends the page that starts at that file. */
static PackPage finish_page(const Maker *maker, File *files) {
    const LayoutPage *layout = files->page.layout;
    PackPage page = {.width = layout->width, .height = layout->height};
    for (uint32_t i = 0; i < maker->layer_count; i++) {
        page_note(maker->set, &files[i].page, &files[i].recall, &files[i].bytes);
        page.files[i] = files[i].bytes;
    }
    for (size_t i = 0; i < layout->box_count; i++) {
        Tile *tile = &maker->set->tiles.items[layout->boxes[i]];
        free(tile->pixels);
        tile->pixels = NULL;
    }
    return page;
}

static bool make_batch(Maker *maker, PageTaker taker, Diagnostics *diagnostics) {
    bool fine = tile_set_load(maker->set, maker->needed_tiles.items, maker->needed_tiles.count,
                              diagnostics);
    if (fine)
        encode_batch(maker);
    for (size_t i = 0; i < maker->files.count; i += maker->layer_count) {
        PackPage page = finish_page(maker, &maker->files.items[i]);
        fine = fine && taker.take(taker.context, &page);
        for (uint32_t layer = 0; layer < maker->layer_count; layer++)
            free(page.files[layer].items);
    }
    maker->files.count = maker->needed_tiles.count = 0;
    return fine;
}

bool pages_make(TileSet *set, const Box *boxes, Layout *layout, PageTaker taker,
                Diagnostics *diagnostics) {
    const PackOptions *options = &set->job->options;
    Maker maker = {set, boxes, page_file_kind(options),
                   .threads = acc_thread_count(pack_setting(options, PACK_JOBS)),
                   .layer_count = 1 + pack_map_suffixes(options).count};
    maker.progress = phase_start(set->job, PHASE_ENCODING, layout_area(layout) * maker.layer_count);
    uint64_t texels = 0,
             room = (uint64_t)BATCH_TEXELS * (maker.kind->has_strips ? 1 : 2 * maker.threads);
    bool fine = true;
    for (size_t i = 0; fine && i < layout->pages.count; i++) {
        LayoutPage *page = &layout->pages.items[i];
        add_to_batch(&maker, page);
        texels += (uint64_t)page->width * page->height * maker.layer_count;
        if (texels >= room || i + 1 == layout->pages.count) {
            fine = make_batch(&maker, taker, diagnostics);
            texels = 0;
        }
    }
    free(maker.files.items);
    free(maker.needed_tiles.items);
    return fine;
}
