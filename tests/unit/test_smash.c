/* The reader of text, held to libvterm; and the rounds of --smash. */
#include <locale.h>
#include <vterm.h>

#include "base/glyph.h"
#include "export/print.h"
#include "scene/letters/page.h"
#include "support.h"
#include "user.h"

enum { COLUMNS = 12, ROWS = 5 };

static Color color_of(const VTermColor *color)
{
    if (VTERM_COLOR_IS_DEFAULT_FG(color) || VTERM_COLOR_IS_DEFAULT_BG(color))
        return COLOR_UNSET;
    return VTERM_COLOR_IS_INDEXED(color)
               ? color_numbered(color->indexed.idx)
               : (Color)(color->rgb.red << 16 | color->rgb.green << 8 | color->rgb.blue);
}

static void assert_reads_as_a_terminal_does(const char *text)
{
    Page page = {COLUMNS, ROWS, false, NULL};
    assert_true(page_read(&page, span_of(text), &(Problem){0}));
    VTerm *terminal = vterm_new(ROWS, COLUMNS);
    vterm_set_utf8(terminal, true);
    VTermScreen *screen = vterm_obtain_screen(terminal);
    vterm_screen_enable_altscreen(screen, true);
    vterm_screen_reset(screen, true);
    vterm_input_write(terminal, text, strlen(text));
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        VTermScreenCell cell;
        vterm_screen_get_cell(screen, (VTermPos){i / COLUMNS, i % COLUMNS}, &cell);
        Letter letter = page.cells[i];
        uint32_t glyph = cell.chars[0] == UINT32_MAX ? 0 : cell.chars[0];
        bool erased_in_color = !cell.chars[0] && color_of(&cell.bg) != COLOR_UNSET;
        assert_int_equal(letter.glyph, erased_in_color ? ' '
                                       : glyph && cell.chars[1]
                                           ? glyph_with_mark(glyph, cell.chars[1])
                                           : glyph);
        if (erased_in_color)
            assert_int_equal(letter.paper, color_of(&cell.bg));
        if (glyph)
            assert_true(letter.ink == color_of(&cell.fg) && letter.paper == color_of(&cell.bg) &&
                        (letter.weight > 0) == cell.attrs.bold &&
                        letter.reversed == cell.attrs.reverse);
    }
    vterm_free(terminal);
    free(page.cells);
}

TEST(text_lands_where_and_as_a_terminal_shows_it)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const char *pieces[] = {"ab",
                            "hello ",
                            "e\xcc\x81",
                            "\r\n",
                            "\r",
                            "\033[31m",
                            "\033[1;44m",
                            "\033[m",
                            "\033[7m",
                            "\033[27;22m",
                            "\033[38;5;200m",
                            "\033[48;2;1;2;3m",
                            "\033[39;49m",
                            "\033[92;103m",
                            "\033[2A",
                            "\033[B",
                            "\033[3C",
                            "\033[2D",
                            "\033[2;4H",
                            "\033[5G",
                            "\033[E",
                            "\033[F",
                            "\033[3d",
                            "\033]8;;http://a.example\033\\",
                            "\033(B",
                            "\033[?25l",
                            "\a"};
    Random random = {1};
    for (int round = 0; round < 500; round++) {
        char text[1024], *end = text;
        /* Terminals differ on what a move or a mark does to a wrap that is due, so none is due
         * then. */
        for (int i = 0; i < 25; i++) {
            size_t piece = random_below(&random, 2) ? random_below(&random, 4)
                                                    : random_below(&random, COUNT_OF(pieces));
            end += sprintf(
                end, "%s%s",
                piece == 2 || piece == 4 || (piece >= 14 && piece <= 22) ? "\033[2G\033[C" : "",
                pieces[piece]);
        }
        sprintf(end, ".");
        name_case("%d", round);
        assert_reads_as_a_terminal_does(text);
    }
    assert_reads_as_a_terminal_does("a\tb\bc\r\n玉玉x玉玉玉玉\r\n\0337ab\r\n\0338c");
}

static char *screen_of(User *user)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    Picture *picture = &user->session.playback.run.picture;
    picture_draw(picture, user->run->sim.now);
    picture_finish(picture);
    print_frame(out, &picture->frame, &(Theme){DEPTH_NONE}, false);
    fclose(out);
    return text;
}

