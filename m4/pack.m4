dnl What reading and writing PNG files needs.
AC_DEFUN([ACC_PACK], [
RUNTIME_PACKAGES="$RUNTIME_PACKAGES libpng zlib libdeflate"
])
