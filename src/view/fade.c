#include "view/fade.h"

/* A cell fades out in so many steps, and so is sent no more often than that. */
enum { FADE_STEPS = 3 };

static void fade_ink(Ink *ink, int step)
{
    ink->shade = (uint8_t)(ink->shade + (SHADES - 1 - ink->shade) * (2 * step + 1) / 6);
}

/* Cells dim and lose dots, each at its own moment, so that the picture dissolves even with no
 * colour. Solid things dim all together, since holes in them would look like faults. */
void fade_canvas(Canvas *frame, double share)
{
    static const uint32_t dots_lost[FADE_STEPS] = {0, 0x21, 0x6b};
    for (uint32_t i = 0; i < canvas_size(frame); i++) {
        Cell *cell = &frame->cells[i];
        if (cell->ink.role == ROLE_EMPTY)
            continue;
        double delay = cell->ink.mask
                           ? 0.4
                           : dither_at((int)i % frame->view.columns, (int)i / frame->view.columns);
        int step = (int)ceil(greater(share - 0.45 * delay, 0) / 0.55 * (FADE_STEPS - 0.5));
        step = share == 1 ? FADE_STEPS : step;
        if (step >= FADE_STEPS) {
            *cell = (Cell){0};
        } else if (step > 0) {
            cell->glyph &= cell_has_dots(*cell) ? ~dots_lost[step] : ~0U;
            fade_ink(&cell->ink, step);
            fade_ink(&cell->behind, step);
        }
    }
}
