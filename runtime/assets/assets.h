/* What acc's own tools need of a built set, beyond part 7 of acc.h. */
#ifndef ACC_ASSETS_ASSETS_H
#define ACC_ASSETS_ASSETS_H

#include <acc.h>

/* As acc_assets_reload, but everything has the number that the new files give it. */
acc_assets *acc_assets_load_again(const acc_assets *old, acc_error *error);

/* These load only the script and the sprite table. The set has no textures, and cannot be drawn. */
acc_assets *acc_assets_load_tables(const char *folder, acc_error *error);
acc_assets *acc_assets_load_tables_from_memory(const acc_file *files, size_t count,
                                               acc_error *error);

#endif
