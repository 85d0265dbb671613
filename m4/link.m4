dnl How the libraries are made fit for plug-ins, and whether shared ones are built too.
AC_DEFUN([ACC_LINK], [
AC_ARG_ENABLE([shared], [AS_HELP_STRING([--disable-shared], [build only static libraries])],
  [], [enable_shared=yes])
AS_IF([test "$windows" = no], [
  LIBRARY_CFLAGS='-fPIC -fno-semantic-interposition -fvisibility=hidden -include runtime/link/exports.h'
  AS_IF([test "$enable_shared" = yes], [
    AC_MSG_CHECKING([whether the linker makes ELF shared libraries])
    acc_plain_ldflags=$LDFLAGS
    LDFLAGS="$LDFLAGS -shared -fPIC -Wl,-soname,libacc.so.0 -Wl,--exclude-libs,ALL"
    AC_LINK_IFELSE([AC_LANG_PROGRAM], [], [enable_shared=no])
    LDFLAGS=$acc_plain_ldflags
    AC_MSG_RESULT([$enable_shared])])])
AC_SUBST([LIBRARY_CFLAGS])
AM_CONDITIONAL([SHARED], [test "$enable_shared" = yes])
AS_IF([test "$enable_shared" = yes], [AC_DEFINE([HAS_SHARED_LIBRARIES], [1], [Whether they are built])])

dnl Games allocate the public structs, so until 1.0 each minor version has a soname of its own.
AC_SUBST([ABI_VERSION], [m4_bpatsubst(AC_PACKAGE_VERSION, [\.[0-9]*$])])
AC_CONFIG_FILES([runtime/link/acc-core-shared.pc runtime/link/acc-shared.pc
  runtime/link/acc-app-shared.pc])
])
