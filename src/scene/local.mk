libballbounce_a_SOURCES += \
	src/scene/builtin.c src/scene/builtin.h \
	src/scene/builtin/billiards.c \
	src/scene/builtin/boxes.c \
	src/scene/builtin/course.c src/scene/builtin/course.h \
	src/scene/builtin/crowds.c \
	src/scene/builtin/falling.c \
	src/scene/builtin/generate.h \
	src/scene/builtin/layout.c \
	src/scene/builtin/machines.c \
	src/scene/builtin/puzzles.c \
	src/scene/builtin/race.c \
	src/scene/builtin/shows.c \
	src/scene/color.c src/scene/color.h \
	src/scene/edits.c src/scene/edits.h \
	src/scene/fold.c src/scene/fold.h \
	src/scene/label.c src/scene/label.h \
	src/scene/letters/bitmap.h \
	src/scene/letters/contour.c src/scene/letters/contour.h \
	src/scene/letters/cover.c src/scene/letters/cover.h \
	src/scene/letters/emulator.c src/scene/letters/emulator.h \
	src/scene/letters/font.c src/scene/letters/font.h \
	src/scene/letters/logo.c \
	src/scene/letters/page.c src/scene/letters/page.h \
	src/scene/letters/sequence.c src/scene/letters/sequence.h \
	src/scene/letters/smash.c \
	src/scene/letters/stencil.c src/scene/letters/stencil.h \
	src/scene/letters/text.c \
	src/scene/lexer.c src/scene/lexer.h \
	src/scene/palette.c src/scene/palette.h \
	src/scene/parse.c src/scene/parse.h \
	src/scene/place/fill.c src/scene/place/fill.h \
	src/scene/place/overlap.c src/scene/place/overlap.h \
	src/scene/place/populate.c src/scene/place/populate.h \
	src/scene/place/vessel.c src/scene/place/vessel.h \
	src/scene/reader.c src/scene/reader.h \
	src/scene/result.c src/scene/result.h \
	src/scene/scene.c src/scene/scene.h \
	src/scene/setting.c src/scene/setting.h \
	src/scene/setup.c src/scene/setup.h \
	src/scene/source.c src/scene/source.h \
	src/scene/statements.c src/scene/statements.h \
	src/scene/write.c src/scene/write.h
