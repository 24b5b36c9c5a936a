/* Dissolves a finished frame, as the screensaver does between scenes. */
#ifndef VIEW_FADE_H
#define VIEW_FADE_H

#include "view/canvas.h"

/* From 0, which changes nothing, to 1, which empties every cell. */
void fade_canvas(Canvas *frame, double share);

#endif
