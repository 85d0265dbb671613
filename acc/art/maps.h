/* Finds the companion maps of a catalog's pictures: with --maps _n, hero_n.png for hero.png. */
#ifndef ACC_ART_MAPS_H
#define ACC_ART_MAPS_H

#include "acc/art/catalog.h"
#include "acc/art/find.h"

/* Takes out of a folder's or pattern's images those that are maps of the others. */
void maps_leave_out(const Catalog *catalog, FoundImages *found);

/* Makes a catalog ready for the packer: it checks the textures, plans the cuts, and gives each
 * picture its maps. */
bool maps_cut_pictures(Catalog *catalog);

#endif
