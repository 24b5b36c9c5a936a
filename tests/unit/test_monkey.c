/* Random sessions with the mouse and the keys. For a longer hunt, set SESSIONS to their number, and
 * FIRST_SESSION to the first seed. */
#include "support.h"
#include "user.h"

#define MACHINE                                                                                    \
    "gravity 20\nrestitution 0.7\nwall 60 40 100 40 spin=50 swing-y=9 period=3\n"                  \
    "polygon 10 80 30 80 30 85 hits=3\npeg 120 80 9 absorb=on\nwall 0 0 0 96 heat=900\n"           \
    "fill 5 70 9 70 9 every=1.1 angle=70\nfill 4 0 0 160 30 group=a\n"                             \
    "wall 40 70 90 90 kick=40 split=4 claim=on\nwall 130 96 160 96 warp-y=-80\nwall 110 50 150 "   \
    "55 grow=0.5 group=b\n"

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

static Vec any_part(const User *user, Random *random)
{
    const World *world = &user->run->scene.world;
    uint32_t index = random_below(random, world->shape_count + world->tap_count);
    if (index >= world->shape_count)
        return box_centre(world->taps[index - world->shape_count].area);
    Shape shape = world_shape_at(world, index, user->run->sim.now);
    Outline outline = shape_outline(&shape);
    return outline_along(&outline, 0.5);
}

/* A third of all gestures start on a ball, and a third on a wall or a tap. */
static void make_gesture(User *user, Random *random)
{
    const World *world = &user->run->scene.world;
    Spot at = any_cell(random);
    int button = random_below(random, 3) ? PRESS : RIGHT_PRESS;
    if (world->ball_count > 0 && random_below(random, 3) == 0)
        at = viewport_cell_at(
            &user->run->picture.frame.view,
            world_ball_at(world, random_below(random, world->ball_count), user->run->sim.now).pos);
    else if (world->shape_count + world->tap_count > 0 && random_below(random, 2))
        at = viewport_cell_at(&user->run->picture.frame.view, any_part(user, random));
    user_mouse(user, random_below(random, 4) ? WHEEL_UP : WHEEL_DOWN, at.x, at.y);
    user_mouse(user, button, at.x, at.y);
    if (random_below(random, 5) == 0) /* a pour, or a catch */
        user_wait(user, random_between(random, 0.4, 1.5));
    for (uint32_t moves = random_below(random, 4); moves > 0; moves--) {
        user_wait(user, random_below(random, 3) * 0.2);
        at = any_cell(random);
        user_mouse(user, MOVE + button, at.x, at.y);
    }
    user_look(user);
    user_let_go(user, button, at.x, at.y);
}

/* Spins some wall, and stops it again at a slant. */
static void turn_a_wall(User *user, Random *random)
{
    const World *world = &user->run->scene.world;
    if (world->shape_count == 0)
        return;
    Shape shape =
        world_shape_at(world, random_below(random, world->shape_count), user->run->sim.now);
    Outline outline = shape_outline(&shape);
    Spot at = viewport_cell_at(&user->run->picture.frame.view, outline_along(&outline, 0.5));
    for (int way = WHEEL_UP; way <= WHEEL_DOWN; way++) {
        user_wait(user, random_between(random, 0.3, 0.9));
        user_mouse(user, way, at.x, at.y);
    }
}

static int by_text(const void *left, const void *right)
{
    return strcmp(left, right);
}

/* An erasing that is brought back after a rewind may find its brick broken already. */
static bool is_back_at_restart(User *user, uint32_t index)
{
    const Scene *scene = &user->run->scene;
    const Body *body = &scene->world.bodies[index];
    const Edit *last =
        edits_find_last(session_log(&user->session),
                        &(Edit){.kind = EDIT_WALL, .name = scene->body_styles[index].name});
    return body->broken && (!last || last->to.text);
}

/* What a scene has been made of, as sorted lines: its laws, where its walls stand or how they spin,
 * and how many balls each of the user's taps gives. */
static char *what_was_made(User *user)
{
    const Scene *scene = &user->run->scene;
    const World *world = &scene->world;
    char(*lines)[100] = memory_zeroed(world->body_count + world->tap_count + 1, sizeof *lines);
    size_t count = 0;
    snprintf(lines[count++], sizeof *lines, "gravity %g, restitution %g\n", world->law.gravity,
             world->restitution);
    for (uint32_t i = scene->smash.count; i < world->body_count; i++) {
        const Body *body = &world->bodies[i];
        Shape shape = world_shape_at(world, body->first, user->run->sim.now);
        Outline outline = shape_outline(&shape);
        Vec at = motion_moves(&body->motion) ? body->motion.pivot : outline_along(&outline, 0.2);
        if (!body->gone || is_back_at_restart(user, i))
            snprintf(lines[count++], sizeof *lines, "%u shapes at %.4f %.4f, spin %g, breaks %d\n",
                     body->count, at.x + 1e-7, at.y + 1e-7, fabs(body->motion.spin),
                     body->hits > 0 || body->escapes || body->broken);
    }
    for (uint32_t i = 0; i < world->tap_count; i++)
        snprintf(lines[count++], sizeof *lines, "tap of %g\n",
                 world->taps[i].owed + scene->tap_styles[i].name.member);
    qsort(lines, count, sizeof *lines, by_text);
    char *text = memory_zeroed(count, sizeof *lines);
    for (size_t i = 0, length = 0; i < count; i++)
        length += (size_t)snprintf(text + length, sizeof *lines, "%s", lines[i]);
    free(lines);
    return text;
}

