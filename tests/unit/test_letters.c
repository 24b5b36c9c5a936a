/* Words and text art as outlines with balls inside. */
#include "scene/letters/contour.h"
#include "scene/letters/font.h"
#include "support.h"
#include "term/charset.h"

static bool letter(Scene *scene, const Builtin *kind, Span text, Problem *problem)
{
    SceneWishes wishes = scene_wishes_new();
    charset_choose(CHARSET_AUTO);
    return scene_setup(scene, &(Source){.name = "test", .builtin = kind, .text = text}, &wishes,
                       problem);
}

static Scene scene_from_letters(const Builtin *kind, const char *text)
{
    Scene scene;
    Problem problem;
    if (!letter(&scene, kind, span_of(text), &problem))
        fail_msg("%s", problem.text);
    return scene;
}

static Box bounds_of(const World *world)
{
    Box bounds = BOX_EMPTY;
    for (uint32_t i = 0; i < world->shape_count; i++)
        bounds = box_with(bounds, world->shapes[i].segment.a);
    return bounds;
}

static void assert_balls_stay_in(Scene *scene, double seconds)
{
    Log log = {0};
    assert_true(run_world(&scene->world, seconds, &log) > scene->world.ball_count);
    for (size_t i = 0; i < log.count; i++)
        assert_true(inside_walls(&scene->world, log.items[i].after.pos));
    free(log.items);
}

TEST(every_character_has_a_glyph_of_its_own_that_holds_its_balls)
{
    uint64_t glyphs[0x7f] = {0};
    for (int code = '!'; code <= '~'; code++) {
        char character = (char)code;
        name_case("%c", character);
        uint64_t *glyph = &glyphs[code];
        for (int bit = 0; bit < FONT_WIDTH * FONT_HEIGHT; bit++)
            *glyph = *glyph << 1 | font_ink(character, bit % FONT_WIDTH, bit / FONT_WIDTH);
        for (const uint64_t *other = &glyphs[' ']; other < glyph; other++)
            assert_int_not_equal(*glyph, *other);
        Scene scene = scene_from_letters(&BUILTIN_TEXT, (char[]){character, '\0'});
        assert_balls_stay_in(&scene, 30);
        scene_free(&scene);
    }
}

static void add_side(void *world, Segment side)
{
    add_wall(world, side);
}

TEST(the_outlines_of_any_bitmap_hold_just_its_ink_with_room_round_it)
{
    Random random = {1};
    for (int round = 0; round < 200; round++) {
        World world = scene_new().world;
        Bitmap bitmap = bitmap_new(9, 7, 1);
        for (int i = 0; i < 9 * 7; i++)
            bitmap.ink[i] = random_below(&random, 10) < 2 + (uint32_t)round % 7;
        contour_trace(&bitmap, add_side, &world);
        for (int i = 0; i < 9 * 7; i++) {
            int row = i / 9;
            Vec middle = {i % 9 + 0.5, row + 0.5};
            assert_int_equal(inside_walls(&world, middle), bitmap.ink[i]);
            for (uint32_t k = 0; k < world.shape_count && bitmap.ink[i]; k++)
                assert_between(segment_distance(world.shapes[k].segment, middle), 0.43, INFINITY);
        }
        free(bitmap.ink);
        world_free(&world);
    }
}

TEST(words_wrap_to_be_as_large_as_fits_and_each_part_gets_a_ball)
{
    Scene scene = scene_from_letters(&BUILTIN_TEXT, "  HELLO   WORLD ");
    Vec size = box_size(bounds_of(&scene.world));
    assert_near(size.y, 0.92 * 96, 0.5); /* two lines, of 28 by 17 pixels */
    assert_near(size.x / size.y, 28.16 / 17.16, 0.01);
    scene_free(&scene);

    scene = scene_from_letters(&BUILTIN_TEXT, ":i");
    assert_near(box_size(bounds_of(&scene.world)).y, 0.92 * 96, 0.01);
    bool quarters[4] = {false};
    for (uint32_t i = 0; i < 4; i++) {
        Vec pos = scene.world.balls[i].pos;
        quarters[pos.x < 80 ? pos.y > 48 : 2 + (pos.y > 20)] = true;
    }
    assert_true(quarters[0] && quarters[1] && quarters[2] && quarters[3]);
    scene_free(&scene);
}

