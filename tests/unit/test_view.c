/* From a scene to cells, and from cells to the changes that a terminal is sent. */
#include "app/run.h"
#include "explain/overlay.h"
#include "export/print.h"
#include "support.h"
#include "term/charset.h"
#include "term/diff.h"
#include "view/text.h"

static void show_at(Run *show, double time)
{
    run_advance(show, instant_at(time), SIZE_MAX, NULL, NULL);
    picture_draw(&show->picture, show->sim.now);
}

static Run *show_new(const char *text, int columns, int rows, bool braille)
{
    Run *show = memory_zeroed(1, sizeof *show);
    assert_int_equal(charset_choose(CHARSET_BRAILLE), CHARSET_BRAILLE);
    run_start(show, scene_of(text));
    run_show(show, display_of(columns, rows, braille ? CHARSET_BRAILLE : CHARSET_ASCII));
    show_at(show, 0);
    return show;
}

static void show_free(Run *show)
{
    run_free(show);
    free(show);
}

static char *printed(const Run *show)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    print_frame(out, &show->picture.frame, &(Theme){DEPTH_NONE}, false);
    fclose(out);
    return text;
}

static Cell cell_at(const Run *show, Vec point)
{
    const Canvas *frame = &show->picture.frame;
    Spot at = viewport_cell_at(&frame->view, point);
    return frame->cells[at.y * frame->view.columns + at.x];
}

static int dots_of(const Run *show, Role role)
{
    int dots = 0;
    for (uint32_t i = 0; i < canvas_size(&show->picture.frame); i++)
        if (show->picture.frame.cells[i].ink.role == role)
            dots += __builtin_popcount(show->picture.frame.cells[i].glyph & 0xff);
    return dots;
}

TEST(ascii_lines_follow_their_slope_with_y_down)
{
    Run *show = show_new("size 32 24\nwall 5 6 11 18\nwall 21 6 15 18\nwall 25 5 25 15\n"
                         "ball 27 18 0 0 radius=0.5",
                         16, 6, false);
    char *text = printed(show);
    assert_string_equal(text, "+--------------+\n"
                              "| \\       / |  |\n"
                              "|  \\     /  |  |\n"
                              "|   \\   /   |  |\n"
                              "|    \\ /     o |\n"
                              "+--------------+\n");
    free(text);
    show_free(show);
}

TEST(a_ball_is_a_disc_of_its_true_radius_and_at_least_a_dot)
{
    Run *show = show_new("ball 80 48 0 0 radius=20", 200, 24, true);
    assert_near(dots_of(show, ROLE_BALL), PI * 400, 12);
    assert_int_equal(cell_at(show, (Vec){99, 48}).ink.role, ROLE_BALL);
    assert_int_equal(cell_at(show, (Vec){80, 67}).ink.role, ROLE_BALL);
    assert_int_equal(cell_at(show, (Vec){80, 69}).ink.role, ROLE_EMPTY);
    show_free(show);
    show = show_new("ball 80 48 0 0 radius=0.001", 80, 24, true);
    assert_int_equal(dots_of(show, ROLE_BALL), 1);
    show_free(show);
}

TEST(what_lies_off_screen_costs_nothing)
{
    Run *show = show_new("wall -1e6 -1e6 1e6 1e6\nwall -1e6 500 1e6 500\npeg 80 1e6 999910\n"
                         "ball 80 9 0 0",
                         80, 24, true);
    assert_in_range(show->picture.walls.strokes, 512 + 96 + 150, 512 + 96 + 170);
    assert_int_equal(cell_at(show, (Vec){50, 50}).ink.role, ROLE_WALL);
    assert_int_equal(cell_at(show, (Vec){80, 90}).ink.role, ROLE_WALL);
    show_free(show);
}

TEST(a_trail_bends_at_each_bounce_within_a_frame_and_fades_by_age)
{
    Run *show = show_new("trail 10\nball 20.5 52 20 20", 80, 24, true);
    show_at(show, 5);
    assert_true(cell_at(show, (Vec){41, 72.5}).ink.shade >
                cell_at(show, (Vec){103, 53.5}).ink.shade);
    assert_int_equal(cell_at(show, (Vec){41, 72.5}).ink.role, ROLE_TRAIL);
    assert_int_equal(cell_at(show, (Vec){103, 53.5}).ink.role, ROLE_TRAIL);
    assert_in_range(cell_at(show, (Vec){103, 53.5}).ink.shade, HOT_SHADES, HOT_SHADES + 2);
    assert_int_equal(cell_at(show, (Vec){70, 44}).ink.role, ROLE_EMPTY);
    show_at(show, 11.5);
    assert_int_equal(cell_at(show, (Vec){41, 72.5}).ink.role, ROLE_EMPTY);
    show_free(show);
}

