#include "view/letters.h"

#include <wchar.h>

#include "base/glyph.h"
#include "view/text.h"

/* Seconds of one letter's way back. */
#define FLIGHT_HOME 1.3

uint32_t letters_cell(const Canvas *canvas, const Scene *scene, uint32_t letter, Vec place)
{
    int width = scene->smash.letters[letter].width;
    place.x -= (width - 1) * scene->smash.cell.x / 2;
    Spot at = viewport_cell_at(&canvas->view, place);
    bool fits = box_holds(world_box(&scene->world), place) && at.x + width <= canvas->view.columns;
    return fits ? (uint32_t)(at.y * canvas->view.columns + at.x) : UINT32_MAX;
}

void letters_put(Canvas *canvas, const Scene *scene, uint32_t letter, Vec place)
{
    Letter own = scene->smash.letters[letter];
    uint32_t cell = letters_cell(canvas, scene, letter, place);
    if (cell == UINT32_MAX)
        return;
    Spot at = {(int)cell % canvas->view.columns, (int)cell / canvas->view.columns};
    bool shows = text_can_show(canvas, own.glyph);
    uint32_t plain = glyph_character(own.glyph) < 0x7f ? glyph_character(own.glyph) : '?';
    for (int i = 0; i < own.width; i++)
        canvas_merge(
            canvas, at.x + i, at.y,
            (Cell){
                !shows   ? plain
                : i == 0 ? own.glyph
                         : GLYPH_COVERED,
                {.color = own.ink, .role = ROLE_LETTER, .tone = own.weight, .crisp = own.reversed},
                {.color = own.paper}});
}

/* They rise from below the screen, the top lines first, and slow down as they arrive. */
void letters_regather(Canvas *canvas, const Scene *scene, double seconds)
{
    const World *world = &scene->world;
    for (uint32_t i = 0; i < scene->smash.count; i++) {
        Vec home = world->shapes[i].peg.centre;
        double chance = dither_at((int)i, 0), turn = 0.6 * home.y / world->size.y + 0.4 * chance;
        double left = 1 - clamp((seconds - turn * (REGATHERING - FLIGHT_HOME)) / FLIGHT_HOME, 0, 1);
        Vec start = {home.x + (dither_at(0, (int)i) - 0.5) * world->size.x / 2,
                     1.02 * world->size.y};
        if (world->bodies[i].gone)
            letters_put(canvas, scene, i, vec_step(home, vec_sub(start, home), left * left * left));
    }
}

static bool is_wide(const Cell *cell)
{
    return !cell->ink.mask && cell->glyph > 0xff &&
           wcwidth((wchar_t)glyph_character(cell->glyph)) == 2;
}

void letters_mend(Canvas *frame, const CellSet *cells)
{
    for (uint32_t i = 0, count = cells->count, columns = (uint32_t)frame->view.columns; i < count;
         i++) {
        uint32_t middle = cells->items[i], column = middle % columns;
        for (uint32_t at = middle - (column > 0); at <= middle + (column + 1 < columns); at++) {
            Cell *cell = &frame->cells[at];
            bool halved =
                cell->glyph == GLYPH_COVERED
                    ? at % columns == 0 || !is_wide(cell - 1)
                    : is_wide(cell) && ((at + 1) % columns == 0 || cell[1].glyph != GLYPH_COVERED);
            if (halved) {
                *cell = (Cell){0};
                cellset_add(&frame->drawn, at);
            }
        }
    }
}
