/* Programs and worlds for the tests, made as a user makes them. They last until the test ends. */
#ifndef ACC_TESTS_SCRIPTS_H
#define ACC_TESTS_SCRIPTS_H

#include "tests/support/support.h"

#include <acc.h>

/* Compiles a lone script with the acc command, which leaves it in script.oc. */
const acc_program *program_of(const char *script);

/* Builds the script with the gallery's sprites and font, into project/build. */
const acc_program *program_with_art(const char *script);

acc_world *world_of(const acc_program *program, const acc_world_options *options);

#endif
