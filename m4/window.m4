dnl What the window layer and Direct3D 9 need. Without SDL2, all but the player and the games builds.
AC_DEFUN([ACC_WINDOW], [
AC_ARG_WITH([sdl], [AS_HELP_STRING([--without-sdl], [leave out the window layer and the player])],
  [], [with_sdl=check])
have_sdl=no
AS_IF([test "$with_sdl" != no], [
  PKG_CHECK_MODULES([SDL], [sdl2 >= 2.0.18], [have_sdl=yes], [
    AS_IF([test "$with_sdl" = yes], [AC_MSG_ERROR([SDL2 2.0.18 or later was not found])])
    AC_MSG_WARN([SDL2 2.0.18 or later was not found, so the player is left out])])])
dnl On Windows, SDL would rename every main and take away the console.
SDL_CFLAGS=`AS_ECHO(["$SDL_CFLAGS -DSDL_MAIN_HANDLED"]) | sed 's/-Dmain=SDL_main//'`
SDL_LIBS=`AS_ECHO(["$SDL_LIBS"]) | sed 's/-lSDL2main//; s/-mwindows//'`
AM_CONDITIONAL([HAVE_SDL], [test "$have_sdl" = yes])
AC_CONFIG_FILES([runtime/link/acc-app.pc])

AC_ARG_VAR([ACC_FOR_BUILD], [an acc that runs on this machine, for the samples of a cross build])
: ${ACC_FOR_BUILD:='bin/acc$(EXEEXT)'}
])
