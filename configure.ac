AC_INIT([acc], [0.2.0])
AC_CONFIG_SRCDIR([runtime/include/acc.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])
AC_CANONICAL_HOST

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
dnl The scanners need no library, and the search for one fails under -Werror.
LEXLIB=
AC_PROG_LEX([noyywrap])
AC_PROG_YACC
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

AS_CASE([$host_os], [mingw*], [windows=yes], [windows=no])
AM_CONDITIONAL([WINDOWS], [test "$windows" = yes])
AM_CONDITIONAL([CROSS], [test "$cross_compiling" = yes])

dnl Each part adds what it needs. RUNTIME_PACKAGES are the pkg-config packages of libacc.a, and
dnl TOOL_PACKAGES those that only the acc command needs.
RUNTIME_PACKAGES=
TOOL_PACKAGES=
ACC_CORE
ACC_LINK
ACC_PACK
ACC_ART
ACC_RENDER
ACC_WINDOW
ACC_PLAYER
ACC_WEB
AC_SUBST([RUNTIME_PACKAGES])
PKG_CHECK_MODULES([RUNTIME], [$RUNTIME_PACKAGES])
PKG_CHECK_MODULES([BASE], [libutf8proc libxxhash])
PKG_CHECK_MODULES([TOOL], [$TOOL_PACKAGES])

PKG_CHECK_MODULES([CHECK], [check >= 0.15], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_CONFIG_FILES([Makefile runtime/link/acc-core.pc runtime/link/acc.pc])
AC_OUTPUT
