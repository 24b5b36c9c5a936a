#include "view/silhouette.h"

#include <stdlib.h>

#include "base/memory.h"
#include "view/walls.h"

/* Pixels that are smaller than a quadrant could vanish on that grid, so they are not moved. */
Segment silhouette_side(const Scene *scene, const Viewport *view, uint32_t shape)
{
    Vec ends[] = {scene->world.shapes[shape].segment.a, scene->world.shapes[shape].segment.b};
    for (int i = 0; i < 2 && scene->stencil.pixel * view->scale >= CELL_DOTS_Y / 2.0; i++) {
        Vec dots = viewport_to_dots(view, ends[i]);
        ends[i] = viewport_from_dots(view, (Vec){round(dots.x), 2 * round(dots.y / 2)});
    }
    return (Segment){ends[0], ends[1]};
}

/* The outlines of two inks overlap a little, so a sample is inside if they wind round it at all.
 * Each side adds or takes away its colour too, which leaves the colour of the one that winds. */
Cell *silhouette_find(const Scene *scene, const Viewport *view)
{
    typedef struct {
        int turns;
        Color color, entering;
    } Winding;
    uint32_t count = scene->stencil.shape_count;
    bool whole = count > 0 && view->blocks && !walls_are_fine_print(scene, view);
    for (uint32_t i = 0; i < count; i++)
        whole &= !scene->body_styles[i].edited;
    if (!whole)
        return NULL;
    int width = view->columns * SAMPLES_X;
    Cell *cells = memory_zeroed((size_t)view->columns * (size_t)view->rows, sizeof *cells);
    Segment *sides = memory_zeroed(count, sizeof *sides);
    Winding *steps = memory_zeroed((size_t)width + 1, sizeof *steps);
    for (uint32_t i = 0; i < count; i++) {
        Segment side = silhouette_side(scene, view, i);
        sides[i] = (Segment){viewport_to_dots(view, side.a), viewport_to_dots(view, side.b)};
    }
    for (int y = 0; y < view->rows * SAMPLES_Y; y++) {
        double level = (y + 0.5) / DOT_SAMPLES_Y;
        for (uint32_t i = 0; i < count; i++) {
            Segment side = sides[i];
            if ((side.a.y < level) == (side.b.y < level))
                continue;
            double x = segment_point(side, (level - side.a.y) / (side.b.y - side.a.y)).x;
            Winding *step = &steps[(int)clamp(x * DOT_SAMPLES_X + 0.5, 0, width)];
            int turn = side.a.y < level ? -1 : 1;
            Color color = scene->body_styles[i].color;
            *step = (Winding){step->turns + turn, step->color + (Color)turn * color,
                              turn > 0 ? color : step->entering};
        }
        Winding sum = {0};
        Color own = COLOR_UNSET;
        for (int x = 0; x < width; steps[x++] = (Winding){0}) {
            sum = (Winding){sum.turns + steps[x].turns, .color = sum.color + steps[x].color};
            own = sum.turns == 1 ? sum.color : steps[x].turns > 1 ? steps[x].entering : own;
            if (sum.turns <= 0)
                continue;
            Spot at = {x / SAMPLES_X, y / SAMPLES_Y};
            Cell *cell = &cells[at.y * view->columns + at.x];
            Color color = scene_tint_at(scene, viewport_cell_centre(view, at).x, own);
            Ink *ink = !cell->ink.mask || cell->ink.color == color ? &cell->ink : &cell->behind;
            ink->color = color;
            ink->mask |= (Mask)1 << (y % SAMPLES_Y * SAMPLES_X + x % SAMPLES_X);
        }
    }
    free(steps);
    free(sides);
    return cells;
}

Cell silhouette_paint(Cell wall, Cell paint, const Cell *letter)
{
    Mask missing = letter ? cell_mask(letter) & ~(cell_mask(&paint) | cell_mask(&wall)) : 0;
    if (missing && 2 * count_bits(missing) <= count_bits(cell_mask(letter)))
        paint.ink.mask |= missing;
    return wall.ink.role == ROLE_EMPTY ? paint : cell_merge(wall, paint);
}
