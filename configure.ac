AC_PREREQ([2.69])
AC_INIT([ballbounce], [4.0])
AC_CONFIG_SRCDIR([src/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK

dnl BB_TRY_CFLAG(FLAG) adds it to the project's own flags, if the compiler takes it.
AC_DEFUN([BB_TRY_CFLAG], [
  AC_MSG_CHECKING([whether $CC takes $1])
  bb_saved=$CFLAGS
  CFLAGS="$CFLAGS $1"
  AC_COMPILE_IFELSE([AC_LANG_PROGRAM()],
    [AC_MSG_RESULT([yes]); OWN_CFLAGS="$OWN_CFLAGS $1"], [AC_MSG_RESULT([no])])
  CFLAGS=$bb_saved])

BB_TRY_CFLAG([-std=c11])
dnl Fused multiply-adds would make a result depend on how a function was inlined.
BB_TRY_CFLAG([-ffp-contract=off])
dnl Nothing reads errno after sqrt, and without it sqrt is one instruction.
BB_TRY_CFLAG([-fno-math-errno])
BB_TRY_CFLAG([-Wall])
BB_TRY_CFLAG([-Wextra])
AC_SUBST([OWN_CFLAGS])

dnl POSIX 2008 with its X/Open part, for wcwidth.
AC_DEFINE([_XOPEN_SOURCE], [700])
dnl That hides SIGWINCH and the window's size on macOS and the BSDs, and these show them again.
AC_DEFINE([_DARWIN_C_SOURCE], [1])
AC_DEFINE([__BSD_VISIBLE], [1])

LIBS="$LIBS -lm"
AC_CHECK_FUNC([getopt_long], [], [AC_MSG_ERROR([the C library has no getopt_long])])
AC_MSG_CHECKING([for TIOCGWINSZ and SIGWINCH])
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <signal.h>
#include <sys/ioctl.h>]], [[struct winsize size; return ioctl(SIGWINCH, TIOCGWINSZ, &size);]])],
  [AC_MSG_RESULT([yes])], [AC_MSG_ERROR([there is no way to follow the terminal's size])])

dnl pkg-config is asked if it is there, and then the usual names are tried. init_extended_pair marks
dnl ncurses 6.1, the first that can read a direct-colour entry.
AC_ARG_VAR([PKG_CONFIG], [pkg-config, which is optional])
AC_ARG_VAR([CURSES_CFLAGS], [compiler flags for ncursesw])
AC_ARG_VAR([CURSES_LIBS], [linker flags for ncursesw])
AC_CHECK_TOOL([PKG_CONFIG], [pkg-config], [false])
: "${CURSES_CFLAGS:=$($PKG_CONFIG --cflags-only-I ncursesw 2>/dev/null)}"
AC_MSG_CHECKING([for ncursesw 6.1 or later])
bb_saved_cppflags=$CPPFLAGS bb_saved_libs=$LIBS bb_found=
CPPFLAGS="$CPPFLAGS $CURSES_CFLAGS"
for bb_libs in "${CURSES_LIBS:-$($PKG_CONFIG --libs ncursesw 2>/dev/null)}" \
    -lncursesw "-lncursesw -ltinfow" "-lncursesw -ltinfo" -lncurses; do
  LIBS="$bb_libs $bb_saved_libs"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <curses.h>
#include <term.h>]], [[resize_term(1, 1);
      return init_extended_pair(1, 1, -1) + tigetflag("RGB") + del_curterm(cur_term);]])],
    [bb_found=yes; break])
done
CPPFLAGS=$bb_saved_cppflags LIBS=$bb_saved_libs CURSES_LIBS=$bb_libs
AS_IF([test -n "$bb_found"], [AC_MSG_RESULT([$CURSES_LIBS])], [AC_MSG_RESULT([no])
  AC_MSG_ERROR([ncursesw 6.1 or later is missing. Install libncurses-dev (Debian, Ubuntu) or
ncurses-devel (Fedora), or set CURSES_CFLAGS and CURSES_LIBS. On macOS, install Homebrew's
ncurses and set PKG_CONFIG_PATH to its lib/pkgconfig.])])

bb_cmocka=no
AC_CHECK_LIB([cmocka], [_cmocka_run_group_tests],
  [AC_CHECK_HEADER([cmocka.h], [bb_cmocka=yes], [], [[#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>]])])
AC_CHECK_LIB([vterm], [vterm_output_set_callback], [bb_vterm=yes], [bb_vterm=no])
AM_CONDITIONAL([HAVE_TEST_LIBRARIES], [test $bb_cmocka = yes && test $bb_vterm = yes])

dnl BB_COMPLETION_DIR(SHELL, DEFAULT)
AC_DEFUN([BB_COMPLETION_DIR], [
  AC_ARG_WITH([$1-completion-dir],
    [AS_HELP_STRING([--with-$1-completion-dir=DIR],
      [where $1's completion goes, or no @<:@DATADIR/$2@:>@])],
    [$1completiondir=$withval], [$1completiondir=yes])
  AS_CASE([$$1completiondir], [yes], [$1completiondir='${datadir}/$2'], [no], [$1completiondir=])
  AC_SUBST([$1completiondir])])
BB_COMPLETION_DIR([bash], [bash-completion/completions])
BB_COMPLETION_DIR([zsh], [zsh/site-functions])
BB_COMPLETION_DIR([fish], [fish/vendor_completions.d])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
