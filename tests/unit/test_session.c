/* A live session driven as a user drives it, with a clock of the test's own and no terminal. */
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/live/keys.h"
#include "base/quote.h"
#include "support.h"
#include "term/charset.h"
#include "user.h"

#define ROOM "# My room\nball 81 50 31 17   # the ball\n"

TEST(play_follows_the_clock_and_the_pace_and_holds_while_paused)
{
    User *user = user_start("classic");
    user_wait(user, 1);
    assert_near(user->run->sim.now.seconds, 1, 1e-9);
    user_type(user, "\033[A\033[A");
    user_wait(user, 1);
    assert_near(user->run->sim.now.seconds, 5, 1e-9);
    user_type(user, " ");
    user_wait(user, 7);
    user_type(user, " \033[B");
    user_wait(user, 1);
    assert_near(user->run->sim.now.seconds, 7, 1e-9);
    free(user_quit(user));
}

TEST(the_duration_counts_across_scenes)
{
    User *user = user_start("--duration 3");
    user_wait(user, 2);
    user_type(user, "\t");
    user_wait(user, 0.9);
    assert_false(user->session.quitting);
    user_wait(user, 0.2);
    assert_true(user->session.quitting);
    assert_near(user->run->sim.now.seconds, 1, 1e-9);
    free(user_quit(user));
}

TEST(a_drag_snaps_to_near_ends_and_to_the_edges)
{
    write_file("room.scene", "wall 20.3 21.7 100 40");
    User *user = user_start("room.scene");
    user_drag(user, (Spot){11, 6}, (Spot){30, 20});
    user_drag(user, (Spot){0, 12}, (Spot){500, 500});
    user_drag(user, (Spot){40, 3}, (Spot){40, 3});
    assert_int_equal(user_count(user, "wall"), 3);
    assert_int_equal(
        user_count(user, "wall 20.3 21.7 61 82 color=azure\nwall 0 50 160 96 color=pink\n"), 1);
    free(user_quit(user));
}

TEST(a_wall_redrawn_either_way_is_not_added_twice)
{
    write_file("room.scene", ROOM);
    User *user = user_start("room.scene");
    user_drag(user, (Spot){10, 3}, (Spot){30, 5});
    user_drag(user, (Spot){10, 3}, (Spot){30, 5});
    user_drag(user, (Spot){30, 5}, (Spot){10, 3});
    assert_int_equal(user_count(user, "wall"), 1);
    free(user_quit(user));
}

TEST(what_is_taken_back_can_be_put_back_even_after_more_drawing)
{
    write_file("room.scene", ROOM);
    User *user = user_start("room.scene");
    user_drag(user, (Spot){10, 3}, (Spot){30, 5});
    user_drag(user, (Spot){10, 20}, (Spot){30, 21});
    user_type(user, "uuuU");
    assert_int_equal(user_count(user, "wall"), 1);
    assert_int_equal(user_count(user, "wall 21 14 61 22 color=azure\n"), 1);
    user_drag(user, (Spot){60, 3}, (Spot){70, 9});
    user_type(user, "rUU");
    assert_int_equal(user_count(user, "wall"), 3);
    assert_string_equal(user->session.notice, "Nothing to put back");
    free(user_quit(user));
}

TEST(a_right_drag_launches_a_ball_that_is_undone_and_saved_like_a_wall)
{
    write_file("room.scene", "ball 21 14 0 0");
    User *user = user_start("room.scene");
    user_type(user, " \033[<2;41;13M\033[<34;49;11M");
    assert_int_equal(editor_tool_in_use(&user->session.editor), TOOL_SHOOT);
    user_type(user, "\033[<2;49;11m");
    assert_int_equal(user_count(user, "\nball 81 50 20 -10 radius=2"), 1);
    user_type(user, "+uu");
    assert_int_equal(user_count(user, "\nball"), 1);
    assert_int_equal(user_count(user, " 20 -10 "), 0);
    user_type(user, "UU-r");
    assert_int_equal(user_count(user, "\nball"), 2);

    user_type(user, "\033[<2;13;4M\033[<2;13;9m"); /* from beside the first ball */
    assert_all_fit(&user->run->scene.world);
    user_type(user, "s\025room.scene\ry");
    char *saved = read_file("room.scene");
    assert_contains(saved, "ball 21 14 0 0\nseed 1\nball 81 50 20 -10 radius=2");
    assert_int_equal(count_in(saved, "ball"), 3);
    saved[0] = 'B';
    write_file("room.scene", saved);
    user_type(user, "r");
    assert_int_equal(user_count(user, "\nball"), 3);
    free(saved);
    assert_quits_in_silence(user);
}

