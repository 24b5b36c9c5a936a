/* The samples that lie within the letters of a word or a logo. Their walls and their paint are both
 * cut to that one shape, so the two cannot miss each other by a part of a cell. */
#ifndef VIEW_SILHOUETTE_H
#define VIEW_SILHOUETTE_H

#include "scene/scene.h"
#include "view/canvas.h"

/* The cells of the letters, in their colours, which the caller frees. NULL unless there are solid
 * letters, with all their walls in place. */
Cell *silhouette_find(const Scene *scene, const Viewport *view);

/* A letter's wall, with its ends on the corners of quadrants, where blocks show it exactly. */
Segment silhouette_side(const Scene *scene, const Viewport *view, uint32_t shape);

/* A cell that is mostly painted is filled, since a ball seldom gets into the last corner. */
Cell silhouette_paint(Cell wall, Cell paint, const Cell *letter);

#endif
