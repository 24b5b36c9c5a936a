/* Random sessions with the mouse and the keys. For a longer hunt, set SESSIONS to their number, and
 * FIRST_SESSION to the first seed. */
#include "support.h"
#include "user.h"

#define MACHINE                                                                                    \
    "gravity 20\nrestitution 0.7\nwall 60 40 100 40 spin=50 swing-y=9 period=3\n"                  \
    "polygon 10 80 30 80 30 85 hits=3\npeg 120 80 9 absorb=on\nwall 0 0 0 96 heat=900\n"           \
    "fill 5 70 9 70 9 every=1.1 angle=70\nfill 4 0 0 160 30 group=a\n"

static uint64_t variable_or(const char *name, uint64_t usual)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : usual;
}

static Spot any_cell(Random *random)
{
    int x = (int)random_below(random, 82);
    return (Spot){x, (int)random_below(random, 25)};
}

/* A third of all gestures start on a ball. */
static void make_gesture(User *user, Random *random)
{
    const World *world = &user->run->scene.world;
    Spot at = any_cell(random);
    int button = random_below(random, 2) ? PRESS : RIGHT_PRESS;
    if (world->ball_count > 0 && random_below(random, 3) == 0)
        at = viewport_cell_at(
            &user->run->picture.frame.view,
            world_ball_at(world, random_below(random, world->ball_count), user->run->sim.now).pos);
    user_mouse(user, random_below(random, 4) ? WHEEL_UP : WHEEL_DOWN, at.x, at.y);
    user_mouse(user, button, at.x, at.y);
    for (uint32_t moves = random_below(random, 4); moves > 0; moves--) {
        user_wait(user, random_below(random, 3) * 0.2);
        at = any_cell(random);
        user_mouse(user, MOVE + button, at.x, at.y);
    }
    user_look(user);
    user_let_go(user, button, at.x, at.y);
}

/* It goes back to a snapshot, and replays the edits up to the same instant. */
static void assert_same_after_rewinding(User *user)
{
    playback_step(&user->session.playback,
                  0); /* it pauses, after any collision that an edit has made due */
    user_wait(user, 0.1);
    char *before = user_scene(user);
    Instant end = user->run->sim.now;
    user_type(user, LEFT LEFT LEFT LEFT LEFT);
    playback_step(&user->session.playback, 0);
    user->session.playback.goal = end;
    user_wait(user, 0.1);
    char *after = user_scene(user);
    assert_string_equal(before, after);
    free(before);
    free(after);
}

TEST(any_play_is_the_same_after_rewinding_and_saves_a_scene_that_opens)
{
    const char *scenes[] = {"blank", "marbles",       "hexagon",
                            "pool",  "machine.scene", "bricks",
                            "rings", "--text Hi",     "--smash machine.scene"};
    const char *keys[] = {"u",        "U",
                          "b",        "g",
                          "v",        "+",
                          "-",        "r",
                          "c",        "e",
                          "mm",       "n ",
                          "N ",       "dllojj\rKL\rx>d",
                          (LEFT " "), (LEFT LEFT RIGHT " ")};
    write_file("machine.scene", MACHINE);
    uint64_t first = variable_or("FIRST_SESSION", 0);
    for (uint64_t seed = first; seed < first + variable_or("SESSIONS", 2 * COUNT_OF(scenes));
         seed++) {
        name_case("%d", (int)seed);
        Random random = {user_seed = seed};
        User *user = user_start_on(scenes[seed % COUNT_OF(scenes)],
                                   display_of(80, 24, CHARSET_ASCII + random_below(&random, 3)));
        for (int step = 0; step < 16; step++) {
            make_gesture(user, &random);
            if (random_below(&random, 2))
                user_type(user, keys[random_below(&random, COUNT_OF(keys))]);
        }
        user_wait(user, 1);
        assert_same_after_rewinding(user);
        bool saves = user->run->scene.smash.count == 0;
        remove("a.scene");
        user_type(user, saves ? "s\025a.scene\r" : "");
        free(user_quit(user));
        if (saves)
            free(user_quit(user_start("a.scene")));
    }
}

TEST(every_scene_takes_a_click_and_both_panels_whatever_the_options)
{
    const char *options[] = {"-r 3", "-n 1 --speed 0", "-n 2 -g -9 --drag 1 --trail inf",
                             "-r 0.5 --no-collide --palette speed"};
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        user_seed = 649;
        User *user = user_start_on(options[i], display_of(80, 24, CHARSET_BLOCKS));
        user_type(user, "me");
        for (size_t k = 0; k < BUILTIN_COUNT; k++) {
            name_case("%s %s", options[i], session_draft(&user->session)->source.name);
            uint32_t balls = user->run->scene.world.ball_count;
            assert_true(user_shows(user, "energy"));
            user_type(user, "e");
            user_click(user, PRESS, 3, 2);
            user_type(user, "e");
            assert_in_range(user->run->scene.world.ball_count, balls, balls + 3);
            user_wait(user, 0.2);
            user_look(user);
            user_type(user, "\t");
        }
        free(user_quit(user));
    }
}

RUN_TESTS(AT_HOME(any_play_is_the_same_after_rewinding_and_saves_a_scene_that_opens),
          AT_HOME(every_scene_takes_a_click_and_both_panels_whatever_the_options))
