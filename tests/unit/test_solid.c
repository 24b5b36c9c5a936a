/* Balls, tails and walls in blocks, as a terminal would show them. */
#include "stage.h"
#include "view/appearance.h"
#include "view/blocks.h"

/* What a terminal would show of one sample, as 0xRRGGBB on black. The glyphs are read by their
 * names in Unicode, and not by the program's table. */
static Color sample_shown(const Run *run, int x, int y)
{
    static const uint8_t quadrants[] = {4, 8, 1, 13, 9, 7, 11, 2, 6, 14};
    const Canvas *frame = &run->picture.frame;
    Theme theme = theme_new(DEPTH_DIRECT, GROUND_DARK);
    Appearance look =
        appearance_of(&frame->cells[y / SAMPLES_Y * frame->view.columns + x / SAMPLES_X], &theme);
    int glyph = (int)look.glyph - 0x2580, across = x % SAMPLES_X, down = y % SAMPLES_Y;
    bool inked = glyph == 0                ? down < 4
                 : glyph > 0 && glyph <= 8 ? down >= 8 - glyph
                 : glyph > 8 && glyph < 16 ? 2 * across < 16 - glyph
                 : glyph == 16             ? across >= 2
                                           : glyph >= 0x16 && glyph <= 0x1f &&
                                     quadrants[glyph - 0x16] >> (across / 2 + down / 4 * 2) & 1;
    int color = inked != look.style.reversed ? look.style.color : look.style.behind;
    return color != STYLE_OWN_COLOR       ? (Color)color & 0xffffff
           : inked != look.style.reversed ? 0xffffff
                                          : 0;
}

/* The moments of the red light on the screen, in square dots. */
typedef struct {
    double area, light;
    Vec middle, spread;
} Blob;

static Blob blob_of(const Run *run)
{
    Blob blob = {0};
    double tall = run->picture.frame.view.tall;
    for (int i = 0; i < CELLS * SAMPLES; i++) {
        Spot at = {i % (80 * SAMPLES_X), i / (80 * SAMPLES_X)};
        Vec place = {(at.x + 0.5) / 2, (at.y + 0.5) / 2 * tall};
        double light = color_channel(sample_shown(run, at.x, at.y), 0) / 255.0 * tall / 4;
        blob.area += light > 0 ? tall / 4 : 0;
        blob.light += light;
        blob.middle = vec_step(blob.middle, place, light);
        blob.spread = vec_step(blob.spread, (Vec){place.x * place.x, place.y * place.y}, light);
    }
    blob.middle = vec_scale(blob.middle, 1 / blob.light);
    blob.spread = (Vec){sqrt(blob.spread.x / blob.light - blob.middle.x * blob.middle.x),
                        sqrt(blob.spread.y / blob.light - blob.middle.y * blob.middle.y)};
    return blob;
}

TEST(a_solid_ball_has_its_area_and_stays_round_in_any_font)
{
    for (int i = 0; i < 60; i++) {
        name_case("%d", i);
        Display display = {{80, 24}, CHARSET_BLOCKS, 1.5 + 0.5 * (i % 3), false};
        char text[80];
        double radius = 5 + 0.4 * i;
        snprintf(text, sizeof text, "border off\nball %g %g 9 0 radius=%g color=#ff0000",
                 70 + 0.37 * i, 40 + 0.21 * i, radius);
        Run run;
        open_on(&run, text, display);
        const Viewport *view = &run.picture.frame.view;
        Blob blob = blob_of(&run);
        double dots = radius * view->scale;
        assert_near(sqrt(blob.area / PI), dots, 0.55);
        /* A disc's deviation is half its radius. */
        assert_near(2 * blob.spread.x, dots, 0.7);
        assert_near(2 * blob.spread.y, dots, 0.7);
        run_free(&run);
    }
}