/* An editor turns the file upside down, which changes none of its statements. */
static void reverse_lines(const char *path)
{
    char *text = read_file(path);
    FILE *file = fopen(path, "w");
    for (char *end; (end = strrchr(text, '\n')); *end = '\0')
        fprintf(file, "%s\n", end + 1);
    fprintf(file, "%s\n# reversed\n", text);
    assert_int_equal(fclose(file), 0);
    free(text);
}

static void assert_restart_has_what_was_seen(User *user)
{
    user_type(user, "vv"); /* after a rewind, this brings the later changes to the present */
    char *seen = what_was_made(user);
    Scene before = scene_copy(&user->run->scene);
    user_type(user, "r");
    char *restarted = what_was_made(user);
    if (before.world.ended ==
        INFINITY) /* a stop halts the walls and the taps, and a restart does not */
        assert_string_equal(seen, restarted);
    /* A ball that starts on a goal or a drain has gone again before the first frame. */
    uint32_t missing = 0;
    for (uint32_t i = 0; i < before.world.ball_count; i++)
        missing += before.styles[i].name.statement >= NAME_MADE &&
                   before.styles[i].name.member == 0 &&
                   scene_find_ball(&user->run->scene, before.styles[i].name) == NO_BALL;
    assert_in_range(missing, 0,
                    user->run->scene.world.last_number - user->run->scene.world.ball_count);
    scene_free(&before);
    free(seen);
    free(restarted);
}

static void edit_from_outside(User *user, Random *random)
{
    if (random_below(random, 2)) {
        user_type(user, "vvs\025machine.scene\ry");
        assert_string_equal(user->session.notice, "Saved machine.scene");
    }
    if (random_below(random, 2))
        user_type(user, "u");
    reverse_lines("machine.scene");
    assert_restart_has_what_was_seen(user);
}

static void assert_saved_file_opens_as_restart(User *user)
{
    remove("a.scene");
    user_type(user, "s\025a.scene\r");
    User *other = user_start("a.scene");
    for (uint32_t i = 0; i < user->run->scene.world.body_count;
         i++) /* a dump then parts chains alike */
        user->run->scene.body_styles[i].edited = false;
    assert_scene_is(other, user_scene(user));
    free(user_quit(other));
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
    assert_scene_is(user, before);
}

TEST(any_play_is_the_same_after_rewinding_and_restarts_and_saves_as_it_was_made)
{
    const char *scenes[] = {"blank",
                            "marbles",
                            "hexagon",
                            "pool",
                            "machine.scene",
                            "bricks",
                            "rings",
                            "wars",
                            "race",
                            "split",
                            "grow",
                            "--text Hi",
                            "--smash machine.scene",
                            "machine.scene",
                            "-n 7 --speed 30 machine.scene"};
    const char *keys[] = {"u",        "U",
                          "b",        "g",
                          "v",        "+",
                          "-",        "r",
                          "c",        "e",
                          "mm",       "n ",
                          "N ",       "dllojj\rKL\rx>d",
                          (LEFT " "), (LEFT LEFT RIGHT " ")};
    uint64_t first = variable_or("FIRST_SESSION", 0);
    for (uint64_t seed = first; seed < first + variable_or("SESSIONS", 2 * COUNT_OF(scenes));
         seed++) {
        name_case("%d", (int)seed);
        write_file("machine.scene", MACHINE);
        Random random = {user_seed = seed};
        User *user = user_start_on(scenes[seed % COUNT_OF(scenes)],
                                   display_of(80, 24, CHARSET_ASCII + random_below(&random, 4)));
        for (int step = 0; step < 16; step++) {
            if (seed / COUNT_OF(scenes) % 2) /* every other round of the scenes has the tools */
                user_type(user, (char[]){(char)('0' + random_below(&random, 10)), 0});
            make_gesture(user, &random);
            if (random_below(&random, 2))
                user_type(user, keys[random_below(&random, COUNT_OF(keys))]);
            if (random_below(&random, 6) == 0)
                turn_a_wall(user, &random);
            if (!session_draft(&user->session)->source.builtin && random_below(&random, 5) == 0)
                edit_from_outside(user, &random);
        }
        user_wait(user, 1);
        assert_same_after_rewinding(user);
        assert_restart_has_what_was_seen(user);
        if (user->run->scene.smash.count == 0)
            assert_saved_file_opens_as_restart(user);
        free(user_quit(user));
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

RUN_TESTS(AT_HOME(any_play_is_the_same_after_rewinding_and_restarts_and_saves_as_it_was_made),
          AT_HOME(every_scene_takes_a_click_and_both_panels_whatever_the_options))
