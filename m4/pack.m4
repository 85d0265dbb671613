dnl What reading PNG files and packing need.
AC_DEFUN([ACC_PACK], [
RUNTIME_PACKAGES="$RUNTIME_PACKAGES libpng zlib"
])
