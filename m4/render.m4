dnl What rendering and exporting need.
AC_DEFUN([ACC_RENDER], [
dnl giflib comes with no pkg-config file, though most distributions add one.
PKG_CHECK_EXISTS([libgif], [TOOL_PACKAGES="$TOOL_PACKAGES libgif"],
  [AC_SEARCH_LIBS([EGifGCBToExtension], [gif], [], [AC_MSG_ERROR([giflib 5 is needed])])])

dnl For Windows, gcc spills AVX registers with aligned moves to a stack that it has not aligned.
AS_IF([test "$windows" = yes], [
  AC_MSG_CHECKING([whether the assembler can make vector moves unaligned])
  acc_plain_cflags=$CFLAGS
  CFLAGS="$CFLAGS -Wa,-muse-unaligned-vector-move"
  AC_COMPILE_IFELSE([AC_LANG_PROGRAM], [AC_MSG_RESULT([yes])], [
    AC_MSG_RESULT([no])
    CFLAGS=$acc_plain_cflags
    AC_COMPILE_IFELSE([AC_LANG_PROGRAM([
#if defined __x86_64__ && !defined __clang__
#error
#endif])], [], [AC_MSG_ERROR([building for Windows with gcc needs binutils 2.38 or later])])
  ])
])
])
