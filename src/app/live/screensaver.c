#include "app/live/screensaver.h"

/* Seconds: of each fade, and between looks at the scene. */
#define FADE_OUT 0.7
#define FADE_IN 0.4
#define CHECK_INTERVAL 0.25

/* A scene is dull when its fastest ball is down to this share of the top speed that the scene has
 * had, and would take this many seconds to cross the world. */
#define DULL_SHARE 0.125
#define DULL_CROSSING 50.0

/* Share of the painted dots that a second must add, for painting to be going on. */
#define DULL_GROWTH 0.004

enum { DULL_CHECKS = 10 };

void screensaver_dismiss(Screensaver *saver, double age)
{
    saver->stay = lesser(saver->stay, age + FADE_OUT);
}

static bool has_stopped(Screensaver *saver, const Run *run)
{
    const World *world = &run->scene.world;
    double speed = world_top_speed(world, run->sim.now);
    saver->top_speed = greater(saver->top_speed, speed);
    bool cleared = false;
    for (uint32_t i = 0; i < world->body_count && world->unspent == 0; i++)
        cleared |= world->bodies[i].broken;
    if ((cleared && world->stop == INFINITY) || world_is_down_to(world, 0))
        return true;
    if (world_is_driven(world))
        return false;
    if (world->restitution == 1 &&
        world->law.drag == 0) /* it may be slow, but it cannot run down */
        return speed == 0;
    return speed <= DULL_SHARE * saver->top_speed &&
           speed * DULL_CROSSING <= greater(world->size.x, world->size.y);
}

static bool has_painted_all(Screensaver *saver, const Run *run)
{
    double before = (double)saver->painted;
    saver->painted = run->picture.past.permanent.dots;
    return (double)saver->painted < before * (1 + DULL_GROWTH * CHECK_INTERVAL);
}

void screensaver_watch(Screensaver *saver, const Run *run, double age, bool paints, bool alone)
{
    if (age < saver->checked_at + CHECK_INTERVAL)
        return;
    saver->checked_at = age;
    bool stopped = has_stopped(saver, run), painted = has_painted_all(saver, run);
    saver->dull_checks = stopped || (paints && painted) ? saver->dull_checks + 1 : 0;
    if (saver->dull_checks == 0)
        saver->lively_collisions = run->sim.collisions;
    /* A flight's paint counts only once the flight has ended. */
    bool has_flown =
        run->sim.collisions - saver->lively_collisions >= 2 * (uint64_t)run->scene.world.ball_count;
    if (saver->dull_checks >= DULL_CHECKS && (stopped || has_flown) &&
        (saver->top_speed > 0 || run->sim.collisions > 0 || !alone))
        screensaver_dismiss(saver, age);
}

double screensaver_fade(const Screensaver *saver, double age, bool fades_in)
{
    double out = 1 - (saver->stay - age) / lesser(FADE_OUT, saver->stay / 2);
    double in = fades_in ? 1 - age / lesser(FADE_IN, saver->stay / 4) : 0;
    return clamp(greater(out, in), 0, 1);
}
