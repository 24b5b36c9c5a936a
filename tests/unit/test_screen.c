/* What the live program really sends, held to its picture by a terminal emulator. */
#include "support.h"
#include "term/clock.h"
#include "viewer.h"

/* Every frame of the next second arrives whole, and some of them differ. */
static void assert_follows_the_picture(Viewer *viewer, ColorDepth depth, Detail detail)
{
    int frames = 0;
    uint64_t last = viewer_screen(viewer);
    for (double end = clock_now() + 1; viewer_step(viewer, end);) {
        uint64_t screen = viewer_screen(viewer);
        if (screen == last)
            continue;
        assert_true(screen == viewer_picture(viewer, depth, detail));
        last = screen;
        frames++;
    }
    assert_in_range(frames, 5, 31);
}

TEST(every_cell_is_the_pictures_in_every_depth_of_colour)
{
    const struct {
        Setup setup;
        ColorDepth depth;
    } cases[] = {{{.term = "xterm-256color"}, DEPTH_256},
                 {{.term = "xterm"}, DEPTH_8},
                 {{.colorterm = "truecolor"}, DEPTH_DIRECT},
                 {{.term = "tmux-256color", .colorterm = "24bit"}, DEPTH_DIRECT},
                 {{.colorterm = "truecolor", .sty = "1.pts-0"}, DEPTH_256},
                 {{.term = "screen-256color", .colorterm = "truecolor"}, DEPTH_256}};
    const char *commands[] = {"--background dark -r 7 -n 9 gas", "--background #fdf6e3 --text Hi",
                              "--background dark --palette 9,208,white -n 3 -r 9"};
    for (size_t i = 0; i < COUNT_OF(cases) * COUNT_OF(commands); i++) {
        name_case("%zu", i);
        Viewer *viewer = viewer_start(commands[i % 3], cases[i / 3].setup);
        viewer_wait(viewer, 2);
        assert_follows_the_picture(viewer, cases[i / 3].depth, DETAIL_FULL);
        assert_null(strstr(viewer->sent, "8:2:"));
        viewer_quit(viewer);
    }
}

/* Counts, by their detail, the whole pictures that the screen has shown in so many seconds. */
static void count_whole_pictures(Viewer *viewer, double seconds, int counts[DETAIL_BARE + 1])
{
    enum { KEPT = 256 };
    uint64_t drawn[KEPT][DETAIL_BARE + 1] = {{0}}, last = 0;
    double end = clock_now() + seconds;
    for (int step = 0; viewer_step(viewer, end); step++) {
        for (Detail detail = DETAIL_FULL; detail <= DETAIL_BARE; detail++)
            drawn[step % KEPT][detail] = viewer_picture(viewer, DEPTH_256, detail);
        uint64_t screen = viewer_screen(viewer);
        for (int i = 0; i < KEPT * (DETAIL_BARE + 1) && screen != last; i++) {
            if (drawn[i % KEPT][i / KEPT] == screen) {
                counts[i / KEPT]++;
                last = screen;
            }
        }
    }
}

/* The pacer settles at anything from half the link's rate to all of it, so pictures are counted
 * against the bytes that were sent. */
TEST(a_slow_link_gets_whole_pictures_with_less_detail_and_no_queue)
{
    for (int seed = 1; seed <= 4; seed++) {
        char command[80];
        snprintf(command, sizeof command, "--seed %d --background dark -r 3 -n 12 gas", seed);
        name_case("%s", command);
        Viewer *viewer = viewer_start(command, (Setup){.rate = 1200, .round_trip = 0.2});
        int counts[DETAIL_BARE + 1] = {0};
        viewer_wait(viewer, 12);
        size_t before = viewer->sent_length;
        count_whole_pictures(viewer, 20, counts);
        double bytes = (double)(viewer->sent_length - before);
        assert_between(bytes / 20, 600, 1260);
        assert_between(bytes / (counts[DETAIL_SOBER] + counts[DETAIL_BARE]), 100, 1500);
        assert_int_equal(counts[DETAIL_FULL], 0);
        assert_between(viewer->longest_queue, 0, 0.6);

        viewer_type(viewer, " r\033[C");
        viewer_wait(viewer, 20);
        assert_true(viewer_screen(viewer) == viewer_picture(viewer, DEPTH_256, DETAIL_FULL));
        viewer_quit(viewer);
    }
}