TEST(a_trail_follows_a_parabola)
{
    Run *show = show_new("gravity 20\ntrail inf\nball 10 90 25 -50", 80, 24, true);
    Flight start = ball_flight(&show->scene.world.balls[0], show->scene.world.law);
    show_at(show, 4.9);
    for (int i = 1; i < 20; i++) {
        Vec point = flight_pos(&start, 0.2 * i);
        bool near = false; /* these points lie on the borders of cells */
        for (int corner = 0; corner < 4; corner++)
            near |=
                cell_at(show, vec_add(point, vec_polar(0.5, (corner + 0.5) * PI / 2))).ink.role ==
                ROLE_TRAIL;
        assert_true(near);
    }
    assert_int_equal(cell_at(show, (Vec){70, 60}).ink.role, ROLE_EMPTY);
    show_free(show);
}

TEST(trails_are_bounded_at_any_speed)
{
    Run *show = show_new("trail 1000\nball 9 9 1e6 7e5", 80, 24, true);
    show_at(show, 10);
    assert_in_range(show->picture.past.trails.room, 1, 4096);
    assert_in_range(show->picture.frame.strokes, 1000, 60000);
    show_free(show);
}

TEST(a_permanent_trail_outlives_a_resize)
{
    Run *show = show_new("star", 80, 24, true);
    show_at(show, 20);
    int before = dots_of(show, ROLE_TRAIL);
    picture_resize(&show->picture, display_of(1, 1, CHARSET_BRAILLE));
    show_at(show, 20);
    picture_resize(&show->picture, display_of(80, 24, CHARSET_BRAILLE));
    show_at(show, 20);
    assert_in_range(dots_of(show, ROLE_TRAIL), before, 2 * before);
    show_free(show);
}

static uint32_t send_frame(FrameDiff *diff, Run *show, double allowance)
{
    diff_find(diff, &show->picture);
    diff_choose(diff, &show->picture, allowance);
    return diff->count;
}

TEST(a_slow_link_gets_balls_first_and_in_the_end_everything)
{
    Run *show = show_new("gas", 80, 24, true), *fresh = show_new("gas", 80, 24, true);
    FrameDiff diff = {0};
    diff_reset(&diff, 80 * 24, theme_new(DEPTH_256, GROUND_AUTO));
    for (int frame = 1; frame <= 30; frame++) {
        show_at(show, frame / 10.0);
        assert_true(send_frame(&diff, show, 300) > 0);
        assert_between(diff.bytes, 200, 400);
        for (uint32_t i = 0; frame == 1 && i < diff.count; i++)
            assert_int_not_equal(diff.shown[diff.list[i].cell].role, ROLE_TRAIL);
    }
    do
        show_at(show, 3);
    while (send_frame(&diff, show, 300) > 0);
    show_at(fresh, 3);
    for (int i = 0; i < 80 * 24; i++)
        assert_true(appearance_equal(diff.shown[i].role ? diff.shown[i].look : BLANK,
                                     appearance_of(&fresh->picture.frame.cells[i], &diff.theme)));
    diff_free(&diff);
    show_free(show);
    show_free(fresh);
}

/* After a second unseen, a frame has balls to wipe, balls to draw and trails, and no room for all.
 */
TEST(a_slow_link_wipes_and_draws_every_ball_before_any_trail)
{
    Run *show =
        show_new("trail 2\nball 20 20 40 9 radius=4\nball 90 70 -30 8 radius=4", 80, 24, true);
    FrameDiff diff = {0};
    diff_reset(&diff, 80 * 24, theme_new(DEPTH_256, GROUND_AUTO));
    send_frame(&diff, show, INFINITY);
    show_at(show, 1);
    diff_find(&diff, &show->picture);
    double for_others = 0;
    for (const Change *change = diff.list; change < diff.list + diff.count; change++)
        if (diff.shown[change->cell].role != ROLE_BALL &&
            show->picture.frame.cells[change->cell].ink.role != ROLE_BALL)
            for_others += change->bytes;
    assert_true(diff_choose(&diff, &show->picture, diff.bytes - for_others));
    assert_true(diff.torn);
    for (int i = 0; i < 80 * 24; i++)
        assert_int_equal(diff.shown[i].role == ROLE_BALL,
                         show->picture.frame.cells[i].ink.role == ROLE_BALL);
    diff_free(&diff);
    show_free(show);
}

