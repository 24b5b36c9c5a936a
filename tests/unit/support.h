/* What the unit tests share. Every comparison here fails on NaN. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/memory.h"
#include "base/random.h"
#include "scene/setup.h"
#include "sim/foresee.h"
#include "sim/sim.h"
#include "view/viewport.h"

#define TEST(name) static void name(void **state __attribute__((unused)))
#define CASE cmocka_unit_test
#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        cmocka_set_message_output(CM_OUTPUT_TAP);                                                  \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

#define assert_between(value, low, high) check_between(value, low, high, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (expected) - (tolerance), (expected) + (tolerance))

/* Heavy balls land on light ones in a narrow box, collapse many times, and come to rest. */
#define COLLAPSING_HEAP                                                                            \
    "size 11 30\ngravity 30\nrestitution 0.2\nball 3 27 1 0 mass=1\nball 8 26 0 0 mass=3\n"        \
    "ball 5 20 0 0 mass=1e7\nball 8 12 -1 0 mass=1e4\n"

void check_between(double value, double low, double high, const char *file, int line);
void assert_contains(const char *text, const char *part);

/* Logs which row of a table is being tried, so that a failure follows its name. */
void name_case(const char *format, ...) PRINTF_LIKE(1);

/* A path under the top of the source tree. It lasts until the next call. */
const char *source_path(const char *relative);
char *read_file(const char *path);

/* `text` is a built-in's name or a scene's text. */
Source source_of(const char *text);
Scene scene_with(const char *text, SceneWishes wishes);
Scene scene_of(const char *text);
char *dump_of(const Scene *scene, double time);

static inline Display display_of(int width, int height, Charset charset)
{
    return (Display){{width, height}, charset, .cell_aspect = USUAL_CELL_ASPECT};
}

typedef struct {
    Collision *items;
    size_t count;
} Log;

/* It leaves out the flights that rest ends, as the trace does. */
SimListener log_collision;
void assert_same_log(Log a, Log b);

/* Runs from time 0 and leaves the balls stated at `time`. Returns the collisions; `log` may be
 * NULL. */
uint64_t run_world(World *world, double time, Log *log);

/* The time at which a world comes to rest, or INFINITY if it has not by `time`. */
double time_of_rest(World *world, double time);

/* A scene from text with printf's conversions in it. */
Scene scene_from(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A scene with no curves, in other units: lengths times `length`, and times times `time`. */
void rescale(World *world, double length, double time);

World copy_of(const World *world);

/* Kinetic plus potential, with the floor as zero. */
double energy_of(const World *world);

/* No ball is in an edge, a wall, a peg or another ball. */
void assert_all_fit(const World *world);

void add_wall(World *world, Segment wall);

/* A star-shaped polygon round the middle of a new scene's world, 24 or more from it at its corners.
 */
void add_random_polygon(World *world, Random *random);

/* An arc, a circle or an ellipse, thin ones among them, near the middle of a new scene's world. */
Shape random_curve(Random *random);

/* Even-odd, by the straight walls alone. */
bool inside_walls(const World *world, Vec point);

#endif