TEST(a_full_screen_stands_breaks_flies_back_and_begins_anew_and_is_never_written)
{
    char text[4096], *end = text;
    for (int row = 0; row < 26; row++)
        end += sprintf(end, "%02d 玉玉 e\xcc\x81 %070d\n", row, row);
    write_file("a.txt", text);
    const char *last_screenful = strstr(text, "02 玉");
    User *user = user_start_on("--smash a.txt", display_of(80, 24, CHARSET_BRAILLE));
    char *screen = screen_of(user);
    assert_string_equal(screen, last_screenful);
    user_wait(user, 20);
    free(screen);
    screen = screen_of(user);
    assert_in_range(count_in(screen, "0"), 300, 1300);
    user_drag(user, (Spot){1, 1}, (Spot){70, 3});
    user_type(user, "s");
    assert_contains(user->session.notice, "a scene file cannot hold");
    uint64_t seed = user->run->scene.world.seed;
    int most = 0;
    double played = 20;
    for (; user->run->scene.world.seed == seed && played < 100; played += 0.1) {
        free(screen);
        screen = screen_of(user);
        most = count_in(screen, "0");
        user_wait(user, 0.1);
    }
    assert_between(played, 40, 83);
    assert_true(most > 0.95 * count_in(last_screenful, "0"));
    free(screen);
    char *farewell = user_quit(user);
    assert_contains(farewell, "Your unsaved work is kept");
    free(farewell);
}

TEST(a_logo_is_read_again_and_a_clock_follows_its_format_with_bursts)
{
    write_file("a.txt", "##");
    User *user = user_start("--logo a.txt");
    write_file("a.txt", "# #");
    user_type(user, "r");
    assert_int_equal(user->run->scene.world.shape_count, 8);
    free(user_quit(user));

    user_time_of_day = 7;
    user = user_start("--clock %S");
    user_wait(user, 1);
    uint32_t walls = user->run->scene.world.shape_count;
    assert_int_equal(user->run->picture.past.debris.count, 0);
    user_time_of_day = 8;
    user_wait(user, 0.1);
    assert_int_not_equal(user->run->scene.world.shape_count, walls);
    assert_true(user->run->picture.past.debris.count > 10);
    free(user_quit(user));
}

TEST(letters_too_fine_for_blocks_are_drawn_in_dots)
{
    write_file("a.txt", " _   _      _ _\n| | | | ___| | | ___\n| |_| |/ _ \\ | |/ _ \\\n|_| "
                        "|_|\\___|_|_|\\___/\n");
    const char *commands[] = {"--logo a.txt", "--text Hi"};
    for (int i = 0; i < 2; i++) {
        User *user = user_start_on(commands[i], display_of(80, 24, CHARSET_BLOCKS));
        user_wait(user, 20);
        char *screen = screen_of(user);
        assert_int_equal(count_in(screen, "█") > 20, i);
        assert_int_equal(count_in(screen, "⣿") > 20, !i);
        free(screen);
        free(user_quit(user));
    }
}

TEST(a_wall_that_is_drawn_over_the_text_is_rescued_without_it)
{
    write_file("a.txt", "a secret");
    User *user = user_start("--smash a.txt");
    user_drag(user, (Spot){10, 10}, (Spot){60, 10});
    char *farewell = user_quit(user), *path = strtok(strchr(farewell, '/'), "\n"),
         *rescued = read_file(path);
    assert_contains(rescued, "\nwall 21 42 121 42 color=azure\n");
    assert_int_equal(count_in(rescued, "peg") + count_in(rescued, "secret"), 0);
    free(user_quit(user_start(path)));
    free(rescued);
    free(farewell);
}

TEST(erasing_scrolling_wrapping_and_line_drawing_are_as_in_a_terminal)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    const char *commands[] = {"\033[K",    "\033[1K",         "\033[2K",
                              "\033[J",    "\033[1J",         "\033[2J",
                              "\033[3J",   "\033[3X",         "\033[40X",
                              "\033[2P",   "\033[30P",        "\033[2@",
                              "\033[L",    "\033[9L",         "\033[2M",
                              "\033[S",    "\033[2T",         "\033[I",
                              "\033[Z",    "\t.\033[Z",       "\t.\033[2Z",
                              "\033[2;4r", "\033[r",          "\033M",
                              "\033D",     "\033E",           "\033[?7l",
                              "\033[?7h",  "\033[?7;25l",     "\033(0",
                              "\033(B",    "\033)0\016",      "\017",
                              "\033[4h",   "\033[4l",         "\033[44m",
                              "\033[m",    "\033[4l-\033[3b", "\033[?1049hfull\033[?1049l"};
    const char *texts[] = {"lqk", "mqqj tx ", "HELLO", "\r\n"};
    Random random = {2};
    for (int round = 0; round < 3000; round++) {
        char text[1024], *end = text;
        for (int i = 0; i < 14; i++) {
            uint32_t row = random_below(&random, ROWS), column = random_below(&random, 6);
            const char *command = commands[random_below(&random, COUNT_OF(commands))];
            /* The first move ends a wrap that is due, on which terminals differ. */
            end += sprintf(end, "\033[H\033[%u;%uH%s%s", row + 1, column + 1, command,
                           texts[random_below(&random, COUNT_OF(texts))]);
        }
        sprintf(end, "\033[H");
        name_case("%d", round);
        assert_reads_as_a_terminal_does(text);
    }
    assert_reads_as_a_terminal_does("one\r\n\033[31mtwo\033cthree");
    assert_reads_as_a_terminal_does("main\033[?1049h\033[2;2Hother");
}

