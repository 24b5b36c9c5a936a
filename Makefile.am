AM_CPPFLAGS = -I$(srcdir)/src -Isrc/scene $(CURSES_CFLAGS)
AM_CFLAGS = $(OWN_CFLAGS)
ARFLAGS = cr

bin_PROGRAMS = ballbounce
ballbounce_SOURCES = src/main.c
ballbounce_LDADD = libballbounce.a $(CURSES_LIBS)

# All but main, so that the tests can link it too.
noinst_LIBRARIES = libballbounce.a
libballbounce_a_SOURCES =
include src/base/local.mk
include src/sim/local.mk
include src/scene/local.mk
include src/view/local.mk
include src/explain/local.mk
include src/export/local.mk
include src/term/local.mk
include src/app/local.mk

builtin_scenes = \
	src/scene/builtin/cradle.scene src/scene/builtin/pi.scene src/scene/builtin/triangle.scene

src/scene/builtin_scenes.inc: src/scene/embed.sh $(builtin_scenes)
	$(AM_V_GEN)$(MKDIR_P) src/scene && \
	(cd $(srcdir) && $(SHELL) src/scene/embed.sh $(builtin_scenes)) >$@.new && mv $@.new $@
src/scene/builtin.$(OBJEXT): src/scene/builtin_scenes.inc
CLEANFILES = src/scene/builtin_scenes.inc

dist_man_MANS = man/ballbounce.1 man/ballbounce-scene.5
dist_doc_DATA = docs/physics.md docs/flights.md docs/lesson.scene docs/pinball.scene docs/labs.md \
	docs/settling.md docs/terminals.md

dist_bashcompletion_DATA = src/completions/ballbounce
dist_zshcompletion_DATA = src/completions/_ballbounce
dist_fishcompletion_DATA = src/completions/ballbounce.fish

unit_tests = \
	tests/unit/test_colors \
	tests/unit/test_curves \
	tests/unit/test_drag \
	tests/unit/test_edits \
	tests/unit/test_effects \
	tests/unit/test_endings \
	tests/unit/test_explain \
	tests/unit/test_frames \
	tests/unit/test_gas \
	tests/unit/test_gravity \
	tests/unit/test_hands \
	tests/unit/test_hits \
	tests/unit/test_input \
	tests/unit/test_labels \
	tests/unit/test_letters \
	tests/unit/test_loss \
	tests/unit/test_measure \
	tests/unit/test_monkey \
	tests/unit/test_pacer \
	tests/unit/test_piles \
	tests/unit/test_pours \
	tests/unit/test_properties \
	tests/unit/test_puzzle \
	tests/unit/test_race \
	tests/unit/test_rest \
	tests/unit/test_rewind \
	tests/unit/test_scenes \
	tests/unit/test_screensaver \
	tests/unit/test_search \
	tests/unit/test_session \
	tests/unit/test_setup \
	tests/unit/test_smash \
	tests/unit/test_solid \
	tests/unit/test_statements \
	tests/unit/test_terminal \
	tests/unit/test_text \
	tests/unit/test_tools \
	tests/unit/test_view \
	tests/unit/test_walls \
	tests/unit/test_wiring
script_tests = \
	tests/cli.test tests/docs.test tests/screen.test tests/manners.test tests/drawing.test \
	tests/ssh.test

if HAVE_TEST_LIBRARIES
check_LIBRARIES = tests/unit/libsupport.a
tests_unit_libsupport_a_SOURCES = tests/unit/support.c tests/unit/support.h \
	tests/unit/all_pairs.c tests/unit/all_pairs.h \
	tests/unit/stage.c tests/unit/stage.h tests/unit/user.c tests/unit/user.h
check_PROGRAMS = $(unit_tests) tests/unit/test_screen
LDADD = tests/unit/libsupport.a $(ballbounce_LDADD) -lcmocka
tests_unit_test_screen_SOURCES = tests/unit/test_screen.c tests/unit/viewer.c tests/unit/viewer.h
tests_unit_test_screen_LDADD = $(LDADD) -lvterm
tests_unit_test_smash_LDADD = $(LDADD) -lvterm
TESTS = $(check_PROGRAMS) $(script_tests)
else
TESTS = tests/no-libraries.test $(script_tests)
endif
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
TEST_LOG_DRIVER = $(LOG_DRIVER)

EXTRA_PROGRAMS = tests/bench/measure tests/bench/races
tests_bench_measure_LDADD =
tests_bench_races_LDADD = libballbounce.a
CLEANFILES += $(EXTRA_PROGRAMS)

.PHONY: bench
bench: ballbounce$(EXEEXT) $(EXTRA_PROGRAMS)
	$(SHELL) $(srcdir)/tests/bench/run.sh

EXTRA_DIST = \
	README.md bootstrap src/scene/embed.sh $(builtin_scenes) \
	docs/architecture.md docs/benchmarks.md docs/gallery.md docs/images \
	$(script_tests) tests/no-libraries.test tests/tally.sh tests/tap.sh tests/tmux.sh \
	tests/cases tests/released tests/fuzz \
	tests/bench/run.sh tests/bench/box2d.cpp
