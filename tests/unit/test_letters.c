/* Words and text art as outlines with balls inside. */
#include "base/glyph.h"
#include "scene/letters/contour.h"
#include "scene/letters/cover.h"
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
    uint64_t glyphs[0x100] = {0};
    for (wchar_t code = '!'; code <= 0xff; code = code == '~' ? 0xc0 : code + 1) {
        FontGlyph found;
        if (code == 0xd7 || code == 0xf7) /* no letters */
            continue;
        name_case("U+%04X", (unsigned)code);
        assert_true(font_find(code, &found));
        uint64_t *glyph = &glyphs[code];
        for (int bit = 0; bit < FONT_WIDTH * (FONT_HEIGHT + FONT_MOST_RISE); bit++)
            *glyph =
                *glyph << 1 | font_ink(found, bit % FONT_WIDTH, bit / FONT_WIDTH - FONT_MOST_RISE);
        for (const uint64_t *other = &glyphs[' ']; other < glyph; other++)
            assert_int_not_equal(*glyph, *other);
        Scene scene = scene_from_letters(&BUILTIN_TEXT, glyph_text((uint32_t)code).text);
        assert_balls_stay_in(&scene, 30);
        scene_free(&scene);
    }
}

static void add_side(void *world, Segment side, Color ink)
{
    (void)ink;
    add_wall(world, side);
}

