libballbounce_a_SOURCES += \
	src/term/charset.c src/term/charset.h \
	src/term/clock.c src/term/clock.h \
	src/term/codes.c src/term/codes.h \
	src/term/detail.c src/term/detail.h \
	src/term/diff.c src/term/diff.h \
	src/term/drain.c src/term/drain.h \
	src/term/entry.c src/term/entry.h \
	src/term/identity.c src/term/identity.h \
	src/term/input.c src/term/input.h \
	src/term/line.c src/term/line.h \
	src/term/pacer.c src/term/pacer.h \
	src/term/screen.c src/term/screen.h \
	src/term/signals.c src/term/signals.h \
	src/term/terminal.c src/term/terminal.h