TEST(a_fill_stays_a_fill_when_a_wall_is_saved)
{
    write_file("room.scene", "fill 30 0 0 80 96 speed=7\n");
    User *user = user_start("room.scene");
    user_drag(user, (Spot){50, 5}, (Spot){10, 3});
    user_type(user, "s\r");
    char *saved = read_file("room-1.scene");
    assert_string_equal(saved,
                        "fill 30 0 0 80 96 speed=7\nseed 1\nwall 101 22 21 14 color=azure\n");
    free(saved);
    free(user_quit(user));
}

TEST(c_goes_through_the_palettes_and_back_and_keeps_its_choice_for_other_scenes)
{
    User *user = user_start("cradle");
    Color own = user->run->scene.styles[1].color;
    user_type(user, "cc");
    assert_string_equal(user->session.notice, "Colours: fire");
    assert_int_not_equal(user->run->scene.styles[1].color, own);
    user_type(user, "\t");
    assert_int_equal(session_draft(&user->session)->wishes.palette.kind, PALETTE_FIRE);
    user_type(user, "\033[Z");
    while (session_draft(&user->session)->wishes.palette.kind != PALETTE_SCENE)
        user_type(user, "c");
    assert_int_equal(user->run->scene.styles[1].color, own);
    free(user_quit(user));
}

static int trail_cells(User *user, Color color)
{
    const Canvas *frame = &user_look(user)->frame;
    int count = 0;
    for (const Cell *cell = frame->cells; cell < frame->cells + canvas_size(frame); cell++)
        count += cell->ink.role == ROLE_TRAIL && cell->ink.color == color;
    return count;
}

TEST(c_gives_the_trails_that_stay_their_new_colours_too)
{
    write_file("a.scene", "trail inf\nball 20 20 50 31\n");
    User *user = user_start_on("a.scene", display_of(80, 24, CHARSET_BRAILLE));
    user_wait(user, 9);
    Color old = user->run->scene.styles[0].color;
    assert_true(trail_cells(user, old) > 100);
    user_type(user, "c");
    assert_int_not_equal(user->run->scene.styles[0].color, old);
    assert_int_equal(trail_cells(user, old), 0);
    assert_quits_in_silence(user);
}

TEST(a_rewound_clock_replays_a_drawing_before_it_shows_a_new_minute)
{
    User *user = user_start("clock");
    uint32_t bodies = user->run->scene.world.body_count;
    user_wait(user, 3);
    user_drag(user, (Spot){10, 21}, (Spot){30, 22});
    user_type(user, LEFT LEFT);
    user_wait(user, 0.1);
    user_type(user, " ");
    user_time_of_day += 60;
    user_wait(user, 1);
    assert_int_equal(user->run->scene.world.body_count, bodies);
    assert_int_equal(user->run->scene.time, user_time_of_day - 60);
    user_wait(user, 2);
    assert_int_equal(user->run->scene.time, user_time_of_day);
    free(user_quit(user));
}

TEST(what_is_saved_opens_with_no_options_as_a_restart_shows_it)
{
    const char *commands[] = {
        "classic",
        "plinko",
        "room.scene",
        "empty.scene",
        "--radius 5 --speed 9 --restitution 0.5 --trail 3 --palette red,blue room.scene",
        "--balls 40 --gravity -3 --no-collide room.scene",
        "--balls 1 --collide laws.scene",
    };
    write_file("room.scene", ROOM);
    write_file("empty.scene", "");
    write_file("laws.scene", "gravity 7\ncollide off\nball 9 9 1 1\nball 30 9 1 1\nball 50 9 0 0");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        name_case("%s", commands[i]);
        User *user = user_start(commands[i]);
        World before = user->run->scene.world;
        user_wait(user, 1);
        user_drag(user, (Spot){36, 12}, (Spot){46, 12});
        user_type(user, "+g");
        World changed = user->run->scene.world;
        assert_true(changed.ball_count > before.ball_count &&
                    changed.law.gravity != before.law.gravity);
        user_type(user, "s\025saved.scene\r r");
        assert_int_equal(user->run->scene.world.ball_count, changed.ball_count);
        assert_true(user->run->scene.world.law.gravity == changed.law.gravity);
        char *restarted = user_scene(user);
        free(user_quit(user));

        user = user_start("saved.scene");
        assert_scene_is(user, restarted);
        free(user_quit(user));
        unlink("saved.scene");
    }
}

