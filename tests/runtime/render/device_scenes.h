/* The seeded scenes, and the tests on them, that every back end on a GPU must pass. */
#ifndef ACC_TESTS_RUNTIME_RENDER_DEVICE_SCENES_H
#define ACC_TESTS_RUNTIME_RENDER_DEVICE_SCENES_H

#include "tests/runtime/render/scene.h"
#include "tests/support/support.h"

enum { MOST_SCENES = 1500, FRAME_BYTES = 4 * SCENE_WIDTH * SCENE_HEIGHT, LEVELS = 2 };

extern Art art;
extern Scene scenes[MOST_SCENES];
extern acc_draw draws[MOST_SCENES][SCENE_MAX_DRAWS];
extern acc_rect clips[MOST_SCENES][SCENE_CLIPS];
extern size_t scene_count;

/* Each suite defines this. It draws the scenes with the art in `build`, in a way that the suite
 * has a name for, and gives their frames one after another. */
const uint8_t *frames_from(const char *way);

/* These make the art and build it. In the second, each image is a texture of its own, of any size,
 * with no border. */
void build_packed(uint64_t seed);
void build_sheets(uint64_t seed);

void make_scenes(size_t count, uint64_t seed);
void shear_and_clip_scenes(void);

/* Whole sprites, unscaled, on whole pixels, over an opaque background. */
void make_scenes_plain(void);

/* Holds the frames to the model and to the software renderer. */
void check_scenes(const char *way, double levels);

/* Adds each test once for each way. They draw one in `given_thinning` of their scenes. */
void add_device_tests(TCase *tests, const char *const *given_ways, int way_count,
                      size_t given_thinning);

#endif
