libballbounce_a_SOURCES += \
	src/app/actions.c src/app/actions.h \
	src/app/batch.c src/app/batch.h \
	src/app/editor.c src/app/editor.h \
	src/app/explainer.c src/app/explainer.h \
	src/app/files.c src/app/files.h \
	src/app/hud.c src/app/hud.h \
	src/app/keys.c src/app/keys.h \
	src/app/live.c src/app/live.h \
	src/app/options.c src/app/options.h \
	src/app/prompt.c src/app/prompt.h \
	src/app/report.c src/app/report.h \
	src/app/session.c src/app/session.h \
	src/app/sketch.c src/app/sketch.h \
	src/app/source.c src/app/source.h \
	src/app/stage.c src/app/stage.h
