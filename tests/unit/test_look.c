/* Palettes and themes, solid balls, tails, glows, and the picture's memory. */
#include "app/run.h"
#include "support.h"
#include "term/diff.h"
#include "view/appearance.h"
#include "view/blocks.h"

enum { CELLS = 80 * 24 };

static void show_at(Run *run, double time)
{
    run_advance(run, instant_at(time), SIZE_MAX, NULL, NULL);
    picture_draw(&run->picture, run->sim.now);
}

static void open_on(Run *run, const char *text, Display display)
{
    run_start(run, scene_of(text));
    run_show(run, display);
    show_at(run, 0);
}

static void open_scene(Run *run, const char *text)
{
    open_on(run, text, display_of(80, 24, CHARSET_BLOCKS));
}

static int cells_of(const Run *run, Role role)
{
    int count = 0;
    for (uint32_t i = 0; i < canvas_size(&run->picture.frame); i++)
        count += run->picture.frame.cells[i].ink.role == role;
    return count;
}

static int cells_in(const Run *run, Role role, Color color)
{
    int count = 0;
    for (const Cell *cell = run->picture.frame.cells; cell < run->picture.frame.cells + CELLS;
         cell++)
        count += cell->ink.role == role && cell->ink.color == color;
    return count;
}

static Style style_of(Ink ink, uint32_t glyph, const Theme *theme)
{
    return appearance_of(&(Cell){.glyph = glyph, .ink = ink}, theme).style;
}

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

static void assert_same_frame(const Run *a, const Run *b)
{
    assert_memory_equal(a->picture.frame.cells, b->picture.frame.cells, CELLS * sizeof(Cell));
}

