/* Reads and decodes a catalog's sheets. */
#include "acc/art/catalog.h"
#include "runtime/io/parallel.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool report_problem(const Sheet *sheet, Diagnostics *diagnostics) {
    return report(diagnostics, sheet->place, "%s: %s", sheet->path, sheet->problem.text);
}

bool sheet_read(Sheet *sheet, ImageReader *measure, Diagnostics *diagnostics) {
    sheet->decode = image_decode;
    sheet->bytes = acc_file_read(sheet->path, ACC_PNG_MAX_FILE, &sheet->size);
    if (!sheet->bytes)
        return report(diagnostics, sheet->place, "cannot read '%s': %s", sheet->path,
                      strerror(errno));
    sheet->version = key_with(EMPTY_KEY, sheet->bytes, sheet->size);
    if (measure(sheet->bytes, sheet->size, &sheet->image, &sheet->problem))
        return true;
    image_explain(sheet->path, sheet->bytes, sheet->size, &sheet->problem);
    free(sheet->bytes);
    sheet->bytes = NULL;
    return report_problem(sheet, diagnostics);
}

void sheet_free(Sheet *sheet) {
    free(sheet->bytes);
    free(sheet->image.pixels);
}

typedef struct SheetOfFile {
    acc_stamp stamp;
    bool is_read;
    size_t number;
} SheetOfFile;

static int compare_files(const void *left, const void *right) {
    const acc_stamp *a = &((const SheetOfFile *)left)->stamp,
                    *b = &((const SheetOfFile *)right)->stamp;
    if (a->device != b->device)
        return a->device < b->device ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

bool sheets_find_or_read(Catalog *catalog, const Input *file, Place place, size_t *number) {
    SheetOfFile *known =
        catalog_intern(catalog, &catalog->sheets_by_file, &(SheetOfFile){.stamp = file->stamp},
                       sizeof *known, compare_files);
    if (!known->is_read) {
        Sheet sheet = {.path = file->path, .place = place, .stamp = file->stamp};
        if (!sheet_read(&sheet, image_measure, catalog->diagnostics))
            return false;
        *known = (SheetOfFile){file->stamp, true, catalog->sheets.count};
        ARRAY_PUSH(&catalog->sheets, sheet);
    }
    *number = known->number;
    return true;
}

/* A failure is kept too, so that no file is decoded twice. */
static void decode_once(Sheet *sheet) {
    if (!sheet->was_tried)
        sheet->decoded = sheet->decode(sheet->bytes, sheet->size, &sheet->image, &sheet->problem);
    sheet->was_tried = true;
}

bool sheet_decode(Sheet *sheet, Diagnostics *diagnostics) {
    decode_once(sheet);
    return sheet->decoded || report_problem(sheet, diagnostics);
}

typedef struct Decoding {
    Sheet *sheets;
    const size_t *numbers;
} Decoding;

static void decode_sheet(void *context, size_t index, uint32_t worker) {
    (void)worker;
    const Decoding *decoding = context;
    decode_once(&decoding->sheets[decoding->numbers[index]]);
}

bool sheets_decode(Catalog *catalog, const size_t *numbers, size_t count) {
    acc_parallel(catalog->threads, count, decode_sheet,
                 &(Decoding){catalog->sheets.items, numbers});
    bool fine = true;
    for (size_t i = 0; i < count; i++) {
        Sheet *sheet = &catalog->sheets.items[numbers[i]];
        sheet->was_reported = sheet->was_reported || !sheet_decode(sheet, catalog->diagnostics);
        fine &= sheet->decoded;
    }
    return fine;
}

static void check_texture(void *context, size_t index, uint32_t worker) {
    (void)worker;
    Catalog *catalog = context;
    Sheet *texture = &catalog->textures.items[index];
    uint64_t key = key_with_text(texture->version, "sound texture");
    if (!texture->bytes)
        return; /* it is another's file */
    if (!memo_recall(catalog->memo, key, NULL, 0))
        decode_once(texture);
    if (texture->decoded || !texture->was_tried)
        memo_note(catalog->memo, key, NULL, 0);
    free(texture->image.pixels);
    texture->image.pixels = NULL;
}

bool sheets_check_textures(Catalog *catalog) {
    acc_parallel(catalog->threads, catalog->textures.count, check_texture, catalog);
    bool fine = true;
    for (size_t i = 0; i < catalog->textures.count; i++) {
        Sheet *texture = &catalog->textures.items[i];
        fine &= !texture->was_tried || sheet_decode(texture, catalog->diagnostics);
    }
    return fine;
}
