libballbounce_a_SOURCES += \
	src/scene/amend.c src/scene/amend.h \
	src/scene/builtin.c src/scene/builtin.h \
	src/scene/color.c src/scene/color.h \
	src/scene/crowd.c src/scene/crowd.h \
	src/scene/generate.c src/scene/generate.h \
	src/scene/interrupt.c src/scene/interrupt.h \
	src/scene/number.c src/scene/number.h \
	src/scene/parse.c src/scene/parse.h \
	src/scene/problem.c src/scene/problem.h \
	src/scene/roam.c src/scene/roam.h \
	src/scene/room.c src/scene/room.h \
	src/scene/scene.c src/scene/scene.h \
	src/scene/setup.c src/scene/setup.h \
	src/scene/words.c src/scene/words.h \
	src/scene/write.c src/scene/write.h
