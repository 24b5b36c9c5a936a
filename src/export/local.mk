libballbounce_a_SOURCES += \
	src/export/dump.c \
	src/export/output.c src/export/output.h \
	src/export/print.c src/export/print.h \
	src/export/svg.c \
	src/export/trace.c