TEST(a_tail_tapers_and_fades_behind_a_ball_that_has_stopped)
{
    Run run;
    open_scene(&run, "trail 3\nball 8 48 40 0 radius=5");
    show_at(&run, 3);
    int widths[2] = {0}, shades[2] = {SHADES, SHADES};
    for (int i = 0; i < 2 * 24; i++) {
        Cell cell = run.picture.frame.cells[i / 2 * 80 + (i % 2 ? 20 : 56)];
        widths[i % 2] +=
            cell.ink.role == ROLE_TRAIL
                ? count_bits(cell.ink.mask | cell.behind.mask) / 4 + count_bits(cell.glyph & 0xff)
                : 0;
        if (cell.ink.role == ROLE_TRAIL)
            shades[i % 2] = int_min(shades[i % 2], cell.ink.shade);
    }
    assert_true(widths[0] >= 14 && widths[1] > 0 && widths[1] <= widths[0] / 2 &&
                shades[1] > shades[0]);
    run_free(&run);

    open_scene(&run, "drag 1\ntrail 2\nball 8 48 100 0 radius=4");
    show_at(&run, 1);
    assert_true(cells_of(&run, ROLE_TRAIL) > 20);
    show_at(&run, 20);
    assert_int_equal(cells_of(&run, ROLE_TRAIL), 0);
    run_free(&run);
}

TEST(a_small_ball_glides_at_its_size_and_a_settling_pile_stands_still)
{
    Run run;
    for (int radius = 2; radius <= 4; radius++) {
        char text[80];
        snprintf(text, sizeof text,
                 "border off\ntrail 0\nball 40 40 1.6 1.2 radius=%d color=#ff0000", radius);
        open_scene(&run, text);
        Vec last = {0, 0};
        int moves = 0;
        for (int frame = 0; frame < 150; frame++) {
            show_at(&run, frame / 15.0);
            Blob blob = blob_of(&run);
            assert_between(
                vec_distance(blob.middle, world_ball_at(&run.scene.world, 0, run.sim.now).pos), 0,
                0.8);
            assert_between(blob.light / (PI * radius * radius), 0.65, 1.3);
            moves += !vec_equal(blob.middle, last);
            last = blob.middle;
        }
        assert_true(moves > 50);
        run_free(&run);
    }

    open_scene(&run, "gravity 30\nrestitution 0.5\nwall 9 50 30 80 50 50\nball 25 9 0 0 radius=4\n"
                     "ball 31 20 0 0 radius=6\nball 80 9 0 0 radius=2");
    show_at(&run, 30);
    Cell *before = memory_copy(run.picture.frame.cells, CELLS, sizeof(Cell));
    for (int frame = 1; frame < 100; frame++) {
        show_at(&run, 30 + frame / 30.0);
        assert_memory_equal(before, run.picture.frame.cells, CELLS * sizeof(Cell));
    }
    free(before);
    run_free(&run);
}

TEST(no_edge_is_reversed_and_only_a_covered_cell_has_a_background)
{
    const char *scenes[] = {"classic", "pool", "drop", "clock",
                            "fill 9 0 0 160 96 radius=9 color=white\nwall 0 0 160 96"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Run run;
        open_scene(&run, scenes[i]);
        show_at(&run, 3);
        for (int k = 0; k < CELLS * 3 * (DEPTH_DIRECT + 1); k++) {
            Theme theme = theme_new((ColorDepth)(k / CELLS / 3), (Ground)(k / CELLS % 3));
            const Cell *cell = &run.picture.frame.cells[k % CELLS];
            Appearance look = appearance_of(cell, &theme);
            assert_true(!look.style.reversed || (look.glyph == ' ' && theme.depth != DEPTH_NONE));
            if (look.style.reversed || look.style.behind != STYLE_OWN_COLOR)
                assert_in_range(count_bits(cell->ink.mask | cell->behind.mask), SAMPLES / 2 + 1,
                                SAMPLES);
            bool hole = cell->ink.role == ROLE_BALL &&
                        (cell->ink.mask | cell->behind.mask) == WHOLE_MASK &&
                        cell->behind.role == ROLE_BALL;
            assert_false(hole && look.glyph != GLYPH_FULL && !look.style.reversed &&
                         look.style.behind == STYLE_OWN_COLOR);
        }
        run_free(&run);
    }
}

