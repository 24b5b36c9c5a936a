libballbounce_a_SOURCES += \
	src/export/dump.c \
	src/export/measures.c \
	src/export/output.h \
	src/export/print.c src/export/print.h \
	src/export/result.c \
	src/export/sample.c \
	src/export/svg/animation.c src/export/svg/animation.h \
	src/export/svg/figure.c \
	src/export/svg/lesson.c src/export/svg/lesson.h \
	src/export/svg/markup.c src/export/svg/markup.h \
	src/export/svg/paths.c src/export/svg/paths.h \
	src/export/svg/svg.c \
	src/export/svg/walls.c src/export/svg/walls.h \
	src/export/trace.c
