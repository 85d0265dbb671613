dnl The player's fonts. Without FreeType it draws ASCII with strokes of its own. Without fontconfig
dnl it looks for fonts beside itself and in Windows.
AC_DEFUN([ACC_PLAYER], [
player_packages=
AS_IF([test "$with_freetype" = yes], [player_packages=freetype2])
AS_IF([test -n "$player_packages" && test "$windows" = no], [
  PKG_CHECK_EXISTS([fontconfig], [
    player_packages="$player_packages fontconfig"
    AC_DEFINE([HAVE_FONTCONFIG], [1], [Whether the player finds fonts with fontconfig.])])])
AS_IF([test -n "$player_packages"], [PKG_CHECK_MODULES([PLAYER], [$player_packages])])
])