static int balls_shown(const FrameDiff *diff)
{
    int count = 0;
    for (int i = 0; i < 80 * 24; i++)
        count += diff->shown[i].role == ROLE_BALL;
    return count;
}

TEST(while_a_frame_crosses_in_parts_the_screen_keeps_its_balls)
{
    Run *show = show_new("gas", 80, 24, true);
    FrameDiff diff = {0};
    diff_reset(&diff, 80 * 24, theme_new(DEPTH_256, GROUND_AUTO));
    show->picture.detail = DETAIL_BARE;
    show_at(show, 1);
    send_frame(&diff, show, INFINITY);
    int all = balls_shown(&diff), parts = 0;
    show_at(show, 2);
    for (; send_frame(&diff, show, 300) > 0; parts++)
        assert_between(balls_shown(&diff), 0.8 * all, 1.2 * all);
    assert_true(parts > 5);
    assert_false(diff.torn);
    assert_int_equal(dots_of(show, ROLE_TRAIL), 0);
    diff_free(&diff);
    show_free(show);
}

TEST(paint_that_must_wait_does_not_hold_up_the_next_frame)
{
    Run *show = show_new("trail inf\nball 20 20 400 90 radius=1", 80, 24, true);
    FrameDiff diff = {0};
    diff_reset(&diff, 80 * 24, theme_new(DEPTH_256, GROUND_AUTO));
    show->picture.detail = DETAIL_BARE;
    send_frame(&diff, show, INFINITY);
    show_at(show, 10);
    diff_find(&diff, &show->picture);
    assert_true(diff_choose(&diff, &show->picture, 2000));
    assert_false(diff.torn);
    diff_free(&diff);
    show_free(show);
}

TEST(a_settled_scene_sends_nothing)
{
    const char *scenes[] = {"gravity 30\nrestitution 0.5\nball 80 9 0 0 radius=2.5\n"
                            "wall 9 50 30 80 50 50\nball 25 9 0 0 radius=0.4",
                            "plinko"};
    for (size_t i = 0; i < 2 * COUNT_OF(scenes); i++) {
        name_case("%zu", i);
        Run *show = show_new(scenes[i / 2], 80, 24, i % 2);
        FrameDiff diff = {0};
        diff_reset(&diff, 80 * 24, theme_new(DEPTH_256, GROUND_AUTO));
        for (int frame = 0; frame < 600; frame++) {
            show_at(show, 50 + frame / 30.0);
            uint32_t sent = send_frame(&diff, show, INFINITY);
            if (frame > 300)
                assert_int_equal(sent, 0);
        }
        diff_free(&diff);
        show_free(show);
    }
}

static Style style_at(ColorDepth depth, Role role, Color color, int shade)
{
    Theme theme = theme_new(depth, GROUND_AUTO);
    return appearance_of(
               &(Cell){.glyph = '@',
                       .ink = {.color = color, .role = (uint8_t)role, .shade = (uint8_t)shade}},
               &theme)
        .style;
}

TEST(ball_trail_and_wall_stay_apart_at_every_depth)
{
    for (ColorDepth depth = DEPTH_NONE; depth <= DEPTH_DIRECT; depth++) {
        Style ball = style_at(depth, ROLE_BALL, COLOR_CLASSIC, 0);
        Style wall = style_at(depth, ROLE_WALL, COLOR_UNSET, 0);
        assert_int_equal(wall.color, STYLE_OWN_COLOR);
        for (int shade = 1; shade < SHADES; shade++) {
            Style trail = style_at(depth, ROLE_TRAIL, COLOR_CLASSIC, shade);
            /* A tail starts as bright as its ball, where it has shades to fade through. */
            assert_false(style_equal(trail, ball) && (depth != DEPTH_256 || shade > SHADES / 4));
            assert_false(style_equal(trail, wall));
            assert_true(depth == DEPTH_NONE ? trail.color == STYLE_OWN_COLOR : trail.color > 0);
        }
    }
    assert_int_equal(style_at(DEPTH_256, ROLE_BALL, 0xff0000, 0).color, 196);
    assert_int_equal(style_at(DEPTH_DIRECT, ROLE_BALL, 0xff0000, 0).color, STYLE_RGB | 0xff0000);
    assert_int_equal(style_at(DEPTH_8, ROLE_BALL, COLOR_CLASSIC, 0).color, 2);
}

