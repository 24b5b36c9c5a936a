AM_CPPFLAGS = -I$(srcdir)/src -Isrc/scene $(CURSES_CFLAGS)
AM_CFLAGS = $(OWN_CFLAGS)
ARFLAGS = cr

bin_PROGRAMS = ballbounce
ballbounce_SOURCES = src/main.c
ballbounce_LDADD = libballbounce.a $(CURSES_LIBS)

# All but main, so that the tests can link it too.
noinst_LIBRARIES = libballbounce.a
libballbounce_a_SOURCES = \
	src/sim/ball.h src/sim/bounce.c src/sim/bounce.h src/sim/grid.c src/sim/grid.h \
	src/sim/impact.c src/sim/impact.h src/sim/instant.h src/sim/jam.c src/sim/jam.h \
	src/sim/memory.c src/sim/memory.h src/sim/queue.c src/sim/queue.h src/sim/random.c \
	src/sim/random.h src/sim/roots.c src/sim/roots.h src/sim/sim.c src/sim/sim.h \
	src/sim/spread.c src/sim/spread.h \
	src/sim/tolerance.h src/sim/tree.c src/sim/tree.h src/sim/vec.h src/sim/world.c \
	src/sim/world.h \
	src/scene/amend.c src/scene/amend.h src/scene/builtin.c src/scene/builtin.h \
	src/scene/color.c src/scene/color.h src/scene/crowd.c src/scene/crowd.h \
	src/scene/generate.c src/scene/generate.h src/scene/number.c src/scene/number.h \
	src/scene/parse.c src/scene/parse.h src/scene/problem.c src/scene/problem.h \
	src/scene/roam.c src/scene/roam.h src/scene/room.c src/scene/room.h src/scene/scene.c \
	src/scene/scene.h src/scene/setup.c src/scene/setup.h src/scene/words.c \
	src/scene/words.h src/scene/write.c src/scene/write.h \
	src/view/canvas.c src/view/canvas.h src/view/endless.c src/view/endless.h \
	src/view/lesson.c src/view/lesson.h src/view/overlay.c src/view/overlay.h \
	src/view/panel.c src/view/panel.h src/view/picture.c src/view/picture.h \
	src/view/raster.c src/view/raster.h src/view/style.c src/view/style.h src/view/text.c \
	src/view/text.h src/view/trails.c src/view/trails.h src/view/viewport.c \
	src/view/viewport.h \
	src/export/print.c src/export/print.h src/export/svg.c src/export/svg.h \
	src/export/trace.c src/export/trace.h \
	src/term/changes.c src/term/changes.h src/term/charset.c src/term/charset.h \
	src/term/input.c src/term/input.h src/term/pacer.c src/term/pacer.h src/term/screen.c \
	src/term/screen.h src/term/signals.c src/term/signals.h src/term/terminal.c \
	src/term/terminal.h \
	src/app/actions.c src/app/actions.h src/app/batch.c src/app/batch.h src/app/editor.c \
	src/app/editor.h src/app/explainer.c src/app/explainer.h src/app/files.c src/app/files.h \
	src/app/hud.c src/app/hud.h src/app/keys.c src/app/keys.h src/app/live.c src/app/live.h \
	src/app/options.c src/app/options.h src/app/prompt.c src/app/prompt.h src/app/report.c \
	src/app/report.h src/app/session.c src/app/session.h src/app/sketch.c src/app/sketch.h \
	src/app/source.c src/app/source.h src/app/stage.c src/app/stage.h

builtin_scenes = \
	src/scene/builtin/chaos.scene src/scene/builtin/cradle.scene src/scene/builtin/drop.scene \
	src/scene/builtin/pi.scene src/scene/builtin/plinko.scene src/scene/builtin/star.scene \
	src/scene/builtin/triangle.scene

src/scene/builtin_scenes.inc: src/scene/embed.sh $(builtin_scenes)
	$(AM_V_GEN)$(MKDIR_P) src/scene && \
	(cd $(srcdir) && $(SHELL) src/scene/embed.sh $(builtin_scenes)) >$@.new && mv $@.new $@
src/scene/builtin.$(OBJEXT): src/scene/builtin_scenes.inc
CLEANFILES = src/scene/builtin_scenes.inc

dist_man_MANS = man/ballbounce.1 man/ballbounce-scene.5
dist_doc_DATA = docs/physics.md docs/lesson.scene docs/terminals.md

dist_bashcompletion_DATA = src/completions/ballbounce
dist_zshcompletion_DATA = src/completions/_ballbounce
dist_fishcompletion_DATA = src/completions/ballbounce.fish

unit_tests = \
	tests/unit/test_walls tests/unit/test_properties tests/unit/test_gas \
	tests/unit/test_gravity tests/unit/test_text tests/unit/test_setup tests/unit/test_view \
	tests/unit/test_input tests/unit/test_pacer
script_tests = \
	tests/cli.test tests/docs.test tests/screen.test tests/manners.test tests/drawing.test \
	tests/ssh.test

if HAVE_CMOCKA
check_LIBRARIES = tests/unit/libsupport.a
tests_unit_libsupport_a_SOURCES = tests/unit/support.c tests/unit/support.h
check_PROGRAMS = $(unit_tests)
LDADD = tests/unit/libsupport.a $(ballbounce_LDADD) -lcmocka
TESTS = $(unit_tests) $(script_tests)
else
TESTS = tests/no-cmocka.test $(script_tests)
endif
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/build-aux/tap-driver.sh
TEST_LOG_DRIVER = $(LOG_DRIVER)

EXTRA_PROGRAMS = tests/bench/measure
tests_bench_measure_LDADD =
CLEANFILES += tests/bench/measure$(EXEEXT)

.PHONY: bench
bench: ballbounce$(EXEEXT) tests/bench/measure$(EXEEXT)
	$(SHELL) $(srcdir)/tests/bench/run.sh

EXTRA_DIST = \
	bootstrap src/scene/embed.sh $(builtin_scenes) \
	docs/architecture.md docs/benchmarks.md docs/gallery.md docs/images \
	$(script_tests) tests/no-cmocka.test tests/tally.sh tests/tap.sh tests/tmux.sh tests/cases tests/fuzz \
	tests/bench/run.sh tests/bench/box2d_gas.cpp
