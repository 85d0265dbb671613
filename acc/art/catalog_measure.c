/* Finds the sizes of a catalog's pictures from the headers of their files, on all cores. */
#include "acc/art/catalog.h"
#include "runtime/io/parallel.h"

#include <stdlib.h>

typedef struct Measuring {
    const Catalog *catalog;
    acc_sprite *sizes;
} Measuring;

/* Leaves the size 0 if the file is bad. */
static void measure_file(const PackImage *file, Memo *memo, acc_sprite *size) {
    uint64_t key = key_with_text(file->version, "size");
    if (!memo_recall(memo, key, size, sizeof *size)) {
        size_t count = 0;
        void *bytes = acc_file_read(file->path, ACC_PNG_MAX_FILE, &count);
        acc_image image;
        if (bytes && image_measure(bytes, count, &image, &(ImageProblem){0}))
            *size = (acc_sprite){.width = image.width, .height = image.height};
        free(bytes);
    }
    if (size->width)
        memo_note(memo, key, size, sizeof *size);
}

static void measure_picture(void *context, size_t index, uint32_t worker) {
    (void)worker;
    const Measuring *measuring = context;
    const PackImage *picture = &measuring->catalog->pictures.items[index];
    if (picture->in_memory)
        measuring->sizes[index] = (acc_sprite){.width = picture->width, .height = picture->height};
    else
        measure_file(picture, measuring->catalog->memo, &measuring->sizes[index]);
}

/* Reads a file again, this time with messages. */
static bool measure_aloud(const PackImage *file, acc_sprite *size, Diagnostics *diagnostics) {
    Sheet sheet = {.path = file->path, .place = file->place};
    bool fine = !diagnostics_flooded(diagnostics) && sheet_read(&sheet, image_measure, diagnostics);
    *size = (acc_sprite){.width = sheet.image.width, .height = sheet.image.height};
    sheet_free(&sheet);
    return fine;
}

bool catalog_measure(const Catalog *catalog, acc_sprite **sizes) {
    *sizes = memory_zeroed(catalog->pictures.count + 1, sizeof **sizes);
    if (catalog->full)
        return false;
    acc_parallel(catalog->threads, catalog->pictures.count, measure_picture,
                 &(Measuring){catalog, *sizes});
    bool fine = true;
    for (size_t i = 0; i < catalog->pictures.count; i++)
        if (!catalog->pictures.items[i].in_memory && !(*sizes)[i].width)
            fine &= measure_aloud(&catalog->pictures.items[i], &(*sizes)[i], catalog->diagnostics);
    return fine;
}
