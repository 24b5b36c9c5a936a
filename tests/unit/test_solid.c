/* Balls, tails and walls in blocks and mosaics, as a terminal would show them. */
#include "stage.h"
#include "user.h"
#include "view/appearance.h"
#include "view/glyphs.h"
#include "view/silhouette.h"

/* Whether a character has ink at a place in its cell, each way from 0 to 1. The characters are read
 * by their names in Unicode, and not by the program's table. */
static bool is_inked(uint32_t glyph, Vec at)
{
    static const uint8_t quadrants[] = {4, 8, 1, 13, 9, 7, 11, 2, 6, 14},
                         eighths[] = {2, 3, 5, 6, 7};
    /* Each diagonal's height at the cell's left and right side, in thirds, were it to go on. */
    static const int8_t diagonals[][2] = {
        {2, 4}, {2, 3}, {1, 5}, {1, 3}, {0, 6}, {1, -1}, {1, 0}, {2, -2}, {2, 0}, {3, -3}, {2, 1},
        {4, 2}, {3, 2}, {5, 1}, {3, 1}, {6, 0}, {-1, 1}, {0, 1}, {-2, 2}, {0, 2}, {-3, 3}, {1, 2}};
    uint32_t block = glyph - 0x2580, piece = glyph - 0x1fb00;
    if (block <= 8)
        return block == 0 ? at.y < 0.5 : 8 * at.y > 8 - block;
    if (block <= 16)
        return block == 16 ? at.x > 0.5 : 8 * at.x < 16 - block;
    if (block == 0x14 || block == 0x15)
        return block == 0x14 ? 8 * at.y < 1 : 8 * at.x > 7;
    if (block >= 0x16 && block <= 0x1f)
        return quadrants[block - 0x16] >> ((at.x > 0.5) + 2 * (at.y > 0.5)) & 1;
    if (piece < 60)
        return (piece + 1 + (piece >= 20) + (piece >= 40)) >> ((at.x > 0.5) + 2 * (int)(3 * at.y)) &
               1;
    if (piece < 104) {
        const int8_t *line = diagonals[(piece - 60) % 22];
        return (3 * at.y > line[0] + (line[1] - line[0]) * at.x) == (piece < 82);
    }
    return piece >= 0x82 && piece <= 0x8b &&
           8 * (piece < 0x87 ? at.y : 1 - at.x) < eighths[(piece - 0x82) % 5];
}

