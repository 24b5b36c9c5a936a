#include "stage.h"

#include "term/charset.h"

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

void assert_same_cells(const Cell *a, const Cell *b)
{
    for (int i = 0; i < CELLS; i++) {
        assert_int_equal(a[i].glyph, b[i].glyph);
        assert_memory_equal(&a[i].ink, &b[i].ink, sizeof(Ink));
        assert_memory_equal(&a[i].behind, &b[i].behind, sizeof(Ink));
    }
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

void run_until(Run *run, Scene scene, Charset charset, double time)
{
    charset_choose(CHARSET_AUTO);
    run_start(run, scene);
    run_show(run, display_of(80, 24, charset));
    assert_int_equal(run_advance(run, instant_at(time), SIZE_MAX, NULL, NULL), SIM_ARRIVED);
    picture_draw(&run->picture, run->sim.now);
}

char *printed_by(const Output *output, Run *run, bool explain, bool stats)
{
    char *text = NULL;
    size_t length = 0;
    Export export = {.out = open_memstream(&text, &length),
                     .scene = &run->scene,
                     .sim = &run->sim,
                     .picture = &run->picture,
                     .tally = &run->tally,
                     .explain = explain,
                     .stats = stats};
    assert_true(output->finish(&export, &(Problem){0}));
    measures_free(&export.measures);
    fclose(export.out);
    return text;
}
