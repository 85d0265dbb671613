/* An installed copy, in the test's own folder. The makefile defines MAKE, COMPILER, and FLAGS
 * as this build has them, which a sanitized library needs in order to link. */
#ifndef ACC_TESTS_SAMPLES_INSTALL_H
#define ACC_TESTS_SAMPLES_INSTALL_H

#include "tests/support/support.h"

#include <stdlib.h>

/* Installs into ./usr, whatever folders configure was given, and has pkg-config look there. */
static inline void install(void) {
    run_ok(
        "MAKEFLAGS= " MAKE " -s -C \"$ACC_BUILD\" install-am DESTDIR=\"$PWD\" bindir=/usr/bin "
        "libdir=/usr/lib includedir=/usr/include datadir=/usr/share docdir=/usr/share/doc/acc pkgconfigdir=/packages");
    run_ok("cd packages && for file in *.pc; do sed -e 's|^libdir=.*|libdir=usr/lib|' "
           "-e 's|^includedir=.*|includedir=usr/include|' $file >../$file; done");
    const char *others = getenv("PKG_CONFIG_PATH");
    setenv("PKG_CONFIG_PATH", format_text(".:%s", others ? others : ""), 1);
}

#endif
