libballbounce_a_SOURCES += \
	src/explain/chart.c src/explain/chart.h \
	src/explain/gas.c src/explain/gas.h \
	src/explain/lesson.c \
	src/explain/lookahead.c src/explain/lookahead.h \
	src/explain/measure.c src/explain/measure.h \
	src/explain/overlay.c src/explain/overlay.h \
	src/explain/plot.c src/explain/plot.h \
	src/explain/score.c src/explain/score.h \
	src/explain/sheet.c src/explain/sheet.h \
	src/explain/stats.c src/explain/stats.h \
	src/explain/tally.c src/explain/tally.h \
	src/explain/worksheet.c