TEST(the_frame_rate_is_the_one_asked_for_and_a_pause_sleeps)
{
    const char *commands[] = {"--background dark --speed 200 --fps 5",
                              "--background dark --speed 200 --fps 60"};
    for (int i = 0; i < 2; i++) {
        Viewer *viewer = viewer_start(commands[i], (Setup){0});
        viewer_wait(viewer, 5);
        int before = viewer->asked;
        viewer_wait(viewer, 2);
        assert_near(viewer->asked - before, i ? 120 : 10, 1);
        viewer_type(viewer, " ");
        viewer_wait(viewer, 1);
        before = viewer->wakes;
        viewer_wait(viewer, 100);
        assert_int_equal(viewer->wakes, before);
        viewer_quit(viewer);
    }
}

TEST(time_spent_suspended_does_not_count)
{
    Viewer *viewer = viewer_start("--background dark", (Setup){0});
    viewer_type(viewer, "i");
    viewer_wait(viewer, 2);
    viewer_freeze(viewer, 100);
    viewer_wait(viewer, 1.02);
    assert_true(viewer_shows(viewer, "classic  3.0 s"));
    viewer_quit(viewer);
}

TEST(a_terminal_that_widens_ambiguous_characters_gets_none)
{
    const char *commands[] = {"--background dark gas", "--background dark --stats gas",
                              "--background dark --stats classic",
                              "--background dark --explain gas"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        name_case("%s", commands[i]);
        Viewer *viewer = viewer_start(commands[i], (Setup){.widens = true, .round_trip = 0.05});
        viewer_wait(viewer, 0.1);
        viewer->ambiguous = 0;
        viewer_wait(viewer, 3);
        assert_follows_the_picture(viewer, DEPTH_256, i == 3 ? DETAIL_SOBER : DETAIL_FULL);
        viewer_type(viewer, "s\xc3\xa9");
        viewer_wait(viewer, 0.1);
        assert_true(viewer_shows(viewer, ".scene?_"));
        assert_int_equal(viewer->ambiguous, 0);
        viewer_type(viewer, "\025\r");
        viewer_quit(viewer);
    }
}

TEST(a_world_at_rest_stays_awake_for_a_tap_and_a_paused_one_for_a_held_button)
{
    write_file("a.scene", "restitution 0.5\nfill 1 80 48 80 48 every=1 delay=2.2 speed=0");
    Viewer *viewer = viewer_start("--background dark a.scene", (Setup){0});
    viewer_wait(viewer, 1);
    int wakes = viewer->wakes;
    viewer_wait(viewer, 1);
    assert_true(viewer->wakes - wakes > 20);
    viewer_type(viewer, "i \033[<0;20;5M");
    viewer_wait(viewer, 0.9);
    assert_true(viewer_shows(viewer, " 1 ball "));
    viewer_type(viewer, "\033[<0;20;5m");
    viewer_quit(viewer);
}

/* W for a wide character, - for the cell that it covers, and # for any other. */
static void read_glyphs(const Viewer *viewer, char *text)
{
    for (int i = 0; i < 80 * 24; i++) {
        VTermScreenCell cell;
        vterm_screen_get_cell(vterm_obtain_screen(viewer->terminal), (VTermPos){i / 80, i % 80},
                              &cell);
        text[i] = (char)(cell.chars[0] == 0x7389       ? 'W'
                         : cell.chars[0] == UINT32_MAX ? '-'
                         : cell.chars[0] > ' '         ? '#'
                                                       : ' ');
    }
    assert_int_equal(count_in(text, "W-"), count_in(text, "W"));
}

