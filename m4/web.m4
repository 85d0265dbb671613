dnl What the web package and the HTML export need. Their C is compiled by WASM_CC, with none of the
dnl flags of CC, so any cross or sanitizer build has them too. Without the tools all else builds, and
dnl WEB_MISSING has the words with which acc and make then refuse.
AC_DEFUN([ACC_WEB], [
AC_ARG_WITH([web], [AS_HELP_STRING([--without-web], [leave out the HTML export and the web package])],
  [], [with_web=check])
AC_ARG_VAR([WASM_CC], [a clang that compiles and links for wasm32-wasi, with any flags it needs])
: ${WASM_CC:=clang}
acc_lacks=
AS_IF([test "$with_web" != no], [
  AC_MSG_CHECKING([whether $WASM_CC makes WebAssembly])
  AS_ECHO(['#include <stdlib.h>']) >conftest.c
  AS_ECHO(['int main(void) { return atoi("0"); }']) >>conftest.c
  AS_IF([$WASM_CC --target=wasm32-wasi conftest.c -o conftest.wasm >&AS_MESSAGE_LOG_FD 2>&1],
    [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no])
     acc_lacks=" clang lld wasi-libc libclang-rt-dev-wasm32"])
  rm -f conftest.c conftest.wasm
  AC_CHECK_PROG([WASM_OPT], [wasm-opt], [wasm-opt])
  AC_CHECK_PROG([ZOPFLI], [zopfli], [zopfli])
  AC_CHECK_PROG([ESBUILD], [esbuild], [esbuild])
  test -n "$WASM_OPT" || acc_lacks="$acc_lacks binaryen"
  test -n "$ZOPFLI" || acc_lacks="$acc_lacks zopfli"
  test -n "$ESBUILD" || acc_lacks="$acc_lacks esbuild"])

WEB_MISSING=
AS_IF([test "$with_web" = no], [WEB_MISSING="it was configured --without-web"],
  [test -n "$acc_lacks"], [
  WEB_MISSING="it was built without these packages:$acc_lacks"
  AS_IF([test "$with_web" = yes], [AC_MSG_ERROR([--with-web needs these packages:$acc_lacks])])
  AC_MSG_WARN([the HTML export and the web package are left out; they need:$acc_lacks])])
AC_SUBST([WEB_MISSING])
AM_CONDITIONAL([HAVE_WEB], [test -z "$WEB_MISSING"])
])
