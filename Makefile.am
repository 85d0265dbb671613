# One makefile for the whole tree. Each folder's local.am adds to the lists that start here.

AM_CPPFLAGS = -include config.h -I$(srcdir) -I$(srcdir)/runtime/include \
	$(RUNTIME_CFLAGS) $(BASE_CFLAGS) $(TOOL_CFLAGS) $(SDL_CFLAGS) $(CHECK_CFLAGS)
# Fused multiply-adds would make draw lists and pixels differ between machines.
AM_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -ffp-contract=off \
	-fno-math-errno -pthread
AM_YFLAGS = -d -Wall -Wno-yacc
ARFLAGS = cr

bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
lib_LIBRARIES =
noinst_LIBRARIES =
check_LIBRARIES =
include_HEADERS = runtime/include/acc.h
pkgconfig_DATA =
TESTS =
BUILT_SOURCES =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = LICENSE bootstrap scripts/check-aarch64.sh scripts/install-packages.sh \
	scripts/packages.txt

# What every game links.
lib_LIBRARIES += libacc-core.a
libacc_core_a_SOURCES =
libacc_a_SOURCES =
include runtime/format/local.am
include runtime/vm/local.am

# Loading and rendering.
lib_LIBRARIES += libacc.a
RUNTIME_LINK = libacc.a libacc-core.a $(RUNTIME_LIBS) -lm
include runtime/io/local.am
include runtime/assets/local.am
include runtime/render/local.am

# A window, input and a game loop.
include runtime/app/local.am

include runtime/link/local.am

# What the acc command and the player share.
noinst_LIBRARIES += libbase.a librun.a
include base/local.am
libbase_a_SOURCES += runtime/format/writing.c
include acc/run/local.am

# The acc command. All but its main is a library, which tests and fuzz targets link too.
noinst_LIBRARIES += libcommands.a
libcommands_a_SOURCES =
TOOL_LINK = libcommands.a librun.a libbase.a $(TOOL_LIBS) $(BASE_LIBS) $(RUNTIME_LINK)
include grammar/local.am
include acc/compiler/local.am
include acc/pack/local.am
include acc/art/local.am
include acc/build/local.am
include acc/export/local.am
include acc/editor/local.am
include acc/cli/local.am

include acc/player/local.am
include bindings/love/local.am
include bindings/web/local.am
include acc/page/local.am
include samples/local.am
include tests/local.am
include docs/local.am
include editors/local.am
include docs/links.am
