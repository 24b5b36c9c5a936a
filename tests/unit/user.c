#include "user.h"

#include <ftw.h>
#include <limits.h>
#include <unistd.h>

#include "app/live/hud.h"
#include "app/live/keys.h"
#include "scene/source.h"
#include "support.h"
#include "term/charset.h"

enum { FRAMES_A_SECOND = 32 };

static double now;
static char home[PATH_MAX], folder_before[PATH_MAX];

double user_clock_tick;
uint64_t user_seed = 1;

static double test_clock(void)
{
    return now += user_clock_tick;
}

time_t user_time_of_day;

static time_t test_calendar(time_t *unused)
{
    (void)unused;
    return user_time_of_day;
}

int enter_home(void **state)
{
    (void)state;
    snprintf(home, sizeof home, "%s/ballbounce-XXXXXX",
             getenv("TMPDIR") ? getenv("TMPDIR") : "/tmp");
    return !(getcwd(folder_before, sizeof folder_before) && mkdtemp(home) && chdir(home) == 0 &&
             setenv("HOME", home, 1) == 0 && unsetenv("XDG_STATE_HOME") == 0);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int leave_home(void **state)
{
    (void)state;
    return chdir(folder_before) != 0 || nftw(home, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0;
}

void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

int count_in(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

void command_parse(Command *command, const char *arguments)
{
    char *argv[32];
    int argc = 0;
    snprintf(command->words, sizeof command->words, "ballbounce %s", arguments);
    for (char *word = strtok(command->words, " "); word; word = strtok(NULL, " "))
        argv[argc++] = word;
    argv[argc] = NULL;

    Problem problem;
    charset_choose(CHARSET_AUTO);
    optind = 0; /* getopt starts afresh */
    bool ready = options_parse(&command->options, argc, argv, user_seed, &problem);
    for (int i = 0; ready && i < command->options.scene_count; i++)
        ready = source_open(&command->options.scenes[i], &problem);
    if (!ready)
        fail_msg("%s: %s", arguments, problem.text);
}

User *user_start_on(const char *arguments, Display display)
{
    User *user = memory_zeroed(1, sizeof *user);
    Problem problem;
    const char *culprit;
    command_parse(&user->command, arguments);
    if (!session_open(&user->session, &user->command.options, display,
                      (Clocks){test_clock, test_calendar}, &culprit, &problem))
        fail_msg("%s: %s", arguments, problem.text);
    user->run = &user->session.playback.run;
    return user;
}

User *user_start_in_box(const char *options)
{
    return user_start_file(options, "gravity 60\nrestitution 0.6\ntrail 0.3\nfill 0\n");
}

User *user_start(const char *arguments)
{
    return user_start_on(arguments, display_of(80, 24, CHARSET_BRAILLE));
}

char *user_quit(User *user)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    session_close(&user->session, out);
    fclose(out);
    free(user->command.options.scenes);
    free(user);
    return text;
}

void assert_quits_in_silence(User *user)
{
    char *farewell = user_quit(user);
    assert_string_equal(farewell, "");
    free(farewell);
}

static void catch_up(User *user)
{
    while (keys_advance(&user->session))
        continue;
}

void user_type(User *user, const char *bytes)
{
    for (; *bytes; bytes++) {
        Input inputs[2];
        int count = input_feed(&user->decoder, (uint8_t)*bytes, inputs);
        for (int i = 0; i < count; i++)
            keys_take(&user->session, inputs[i]);
    }
    catch_up(user);
}

void user_drag(User *user, Spot from, Spot to)
{
    char bytes[100];
    snprintf(bytes, sizeof bytes, "\033[<0;%d;%dM\033[<32;%d;%dM\033[<0;%d;%dm", from.x + 1,
             from.y + 1, to.x + 1, to.y + 1, to.x + 1, to.y + 1);
    user_type(user, bytes);
}

void user_wait(User *user, double seconds)
{
    int frames = (int)ceil(seconds * FRAMES_A_SECOND);
    for (int i = 0; i < frames && !user->session.quitting; i++) {
        now += seconds / frames;
        catch_up(user);
    }
}

void user_stall(User *user, double seconds)
{
    now += seconds;
    keys_advance(&user->session);
}

char *user_scene(const User *user)
{
    Scene scene = user->run->scene;
    scene.states_seed = false;
    scene.palette.kind = PALETTE_SCENE;
    char *text = dump_of(&scene, user->run->sim.now.seconds);
    const char *body = strchr(text, '\n');
    return memmove(text, body, strlen(body) + 1);
}

/* A wall that the user has made has its colour by name, and one from a file has it in digits. */
static char *with_hues_in_digits(char *text)
{
    char *spelled = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&spelled, &length);
    const char *rest = text;
    for (const char *at; (at = strstr(rest, "color="));) {
        Color color;
        at += strlen("color=");
        size_t word = strcspn(at, " \n");
        assert_true(color_parse(at, word, &color));
        fprintf(out, "%.*s%s", (int)(at - rest), rest, color_format(color).text);
        rest = at + word;
    }
    fputs(rest, out);
    fclose(out);
    free(text);
    return spelled;
}

void assert_scene_is(const User *user, char *expected)
{
    char *found = with_hues_in_digits(user_scene(user));
    expected = with_hues_in_digits(expected);
    assert_string_equal(found, expected);
    free(found);
    free(expected);
}

int user_count(const User *user, const char *part)
{
    char *text = user_scene(user);
    int count = count_in(text, part);
    free(text);
    return count;
}

const Picture *user_look(User *user)
{
    Picture *picture = &user->session.playback.run.picture;
    picture_draw(picture, user->run->sim.now);
    hud_draw(&user->session, &picture->frame);
    picture_finish(picture);
    return picture;
}

void user_mouse(User *user, int code, int x, int y)
{
    char bytes[48];
    snprintf(bytes, sizeof bytes, "\033[<%d;%d;%dM", code, x + 1, y + 1);
    user_type(user, bytes);
}

void user_let_go(User *user, int code, int x, int y)
{
    char bytes[48];
    snprintf(bytes, sizeof bytes, "\033[<%d;%d;%dm", code, x + 1, y + 1);
    user_type(user, bytes);
}

void user_click(User *user, int code, int x, int y)
{
    user_mouse(user, code, x, y);
    user_let_go(user, code, x, y);
}

void user_pour(User *user, int x, int y, double seconds)
{
    user_mouse(user, PRESS, x, y);
    user_wait(user, seconds);
    user_let_go(user, PRESS, x, y);
}

void edit_file(const char *path, const char *old, const char *replacement)
{
    char *text = read_file(path), *at = strstr(text, old);
    assert_non_null(at);
    FILE *file = fopen(path, "w");
    fprintf(file, "%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old));
    assert_int_equal(fclose(file), 0);
    free(text);
}

bool user_shows(User *user, const char *text)
{
    const Picture *picture = user_look(user);
    char *screen = memory_zeroed(canvas_size(&picture->frame) + 1, 1);
    for (uint32_t i = 0; i < canvas_size(&picture->frame); i++)
        screen[i] =
            (char)(picture->frame.cells[i].ink.role == ROLE_TEXT ? picture->frame.cells[i].glyph
                                                                 : ' ');
    bool shows = strstr(screen, text);
    free(screen);
    return shows;
}

User *user_start_file(const char *options, const char *text)
{
    char command[100];
    snprintf(command, sizeof command, "%sa.scene", options);
    write_file("a.scene", text);
    return user_start(command);
}

double user_wait_for_change(User *user, double most)
{
    double started = user->session.scene_started, waited = 0;
    for (; user->session.scene_started == started && waited < most; waited += 0.25)
        user_wait(user, 0.25);
    return waited;
}