TEST(the_palettes_come_round_to_the_scenes_own_colours)
{
    Scene scene = scene_of("ball 9 9 1 0 color=#123456\nball 30 9 1 0");
    Color by_chance = scene.styles[1].color;
    Palette palette;
    assert_true(palette_parse(&palette, "1,2", &(Problem){0}));
    for (int i = 0; i < PALETTE_KINDS - 1; i++) {
        scene_paint(&scene, &palette);
        assert_int_not_equal(scene.styles[0].color, 0x123456);
        palette_next(&palette);
    }
    scene_paint(&scene, &palette);
    assert_int_equal(scene.styles[0].color, 0x123456);
    assert_int_equal(scene.styles[1].color, by_chance);
    assert_string_equal(palette_next(&palette), "your list");
    scene_free(&scene);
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

TEST(a_fading_colour_keeps_its_hue_and_never_turns_grey)
{
    for (int k = 0; k < 2 * 3 * WHEEL_HUES * SHADES; k++) {
        int i = k / 2, solid = k % 2;
        Theme theme = theme_new(DEPTH_256, (Ground)(i / WHEEL_HUES / SHADES));
        Color color = color_wheel((double)(i / SHADES % WHEEL_HUES) / WHEEL_HUES);
        Ink ink = {.color = color,
                   .role = ROLE_TRAIL,
                   .shade = i % SHADES,
                   .mask = solid ? UPPER_MASK : 0};
        int cube = style_of(ink, '.', &theme).color - 16;
        assert_in_range(cube, 1, 214);
        int levels[] = {cube / 36, cube / 6 % 6, cube % 6};
        assert_false(levels[0] == levels[1] && levels[1] == levels[2]);
        for (int a = 0; a < 3; a++)
            for (int b = 0; b < 3; b++)
                assert_false(color_channel(color, a) > color_channel(color, b) + 40 &&
                             levels[a] < levels[b]);
    }
}

TEST(colours_suit_the_background_and_a_users_own_stay)
{
    Color yellow;
    Theme dark = theme_new(DEPTH_DIRECT, GROUND_DARK),
          light = theme_new(DEPTH_DIRECT, GROUND_LIGHT);
    assert_true(color_parse("yellow", 6, &yellow));
    assert_true(color_channel(style_rgb(yellow, &dark), 1) > color_channel(yellow, 1));
    assert_true(color_channel(style_rgb(yellow, &light), 1) < color_channel(yellow, 1));
    assert_int_equal(style_rgb(0x804020, &dark), 0x804020);
    assert_int_equal(style_rgb(color_numbered(208), &dark), 0xff8700);
    assert_int_equal(theme_on(DEPTH_256, 0xfdf6e3).ground, GROUND_LIGHT);
    assert_int_equal(theme_on(DEPTH_256, 0x282a36).ground, GROUND_DARK);
    for (ColorDepth depth = DEPTH_8; depth <= DEPTH_DIRECT; depth++) {
        Theme theme = theme_new(depth, GROUND_DARK);
        Ink ink = {.color = color_numbered(5), .role = ROLE_BALL};
        assert_int_equal(style_of(ink, 'o', &theme).color, 5);
    }
}

TEST(a_late_answer_about_the_background_repaints_a_still_picture)
{
    Run run;
    FrameDiff diff = {0};
    open_on(&run, "border off\nball 80 48 0 0 radius=4 color=green",
            display_of(80, 24, CHARSET_BRAILLE));
    diff_reset(&diff, CELLS, theme_new(DEPTH_256, GROUND_AUTO));
    for (int i = 0; i < 3; i++) {
        if (i == 2)
            diff_restyle(&diff, &run.picture, theme_on(DEPTH_256, 0));
        show_at(&run, 0);
        diff_find(&diff, &run.picture);
        diff_choose(&diff, &run.picture, INFINITY);
        assert_int_equal(diff.count, i == 1 ? 0 : cells_of(&run, ROLE_BALL));
    }
    assert_int_equal(diff.list[0].look.style.color, 46);
    diff_free(&diff);
    run_free(&run);
}

TEST(a_wall_glows_briefly_where_it_was_hit_but_never_strobes)
{
    Run run;
    open_scene(&run, "circle 80 48 44\nball 80 48 20 0 radius=4 color=#ff0000");
    show_at(&run, 1.9);
    assert_int_equal(cells_of(&run, ROLE_GLOW), 0);
    show_at(&run, 2.3);
    assert_in_range(cells_in(&run, ROLE_GLOW, 0xff0000), 5, 40);
    for (int i = 0; i < CELLS; i++)
        assert_true(run.picture.frame.cells[i].ink.role != ROLE_GLOW || i % 80 > 54);
    show_at(&run, 3);
    assert_int_equal(cells_of(&run, ROLE_GLOW), 0);
    run_free(&run);

    open_scene(&run, "ball 80 48 9000 7000");
    for (int frame = 40; frame < 90; frame++) {
        show_at(&run, frame / 30.0);
        assert_int_equal(cells_of(&run, ROLE_GLOW), 0);
    }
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

static const char *const busy_scenes[] = {
    "classic", "gas",
    "gravity 40\nrestitution 0.5\nball 20 9 9 0 radius=4\nball 22 30 0 0 color=speed\npeg 40 70 5",
    "trail inf\nball 20 9 90 70\nball 50 30 -80 33"};

TEST(a_frame_does_not_depend_on_those_drawn_before)
{
    for (size_t i = 0; i < COUNT_OF(busy_scenes); i++) {
        name_case("%zu", i);
        Run often, seldom;
        open_scene(&often, busy_scenes[i]);
        open_scene(&seldom, busy_scenes[i]);
        for (int frame = 1; frame <= 300; frame++) {
            show_at(&often, frame / 30.0);
            if (frame % 37 != 0)
                continue;
            show_at(&seldom, frame / 30.0);
            assert_same_frame(&often, &seldom);
        }
        run_free(&often);
        run_free(&seldom);
    }
}

/* Each memory is recalled into a run that was simulated to its time with no picture. */
TEST(a_picture_goes_on_from_any_memory_as_it_did)
{
    static const int order[] = {1, 3, 0, 2};
    for (size_t i = 0; i < COUNT_OF(busy_scenes); i++) {
        Run first;
        Past memories[COUNT_OF(order)];
        open_on(&first, busy_scenes[i], display_of(33, 9, CHARSET_ASCII));
        for (size_t k = 0; k < COUNT_OF(order); k++) {
            show_at(&first, 2.0 * (double)k);
            memories[k] = past_copy(&first.picture.past);
            assert_in_range(past_size(&memories[k]), 1, 60000);
        }
        run_free(&first);
        for (size_t k = 0; k < COUNT_OF(order); k++) {
            name_case("%zu, %zu", i, k);
            Run unbroken, resumed;
            open_scene(&unbroken, busy_scenes[i]);
            run_start(&resumed, scene_of(busy_scenes[i]));
            run_advance(&resumed, instant_at(2 * order[k]), SIZE_MAX, NULL, NULL);
            run_show(&resumed, display_of(80, 24, CHARSET_BLOCKS));
            picture_recall(&resumed.picture, &memories[order[k]]);
            for (int step = 0; step < 4; step++) {
                show_at(&unbroken, 2 * order[k] + 0.7 * step);
                show_at(&resumed, 2 * order[k] + 0.7 * step);
                assert_same_frame(&unbroken, &resumed);
            }
            assert_int_equal(resumed.picture.past.permanent.paint.dots,
                             unbroken.picture.past.permanent.paint.dots);
            past_free(&memories[order[k]]);
            run_free(&unbroken);
            run_free(&resumed);
        }
    }
}

TEST(paint_follows_its_ball_s_colour_can_be_wiped_and_stops_growing)
{
    Run run;
    open_scene(&run,
               "trail inf\nwall 80 0 80 96\nball 9 9 900 710 color=1\nball 99 9 900 710 color=2");
    show_at(&run, 5);
    Past memory = past_copy(&run.picture.past);
    scene_repaint(&run.scene, &(Palette){PALETTE_LIST, {0x123456, color_numbered(2)}, 2});
    show_at(&run, 5);
    assert_int_equal(cells_in(&run, ROLE_TRAIL, color_numbered(1)), 0);
    assert_true(cells_in(&run, ROLE_TRAIL, 0x123456) > 500);
    run.scene.world.numbers[0] = 3;
    permanent_forget(&run.picture.past.permanent, &run.scene.world, 1, 2);
    show_at(&run, 5);
    assert_true(cells_in(&run, ROLE_TRAIL, 0x123456) < 60);
    run.scene.world.numbers[0] = 1;
    assert_true(cells_in(&run, ROLE_TRAIL, color_numbered(2)) > 500);
    picture_recall(&run.picture, &memory);
    show_at(&run, 5);
    assert_true(cells_in(&run, ROLE_TRAIL, 0x123456) > 500);

    uint64_t early = run.picture.past.permanent.paint.dots;
    show_at(&run, 400);
    uint64_t late = run.picture.past.permanent.paint.dots;
    show_at(&run, 405);
    assert_true(late > early && run.picture.past.permanent.paint.dots - late < early / 100);
    past_free(&memory);
    run_free(&run);
}

TEST(a_fade_ends_empty_sends_a_cell_only_a_few_times_and_can_be_undone)
{
    Run run, unfaded;
    open_scene(&run, "star");
    open_scene(&unfaded, "star");
    show_at(&unfaded, 30);
    FrameDiff diff = {0};
    diff_reset(&diff, CELLS, theme_new(DEPTH_256, GROUND_DARK));
    uint32_t sent = 0;
    for (int step = 0; step <= 40; step++) {
        picture_fade(&run.picture, step / 40.0);
        show_at(&run, 30);
        diff_find(&diff, &run.picture);
        diff_choose(&diff, &run.picture, INFINITY);
        sent += diff.count;
    }
    assert_int_equal(cells_of(&run, ROLE_EMPTY), CELLS);
    int drawn = CELLS - cells_of(&unfaded, ROLE_EMPTY);
    assert_in_range(sent, 2 * drawn, 4 * drawn + 40);
    picture_fade(&run.picture, 0);
    show_at(&run, 30);
    assert_same_frame(&run, &unfaded);
    diff_free(&diff);
    run_free(&run);
    run_free(&unfaded);
}

TEST(a_vast_curve_costs_only_its_part_on_the_screen)
{
    Run run;
    open_on(
        &run,
        "border off\narc 80 100090 1e5 100 80\nellipse 80 -99990 9e5 1e5 color=3\nball 80 48 0 0",
        display_of(80, 24, CHARSET_BRAILLE));
    assert_in_range(run.picture.walls[0].strokes, 2 * 160, 2 * 164);
    assert_int_equal(cells_in(&run, ROLE_WALL, color_numbered(3)), 80);
    run_free(&run);
}

TEST(a_colour_number_stays_unless_it_would_vanish)
{
    const struct {
        Ground ground;
        uint8_t number;
        bool stays;
    } cases[] = {{GROUND_DARK, 16, false},  {GROUND_DARK, 0, false},    {GROUND_LIGHT, 231, false},
                 {GROUND_LIGHT, 15, false}, {GROUND_LIGHT, 226, false}, {GROUND_LIGHT, 16, true},
                 {GROUND_DARK, 231, true},  {GROUND_DARK, 208, true},   {GROUND_AUTO, 16, true}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%zu", i);
        Theme theme = theme_new(DEPTH_256, cases[i].ground);
        Ink ink = {.role = ROLE_BALL, .color = color_numbered(cases[i].number)};
        assert_int_equal(style_of(ink, 'o', &theme).color == cases[i].number, cases[i].stays);
    }
}

TEST(eight_colours_are_never_bold_on_a_light_ground)
{
    Ink wall = {.role = ROLE_WALL, .color = 0x00ffff};
    Theme dark = theme_new(DEPTH_8, GROUND_DARK), light = theme_new(DEPTH_8, GROUND_LIGHT);
    assert_true(style_of(wall, GLYPH_BRAILLE | 1, &dark).bold);
    assert_false(style_of(wall, GLYPH_BRAILLE | 1, &light).bold);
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

TEST(the_terminals_hues_sweep_once_across_letters)
{
    SceneWishes wishes = scene_wishes_new();
    wishes.palette.kind = PALETTE_TERMINAL;
    Run run;
    run_start(&run, scene_with("clock", wishes));
    run_show(&run, display_of(80, 24, CHARSET_BLOCKS));
    show_at(&run, 20);
    int painted = 0;
    for (int i = 0; i < CELLS; i++) {
        Ink ink = run.picture.frame.cells[i].ink;
        if (ink.role != ROLE_TRAIL || i % 80 * 6 / 80 != (i % 80 + 1) * 6 / 80)
            continue;
        assert_int_equal(ink.color, color_numbered((uint8_t[]){1, 3, 2, 6, 4, 5}[i % 80 * 6 / 80]));
        painted++;
    }
    assert_in_range(painted, 101, CELLS);
    run_free(&run);
}

RUN_TESTS(CASE(a_colour_number_stays_unless_it_would_vanish),
          CASE(eight_colours_are_never_bold_on_a_light_ground),
          CASE(the_palettes_come_round_to_the_scenes_own_colours),
          CASE(a_solid_ball_has_its_area_and_stays_round_in_any_font),
          CASE(a_tail_tapers_and_fades_behind_a_ball_that_has_stopped),
          CASE(a_fading_colour_keeps_its_hue_and_never_turns_grey),
          CASE(colours_suit_the_background_and_a_users_own_stay),
          CASE(a_late_answer_about_the_background_repaints_a_still_picture),
          CASE(a_wall_glows_briefly_where_it_was_hit_but_never_strobes),
          CASE(a_small_ball_glides_at_its_size_and_a_settling_pile_stands_still),
          CASE(a_frame_does_not_depend_on_those_drawn_before),
          CASE(a_picture_goes_on_from_any_memory_as_it_did),
          CASE(paint_follows_its_ball_s_colour_can_be_wiped_and_stops_growing),
          CASE(a_fade_ends_empty_sends_a_cell_only_a_few_times_and_can_be_undone),
          CASE(a_vast_curve_costs_only_its_part_on_the_screen),
          CASE(no_edge_is_reversed_and_only_a_covered_cell_has_a_background),
          CASE(a_ball_is_lit_from_the_upper_left_and_outshines_its_tail),
          CASE(a_crystal_looks_packed_and_a_lone_ball_weaves_a_web),
          CASE(the_terminals_hues_sweep_once_across_letters))
