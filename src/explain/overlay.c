#include "explain/overlay.h"

#include <inttypes.h>
#include <stdio.h>

#include "explain/diagram.h"
#include "explain/panel.h"
#include "view/text.h"

/* In dots, so that the diagram is as legible in any world. */
#define RAY_DOTS 30.0

void overlay_explain(Canvas *canvas, const Lookahead *lookahead, const Sim *sim, int rows_kept)
{
    if (lookahead->state != NEXT_KNOWN) {
        char text[64];
        snprintf(text, sizeof text, " Ball %u has no collision in sight ", lookahead->ball + 1);
        text_put(canvas, (Spot){1, 1}, text, COLOR_UNSET);
        return;
    }
    Geometry geometry = geometry_of(sim->world, &lookahead->next, sim->now);
    double length =
        geometry.hit.after.radius + greater(RAY_DOTS / canvas->view.scale, sim->world->size.y / 4);
    panel_draw(canvas, &geometry, length, rows_kept);
    diagram_draw(canvas, &geometry, length);
}

void overlay_counter(Canvas *canvas, uint64_t collisions)
{
    char text[48];
    int width = snprintf(text, sizeof text, " Collisions: %" PRIu64 " ", collisions);
    Spot at = {(canvas->view.columns - width) / 2, canvas->view.first.y / CELL_DOTS_Y};
    text_put(canvas, at, text, COLOR_UNSET);
}
