libballbounce_a_SOURCES += \
	src/base/files.c src/base/files.h \
	src/base/glyph.c src/base/glyph.h \
	src/base/interrupt.c src/base/interrupt.h \
	src/base/memory.c src/base/memory.h \
	src/base/number.c src/base/number.h \
	src/base/phrase.c src/base/phrase.h \
	src/base/problem.c src/base/problem.h \
	src/base/quote.c src/base/quote.h \
	src/base/random.c src/base/random.h \
	src/base/segment.h \
	src/base/shared.c src/base/shared.h \
	src/base/span.h \
	src/base/value.h \
	src/base/vec.h
