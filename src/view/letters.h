/* The characters of --smash: standing, falling, and flying back into place once little is left. */
#ifndef VIEW_LETTERS_H
#define VIEW_LETTERS_H

#include "scene/scene.h"
#include "view/canvas.h"

/* Seconds: the longest that a round lasts, and the time that the text then takes to be whole. */
#define LONGEST_ROUND 80.0
#define REGATHERING 2.5

/* Its first cell if it were there, or UINT32_MAX if it would not fit on the screen. */
uint32_t letters_cell(const Canvas *canvas, const Scene *scene, uint32_t letter, Vec place);
void letters_put(Canvas *canvas, const Scene *scene, uint32_t letter, Vec place);

/* Whether so little is left that the round is over. */
bool letters_are_spent(const Scene *scene, uint32_t broken);

/* Those that are gone, so many seconds after the round's end. */
void letters_regather(Canvas *canvas, const Scene *scene, double seconds);

/* A wide character must have both its cells, or neither. Call it when all else is drawn. */
void letters_mend(Canvas *frame, const CellSet *cells);

#endif