TEST(a_saved_file_keeps_its_text_and_turns_what_was_overruled_into_comments)
{
    write_file("room.scene",
               "\xef\xbb\xbfGravity = 9 # moon\r\nBALL 9 9 1 1 # go\r\nball 41 22.5 0 0");
    User *user = user_start("room.scene");
    user_drag(user, (Spot){10, 5}, (Spot){30, 5});
    user_type(user, "gs\r");
    char *saved = read_file("room-1.scene");
    assert_contains(saved, "\xef\xbb\xbf# was: Gravity = 9 # moon\r\nBALL 9 9 1 1 # go\r\n"
                           "# was: ball 41 22.5 0 0\r\nball 4");
    assert_contains(saved,
                    " 0 0 radius=2\r\nseed 1\r\ngravity 0\r\nwall 21 22 61 22 color=azure\r\n");
    Scene scene = scene_of(saved);
    assert_between(vec_distance(scene.world.balls[1].pos, (Vec){41, 24}), 0, 0.5);
    scene_free(&scene);
    free(saved);
    free(user_quit(user));
}

TEST(walls_that_leave_no_room_still_give_a_file_that_loads)
{
    const char *commands[] = {"fan", "gas", "--radius 47 classic"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        name_case("%s", commands[i]);
        User *user = user_start(commands[i]);
        user_drag(user, (Spot){0, 0}, (Spot){79, 23});
        user_type(user, "s\025saved.scene\r");
        free(user_quit(user));
        user = user_start("saved.scene");
        assert_int_equal(user_count(user, "wall 0 0 160 96 color="), 1);
        free(user_quit(user));
        unlink("saved.scene");
    }
}

TEST(tab_comes_back_to_each_scene_as_it_was_left)
{
    write_file("room.scene", ROOM);
    User *user = user_start("room.scene");
    user_drag(user, (Spot){10, 3}, (Spot){30, 5});
    user_type(user, "+\t");
    user_drag(user, (Spot){60, 0}, (Spot){79, 3});
    user_type(user, "\033[Z");
    assert_int_equal(user_count(user, "wall"), 1);
    assert_int_equal(user_count(user, "\nball"), 2);
    session_resize(&user->session, display_of(200, 20, CHARSET_BRAILLE));
    user_type(user, "\t");
    assert_int_equal(user_count(user, "size 160 96\n"), 1);
    assert_int_equal(user_count(user, "wall 121 0 160 14 color=azure\n"), 1);
    char *farewell = user_quit(user);
    assert_int_equal(count_in(farewell, "ballbounce --seed 1 /"), 2);
    free(farewell);
}

TEST(a_wall_that_an_editor_writes_out_of_its_file_is_kept)
{
    const char *endings[] = {"", "\t"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        name_case("ending %zu", i);
        write_file("room.scene", ROOM);
        User *user = user_start("room.scene");
        user_drag(user, (Spot){10, 3}, (Spot){30, 5});
        user_type(user, "s\025room.scene\ry");
        assert_string_equal(user->session.notice, "Saved room.scene");
        write_file("room.scene", ROOM);
        user_type(user, endings[i]);
        char *farewell = user_quit(user);
        assert_contains(farewell, "unsaved");
        char *rescued = read_file(strtok(strchr(farewell, '/'), "\n"));
        assert_string_equal(rescued, ROOM "seed 1\nwall 21 14 61 22 color=azure\n");
        free(rescued);
        free(farewell);
    }
}

TEST(an_edit_of_the_file_overrules_an_earlier_key)
{
    write_file("room.scene", ROOM);
    User *user = user_start("room.scene");
    user_type(user, "g+");
    write_file("room.scene", ROOM "gravity 5\n");
    user_type(user, "r");
    assert_true(user->run->scene.world.law.gravity == 5 && user->run->scene.world.ball_count == 2);
    free(user_quit(user));
}

TEST(pasted_text_is_never_keys_but_is_text_in_the_prompt)
{
    write_file("room.scene", ROOM);
    User *user = user_start("room.scene");
    user_drag(user, (Spot){10, 3}, (Spot){30, 5});
    user_type(user, "\033[200~uq\rg\033[201~s\025\033[200~my q\n.scene\033[201~");
    assert_false(user->session.quitting);
    assert_int_equal(user_count(user, "wall"), 1);
    assert_int_equal(user->session.prompt.state, PROMPT_NAME);
    assert_string_equal(user->session.prompt.name, "my q.scene");
    free(user_quit(user));
    user = user_start("--screensaver");
    user_type(user, "\033[200~x");
    assert_true(user->session.quitting);
    free(user_quit(user));
}

