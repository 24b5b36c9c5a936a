/* A user at a live session of 80x24, with a clock that moves only while the user waits. */
#ifndef TESTS_USER_H
#define TESTS_USER_H

#include "app/live/session.h"

/* A test that runs in an empty folder of its own, which is also the home folder. */
#define AT_HOME(test) cmocka_unit_test_setup_teardown(test, enter_home, leave_home)

int enter_home(void **state);
int leave_home(void **state);

#define LEFT "\033[D"
#define RIGHT "\033[C"

/* What the calendar says. */
extern time_t user_time_of_day;

void write_file(const char *path, const char *text);
/* Replaces the first `old`, as a text editor would. */
void edit_file(const char *path, const char *old, const char *replacement);
int count_in(const char *text, const char *part);

/* Seconds that pass at each look at the clock, as on a slow machine. Usually 0. */
extern double user_clock_tick;

/* A command line, as main has it before the program starts. It must stay where it was parsed. */
typedef struct {
    char words[400];
    Options options;
} Command;

/* The arguments have single spaces between them. The seed of chance is `user_seed`, usually 1. */
extern uint64_t user_seed;
void command_parse(Command *command, const char *arguments);

typedef struct {
    Command command;
    Session session;
    const Run *run;
    InputDecoder decoder;
} User;

User *user_start(const char *arguments);
User *user_start_on(const char *arguments, Display display);

/* Writes a.scene and opens it. Each option ends in a space. */
User *user_start_file(const char *options, const char *text);
/* The same for a box like that of blank, but with no bar, so that a cell is 2 by 4 units. */
User *user_start_in_box(const char *options);
#define SAVE_OVER "s\025a.scene\ry"

/* Returns what the program says at exit. Free it, as the text of user_scene. */
char *user_quit(User *user);
void assert_quits_in_silence(User *user);

/* Bytes as a terminal sends them. */
void user_type(User *user, const char *bytes);
void user_drag(User *user, Spot from, Spot to);
/* The codes of mouse reports. A move is added to a button's. */
enum { PRESS = 0, RIGHT_PRESS = 2, MOVE = 32, RIGHT_MOVE = 34, WHEEL_UP = 64, WHEEL_DOWN = 65 };

void user_mouse(User *user, int code, int x, int y);
void user_let_go(User *user, int code, int x, int y);
void user_click(User *user, int code, int x, int y);
void user_pour(User *user, int x, int y, double seconds);

/* Draws a frame as the loop would. The second tells whether it has that ASCII text. */
const Picture *user_look(User *user);
bool user_shows(User *user, const char *text);

void user_wait(User *user, double seconds);

/* Waits until another run begins, and returns the seconds that that took. */
double user_wait_for_change(User *user, double most);

/* So many seconds pass in which the program gets no turn, and then it gets one. */
void user_stall(User *user, double seconds);

/* The playing scene as --dump writes it, without the heading and the seed; and how often a part is
 * in that. */
char *user_scene(const User *user);
int user_count(const User *user, const char *part);

/* `expected` is from user_scene, and is freed. */
void assert_scene_is(const User *user, char *expected);

#endif
