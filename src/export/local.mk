libballbounce_a_SOURCES += \
	src/export/print.c src/export/print.h \
	src/export/svg.c src/export/svg.h \
	src/export/trace.c src/export/trace.h