TEST(wide_text_is_smashed_with_no_half_character_left)
{
    char text[2048], *end = text;
    for (int i = 0; i < 400; i++)
        end += sprintf(end, "玉 ");
    write_file("a.txt", text);
    Viewer *viewer = viewer_start("--background dark --smash a.txt", (Setup){0});
    for (int i = 0; i < 12; i++) {
        viewer_wait(viewer, 1);
        viewer_type(viewer, " ");
        viewer_wait(viewer, 0.3);
        char before[8192] = "", after[8192] = "";
        read_glyphs(viewer, before);
        viewer_type(viewer, "\f");
        viewer_wait(viewer, 0.3);
        read_glyphs(viewer, after);
        assert_string_equal(before, after);
        viewer_type(viewer, " ");
    }
    viewer_quit(viewer);
}

#define FOOT "\033P>|foot(1.13.1)\033\\"
#define SLANT_BYTES "\xf0\x9f\xad"

TEST(a_terminal_that_tells_its_name_gets_its_finery_unless_the_user_or_a_multiplexer_is_against)
{
    const struct {
        const char *options;
        Setup setup;
        bool direct, mosaic;
    } cases[] = {{"", {.identity = FOOT}, true, true},
                 {"", {.identity = FOOT, .term = "xterm", .round_trip = 0.05}, true, true},
                 {"", {.identity = "\033[>65;7006;1c"}, true, true},
                 {"", {.identity = "\033P>|XTerm(379)\033\\"}, true, false},
                 {"", {.identity = "\033[>1;10;0c"}, false, false},
                 {"", {.identity = FOOT, .term = "tmux-256color"}, false, false},
                 {"", {.identity = FOOT, .sty = "1.pts-0"}, false, false},
                 {"", {.identity = FOOT, .widens = true}, true, false},
                 {"--charset blocks", {.identity = FOOT}, true, false},
                 {"--charset mosaic", {0}, false, true},
                 {"--color never", {.identity = FOOT}, false, true}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char command[80];
        snprintf(command, sizeof command, "--background dark %s", cases[i].options);
        name_case("%zu", i);
        Viewer *viewer = viewer_start(command, cases[i].setup);
        viewer_wait(viewer, 2);
        assert_int_equal(strstr(viewer->sent, "8;2;") != NULL, cases[i].direct);
        assert_int_equal(strstr(viewer->sent, SLANT_BYTES) != NULL, cases[i].mosaic);
        assert_true(viewer_shows(viewer, "q quit"));
        if (cases[i].direct && cases[i].mosaic) {
            session_resize(&viewer->twin->session, display_of(80, 24, CHARSET_MOSAIC));
            assert_follows_the_picture(viewer, DEPTH_DIRECT, DETAIL_FULL);
        }
        viewer_quit(viewer);
    }
}

TEST(an_old_kitty_gets_the_pieces_that_suit_its_quarters)
{
    Viewer *viewer =
        viewer_start("--background dark", (Setup){.identity = "\033P>|kitty(0.26.5)\033\\"});
    Display display = display_of(80, 24, CHARSET_MOSAIC);
    display.slants_in_quarters = true;
    viewer_wait(viewer, 2);
    session_resize(&viewer->twin->session, display);
    assert_follows_the_picture(viewer, DEPTH_DIRECT, DETAIL_FULL);
    viewer_quit(viewer);
}

TEST(e_thins_the_walls_as_explain_does)
{
    uint64_t screens[2];
    for (int i = 0; i < 2; i++) {
        Viewer *viewer =
            viewer_start(i ? "--paused --explain classic" : "--paused classic", (Setup){0});
        viewer_wait(viewer, 1);
        viewer_type(viewer, i ? "ee" : "e");
        viewer_wait(viewer, 1);
        assert_true(viewer_shows(viewer, "Ball 1 hits"));
        screens[i] = viewer_screen(viewer);
        viewer_quit(viewer);
    }
    assert_int_equal(screens[0], screens[1]);
}

