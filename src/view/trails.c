#include "view/trails.h"

#include <stdlib.h>

#include "base/memory.h"
#include "view/comet.h"
#include "view/permanent.h"

enum {
    MOST_TRAILED_BALLS = 400, /* by default; the trails of more only smear the picture */
    MOST_FLIGHTS_EACH = 4096,
    MOST_FLIGHTS = 1 << 16,
    STROKES_PER_CELL = 12, /* a frame's budget; by then the screen is full of trail */
};

/* World units of area for each of length, of the web that a lone ball's usual trail weaves. */
#define WEB_MESH 6.4

/* The tail that leads a permanent trail, over the usual one. */
#define LEAD_SHARE 0.3

struct Trail {
    double seconds;     /* of its fading part */
    double web_seconds; /* of that among solid things, where a few balls' threads last longer */
    float speed;        /* typical of its ball */
    bool permanent;
    Leg *ring;
    uint16_t oldest, count, room;
};

static Leg *leg_at(const Trail *trail, int age_order)
{
    return &trail->ring[(trail->oldest + age_order) % trail->room];
}

/* The usual trail is a distance, so that a slow ball has one too. It is turned into seconds at the
 * ball's typical speed, so that it still fades behind a ball that has stopped. */
static double usual_seconds(const World *world, double speed)
{
    double spacing = sqrt(world->size.x * world->size.y / world->ball_count);
    double length = 2 * spacing / sqrt(sqrt(sqrt(world->ball_count)));
    return speed > 0 && world->ball_count <= MOST_TRAILED_BALLS ? length / speed : 0;
}

static void release(Trails *trails, Trail *trail)
{
    trails->room -= trail->room;
    free(trail->ring);
}

static double typical_speed(const World *world, uint32_t first, uint32_t count)
{
    double squares = 0;
    for (uint32_t i = first; i < first + count; i++)
        squares += vec_dot(world->balls[i].vel, world->balls[i].vel);
    return sqrt(squares / greater(count, 1) + fabs(world->law.gravity) * world->size.y);
}

double trails_speed_scale(const Scene *scene)
{
    const World *world = &scene->world;
    double speed = typical_speed(world, 0, world->ball_count);
    for (uint32_t i = 0; i < world->tap_count; i++)
        speed = greater(speed, world->taps[i].speed);
    return speed;
}

static double speed_of(const World *world, uint32_t ball, double speed_scale)
{
    return world->collide ? speed_scale : typical_speed(world, ball, 1);
}

double trails_seconds(const Scene *scene, uint32_t ball, double speed_scale)
{
    double stated = scene_stated_trail(scene, ball);
    return isnan(stated) ? usual_seconds(&scene->world, speed_of(&scene->world, ball, speed_scale))
                         : stated;
}

static void fit_trail(Trail *trail, const Scene *scene, uint32_t ball, double speed_scale)
{
    double speed = speed_of(&scene->world, ball, speed_scale),
           seconds = trails_seconds(scene, ball, speed_scale);
    trail->speed = (float)speed;
    trail->permanent = seconds == INFINITY;
    trail->seconds = trail->permanent ? LEAD_SHARE * usual_seconds(&scene->world, speed) : seconds;
    const World *world = &scene->world;
    double balls = world->ball_count, web = world->size.x * world->size.y / usual_dot(world->size) /
                                            WEB_MESH / (balls * balls);
    trail->web_seconds = isnan(scene_stated_trail(scene, ball)) && seconds > 0
                             ? greater(seconds, web / speed)
                             : trail->seconds;
}

static void fit_all(Trails *trails, const Scene *scene)
{
    uint32_t count = scene->world.ball_count;
    trails->showing = 0;
    for (uint32_t i = 0; i < count; i++) {
        double stated = scene_stated_trail(scene, i);
        trails->showing += isnan(stated) ? count <= MOST_TRAILED_BALLS : stated > 0;
    }
    count = trails->showing ? count : 0;
    while (trails->count > count)
        release(trails, &trails->trails[--trails->count]);
    trails->trails = memory_fit(trails->trails, count, sizeof(Trail));
    for (uint32_t i = 0; i < count; i++) {
        if (i >= trails->count)
            trails->trails[i] = (Trail){0};
        fit_trail(&trails->trails[i], scene, i, trails->speed_scale);
    }
    trails->count = count;
}

void trails_fit(Trails *trails, const Scene *scene)
{
    trails->speed_scale = trails_speed_scale(scene);
    fit_all(trails, scene);
}

