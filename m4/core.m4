dnl Flags that make libacc-core smaller, each used if the compiler knows it. Time any other before
dnl adding it: text and batches are much slower without inlining, and all is slower with -Os.
dnl
dnl - The core calls nothing of the game's, so no exception passes through it and it needs no tables
dnl   for unwinding. With -g, debuggers still get theirs.
dnl - With a section for each function, a game that links with --gc-sections gets only what it calls.
dnl - The rest stop padding, merge more code that is alike, and limit the passes that copy code.
AC_DEFUN([ACC_CORE], [
acc_plain_cflags=$CFLAGS
for acc_flag in -fno-asynchronous-unwind-tables -fno-unwind-tables \
    -ffunction-sections -fdata-sections \
    -fno-align-functions -fno-align-jumps -fno-align-loops -malign-data=abi \
    --param=min-crossjump-insns=1 --param=max-jump-thread-duplication-stmts=10 \
    -fno-tree-ch -fno-tree-pre -fno-ipa-cp -fno-unroll-loops \
    -freorder-blocks-algorithm=simple -fno-reorder-blocks-and-partition; do
  CFLAGS="-Werror $acc_flag"
  AC_COMPILE_IFELSE([AC_LANG_SOURCE([int acc;])], [CORE_CFLAGS="$CORE_CFLAGS $acc_flag"])
done
CFLAGS=$acc_plain_cflags
AC_SUBST([CORE_CFLAGS])
])