TEST(the_outlines_of_any_bitmap_hold_just_its_ink_with_room_round_it)
{
    Random random = {1};
    for (int round = 0; round < 200; round++) {
        World world = scene_new().world;
        Bitmap bitmap = bitmap_new(9, 7, 1);
        for (int i = 0; i < 9 * 7; i++)
            bitmap.ink[i] =
                random_below(&random, 10) < 2 + (uint32_t)round % 7 ? PIXEL_PLAIN : PIXEL_BLANK;
        contour_trace(&bitmap, add_side, &world);
        for (int i = 0; i < 9 * 7; i++) {
            int row = i / 9;
            Vec middle = {i % 9 + 0.5, row + 0.5};
            assert_int_equal(inside_walls(&world, middle), bitmap.ink[i] == PIXEL_PLAIN);
            for (uint32_t k = 0; k < world.shape_count && bitmap.ink[i] == PIXEL_PLAIN; k++)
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
        "\033[38;5;40m#       ##\n####    #\033[0m",
        "\033[?25l\033[1m#\033(B\033[m       ##\033[K\n####    #\033[?25h",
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
        {&BUILTIN_TEXT, span_of("aЖ"), "'Ж' (U+0416)"},
        {&BUILTIN_TEXT, span_of("a\ab"), "U+0007"},
        {&BUILTIN_TEXT, span_of("a\xff"), "byte 0xff"},
        {&BUILTIN_TEXT, span_of("  "), "give some letters"},
        {&BUILTIN_TEXT, span_of(wordy), "too long to read"},
        {&BUILTIN_LOGO, span_of(" \t\n\n"), "nothing but spaces"},
        {&BUILTIN_LOGO, span_of("#\xe9#"), "not UTF-8"},
        {&BUILTIN_LOGO, {"#\0#\0", 4}, "not UTF-8"},
        {&BUILTIN_SMASH, span_of(" \n\033[31m"), "no text"},
        {&BUILTIN_SMASH, {"a\0b", 3}, "binary"},
        {&BUILTIN_SMASH, {"\033[Ka\0b", 6}, "binary"},
        {&BUILTIN_SMASH, span_of("\033_Ga=T;AAAA\033\\\n"), "chafa -f symbols"},
        {&BUILTIN_SMASH, {"\x89PNG\r\n\x1a\n\0", 9}, "chafa -f symbols"},
        {&BUILTIN_SMASH, {"\xff\xfeh\0i\0", 6}, "iconv -f UTF-16 -t UTF-8"},
        {&BUILTIN_LOGO, {"\x54\x25\x57\x25\n\0", 6}, "iconv -f UTF-16LE -t UTF-8"},
        {&BUILTIN_SMASH, {"\xff\xfe\0\0h\0\0\0", 8}, "iconv -f UTF-32 -t UTF-8"},
        {&BUILTIN_LOGO, span_of("\033_Ga=T;AAAA\033\\\n"), "chafa -f symbols"},
        {&BUILTIN_LOGO, {"\0h\0i", 4}, "iconv -f UTF-16BE -t UTF-8"},
        {&BUILTIN_SMASH, span_of("\xc9\xcd\xcd\xcd\xcd\xcd\xcd\xbb\n\xba menu \xba"),
         "iconv -f CP437"},
        {&BUILTIN_LOGO, {"\xdb\xdb\032SAUCE00\0", 11}, "iconv -f CP437"},
        {&BUILTIN_CLOCK, span_of(""), "strftime"},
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

static bool have_same_walls(const Builtin *kind, const char *one, const char *other)
{
    Scene a = scene_from_letters(kind, one), b = scene_from_letters(kind, other);
    bool same = a.world.shape_count == b.world.shape_count;
    for (uint32_t i = 0; same && i < a.world.shape_count; i++)
        same = vec_equal(a.world.shapes[i].segment.a, b.world.shapes[i].segment.a);
    scene_free(&a);
    scene_free(&b);
    return same;
}

TEST(words_as_people_type_them_are_the_same_letters)
{
    assert_true(have_same_walls(&BUILTIN_TEXT, "Zoe\xcc\x88 – “It’s…”", "Zoë - \"It's...\""));
    assert_true(have_same_walls(&BUILTIN_TEXT, "a\r\nb\n", "a\nb"));
    assert_false(have_same_walls(&BUILTIN_TEXT, "a\nb", "a b"));
}

TEST(marks_moves_shades_and_coloured_spaces_give_the_plain_shapes)
{
    const char *pairs[][2] = {{"${c1}██\n█${c1}█", "██\n██"},
                              {"$1██\n█$1$$", "██\n██"},
                              {"$1##$ ##\n$1######", "${c1}### ##\n######"},
                              {"$$ $x", "## ##"},
                              {"##\n$1##\n$2##", "$1##\n##\n$2##"},
                              {"${c1}$$ $1", "## ##"},
                              {"\033[7;38;2;0;0;0m \033[0m ####\n\033[7;30m \033[m #", "####\n#"},
                              {"\033[41m  \033[0m\n\033[31;7m  ", "██\n██"},
                              {"█\033[2C█\n█\033[2C█\n\033[2A\033[9999999D", "█  █\n█  █"},
                              {"█░░█\n█░░█", "█  █\n█  █"},
                              {"old\033[2J\r#\033]0;title\a#", "##"},
                              {"⣿⠛⣤", "█▀▄"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        name_case("%s", pairs[i][1]);
        assert_true(have_same_walls(&BUILTIN_LOGO, pairs[i][0], pairs[i][1]));
    }
}

TEST(ink_has_the_shape_of_its_character)
{
    const struct {
        uint32_t character;
        Cover cover;
    } cases[] = {{L'▄', {1, 2, 2}},       {L'▐', {2, 1, 2}},    {L'▚', {2, 2, 9}},
                 {L'▃', {1, 8, 0xe0}},    {L'▎', {8, 1, 3}},    {L'⢁', {2, 4, 0x81}},
                 {L'┗', {4, 8, 0xee666}}, {0x1fb00, {2, 3, 1}}, {0x1fb14, {2, 3, 22}},
                 {0x1fb3b, {2, 3, 62}},   {0x1cd00, {2, 4, 4}}, {0x1cde5, {2, 4, 0xfe}},
                 {'/', {1, 1, 1}},        {0x1d400, {1, 1, 1}}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("U+%04X", cases[i].character);
        Cover cover = cover_of(cases[i].character, false);
        assert_true(cover.across == cases[i].cover.across && cover.down == cases[i].cover.down &&
                    cover.bits == cases[i].cover.bits);
    }
    const char *rings[] = {
        "█▀▀█\n█▄▄█",
        "⡏⠉⠉⢹\n⣇⣀⣀⣸",
        "┏━━┓\n┗━━┛",
        " __\n|__|",
        "a\n ___\n|   |\n|___|\ntent",
        "a\n ___\n|   |\n|___|\n2000!",
        "The tent.\n ___________\n|           |\n|           | it's\n|___________|\n(c) Zoë, 1999"};
    for (size_t i = 0; i < COUNT_OF(rings); i++) {
        Scene scene = scene_from_letters(&BUILTIN_LOGO, rings[i]);
        assert_false(inside_walls(&scene.world, (Vec){80.1, 48.1}));
        assert_balls_stay_in(&scene, 20);
        scene_free(&scene);
    }
}

TEST(each_colour_of_a_logo_is_a_part_that_keeps_its_balls)
{
    Scene scene = scene_from_letters(
        &BUILTIN_LOGO, "\033[31m██\033[38;2;1;200;3m██\n\033[31m██\033[38:2::1:200:3m██");
    run_world(&scene.world, 60, NULL);
    assert_int_equal(scene.world.ball_count, 8);
    for (uint32_t i = 0; i < 8; i++) {
        assert_int_equal(scene.styles[i].color, i % 2 ? 0x01c803 : color_numbered(1));
        assert_int_equal(scene.world.balls[i].pos.x > 80, i % 2);
    }
    scene_free(&scene);
}

TEST(shading_in_letters_is_no_drawing_in_lines)
{
    assert_true(have_same_walls(&BUILTIN_LOGO, " .MMMM.\n/NNNNNN\\", " ######\n########"));
    assert_true(have_same_walls(&BUILTIN_LOGO, "Hello, world.", "###### ######"));
}

TEST(the_padding_of_a_slow_terminal_is_not_binary)
{
    Scene scene;
    static const char cleared[] = "\033[H\033[J\0\0\0\0hi\r\n";
    assert_true(letter(&scene, &BUILTIN_SMASH, (Span){cleared, sizeof cleared - 1}, &(Problem){0}));
    assert_int_equal(scene.smash.count, 2);
    scene_free(&scene);
}

RUN_TESTS(CASE(the_padding_of_a_slow_terminal_is_not_binary),
          CASE(every_character_has_a_glyph_of_its_own_that_holds_its_balls),
          CASE(the_outlines_of_any_bitmap_hold_just_its_ink_with_room_round_it),
          CASE(words_wrap_to_be_as_large_as_fits_and_each_part_gets_a_ball),
          CASE(a_logo_as_people_save_it_gives_the_same_scene),
          CASE(what_cannot_be_drawn_is_refused_with_its_cause),
          CASE(the_largest_logo_is_within_the_limits_of_a_scene),
          CASE(words_as_people_type_them_are_the_same_letters),
          CASE(marks_moves_shades_and_coloured_spaces_give_the_plain_shapes),
          CASE(ink_has_the_shape_of_its_character),
          CASE(each_colour_of_a_logo_is_a_part_that_keeps_its_balls),
          CASE(shading_in_letters_is_no_drawing_in_lines))
