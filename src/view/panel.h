/* The overlay's panel of figures, shaped and placed so that it hides as little as it can. */
#ifndef VIEW_PANEL_H
#define VIEW_PANEL_H

#include "view/lesson.h"

/* `reach` is how far from the contact the drawing goes. The lowest `rows_kept` rows stay free. */
void panel_draw(Canvas *canvas, const Lesson *lesson, double reach, int rows_kept);

#endif
