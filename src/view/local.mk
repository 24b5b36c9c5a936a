libballbounce_a_SOURCES += \
	src/view/canvas.c src/view/canvas.h \
	src/view/endless.c src/view/endless.h \
	src/view/lesson.c src/view/lesson.h \
	src/view/overlay.c src/view/overlay.h \
	src/view/panel.c src/view/panel.h \
	src/view/picture.c src/view/picture.h \
	src/view/raster.c src/view/raster.h \
	src/view/style.c src/view/style.h \
	src/view/text.c src/view/text.h \
	src/view/trails.c src/view/trails.h \
	src/view/viewport.c src/view/viewport.h