TEST(saving_follows_a_link_even_if_it_dangles)
{
    struct stat status;
    assert_true(mkdir("links", 0777) == 0 && symlink("../second", "links/first") == 0 &&
                symlink("links/real.scene", "second") == 0 && symlink("loop", "loop") == 0);
    User *user = user_start("classic");
    user_type(user, "s\025links/first\ry");
    assert_true(lstat("links/first", &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(lstat("links/real.scene", &status) == 0 && status.st_size > 0);
    user_type(user, "s\025loop\ry");
    assert_contains(user->session.notice, "Cannot save");
    user_type(user, "s-hole\r"); /* the name is offered again */
    assert_true(lstat("loop-hole", &status) == 0);
    free(user_quit(user));
}

TEST(what_odd_options_make_of_a_scene_still_opens_once_saved)
{
    write_file("stops.scene", "stop 5\nball 80 48 10 0");
    const char *commands[] = {"--speed 0 stops.scene", "--speed 1e-30 stops.scene",
                              "--palette speed,red --text Hi"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        name_case("%s", commands[i]);
        User *user = user_start(commands[i]);
        uint32_t balls = user->run->scene.world.ball_count;
        user_type(user, "s\025saved\r");
        free(user_quit(user));
        user = user_start("saved");
        assert_int_equal(user->run->scene.world.ball_count, balls);
        free(user_quit(user));
        remove("saved");
    }
}

TEST(a_name_is_quoted_so_that_a_shell_reads_it_back)
{
    const char *cases[][2] = {
        {"/a/b-1.scene", "/a/b-1.scene"},
        {"/Rene\xcc\x81's", "'/Rene\xcc\x81'\\''s'"},
        {"a\033\xff", "'a'\"$(printf '\\033')\"''\"$(printf '\\377')\"''"},
    };
    charset_choose(CHARSET_AUTO);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        name_case("%zu", i);
        char text[100] = "";
        FILE *out = fmemopen(text, sizeof text, "w");
        quote_for_shell(out, cases[i][0]);
        fclose(out);
        assert_string_equal(text, cases[i][1]);
    }
}

TEST(the_man_page_has_every_key)
{
    char *page = read_file(source_path("man/ballbounce.1"));
    for (size_t i = 0; i < BINDING_COUNT; i++) {
        if (!BINDINGS[i].label)
            continue;
        char item[80];
        snprintf(item, sizeof item, "\n.It Ic \"\\&%s\"\n", BINDINGS[i].label);
        assert_contains(page, item);
    }
    free(page);
}

TEST(a_machine_that_falls_behind_plays_on_from_where_it_is)
{
    User *user = user_start("-n 300 gas");
    user_wait(user, 1);
    double before = user->run->sim.now.seconds;
    user_clock_tick = 0.015;
    user_stall(user, 30);
    user_clock_tick = 0;
    user_wait(user, 0.1);
    assert_between(user->run->sim.now.seconds - before, 0.1, 1);
    free(user_quit(user));
}

TEST(a_save_that_fails_partway_leaves_the_old_file_whole)
{
    struct rlimit usual;
    write_file("room.scene", ROOM);
    User *user = user_start("gas");
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){200, usual.rlim_max});
    user_type(user, "s\025room.scene\ry");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_contains(user->session.notice, "Cannot save: File too large");
    char *kept = read_file("room.scene");
    assert_string_equal(kept, ROOM);
    free(kept);
    free(user_quit(user));
}

RUN_TESTS(AT_HOME(play_follows_the_clock_and_the_pace_and_holds_while_paused),
          AT_HOME(the_duration_counts_across_scenes),
          AT_HOME(a_drag_snaps_to_near_ends_and_to_the_edges),
          AT_HOME(a_wall_redrawn_either_way_is_not_added_twice),
          AT_HOME(what_is_taken_back_can_be_put_back_even_after_more_drawing),
          AT_HOME(a_right_drag_launches_a_ball_that_is_undone_and_saved_like_a_wall),
          AT_HOME(a_fill_stays_a_fill_when_a_wall_is_saved),
          AT_HOME(c_goes_through_the_palettes_and_back_and_keeps_its_choice_for_other_scenes),
          AT_HOME(c_gives_the_trails_that_stay_their_new_colours_too),
          AT_HOME(a_rewound_clock_replays_a_drawing_before_it_shows_a_new_minute),
          AT_HOME(what_is_saved_opens_with_no_options_as_a_restart_shows_it),
          AT_HOME(a_saved_file_keeps_its_text_and_turns_what_was_overruled_into_comments),
          AT_HOME(walls_that_leave_no_room_still_give_a_file_that_loads),
          AT_HOME(tab_comes_back_to_each_scene_as_it_was_left),
          AT_HOME(a_wall_that_an_editor_writes_out_of_its_file_is_kept),
          AT_HOME(an_edit_of_the_file_overrules_an_earlier_key),
          AT_HOME(pasted_text_is_never_keys_but_is_text_in_the_prompt),
          AT_HOME(saving_follows_a_link_even_if_it_dangles),
          AT_HOME(what_odd_options_make_of_a_scene_still_opens_once_saved),
          CASE(a_name_is_quoted_so_that_a_shell_reads_it_back), CASE(the_man_page_has_every_key),
          AT_HOME(a_machine_that_falls_behind_plays_on_from_where_it_is),
          AT_HOME(a_save_that_fails_partway_leaves_the_old_file_whole))
