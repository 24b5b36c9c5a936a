/* Palettes and themes: what a colour comes out as. */
#include "stage.h"
#include "term/diff.h"
#include "view/appearance.h"
#include "view/glyphs.h"

static Style style_of(Ink ink, uint32_t glyph, const Theme *theme)
{
    return appearance_of(&(Cell){.glyph = glyph, .ink = ink}, theme).style;
}

TEST(the_palettes_come_round_to_the_scenes_own_colours)
{
    Scene scene = scene_of("ball 9 9 1 0 color=#123456\nball 30 9 1 0");
    Color by_chance = scene.styles[1].color;
    Palette palette;
    assert_true(palette_parse(&palette, "1,2", "--palette", &(Problem){0}));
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
        if ((ink.role != ROLE_TRAIL && ink.role != ROLE_WALL) ||
            i % 80 * 6 / 80 != (i % 80 + 1) * 6 / 80)
            continue;
        assert_int_equal(ink.color, color_numbered((uint8_t[]){1, 3, 2, 6, 4, 5}[i % 80 * 6 / 80]));
        painted++;
    }
    assert_in_range(painted, 101, CELLS);
    run_free(&run);
}

TEST(with_no_shades_even_the_brightest_tail_is_hatched_and_paint_is_not)
{
    Theme theme = theme_new(DEPTH_8, GROUND_DARK);
    Cell cell = {
        .ink = {.color = COLOR_CLASSIC, .mask = WHOLE_MASK, .role = ROLE_TRAIL, .shade = 1}};
    assert_int_equal(appearance_of(&cell, &theme).glyph, GLYPH_MEDIUM_SHADE);
    cell.ink.crisp = true;
    assert_int_equal(appearance_of(&cell, &theme).glyph, ' ');
}

TEST(a_colour_does_not_depend_on_which_was_asked_for_before)
{
    Theme dark = theme_new(DEPTH_DIRECT, GROUND_DARK),
          light = theme_new(DEPTH_DIRECT, GROUND_LIGHT);
    Ink wall = {.color = 0x90c0ff, .mask = WHOLE_MASK, .role = ROLE_WALL, .shade = 4}, trail = wall;
    trail.role = ROLE_TRAIL;
    int alone = style_color(trail, &dark);
    style_color(wall, &light); /* another theme empties the cache */
    assert_int_not_equal(style_color(wall, &dark), alone);
    assert_int_equal(style_color(trail, &dark), alone);
}

RUN_TESTS(CASE(the_palettes_come_round_to_the_scenes_own_colours),
          CASE(a_fading_colour_keeps_its_hue_and_never_turns_grey),
          CASE(colours_suit_the_background_and_a_users_own_stay),
          CASE(a_late_answer_about_the_background_repaints_a_still_picture),
          CASE(a_colour_number_stays_unless_it_would_vanish),
          CASE(eight_colours_are_never_bold_on_a_light_ground),
          CASE(the_terminals_hues_sweep_once_across_letters),
          CASE(with_no_shades_even_the_brightest_tail_is_hatched_and_paint_is_not),
          CASE(a_colour_does_not_depend_on_which_was_asked_for_before))
