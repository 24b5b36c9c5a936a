/* A frame follows from the run alone: glows, paint, fading and snapshots. */
#include "stage.h"
#include "term/diff.h"
#include "view/appearance.h"

static void assert_same_frame(const Run *a, const Run *b)
{
    assert_same_cells(a->picture.frame.cells, b->picture.frame.cells);
}

static const char *const busy_scenes[] = {
    "classic", "gas",
    "gravity 40\nrestitution 0.5\nball 20 9 9 0 radius=4\nball 22 30 0 0 color=speed\npeg 40 70 5",
    "trail inf\nball 20 9 90 70\nball 50 30 -80 33"};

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
            assert_int_equal(resumed.picture.past.permanent.dots,
                             unbroken.picture.past.permanent.dots);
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
    picture_repaint(&run.picture);
    show_at(&run, 5);
    assert_int_equal(cells_in(&run, ROLE_TRAIL, color_numbered(1)), 0);
    assert_true(cells_in(&run, ROLE_TRAIL, 0x123456) > 500);
    run.scene.world.numbers[0] = 3;
    permanent_forget(&run.picture.past.permanent, &run.scene.world, 1, 2);
    picture_repaint(&run.picture);
    show_at(&run, 5);
    assert_true(cells_in(&run, ROLE_TRAIL, 0x123456) < 60);
    run.scene.world.numbers[0] = 1;
    assert_true(cells_in(&run, ROLE_TRAIL, color_numbered(2)) > 500);
    picture_recall(&run.picture, &memory);
    show_at(&run, 5);
    assert_true(cells_in(&run, ROLE_TRAIL, 0x123456) > 500);

    uint64_t early = run.picture.past.permanent.dots;
    show_at(&run, 400);
    uint64_t late = run.picture.past.permanent.dots;
    show_at(&run, 405);
    assert_true(late > early && run.picture.past.permanent.dots - late < early / 100);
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
        run.picture.fade = step / 40.0;
        show_at(&run, 30);
        diff_find(&diff, &run.picture);
        diff_choose(&diff, &run.picture, INFINITY);
        sent += diff.count;
    }
    assert_int_equal(cells_of(&run, ROLE_EMPTY), CELLS);
    int drawn = CELLS - cells_of(&unfaded, ROLE_EMPTY);
    assert_in_range(sent, 2 * drawn, 4 * drawn + 40);
    run.picture.fade = 0;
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
    assert_in_range(run.picture.walls.strokes, 2 * 160, 2 * 164);
    assert_int_equal(cells_in(&run, ROLE_WALL, color_numbered(3)), 80);
    run_free(&run);
}

TEST(a_ball_that_is_born_has_its_trail_and_lies_still_like_any_other)
{
    Run run;
    open_scene(&run, "gravity 30\nrestitution 0.3\nwall 9 9 19 9 spin=9\nfill 1 81 40.3 81 40.3 "
                     "every=1 delay=1 speed=0 radius=2.4 color=#ff0000");
    show_at(&run, 2.5);
    assert_true(cells_in(&run, ROLE_TRAIL, 0xff0000) > 3);
    assert_int_equal(run.picture.past.perch_count, 1);
    run_free(&run);

    open_scene(&run, "collide off\nfill 500 0 0 160 9 speed=0\nfill 2 9 70 9 70 every=0.1 angle=0 "
                     "trail=2 color=#ff0000");
    show_at(&run, 2);
    assert_int_equal(run.picture.past.trails.showing, 2);
    assert_true(cells_in(&run, ROLE_TRAIL, 0xff0000) > 20);
    run_free(&run);
}

TEST(solid_paint_follows_a_balls_own_trail_as_it_does_the_scenes)
{
    Run own, shared;
    open_scene(&own, "solid-paint on\nball 20 20 40 30 radius=5 color=red trail=inf");
    open_scene(&shared, "solid-paint on\ntrail inf\nball 20 20 40 30 radius=5 color=red");
    show_at(&own, 5);
    show_at(&shared, 5);
    int solid = 0;
    for (int i = 0; i < CELLS; i++) {
        Ink ink = own.picture.frame.cells[i].ink, expected = shared.picture.frame.cells[i].ink;
        assert_true(ink.role == expected.role && ink.mask == expected.mask &&
                    ink.tone == expected.tone);
        solid += ink.role == ROLE_TRAIL && ink.mask == WHOLE_MASK;
    }
    assert_true(solid > 100);
    run_free(&own);
    run_free(&shared);
}

TEST(the_barest_picture_has_no_debris_however_late_it_is)
{
    Run run;
    open_scene(&run, "trail 0\nwall 110 10 110 86 hits=1\nball 18 48 1 0");
    show_at(&run, 90.3);
    assert_true(cells_of(&run, ROLE_TRAIL) > 5);
    picture_set_detail(&run.picture, DETAIL_BARE, false);
    show_at(&run, 90.3);
    assert_int_equal(cells_of(&run, ROLE_TRAIL), 0);
    run_free(&run);
}

RUN_TESTS(CASE(a_wall_glows_briefly_where_it_was_hit_but_never_strobes),
          CASE(a_frame_does_not_depend_on_those_drawn_before),
          CASE(a_picture_goes_on_from_any_memory_as_it_did),
          CASE(paint_follows_its_ball_s_colour_can_be_wiped_and_stops_growing),
          CASE(a_fade_ends_empty_sends_a_cell_only_a_few_times_and_can_be_undone),
          CASE(a_vast_curve_costs_only_its_part_on_the_screen),
          CASE(a_ball_that_is_born_has_its_trail_and_lies_still_like_any_other),
          CASE(solid_paint_follows_a_balls_own_trail_as_it_does_the_scenes),
          CASE(the_barest_picture_has_no_debris_however_late_it_is))