TEST(text_as_programs_write_it_stands_as_it_did_on_the_screen)
{
    const char *cases[][2] = {
        {"Loading 99%\r\033[KDone\n", "Done\n\n\n"},
        {"first\nsecond\n\033[H\033[2Jnew\n", "new\n\n\n"},
        {"\033[?7la very long line.\nnext\n\033[?7h", "a very long.\nnext\n\n"},
        {"\016lqqk\017\n\016x\017hi\016x\017\n", "┌──┐\n│hi│\n\n"},
        {"ok line\ncaf\xe9.txt\n", "ok line\ncaf�.txt\n\n"},
        {"na\xefve \xfc"
         "ber\ncut \xe2\x94\nend\xf0\x9f",
         "na�ve �ber\ncut �\nend�\n"},
        {"1\n2\n3\n\033[m\033[K\033[J\033[?25h", "1\n2\n3\n"},
        {"pin \033[8m1玉e\xcc\x81\033[28m.\na\fb", "pin     .\na\n b\n"},
        {"\033(0lk\033[!pok\n\033[?47hin\033[?47lout", "┌┐ok\nout\n\n"},
        {"\xcf\xf0\xe8\xe2\xe5\xf2.txt\nreadme.txt\nnotes.txt",
         "������.txt\nreadme.txt\nnotes.txt\n"},
        {"art\n\032SAUCE00 title", "art\n\n\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%s", cases[i][1]);
        write_file("a.txt", cases[i][0]);
        User *user = user_start_on("--smash a.txt", display_of(12, 3, CHARSET_BLOCKS));
        char *screen = screen_of(user);
        assert_string_equal(screen, cases[i][1]);
        free(screen);
        free(user_quit(user));
    }
}

TEST(a_new_round_leaves_the_other_scenes_their_seeds)
{
    write_file("a.txt", "hello");
    User *user = user_start("--smash a.txt");
    user_type(user, "\t");
    user_drag(user, (Spot){10, 3}, (Spot){30, 5});
    user_type(user, "r");
    char *before = user_scene(user);
    user_type(user, "\033[Z");
    for (int second = 0; second < 90 && user->run->scene.world.seed == user_seed; second++)
        user_wait(user, 1);
    assert_true(user->run->scene.world.seed != user_seed);
    user_type(user, "\t");
    assert_scene_is(user, before);
    free(user_quit(user));
}

TEST(a_round_ends_too_when_the_user_removes_the_last_letter)
{
    write_file("a.txt", "x");
    User *user = user_start("--smash a.txt");
    user_click(user, RIGHT_PRESS, 0, 0);
    user_wait(user, 4);
    assert_true(user->run->scene.world.seed != user_seed && !user->run->scene.world.bodies[0].gone);
    assert_quits_in_silence(user);
}

RUN_TESTS(CASE(text_lands_where_and_as_a_terminal_shows_it),
          AT_HOME(a_full_screen_stands_breaks_flies_back_and_begins_anew_and_is_never_written),
          AT_HOME(a_logo_is_read_again_and_a_clock_follows_its_format_with_bursts),
          AT_HOME(letters_too_fine_for_blocks_are_drawn_in_dots),
          AT_HOME(a_wall_that_is_drawn_over_the_text_is_rescued_without_it),
          CASE(erasing_scrolling_wrapping_and_line_drawing_are_as_in_a_terminal),
          AT_HOME(text_as_programs_write_it_stands_as_it_did_on_the_screen),
          AT_HOME(a_new_round_leaves_the_other_scenes_their_seeds),
          AT_HOME(a_round_ends_too_when_the_user_removes_the_last_letter))
