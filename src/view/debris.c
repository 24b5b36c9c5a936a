#include "view/debris.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "view/disc.h"
#include "view/letters.h"
#include "view/raster.h"

/* In usual dots and seconds. Pieces fall even in a world with no gravity, which tells them from
 * balls. */
#define BURST_SPEED 34.0
#define FALL 70.0
#define AIR 1.2
#define LONGEST_LIFE 1.3
#define LETTER_LIFE 3.2F
#define PIECE_SPACING 2.5
#define ROCKET_INTERVAL 0.2

enum { MOST_PIECES = 4096, MOST_OF_A_BODY = 72, PIECES_OF_A_BALL = 12 };

/* Forgets the pieces that have faded, and returns dice that follow from the burst alone. */
static Random begin_burst(Debris *debris, const Ball *ball)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < debris->count; i++)
        if (debris->pieces[i].start + debris->pieces[i].life > ball->since.seconds)
            debris->pieces[kept++] = debris->pieces[i];
    debris->count = kept;
    uint64_t bits;
    memcpy(&bits, &(double){ball->since.seconds + ball->pos.x}, sizeof bits);
    return random_stream(bits, debris->count);
}

static void scatter(Debris *debris, Random *random, double dot, Piece piece)
{
    if (debris->count == MOST_PIECES)
        return;
    double speed = random_between(random, 0.3, 1) * BURST_SPEED * dot;
    piece.vel = vec_add(piece.vel, random_heading(random, speed));
    piece.life =
        piece.letter ? LETTER_LIFE : (float)(random_between(random, 0.5, 1) * LONGEST_LIFE);
    piece.radius *= (float)random_between(random, 0.4, 1);
    APPEND(debris->pieces, debris->count, piece);
}

void debris_burst_ball(Debris *debris, const World *world, const Ball *ball, Color color)
{
    Random random = begin_burst(debris, ball);
    double dot = usual_dot(world->size);
    Piece piece = {ball->pos,
                   {0, -BURST_SPEED * dot / 2},
                   ball->since.seconds,
                   0,
                   (float)lesser(ball->radius / 2, 2 * dot),
                   color,
                   0};
    for (int i = 0; i < PIECES_OF_A_BALL; i++)
        scatter(debris, &random, dot, piece);
}

void debris_burst_body(Debris *debris, const Scene *scene, uint32_t body, const Ball *blow)
{
    const World *world = &scene->world;
    const Body *broken = &world->bodies[body];
    Random random = begin_burst(debris, blow);
    double dot = usual_dot(world->size);
    if (body < scene->smash.count) {
        if (blow->since.seconds > scene->round_ends - REGATHERING)
            return;
        Vec vel =
            vec_step((Vec){0, -BURST_SPEED * dot / 3}, vec_unit(blow->vel), BURST_SPEED * dot / 2);
        scatter(
            debris, &random, dot,
            (Piece){world->shapes[body].peg.centre, vel, blow->since.seconds, .letter = body + 1});
        return;
    }
    uint32_t stride = 1 + broken->count / MOST_OF_A_BODY;
    for (uint32_t i = broken->first; i < broken->first + broken->count; i += stride) {
        Outline outline = world_outline_at(world, i, blow->since);
        /* A curve is large, and a ball often fills it, so its pieces are larger and fly outward. */
        double boldness = outline.curved && !outline.filled ? 2 : 1;
        int count = (int)clamp(outline_length(&outline) / (PIECE_SPACING * dot), 1,
                               greater(boldness * MOST_OF_A_BODY / broken->count, 1));
        for (int k = 0; k < count; k++) {
            Vec at = outline_along(&outline, (k + 0.5) / count);
            Vec way = vec_unit(boldness > 1 ? vec_sub(at, outline.centre) : blow->vel);
            scatter(debris, &random, dot,
                    (Piece){at, vec_scale(way, boldness * BURST_SPEED * dot / 3),
                            blow->since.seconds, 0, (float)(1.3 * sqrt(boldness) * dot),
                            scene_shape_ink(scene, i), 0});
        }
    }
}

void debris_draw(const Debris *debris, const Scene *scene, double now, Role role, Canvas *canvas)
{
    const World *world = &scene->world;
    Law law = {copysign(FALL * usual_dot(world->size), world->law.gravity), AIR};
    for (uint32_t i = 0; i < debris->count; i++) {
        const Piece *piece = &debris->pieces[i];
        double age = now - piece->start, spent = age / piece->life;
        if (spent <= 0 || spent >= 1)
            continue;
        Vec at = flight_pos(&(Flight){piece->pos, piece->vel, law}, age);
        if (piece->letter)
            letters_put(canvas, scene, piece->letter - 1, at);
        if (piece->letter || !box_holds(world_box(world), at))
            continue;
        Ink ink = {.color = piece->color,
                   .role = (uint8_t)role,
                   .shade = (uint8_t)(spent * spent * (SHADES - 3))};
        double radius = piece->radius * (1 - spent / 2);
        if (canvas->view.blocks && radius * canvas->view.scale > 0.7)
            disc_draw(canvas, at, radius, ink, DISC_FLAT);
        else
            raster_dot(canvas, at, (Cell){.glyph = spent < 0.5 ? '*' : '.', .ink = ink});
    }
}

void debris_draw_fireworks(const Scene *scene, double now, Color color, Canvas *canvas)
{
    enum { ROCKETS = 12, SPARKS = 40 };
    const World *world = &scene->world;
    Random random = random_stream(world->seed, STREAM_COLORS);
    double dot = usual_dot(world->size);
    Debris sparks = {0};
    for (int i = 0; i < ROCKETS; i++) {
        Vec share = {0.1 + 0.8 * fmod(GOLDEN_HUE_STEP * i, 1), random_between(&random, 0.25, 0.7)};
        Piece spark = {{share.x * world->size.x, share.y * world->size.y},
                       {0, -BURST_SPEED * dot},
                       world->ended + ROCKET_INTERVAL * i,
                       .radius = (float)(2.4 * dot)};
        for (int k = 0; k < SPARKS; k++) {
            spark.color = k % 4 == 0             ? COLOR_UNSET
                          : color != COLOR_UNSET ? color
                                                 : color_wheel(share.x);
            scatter(&sparks, &random, 1.5 * dot, spark);
        }
    }
    debris_draw(&sparks, scene, now, ROLE_GLOW, canvas);
    free(sparks.pieces);
}
