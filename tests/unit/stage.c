#include "stage.h"

void show_at(Run *run, double time)
{
    run_advance(run, instant_at(time), SIZE_MAX, NULL, NULL);
    picture_draw(&run->picture, run->sim.now);
}

void open_on(Run *run, const char *text, Display display)
{
    run_start(run, scene_of(text));
    run_show(run, display);
    show_at(run, 0);
}

void open_scene(Run *run, const char *text)
{
    open_on(run, text, display_of(80, 24, CHARSET_BLOCKS));
}

int cells_of(const Run *run, Role role)
{
    int count = 0;
    for (uint32_t i = 0; i < canvas_size(&run->picture.frame); i++)
        count += run->picture.frame.cells[i].ink.role == role;
    return count;
}

int cells_in(const Run *run, Role role, Color color)
{
    int count = 0;
    for (const Cell *cell = run->picture.frame.cells; cell < run->picture.frame.cells + CELLS;
         cell++)
        count += cell->ink.role == role && cell->ink.color == color;
    return count;
}
