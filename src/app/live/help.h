/* The ? screen. */
#ifndef APP_LIVE_HELP_H
#define APP_LIVE_HELP_H

#include "view/canvas.h"

/* One, unless the window is small. */
int help_pages(Size screen);

/* Pages count from 1. */
void help_draw(Canvas *canvas, int page);

#endif