/* What a terminal would show of one sample, as 0xRRGGBB on black. */
static Color sample_shown(const Run *run, int x, int y)
{
    const Canvas *frame = &run->picture.frame;
    Theme theme = theme_new(DEPTH_DIRECT, GROUND_DARK);
    theme.mosaic = frame->view.mosaic;
    Appearance look =
        appearance_of(&frame->cells[y / SAMPLES_Y * frame->view.columns + x / SAMPLES_X], &theme);
    bool inked = is_inked(
        look.glyph, (Vec){(x % SAMPLES_X + 0.5) / SAMPLES_X, (y % SAMPLES_Y + 0.5) / SAMPLES_Y});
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
        Vec place = {(at.x + 0.5) / DOT_SAMPLES_X, (at.y + 0.5) / 2 * tall};
        double light = color_channel(sample_shown(run, at.x, at.y), 0) / 255.0 * tall / 8;
        blob.area += light > 0 ? tall / 8 : 0;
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
        Display display = {{80, 24}, CHARSET_BLOCKS + i % 2, .cell_aspect = 1.5 + 0.5 * (i % 3)};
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
                ? count_bits(cell.ink.mask | cell.behind.mask) / 8 + count_bits(cell.glyph & 0xff)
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

TEST(a_small_mosaic_ball_glides_at_its_size_and_a_settling_pile_stands_still)
{
    Run run;
    for (int radius = 2; radius <= 4; radius++) {
        char text[80];
        snprintf(text, sizeof text,
                 "border off\ntrail 0\nball 40 40 1.6 1.2 radius=%d color=#ff0000", radius);
        open_on(&run, text, display_of(80, 24, CHARSET_MOSAIC));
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
        assert_same_cells(before, run.picture.frame.cells);
    }
    free(before);
    run_free(&run);
}

TEST(no_edge_is_reversed_and_only_a_covered_cell_has_a_background)
{
    const char *scenes[] = {"classic", "pool", "drop", "clock",
                            "fill 9 0 0 160 96 radius=9 color=white\nwall 0 0 160 96"};
    for (size_t i = 0; i < 2 * COUNT_OF(scenes); i++) {
        Run run;
        open_on(&run, scenes[i / 2], display_of(80, 24, CHARSET_BLOCKS + i % 2));
        show_at(&run, 3);
        for (int k = 0; k < CELLS * 3 * (DEPTH_DIRECT + 1); k++) {
            Theme theme = theme_new((ColorDepth)(k / CELLS / 3), (Ground)(k / CELLS % 3));
            theme.mosaic = run.picture.frame.view.mosaic;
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
    assert_true(color_channel(sample_shown(&run, 386, 88), 0) > 150);
    assert_true(color_channel(sample_shown(&run, 420, 106), 0) == 0);
    assert_true(color_channel(sample_shown(&run, 368, 96), 1) >
                1.4 * color_channel(sample_shown(&run, 348, 96), 1));
    assert_true(color_channel(sample_shown(&run, 240, 96), 1) >
                color_channel(sample_shown(&run, 240, 106), 1));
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
    assert_int_equal(sample_shown(&run, 4 * 30, 2 * 26), 0xff0000);
    assert_in_range(color_channel(sample_shown(&run, 4 * 70, 2 * 26), 1), 0x40, 0xc0);
    assert_int_equal(sample_shown(&run, 4 * 125, 2 * 45), 0);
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

TEST(a_ball_or_a_peg_in_blocks_is_the_same_upside_down_and_mirrored_wherever_it_is)
{
    for (int i = 0; i < 120; i++) {
        char text[100];
        Vec centre = {70 + 0.37 * i, 40 + 0.21 * i};
        snprintf(text, sizeof text,
                 i % 2 ? "border off\nball %g %g 0 0 radius=%g"
                       : "border off\nfill 0\npeg %g %g %g",
                 centre.x, centre.y, 1.5 + i % 7 * 0.45);
        name_case("%s", text);
        Run run;
        open_scene(&run, text);
        Box box = BOX_EMPTY;
        for (int k = 0; k < CELLS * SAMPLES; k++)
            if (sample_shown(&run, k % 640, k / 640))
                box = box_with(box, (Vec){k % 640, floor(k / 640.0)});
        Vec sum = vec_add(box.low, box.high);
        assert_between(vec_distance((Vec){(sum.x + 1) / 8, (sum.y + 1) / 4}, centre), 0, 1.6);
        for (int y = (int)box.low.y; y <= box.high.y; y++)
            for (int x = (int)box.low.x; x <= box.high.x; x++)
                assert_true(!sample_shown(&run, x, y) ==
                            !sample_shown(&run, (int)sum.x - x, (int)sum.y - y));
        run_free(&run);
    }
}

/* The length of the outline that lies along the borders of cells, where the pieces fail to meet. */
static int steps_in(const Run *run)
{
    int length = 0;
    for (int y = 1; y < 24 * SAMPLES_Y; y++) {
        for (int x = 1; x < 80 * SAMPLES_X; x++) {
            bool lit = sample_shown(run, x, y);
            length += 2 * (x % SAMPLES_X == 0 && lit != !!sample_shown(run, x - 1, y)) +
                      (y % SAMPLES_Y == 0 && lit != !!sample_shown(run, x, y - 1));
        }
    }
    return length;
}

TEST(a_mosaic_wall_keeps_to_its_line_and_has_far_fewer_steps_than_blocks)
{
    int steps[2] = {0, 0};
    for (int i = 0; i < 24; i++) {
        int pair = i / 2, side = i / 12;
        Vec half = vec_heading(40, 20 + pair * 4.7 + side * 70), middle = {80.3, 48.6};
        Segment wall = {vec_sub(middle, half), vec_add(middle, half)};
        char text[100];
        snprintf(text, sizeof text, "border off\nfill 0\nwall %g %g %g %g", wall.a.x, wall.a.y,
                 wall.b.x, wall.b.y);
        Run run;
        open_on(&run, text, display_of(80, 24, CHARSET_BLOCKS + i % 2));
        steps[i % 2] += steps_in(&run);
        for (int k = 0; k < CELLS * SAMPLES && i % 2; k++) {
            double off =
                segment_distance(wall, (Vec){(k % 640 + 0.5) / 4, (floor(k / 640.0) + 0.5) / 2});
            assert_true(sample_shown(&run, k % 640, k / 640) ? off < 2.9 : off > 0.2);
        }
        run_free(&run);
    }
    assert_between(steps[1], 1, steps[0] / 3.0);
}

TEST(the_edge_of_a_spinning_ring_stands_still_away_from_its_gap)
{
    for (Charset charset = CHARSET_BRAILLE; charset <= CHARSET_MOSAIC; charset++) {
        Run run;
        open_on(&run, "fill 0\narc 80 48 41.3 20 340 spin=7", display_of(80, 24, charset));
        Cell *before = memory_copy(run.picture.frame.cells, CELLS, sizeof(Cell));
        for (int frame = 1; frame < 30; frame++) {
            show_at(&run, frame / 30.0);
            for (int i = 0; i < CELLS; i++) {
                const Cell *cell = &run.picture.frame.cells[i];
                assert_true(i % 80 > 45 || (cell->glyph == before[i].glyph &&
                                            cell->ink.mask == before[i].ink.mask));
            }
        }
        free(before);
        run_free(&run);
    }
}

TEST(painted_letters_end_as_just_their_silhouette)
{
    const char *commands[] = {"--seed 4 --text Hello", "--text W8&@", "--logo art",
                              "--seed 2 --logo art"};
    write_file("art", "${c1}   /##\\\n  ######\n${c2} ###  ###\n###    ###\n");
    for (size_t i = 0; i < 2 * COUNT_OF(commands); i++) {
        name_case("%s", commands[i / 2]);
        User *user = user_start_on(commands[i / 2], display_of(80, 24, CHARSET_BLOCKS + i % 2));
        int missing[2] = {0, 0};
        for (int late = 0; late < 2; late++, user_wait(user, 40)) {
            const Picture *picture = user_look(user);
            for (int k = 0; k < CELLS; k++) {
                Mask shown = picture->frame.cells[k].ink.mask | picture->frame.cells[k].behind.mask;
                assert_true(!(shown & ~cell_mask(&picture->silhouette[k])) ||
                            picture->frame.cells[k].ink.role == ROLE_BALL);
                Ink ink = picture->frame.cells[k].ink;
                assert_true(!ink.mask || ink.role == ROLE_BALL ||
                            ink.color == picture->silhouette[k].ink.color ||
                            ink.color == picture->silhouette[k].behind.color);
                missing[late] += count_bits(cell_mask(&picture->silhouette[k]) & ~shown);
            }
        }
        assert_true(missing[0] > 2000);
        assert_int_equal(missing[1], 0);
        free(user_quit(user));
    }
}

TEST(a_cell_of_a_letter_is_filled_once_half_of_it_is_painted)
{
    Cell letter = {.ink.mask = WHOLE_MASK},
         paint = {.ink = {.role = ROLE_TRAIL, .mask = UPPER_MASK}};
    assert_true(silhouette_paint((Cell){0}, paint, &letter).ink.mask == WHOLE_MASK);
    paint.ink.mask = UPPER_MASK >> SAMPLES_X;
    assert_true(silhouette_paint((Cell){0}, paint, &letter).ink.mask == paint.ink.mask);
}

TEST(two_colours_of_a_logo_meet_in_one_edge)
{
    for (int i = 0; i < 12; i++) {
        char art[200] = "${c1}";
        for (int line = 0; line < 5 + i; line++)
            snprintf(art + strlen(art), 20, "%s######\n", line == 3 ? "${c2}" : "");
        write_file("art", art);
        name_case("%d lines", 5 + i);
        User *user =
            user_start_on("--seed 1 --logo art", display_of(80, 24, CHARSET_BLOCKS + i % 2));
        user_wait(user, 30);
        Run *run = &user->session.playback.run;
        run->picture.painters_hidden = true;
        user_look(user);
        int changes = 0;
        for (int y = 1; y < 24 * SAMPLES_Y; y++)
            changes +=
                sample_shown(run, 40 * SAMPLES_X, y) != sample_shown(run, 40 * SAMPLES_X, y - 1);
        assert_int_equal(changes, 3);
        free(user_quit(user));
    }
}

/* The samples that are lit, if they make up a box; else 0. */
static int area_of_box(const Run *run)
{
    Box box = BOX_EMPTY;
    int area = 0;
    for (int i = 0; i < CELLS * SAMPLES; i++) {
        Spot at = {i % (80 * SAMPLES_X), i / (80 * SAMPLES_X)};
        if (sample_shown(run, at.x, at.y)) {
            box = box_with(box, (Vec){at.x, at.y});
            area++;
        }
    }
    return area == (box_size(box).x + 1) * (box_size(box).y + 1) ? area : 0;
}

TEST(a_tiny_ball_and_an_upright_wall_have_no_points_in_a_mosaic)
{
    for (int i = 0; i < 30; i++) {
        char text[100];
        double x = 40 + 0.37 * i, y = 30 + 0.61 * i;
        if (i % 3 == 0)
            snprintf(text, sizeof text, "border off\nball %g %g 0 0 radius=1.3", x, y);
        else
            snprintf(text, sizeof text, "border off\nball 5 5 0 0 radius=0.1\nwall %g %g %g %g", x,
                     y, i % 3 == 1 ? x : 90, i % 3 == 1 ? 80 : y);
        name_case("%s", text);
        Run run;
        open_on(&run, text, display_of(80, 24, CHARSET_MOSAIC));
        show_at(&run, 0);
        assert_true(area_of_box(&run) >= SAMPLES / 2);
        run_free(&run);
    }
}

TEST(a_small_peg_has_four_dots)
{
    Run run;
    open_scene(&run, "border off\npeg 41.3 30.2 0.72");
    show_at(&run, 0);
    int dots = 0;
    for (int i = 0; i < CELLS; i++)
        dots += count_bits(run.picture.frame.cells[i].glyph & 0xff);
    assert_int_equal(dots, 4);
    run_free(&run);
}

RUN_TESTS(CASE(a_cell_of_a_letter_is_filled_once_half_of_it_is_painted),
          AT_HOME(two_colours_of_a_logo_meet_in_one_edge),
          CASE(a_tiny_ball_and_an_upright_wall_have_no_points_in_a_mosaic),
          CASE(a_small_peg_has_four_dots),
          CASE(a_ball_or_a_peg_in_blocks_is_the_same_upside_down_and_mirrored_wherever_it_is),
          CASE(a_mosaic_wall_keeps_to_its_line_and_has_far_fewer_steps_than_blocks),
          CASE(the_edge_of_a_spinning_ring_stands_still_away_from_its_gap),
          AT_HOME(painted_letters_end_as_just_their_silhouette),
          CASE(a_solid_ball_has_its_area_and_stays_round_in_any_font),
          CASE(a_tail_tapers_and_fades_behind_a_ball_that_has_stopped),
          CASE(a_small_mosaic_ball_glides_at_its_size_and_a_settling_pile_stands_still),
          CASE(no_edge_is_reversed_and_only_a_covered_cell_has_a_background),
          CASE(a_ball_is_lit_from_the_upper_left_and_outshines_its_tail),
          CASE(a_crystal_looks_packed_and_a_lone_ball_weaves_a_web),
          CASE(a_brick_is_solid_and_pales_with_its_hits_and_a_room_is_hollow),
          CASE(a_tail_in_its_own_balls_shadow_never_fades_past_the_background))
