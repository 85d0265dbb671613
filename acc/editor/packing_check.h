/* Packs a project's art in memory, on a thread of its own, for the errors that only packing finds:
 * damaged pixels, a sprite too large for a page, and settings that do not go together. */
#ifndef ACC_EDITOR_PACKING_CHECK_H
#define ACC_EDITOR_PACKING_CHECK_H

#include "acc/build/sources.h"

typedef struct PackingCheck PackingCheck;

/* It copies the paths, and the lists' text in the overlay. */
PackingCheck *packing_check_start(const ProjectSources *sources, const Overlay *overlay);

/* All that a build would say of the art; or NULL while the check is under way. */
const Diagnostics *packing_check_result(PackingCheck *check);

/* It does not wait: a check that is under way frees itself when it is done. Takes NULL too. */
void packing_check_free(PackingCheck *check);

#endif
