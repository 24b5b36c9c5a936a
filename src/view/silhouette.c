#include "view/silhouette.h"

#include <stdlib.h>

#include "base/memory.h"
#include "view/walls.h"

/* Pixels that are smaller than a quadrant could vanish on that grid, so they stay where they are.
 */
Segment silhouette_side(const Scene *scene, const Viewport *view, uint32_t shape)
{
    Vec ends[] = {scene->world.shapes[shape].segment.a, scene->world.shapes[shape].segment.b};
    for (int i = 0; i < 2 && scene->stencil.pixel * view->scale >= CELL_DOTS_Y / 2.0; i++) {
        Vec dots = viewport_to_dots(view, ends[i]);
        ends[i] = viewport_from_dots(view, (Vec){round(dots.x), 2 * round(dots.y / 2)});
    }
    return (Segment){ends[0], ends[1]};
}

/* The outlines of two inks overlap a little, so a sample is inside if they wind round it at all. */
Mask *silhouette_find(const Scene *scene, const Viewport *view)
{
    uint32_t count = scene->stencil.shape_count;
    bool whole = count > 0 && view->blocks && !walls_are_fine_print(scene, view);
    for (uint32_t i = 0; i < count; i++)
        whole &= !scene->body_styles[i].edited;
    if (!whole)
        return NULL;
    int width = view->columns * SAMPLES_X;
    Mask *masks = memory_zeroed((size_t)view->columns * (size_t)view->rows, sizeof *masks);
    Segment *sides = memory_zeroed(count, sizeof *sides);
    int *turns = memory_zeroed((size_t)width + 1, sizeof *turns);
    for (uint32_t i = 0; i < count; i++) {
        Segment side = silhouette_side(scene, view, i);
        sides[i] = (Segment){viewport_to_dots(view, side.a), viewport_to_dots(view, side.b)};
    }
    for (int y = 0; y < view->rows * SAMPLES_Y; y++) {
        double level = (y + 0.5) / DOT_SAMPLES_Y;
        for (const Segment *side = sides; side < sides + count; side++) {
            if ((side->a.y < level) == (side->b.y < level))
                continue;
            double x = segment_point(*side, (level - side->a.y) / (side->b.y - side->a.y)).x;
            turns[(int)clamp(x * DOT_SAMPLES_X + 0.5, 0, width)] += side->a.y < level ? -1 : 1;
        }
        for (int x = 0, winding = 0; x < width; turns[x++] = 0)
            masks[y / SAMPLES_Y * view->columns + x / SAMPLES_X] |=
                (Mask)((winding += turns[x]) > 0) << (y % SAMPLES_Y * SAMPLES_X + x % SAMPLES_X);
    }
    free(turns);
    free(sides);
    return masks;
}

Cell silhouette_paint(Cell wall, Cell paint, Mask inside)
{
    Mask missing = inside & ~(paint.ink.mask | paint.behind.mask | wall.ink.mask);
    paint.ink.mask |= 2 * count_bits(missing) <= count_bits(inside) ? missing : 0;
    return wall.ink.role == ROLE_EMPTY ? paint : cell_merge(wall, paint);
}
