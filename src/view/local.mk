libballbounce_a_SOURCES += \
	src/view/appearance.c src/view/appearance.h \
	src/view/blocks.c src/view/blocks.h \
	src/view/canvas.c src/view/canvas.h \
	src/view/comet.c src/view/comet.h \
	src/view/debris.c src/view/debris.h \
	src/view/disc.c src/view/disc.h \
	src/view/glow.c src/view/glow.h \
	src/view/permanent.c src/view/permanent.h \
	src/view/picture.c src/view/picture.h \
	src/view/raster.c src/view/raster.h \
	src/view/solid.c src/view/solid.h \
	src/view/style.c src/view/style.h \
	src/view/tail.c src/view/tail.h \
	src/view/text.c src/view/text.h \
	src/view/trails.c src/view/trails.h \
	src/view/viewport.c src/view/viewport.h \
	src/view/walls.c src/view/walls.h