/* The usual length depends on the number of balls, but only while they are few. */
void trails_add(Trails *trails, const Scene *scene)
{
    uint32_t ball = scene->world.ball_count - 1;
    if (trails->speed_scale == 0)
        trails->speed_scale = trails_speed_scale(scene);
    if (ball <= MOST_TRAILED_BALLS ||
        (trails->count != ball && scene_stated_trail(scene, ball) > 0)) {
        fit_all(trails, scene);
    } else if (trails->count == ball) {
        APPEND(trails->trails, trails->count, (Trail){0});
        fit_trail(&trails->trails[ball], scene, ball, trails->speed_scale);
        trails->showing += trails->trails[ball].seconds > 0 || trails->trails[ball].permanent;
    }
}

void trails_free(Trails *trails)
{
    for (uint32_t i = 0; i < trails->count; i++)
        free(trails->trails[i].ring);
    free(trails->trails);
    *trails = (Trails){0};
}

Trails trails_copy(const Trails *trails)
{
    Trails copy = *trails;
    copy.trails = memory_copy(trails->trails, copy.count, sizeof(Trail));
    for (uint32_t i = 0; i < copy.count; i++)
        if (copy.trails[i].ring)
            copy.trails[i].ring =
                memory_copy(copy.trails[i].ring, copy.trails[i].room, sizeof(Leg));
    return copy;
}

size_t trails_size(const Trails *trails)
{
    return trails->count * sizeof(Trail) + trails->room * sizeof(Leg);
}

void trails_remove(Trails *trails, uint32_t ball)
{
    if (ball >= trails->count)
        return;
    Trail *gone = &trails->trails[ball];
    trails->showing -= gone->seconds > 0 || gone->permanent;
    release(trails, gone);
    *gone = trails->trails[--trails->count];
}

static void grow(Trails *trails, Trail *trail)
{
    uint16_t room = (uint16_t)(trail->room ? 2 * trail->room : 2);
    Leg *ring = memory_zeroed(room, sizeof *ring);
    for (int i = 0; i < trail->count; i++)
        ring[i] = *leg_at(trail, i);
    free(trail->ring);
    trails->room += (size_t)(room - trail->room);
    trail->ring = ring;
    trail->oldest = 0;
    trail->room = room;
}

void trails_record(Trails *trails, uint32_t ball, Leg leg)
{
    Trail *trail = &trails->trails[ball];
    if (trail->seconds == 0 || leg.span == 0)
        return;
    const Leg *oldest = trail->room ? leg_at(trail, 0) : NULL;
    if (trail->count == trail->room && trail->room < MOST_FLIGHTS_EACH &&
        trails->room < MOST_FLIGHTS &&
        (!oldest || oldest->start + oldest->span > leg.start + leg.span - trail->web_seconds))
        grow(trails, trail);
    if (trail->room == 0)
        return;
    if (trail->count == trail->room)
        trail->oldest = (uint16_t)((trail->oldest + 1) % trail->room);
    else
        trail->count++;
    *leg_at(trail, trail->count - 1) = leg;
}

static void draw_fading(Canvas *canvas, const Trail *trail, const Comet *comet, const Leg *present,
                        Instant now, size_t limit)
{
    for (int k = trail->count; k >= 0 && canvas->strokes < limit; k--) {
        const Leg *leg = k == trail->count ? present : leg_at(trail, k);
        double age = leg == present ? leg->span : now.seconds - leg->start;
        if (age - leg->span > comet->thread_seconds)
            break;
        comet_draw(canvas, comet, leg, age);
    }
}

void trails_draw(const Trails *trails, const Scene *scene, const Vec *places, Instant now,
                 Detail detail, Canvas *canvas)
{
    const World *world = &scene->world;
    size_t limit = canvas->strokes + (size_t)STROKES_PER_CELL * canvas_size(canvas) + 4096;
    uint32_t left = trails->showing;
    for (uint32_t i = 0; i < trails->count && canvas->strokes < limit; i++) {
        const Trail *trail = &trails->trails[i];
        const Ball *ball = &world->balls[i];
        Color color = scene->styles[i].color;
        Leg present = world_leg(world, i, ball, now);
        if (trail->permanent)
            permanent_draw(canvas, scene, daub_of(scene, i, present), trails->speed_scale);
        if (trail->seconds == 0 || (trail->permanent && permanent_is_solid(canvas, scene)) ||
            detail == DETAIL_BARE || canvas->strokes >= limit)
            continue;
        bool sober = detail == DETAIL_SOBER;
        Comet comet = {
            places[i],      sober ? 0 : ball->radius,
            color,          trails->speed_scale,
            trail->seconds, canvas->view.blocks && !sober ? trail->web_seconds : trail->seconds,
            trail->speed,   trail->permanent ? PERMANENT_SHADE : SHADES - 1};
        /* Each ball may take a share of what is left, and the first ones more than an even one. */
        size_t share = (limit - canvas->strokes) / (left < 8 ? left-- : 8);
        draw_fading(canvas, trail, &comet, &present, now, canvas->strokes + share);
    }
}
