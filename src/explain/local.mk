libballbounce_a_SOURCES += \
	src/explain/caption.c src/explain/caption.h \
	src/explain/diagram.c src/explain/diagram.h \
	src/explain/geometry.c src/explain/geometry.h \
	src/explain/lookahead.c src/explain/lookahead.h \
	src/explain/overlay.c src/explain/overlay.h \
	src/explain/panel.c src/explain/panel.h