TEST(a_ball_is_lit_from_the_upper_left_and_outshines_its_tail)
{
    Run run;
    open_scene(&run, "ball 20 48 40 0 radius=10 color=#00ff00");
    show_at(&run, 2);
    assert_true(color_channel(sample_shown(&run, 193, 88), 0) > 150);
    assert_true(color_channel(sample_shown(&run, 210, 106), 0) == 0);
    assert_true(color_channel(sample_shown(&run, 184, 96), 1) >
                1.4 * color_channel(sample_shown(&run, 174, 96), 1));
    assert_true(color_channel(sample_shown(&run, 120, 96), 1) >
                color_channel(sample_shown(&run, 120, 106), 1));
    run_free(&run);
}

TEST(a_crystal_looks_packed_and_a_lone_ball_weaves_a_web)
{
    Run run;
    open_scene(&run, "fill 900 0 0 160 96 radius=2 color=#ff0000");
    assert_between(blob_of(&run).area / (160 * 96), 0.7, 0.9);
    run_free(&run);
    open_scene(&run, "classic");
    show_at(&run, 8);
    int early = cells_of(&run, ROLE_TRAIL);
    show_at(&run, 55);
    assert_true(cells_of(&run, ROLE_TRAIL) > 2 * early);
    run_free(&run);
}

TEST(a_brick_is_solid_and_pales_with_its_hits_and_a_room_is_hollow)
{
    Run run;
    open_scene(
        &run,
        "polygon 20 20 40 20 40 32 20 32 hits=1 color=#ff0000\npolygon 60 20 80 20 80 32 60 32 "
        "hits=3 color=#ff0000\n"
        "polygon 100 20 150 20 150 70 100 70 spin=9\npeg 30 70 1.5 color=#00ff00\nfill 0");
    assert_int_equal(sample_shown(&run, 2 * 30, 2 * 26), 0xff0000);
    assert_in_range(color_channel(sample_shown(&run, 2 * 70, 2 * 26), 1), 0x40, 0xc0);
    assert_int_equal(sample_shown(&run, 2 * 125, 2 * 45), 0);
    assert_in_range(cells_in(&run, ROLE_WALL, 0x00ff00), 1, 4);
    run_free(&run);
}

TEST(a_tail_in_its_own_balls_shadow_never_fades_past_the_background)
{
    Run run;
    open_scene(&run, "size 40 24\ntrail 4\nwall 26 0 26 24\nball 9 12 20 1.5 radius=5");
    for (int frame = 0; frame < 200; frame++) {
        show_at(&run, frame / 20.0);
        for (const Cell *cell = run.picture.frame.cells; cell < run.picture.frame.cells + CELLS;
             cell++)
            assert_in_range(int_max(cell->ink.shade, cell->behind.shade), 0, SHADES - 1);
    }
    run_free(&run);
}

RUN_TESTS(CASE(a_solid_ball_has_its_area_and_stays_round_in_any_font),
          CASE(a_tail_tapers_and_fades_behind_a_ball_that_has_stopped),
          CASE(a_small_ball_glides_at_its_size_and_a_settling_pile_stands_still),
          CASE(no_edge_is_reversed_and_only_a_covered_cell_has_a_background),
          CASE(a_ball_is_lit_from_the_upper_left_and_outshines_its_tail),
          CASE(a_crystal_looks_packed_and_a_lone_ball_weaves_a_web),
          CASE(a_brick_is_solid_and_pales_with_its_hits_and_a_room_is_hollow),
          CASE(a_tail_in_its_own_balls_shadow_never_fades_past_the_background))