TEST(text_never_becomes_control_codes)
{
    Run *show = show_new("", 30, 3, true);
    text_put(&show->picture.frame, (Spot){1, 0}, "a\033[2J\xff\xc2\x9b\xe2\x80\xae\xe7\x8e\x89z",
             0);
    char *text = printed(show);
    assert_contains(text, "a?[2J???\xe7\x8e\x89z");
    free(text);
    show_free(show);
}

static char *explained(Run *show)
{
    Lookahead lookahead = {0};
    assert_true(lookahead_search(&lookahead, &show->sim));
    overlay_explain(&show->picture.frame, &lookahead, &show->sim, 0);
    const Collision *hit = &lookahead.next[0];
    Cell at_contact =
        cell_at(show, vec_step(hit->after.pos, vec_unit(hit->normal), -hit->after.radius));
    assert_false(at_contact.ink.role == ROLE_TEXT && at_contact.glyph == ' ');
    return printed(show);
}

TEST(the_overlay_gives_the_figures_of_the_lesson)
{
    const char *figures[] = {"hits wall 1 in 2.00 s",
                             "-42x + 56y - 168 = 0",
                             "|-42×78 + 56×9 - 168| / 70",
                             "distance 42.00 > radius 4",
                             "F (52.8, 42.6)",
                             "s = (34×56 - 27×42) / 4900 = 0.16",
                             "on the segment: 0 <= s <= 1",
                             "x=20",
                             "y=20",
                             "160",
                             "P (65.6, 52.2)",
                             "incidence 22.8°, reflection 22.8°",
                             "2θ − α = 329.7°",
                             "2 × 36.9 − 104.0 + 360",
                             "clockwise"};
    char *scene = read_file(source_path("docs/lesson.scene"));
    Run *show = show_new(scene, 80, 24, true);
    char *text = explained(show);
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        assert_contains(text, figures[i]);
    assert_int_equal(cell_at(show, (Vec){58.8, 34.6}).ink.color,
                     step_color(STEP_FOOT)); /* the perpendicular */
    free(text);
    free(scene);
    show_free(show);
}

TEST(the_overlay_says_why_a_lossy_bounce_differs)
{
    Run *show = show_new("restitution 0.5\nball 40 74 10 10", 80, 24, false);
    char *text = explained(show);
    assert_contains(text, "incidence 45.0, reflection 63.4");
    assert_contains(text, "becomes 5, by restitution 0.5");
    free(text);
    show_free(show);
}

TEST(the_panel_keeps_clear_of_any_contact)
{
    const char *scenes[] = {"classic", "chaos", "gas", "drop"};
    for (size_t i = 0; i < 2 * COUNT_OF(scenes); i++) {
        name_case("%zu", i);
        Run *show = show_new(scenes[i / 2], 80, 24, i % 2);
        for (int step = 0; step < 60; step++) {
            show_at(show, 0.7 * step);
            char *text = explained(show);
            assert_contains(text, "y points down");
            free(text);
        }
        show_free(show);
    }
}

RUN_TESTS(CASE(ascii_lines_follow_their_slope_with_y_down),
          CASE(a_ball_is_a_disc_of_its_true_radius_and_at_least_a_dot),
          CASE(what_lies_off_screen_costs_nothing),
          CASE(a_trail_bends_at_each_bounce_within_a_frame_and_fades_by_age),
          CASE(a_trail_follows_a_parabola), CASE(trails_are_bounded_at_any_speed),
          CASE(a_permanent_trail_outlives_a_resize),
          CASE(a_slow_link_gets_balls_first_and_in_the_end_everything),
          CASE(a_slow_link_wipes_and_draws_every_ball_before_any_trail),
          CASE(while_a_frame_crosses_in_parts_the_screen_keeps_its_balls),
          CASE(paint_that_must_wait_does_not_hold_up_the_next_frame),
          CASE(a_settled_scene_sends_nothing), CASE(ball_trail_and_wall_stay_apart_at_every_depth),
          CASE(text_never_becomes_control_codes), CASE(the_overlay_gives_the_figures_of_the_lesson),
          CASE(the_overlay_says_why_a_lossy_bounce_differs),
          CASE(the_panel_keeps_clear_of_any_contact))