TEST(a_logo_as_people_save_it_gives_the_same_scene)
{
    const char *forms[] = {
        "\n\n#\t##\r\n####    #   \r\n\r\n",
        "\xef\xbb\xbf#       ##\r####    #",
        "\xe2\x96\x88\xc2\xa0      \xe7\x8e\x89\n/e\xcc\x81_|\xe2\xa0\x80   \\\n",
        "\033[38;5;40m#\033[0m       ##\n####    #",
        "\033[?25l\033[31m#\033(B\033[m       ##\033[K\n####    #\033[?25h",
        "   #       ##\n   ####    #\n",
    };
    Scene clean = scene_from_letters(&BUILTIN_LOGO, "#       ##\n####    #\n");
    Vec size = box_size(bounds_of(&clean.world));
    assert_near(size.x / size.y, 10.16 / 4.32, 1e-4);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        name_case("%s", forms[i]);
        Scene scene = scene_from_letters(&BUILTIN_LOGO, forms[i]);
        assert_int_equal(scene.world.shape_count, clean.world.shape_count);
        assert_int_equal(scene.world.ball_count, clean.world.ball_count);
        assert_memory_equal(scene.world.balls, clean.world.balls,
                            clean.world.ball_count * sizeof(Ball));
        for (uint32_t k = 0; k < clean.world.shape_count; k++)
            assert_true(
                vec_equal(scene.world.shapes[k].segment.a, clean.world.shapes[k].segment.a));
        scene_free(&scene);
    }
    assert_balls_stay_in(&clean, 30);
    scene_free(&clean);
}

TEST(what_cannot_be_drawn_is_refused_with_its_cause)
{
    char wide[202] = "", tall[203] = "", wordy[400] = "";
    memset(wide, '#', sizeof wide - 1);
    for (size_t i = 0; i + 1 < sizeof tall; i++)
        tall[i] = i % 2 ? '\n' : '#';
    for (size_t i = 0; i + 1 < sizeof wordy; i++)
        wordy[i] = i % 5 ? 'w' : ' ';
    const struct {
        const Builtin *kind;
        Span text;
        const char *cause;
    } cases[] = {
        {&BUILTIN_TEXT, span_of("caf\xc3\xa9"), "'\xc3\xa9' (U+00E9)"},
        {&BUILTIN_TEXT, span_of("a\tb"), "U+0009"},
        {&BUILTIN_TEXT, span_of("a\xff"), "byte 0xff"},
        {&BUILTIN_TEXT, span_of("  "), "give some letters"},
        {&BUILTIN_TEXT, span_of(wordy), "too long to read"},
        {&BUILTIN_LOGO, span_of(" \t\n\n"), "nothing but spaces"},
        {&BUILTIN_LOGO, span_of("#\xe9#"), "not UTF-8"},
        {&BUILTIN_LOGO, {"#\0#\0", 4}, "not UTF-8"},
        {&BUILTIN_LOGO, span_of("#\033[2J"), "U+001B"},
        {&BUILTIN_LOGO, span_of(wide), "200 columns by 100 lines"},
        {&BUILTIN_LOGO, span_of(tall), "200 columns by 100 lines"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%s", cases[i].cause);
        Scene scene;
        Problem problem;
        assert_false(letter(&scene, cases[i].kind, cases[i].text, &problem));
        assert_contains(problem.text, cases[i].cause);
    }
}

TEST(the_largest_logo_is_within_the_limits_of_a_scene)
{
    char *art = memory_zeroed(100 * 201 + 1, 1);
    for (int i = 0; i < 100 * 201; i++)
        art[i] = (char)(i % 201 == 200 ? '\n' : i % 2 ? '#' : ' ');
    Scene scene = scene_from_letters(&BUILTIN_LOGO, art);
    assert_in_range(scene.world.shape_count, 30000, MOST_OBSTACLES);
    scene_free(&scene);
    free(art);
}

RUN_TESTS(CASE(every_character_has_a_glyph_of_its_own_that_holds_its_balls),
          CASE(the_outlines_of_any_bitmap_hold_just_its_ink_with_room_round_it),
          CASE(words_wrap_to_be_as_large_as_fits_and_each_part_gets_a_ball),
          CASE(a_logo_as_people_save_it_gives_the_same_scene),
          CASE(what_cannot_be_drawn_is_refused_with_its_cause),
          CASE(the_largest_logo_is_within_the_limits_of_a_scene))
