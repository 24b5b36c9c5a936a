#include "view/glow.h"

#include "sim/contact.h"
#include "view/raster.h"

#define GLOW_SECONDS 0.9
#define SPARK_SECONDS 0.5
#define FLASH_SECONDS 0.25

/* Hits a second. Up to the first, glows are at full strength; past the second there are none. */
#define CALM_RATE 4.0
#define HECTIC_RATE 60.0

/* Seconds over which that rate is averaged. */
#define RATE_MEMORY 0.7

/* Levels of light on a wall, up to 1. */
#define FAINTEST 0.12
#define SWOLLEN 0.55

/* A glow fades in so many steps, since each one sends all its cells again. */
enum { GLOW_STEPS = 7, SPARKS = 8 };

static double reach_of(const World *world, double radius)
{
    return 5 * usual_dot(world->size) + lesser(3.5 * radius, 22 * usual_dot(world->size));
}

static bool burns(const Glow *glow, double now)
{
    return glow->strength > 0 && now >= glow->time && now < glow->time + GLOW_SECONDS;
}

void glows_hear(Glows *glows, const Scene *scene, const Collision *collision)
{
    const World *world = &scene->world;
    Target target = collision->target;
    bool flashes = collision->effects & EFFECTS_WARP || collision_has(collision, EFFECT_GOAL) ||
                   (contact_is_shape(target) && world_body_of(world, target.index)->kick != 0);
    /* A wall that glowed in the colour of a named ball would be taken for it. */
    if (!flashes && (target.kind == HIT_NONE || target.kind == HIT_BALL || collision->bears ||
                     scene->styles[collision->ball].label))
        return;
    const Ball *ball = &collision->after;
    double now = ball->since.seconds;
    Vec normal = vec_unit(collision->normal);
    Vec vel = collision_arriving_vel(collision, world->law);
    /* A hop that is too small to see makes no glow, and nor does a graze. */
    double blow = vec_dot(vel, normal);
    if (!flashes && blow * blow <= 2 * fabs(world->law.gravity) * usual_dot(world->size) +
                                       0.003 * vec_dot(vel, vel))
        return;
    glows->rate = glows->rate * exp((glows->rated_at - now) / RATE_MEMORY) + 1 / RATE_MEMORY;
    glows->rated_at = now;
    if (glows->rate > HECTIC_RATE || burns(&glows->ring[glows->oldest], now))
        return;
    Vec contact = vec_step(ball->pos, normal, -ball->radius);
    for (const Glow *other = glows->ring; other < glows->ring + MOST_GLOWS; other++)
        if (burns(other, now) && now < other->time + GLOW_SECONDS / 2 &&
            vec_distance(other->contact, contact) < reach_of(world, other->radius) / 2)
            return;
    float strength = (float)lesser(cbrt(CALM_RATE / glows->rate), 1);
    glows->ring[glows->oldest] = (Glow){now,
                                        contact,
                                        normal,
                                        strength,
                                        (float)vec_length(vel),
                                        (float)ball->radius,
                                        scene->styles[collision->ball].color,
                                        flashes};
    glows->oldest = (glows->oldest + 1) % MOST_GLOWS;
}

/* A wall takes the ball's colour, and pales back to its own. In ASCII it also swells. */
static Cell glowing(Cell wall, double light, Color color, bool ascii)
{
    Cell glow = {ascii && light > SWOLLEN ? '#' : wall.glyph, .ink = wall.ink};
    glow.ink.role = ROLE_GLOW;
    glow.ink.color = light > 0.45 || wall.ink.color == COLOR_UNSET ? color : wall.ink.color;
    glow.ink.tone = (int8_t)(light > 0.45 ? 0 : light > 0.27 ? TONES / 4 + 1 : TONES * 3 / 4);
    return glow;
}

static void light_walls(Canvas *frame, Vec contact, double reach, double heat, Color color)
{
    const Viewport *view = &frame->view;
    Box box = box_around(contact, reach);
    Spot low = viewport_cell_at(view, box.low), high = viewport_cell_at(view, box.high);
    for (int row = low.y; row <= high.y; row++) {
        for (int column = low.x; column <= high.x; column++) {
            Cell cell = frame->cells[row * view->columns + column];
            if (cell.ink.role != ROLE_WALL || cell.ink.shade > 0)
                continue;
            Vec offset = vec_sub(viewport_cell_centre(view, (Spot){column, row}), contact);
            double light = heat * (1 - vec_dot(offset, offset) / (reach * reach));
            if (light >= FAINTEST)
                canvas_merge(frame, column, row, glowing(cell, light, color, !view->braille));
        }
    }
}

/* They fan out on the ball's side of the wall, and slow down. `life` goes from 0 to 1. */
static void throw_sparks(Canvas *frame, const Glow *glow, double reach, double life, Color color)
{
    Pen pen = pen_unbroken(ROLE_TRAIL, color);
    pen.cell.ink.shade = (uint8_t)(1 + life * life * (SHADES - 4));
    int salt = (int)fmod(glow->time * 977, 251);
    for (int i = 0; i < SPARKS; i++) {
        double slant = 0.12 + 0.9 * dither_at(i / 2 + salt, i),
               far = 0.7 + 0.6 * dither_at(salt, 3 * i);
        Vec way = vec_step(vec_scale(glow->normal, sin(slant)), vec_turn(glow->normal),
                           i % 2 ? cos(slant) : -cos(slant));
        double flown = reach * far * (1.25 - (1 - life) * (1 - life)),
               streak = 0.2 * reach * (1 - life);
        raster_segment(frame,
                       (Segment){vec_step(glow->contact, way, flown - streak),
                                 vec_step(glow->contact, way, flown)},
                       pen);
    }
}

void glows_draw(const Glows *glows, const Scene *scene, double now, double speed_scale,
                Canvas *frame)
{
    /* A cell that is lit stays so, and the newest glow has the first pick. */
    for (uint32_t i = MOST_GLOWS; i-- > 0;) {
        const Glow *glow = &glows->ring[(glows->oldest + i) % MOST_GLOWS];
        if (!burns(glow, now))
            continue;
        Color color = color_at_speed(glow->color, glow->speed, speed_scale);
        double age = now - glow->time, reach = reach_of(&scene->world, glow->radius);
        double life = floor(age / GLOW_SECONDS * GLOW_STEPS) / GLOW_STEPS;
        if (glow->flashes && age < FLASH_SECONDS) {
            Pen pen = pen_unbroken(ROLE_TRAIL, color);
            pen.cell.glyph = '.';
            pen.cell.ink.shade = (uint8_t)(1 + age / FLASH_SECONDS * SHADES / 2);
            raster_outline(frame, outline_circle(glow->contact, reach * (0.3 + 2 * age)), pen);
            color = COLOR_UNSET;
        }
        light_walls(frame, glow->contact, reach * lesser(0.7 + life, 1),
                    glow->strength * (1 - life * life), color);
        /* Round a small ball, or in a crowd, sparks would be mere noise. */
        if (frame->view.blocks && glow->strength == 1 && !glow->flashes && age < SPARK_SECONDS &&
            glow->radius * frame->view.scale >= 3)
            throw_sparks(frame, glow, reach, age / SPARK_SECONDS, color);
    }
}
