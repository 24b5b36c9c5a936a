/* The characters of --smash: standing, falling, and flying back into place once little is left. */
#ifndef VIEW_LETTERS_H
#define VIEW_LETTERS_H

#include "scene/scene.h"
#include "view/canvas.h"

/* Its first cell if it were there, or UINT32_MAX if it would not fit on the screen. */
uint32_t letters_cell(const Canvas *canvas, const Scene *scene, uint32_t letter, Vec place);
void letters_put(Canvas *canvas, const Scene *scene, uint32_t letter, Vec place);

/* Those that are gone, so many seconds after they began to fly back. */
void letters_regather(Canvas *canvas, const Scene *scene, double seconds);

/* A wide character must have both its cells, or neither. Call it when all else is drawn. */
void letters_mend(Canvas *frame, const CellSet *cells);

#endif
