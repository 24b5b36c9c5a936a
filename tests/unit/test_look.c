/* Palettes and themes, solid balls, tails, glows, and the picture's memory. */
#include "support.h"

TEST(the_palettes_come_round_to_the_scenes_own_colours)
{
    Scene scene = scene_of("ball 9 9 1 0 color=#123456\nball 30 9 1 0");
    Color by_chance = scene.looks[1].color;
    Palette palette;
    assert_true(palette_parse(&palette, "1,2", &(Problem){0}));
    for (int i = 0; i < PALETTE_KINDS - 1; i++) {
        scene_paint(&scene, &palette);
        assert_int_not_equal(scene.looks[0].color, 0x123456);
        palette_next(&palette);
    }
    scene_paint(&scene, &palette);
    assert_int_equal(scene.looks[0].color, 0x123456);
    assert_int_equal(scene.looks[1].color, by_chance);
    assert_string_equal(palette_next(&palette), "your list");
    scene_free(&scene);
}

RUN_TESTS(CASE(the_palettes_come_round_to_the_scenes_own_colours))
