/* Measures a catalog's pictures in place of packing them. */
#include "acc/art/survey.h"

#include "acc/art/catalog_table.h"
#include "acc/art/lists.h"
#include "acc/pack/table_scale.h"

#include <stdlib.h>
#include <string.h>

struct Survey {
    Catalog catalog;
    acc_sprite *sizes; /* of the pictures */
    bool is_whole;     /* there was no error */
};

Survey *survey_open(const Art *art) {
    Survey *survey = memory_zeroed(1, sizeof *survey);
    survey->is_whole = art_read_lists(art, &survey->catalog);
    survey->is_whole &= catalog_measure(&survey->catalog, &survey->sizes);
    return survey;
}

void survey_free(Survey *survey) {
    if (!survey)
        return;
    catalog_free(&survey->catalog);
    free(survey->sizes);
    free(survey);
}

const Catalog *survey_catalog(const Survey *survey) {
    return &survey->catalog;
}

/* A built set is at the first of its scales. */
static void scale_table(const Catalog *catalog, SpriteTable *table) {
    PackOptions options = catalog_options(catalog);
    double scale = pack_scales(&options).items[0];
    if (scale == 1)
        return;
    int32_t *picture_of = catalog_picture_numbers(catalog);
    table_align_sprites(table, picture_of, scale, catalog->pictures.items, catalog->pictures.count);
    table_scale(table, picture_of, scale, catalog->pictures.items);
    free(picture_of);
}

bool survey_sprites(Survey *survey, Buffer *sprites) {
    SpriteTable table = {0};
    AtlasFiles files = {0};
    bool fine = survey->is_whole && catalog_describe(&survey->catalog, survey->sizes, &table);
    if (fine) {
        scale_table(&survey->catalog, &table);
        write_native(&table, &files);
    }
    for (size_t i = 0; i < files.count; i++) {
        if (strcmp(files.items[i].name, SPRITES_NAME) == 0)
            *sprites = files.items[i].bytes;
        else
            free(files.items[i].bytes.items);
        free(files.items[i].name);
    }
    free(files.items);
    table_free(&table);
    return fine;
}

/* A copy of an image in memory, with its margins. */
static acc_image whole_copy(const PackImage *picture) {
    acc_image image = {picture->margin.left + picture->width + picture->margin.right,
                       picture->margin.top + picture->height + picture->margin.bottom, NULL};
    image.pixels = memory_zeroed((size_t)image.width * image.height + 1, 4);
    for (size_t y = 0; picture->width && y < picture->height; y++)
        memcpy(image.pixels + 4 * ((picture->margin.top + y) * image.width + picture->margin.left),
               picture->pixels + y * picture->stride, 4 * (size_t)picture->width);
    return image;
}

static bool paint_rectangle(Catalog *catalog, acc_sprite rectangle, acc_image *image) {
    if (rectangle.texture >= catalog->textures.count)
        return false;
    Sheet *texture = &catalog->textures.items[rectangle.texture];
    if (!texture->bytes || !sheet_decode(texture, catalog->diagnostics))
        return false;
    size_t stride = 4 * (size_t)texture->image.width;
    *image = whole_copy(&(PackImage){.pixels = texture->image.pixels + rectangle.y * stride +
                                               4 * (size_t)rectangle.x,
                                     .stride = stride,
                                     .width = rectangle.width,
                                     .height = rectangle.height});
    return true;
}

bool survey_paint(Survey *survey, uint32_t sprite, acc_image *image) {
    Catalog *catalog = &survey->catalog;
    if (sprite >= catalog->sprites.count)
        return false;
    if (catalog->sprites.items[sprite].picture == NO_PICTURE)
        return paint_rectangle(catalog, catalog->sprites.items[sprite].rectangle, image);

    uint32_t number = (uint32_t)catalog->sprites.items[sprite].picture;
    const PackImage *picture = &catalog->pictures.items[number];
    if (!picture->in_memory) {
        char *problem = image_load(picture, image, &(const char *){NULL});
        bool loaded = !problem;
        free(problem);
        return loaded;
    }
    if (!cuts_make(catalog, &number, 1))
        return false;
    *image = whole_copy(picture);
    return true;
}