TEST(a_slow_link_sheds_the_finery_and_keeps_the_rest)
{
    Viewer *viewer = viewer_start("--background dark",
                                  (Setup){.identity = FOOT, .rate = 5000, .round_trip = 0.1});
    viewer_wait(viewer, 20);
    size_t before = viewer->sent_length;
    viewer_wait(viewer, 2);
    assert_true(strstr(viewer->sent, SLANT_BYTES) && !strstr(viewer->sent + before, SLANT_BYTES));
    assert_true(strstr(viewer->sent + before, "48;5;") && !strstr(viewer->sent + before, "8;2;"));
    viewer_quit(viewer);
}

TEST(a_link_that_takes_seconds_for_a_frame_soon_sheds_the_finery_whatever_its_rate)
{
    for (int rate = 1000; rate <= 1300; rate += 20) {
        name_case("%d", rate);
        Viewer *viewer = viewer_start("--background dark stadium",
                                      (Setup){.identity = FOOT, .rate = rate, .round_trip = 0.1});
        viewer_wait(viewer, 6);
        size_t before = viewer->sent_length;
        viewer_wait(viewer, 1);
        assert_null(strstr(viewer->sent + before, "8;2;"));
        viewer_quit(viewer);
    }
}

TEST(a_kept_picture_has_only_the_detail_that_the_link_could_bear)
{
    const Setup setups[] = {
        {.identity = FOOT}, {0}, {.identity = FOOT, .rate = 1200, .round_trip = 0.1}};
    size_t kept[COUNT_OF(setups)];
    for (size_t i = 0; i < COUNT_OF(setups); i++) {
        Viewer *viewer = viewer_start("--keep -d 8 --background dark stadium", setups[i]);
        viewer_wait(viewer, 30);
        const char *picture = strstr(viewer->sent, "\033[?1049l");
        assert_non_null(picture);
        assert_int_equal(strstr(picture, "8;2;") != NULL, i == 0);
        kept[i] = strlen(picture);
        viewer_quit(viewer);
    }
    assert_true(2 * kept[2] < kept[1]);
}

TEST(a_busy_picture_leaves_faint_changes_for_later_and_is_exact_once_it_is_paused)
{
    Viewer *viewer =
        viewer_start("--background dark gas", (Setup){.window = {.ws_row = 50, .ws_col = 200}});
    viewer_wait(viewer, 1.5);
    viewer_type(viewer, " ");
    assert_true(viewer_screen(viewer) != viewer_picture(viewer, DEPTH_256, DETAIL_FULL));
    viewer_type(viewer, "r\033[C");
    viewer_wait(viewer, 1);
    assert_true(viewer_screen(viewer) == viewer_picture(viewer, DEPTH_256, DETAIL_FULL));
    viewer_quit(viewer);
}

RUN_TESTS(
    AT_HOME(a_link_that_takes_seconds_for_a_frame_soon_sheds_the_finery_whatever_its_rate),
    AT_HOME(a_kept_picture_has_only_the_detail_that_the_link_could_bear),
    AT_HOME(an_old_kitty_gets_the_pieces_that_suit_its_quarters),
    AT_HOME(
        a_terminal_that_tells_its_name_gets_its_finery_unless_the_user_or_a_multiplexer_is_against),
    AT_HOME(e_thins_the_walls_as_explain_does),
    AT_HOME(a_slow_link_sheds_the_finery_and_keeps_the_rest),
    AT_HOME(a_busy_picture_leaves_faint_changes_for_later_and_is_exact_once_it_is_paused),
    AT_HOME(every_cell_is_the_pictures_in_every_depth_of_colour),
    AT_HOME(a_slow_link_gets_whole_pictures_with_less_detail_and_no_queue),
    AT_HOME(the_frame_rate_is_the_one_asked_for_and_a_pause_sleeps),
    AT_HOME(time_spent_suspended_does_not_count),
    AT_HOME(a_terminal_that_widens_ambiguous_characters_gets_none),
    AT_HOME(a_world_at_rest_stays_awake_for_a_tap_and_a_paused_one_for_a_held_button),
    AT_HOME(wide_text_is_smashed_with_no_half_character_left))
