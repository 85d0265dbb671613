/* A survey is a catalog that has been read but not packed: the names and sizes of all sprites. It
 * writes nothing, and decodes only the sheets whose islands it must find. */
#ifndef ACC_ART_SURVEY_H
#define ACC_ART_SURVEY_H

#include "acc/art/art.h"
#include "acc/art/catalog.h"

typedef struct Survey Survey;

/* Reports what is wrong with the lists and with their images' headers, and keeps all that it could
 * read. The art's inputs and diagnostics must outlast the survey. */
Survey *survey_open(const Art *art);
void survey_free(Survey *survey);

const Catalog *survey_catalog(const Survey *survey);

/* Fills an empty buffer with a sprites.dat. Its names, sizes, durations and key are the built ones,
 * but no sprite is trimmed or has a place on a page. False after any error of the survey. */
bool survey_sprites(Survey *survey, Buffer *sprites);

/* Gives one of the catalog's sprites as a whole image, unscaled, with pixels from malloc. False if
 * it cannot be read. Call it before survey_sprites or after, any number of times. */
bool survey_paint(Survey *survey, uint32_t sprite, acc_image *image);

#endif
