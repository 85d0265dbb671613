dnl What reading PNG files and packing need. libpng is the tests' second opinion.
AC_DEFUN([ACC_PACK], [
RUNTIME_PACKAGES="$RUNTIME_PACKAGES libdeflate zlib"
PKG_CHECK_MODULES([LIBPNG], [libpng], [have_libpng=yes], [have_libpng=no])
AM_CONDITIONAL([HAVE_LIBPNG], [test "$have_libpng" = yes])
])
