libballbounce_a_SOURCES += \
	src/app/batch.c src/app/batch.h \
	src/app/live/actions.c src/app/live/actions.h \
	src/app/live/autosave.c src/app/live/autosave.h \
	src/app/live/draft.c src/app/live/draft.h \
	src/app/live/editor.c src/app/live/editor.h \
	src/app/live/history.c src/app/live/history.h \
	src/app/live/hud.c src/app/live/hud.h \
	src/app/live/keys.c src/app/live/keys.h \
	src/app/live/live.c src/app/live/live.h \
	src/app/live/playback.c src/app/live/playback.h \
	src/app/live/playlist.c src/app/live/playlist.h \
	src/app/live/prompt.c src/app/live/prompt.h \
	src/app/live/screensaver.c src/app/live/screensaver.h \
	src/app/live/session.c src/app/live/session.h \
	src/app/options.c src/app/options.h \
	src/app/report.c src/app/report.h \
	src/app/run.c src/app/run.h
