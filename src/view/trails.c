#include "view/trails.h"

#include <stdlib.h>

#include "base/memory.h"
#include "view/permanent.h"

enum {
    MOST_TRAILED_BALLS = 400, /* by default; the trails of more only smear the picture */
    MOST_FLIGHTS_EACH = 4096,
    MOST_FLIGHTS = 1 << 16,
    STROKES_PER_CELL = 24, /* a frame's budget; by then the screen is full of trail */
};

/* A flight that has been flown. */
typedef struct {
    Flight flight;
    double start, span;
} Leg;

struct Trail {
    double seconds;
    Leg *ring;
    uint16_t oldest, count, room;
};

static Leg *leg_at(const Trail *trail, int age_order)
{
    return &trail->ring[(trail->oldest + age_order) % trail->room];
}

/* The usual trail is a distance, so that a slow ball has one too. It is turned into seconds at the
 * ball's typical speed, so that it still fades behind a ball that has stopped. */
static double usual_seconds(const World *world, const Ball *ball, double shared_square)
{
    double spacing = sqrt(world->size.x * world->size.y / world->ball_count);
    double length = 2 * spacing / sqrt(sqrt(sqrt(world->ball_count)));
    double speed = sqrt((world->collide ? shared_square : vec_dot(ball->vel, ball->vel)) +
                        fabs(world->law.gravity) * world->size.y);
    return speed > 0 && world->ball_count <= MOST_TRAILED_BALLS ? length / speed : 0;
}

static void keep_first(Trails *trails, uint32_t count)
{
    for (uint32_t i = count; i < trails->count; i++) {
        trails->room -= trails->trails[i].room;
        free(trails->trails[i].ring);
    }
}

void trails_fit(Trails *trails, const Scene *scene)
{
    const World *world = &scene->world;
    keep_first(trails, world->ball_count);
    trails->trails = memory_fit(trails->trails, world->ball_count, sizeof(Trail));
    for (uint32_t i = trails->count; i < world->ball_count; i++)
        trails->trails[i] = (Trail){0};
    trails->count = world->ball_count;

    trails->any = false;
    double squares = 0;
    for (uint32_t i = 0; i < world->ball_count; i++)
        squares += vec_dot(world->balls[i].vel, world->balls[i].vel);
    for (uint32_t i = 0; i < world->ball_count; i++) {
        double seconds = isnan(scene->looks[i].trail) ? scene->trail : scene->looks[i].trail;
        if (isnan(seconds))
            seconds = usual_seconds(world, &world->balls[i], squares / world->ball_count);
        trails->trails[i].seconds = seconds;
        trails->any |= seconds > 0;
    }
}

void trails_free(Trails *trails)
{
    keep_first(trails, 0);
    free(trails->trails);
    *trails = (Trails){0};
}

double trails_seconds(const Trails *trails, uint32_t ball)
{
    return trails->trails[ball].seconds;
}

static void grow(Trails *trails, Trail *trail)
{
    uint16_t room = (uint16_t)(trail->room ? 2 * trail->room : 2);
    Leg *ring = memory_zeroed(room, sizeof *ring);
    for (int i = 0; i < trail->count; i++)
        ring[i] = *leg_at(trail, i);
    free(trail->ring);
    trails->room += (size_t)(room - trail->room);
    *trail = (Trail){trail->seconds, ring, 0, trail->count, room};
}

static bool oldest_shows(const Trail *trail, Instant now)
{
    const Leg *oldest = leg_at(trail, 0);
    return oldest->start + oldest->span > now.seconds - trail->seconds;
}

void trails_record(Trails *trails, uint32_t ball, const Ball *ended, Law law, Instant end)
{
    Trail *trail = &trails->trails[ball];
    double span = instant_span(ended->since, end);
    if (trail->seconds == 0 || trail->seconds == INFINITY || span == 0)
        return;
    if (trail->count == trail->room && trail->room < MOST_FLIGHTS_EACH &&
        trails->room < MOST_FLIGHTS && (trail->room == 0 || oldest_shows(trail, end)))
        grow(trails, trail);
    if (trail->room == 0)
        return;
    if (trail->count == trail->room)
        trail->oldest = (uint16_t)((trail->oldest + 1) % trail->room);
    else
        trail->count++;
    *leg_at(trail, trail->count - 1) = (Leg){ball_flight(ended, law), ended->since.seconds, span};
}

/* Older shades thin out too, which reads as fading on any background and with no colour. */
static Pen shade_pen(const Canvas *canvas, Color color, int shade)
{
    Pen pen = pen_solid(ROLE_TRAIL, color);
    int thinning = shade - (TRAIL_SHADES - 3);
    pen.cell.shade = (uint8_t)shade;
    if (thinning > 0 && canvas->view.braille)
        pen.period += thinning;
    else if (thinning > 0)
        pen.cell.glyph = '.';
    return pen;
}

/* `age` is that of the flight's start. */
static void draw_fading(Canvas *canvas, const Leg *leg, double age, double seconds, Color color)
{
    for (int shade = 0; shade < TRAIL_SHADES; shade++) {
        double first = greater(age - seconds * (shade + 1) / TRAIL_SHADES, 0);
        double last = lesser(age - seconds * shade / TRAIL_SHADES, leg->span);
        if (first < last)
            raster_flight(canvas, &leg->flight, first, last, shade_pen(canvas, color, shade));
    }
}

void trails_draw(const Trails *trails, const Scene *scene, Instant now, Canvas *canvas)
{
    const World *world = &scene->world;
    size_t budget = (size_t)STROKES_PER_CELL * canvas_size(canvas) + 4096;
    size_t limit = canvas->strokes + budget;
    for (uint32_t i = 0; i < trails->count && canvas->strokes < limit; i++) {
        const Trail *trail = &trails->trails[i];
        const Ball *ball = &world->balls[i];
        Color color = scene->looks[i].color;
        double span = instant_span(ball->since, now);
        Leg present = {world_flight(world, i), ball->since.seconds, span};
        if (trail->seconds == INFINITY)
            raster_flight(canvas, &present.flight, 0, span, permanent_pen(color));
        if (trail->seconds == INFINITY || trail->seconds == 0)
            continue;

        /* Each ball may take a share of what is left, and the first ones more than an even one. */
        size_t share = (limit - canvas->strokes) / (trails->count - i < 8 ? trails->count - i : 8);
        size_t own_limit = canvas->strokes + share;
        draw_fading(canvas, &present, span, trail->seconds, color);
        for (int k = trail->count - 1; k >= 0 && canvas->strokes < own_limit; k--) {
            const Leg *leg = leg_at(trail, k);
            double age = now.seconds - leg->start;
            if (age - leg->span > trail->seconds)
                break;
            draw_fading(canvas, leg, age, trail->seconds, color);
        }
    }
}
