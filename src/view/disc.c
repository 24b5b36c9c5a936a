#include "view/disc.h"

#include "view/raster.h"
#include "view/solid.h"

/* Radii in dots: the least that is more than one dot, that is solid, and that has room for a
 * highlight. */
#define LEAST_DISC 0.7
#define LEAST_SOLID 0.95
#define LEAST_GLOSSY 3.0

/* Slanted pieces would make a shard of a smaller ball, and of another shape at each place. */
#define LEAST_SLANTED 1.7

/* A ball under this radius has so few cells that the finest tones would only cost bytes. */
#define LEAST_SMOOTH 6.0

typedef struct {
    Light light;
    Round ball;
    int tone_step;
} Sphere;

/* Lit from the upper left: the tone falls with the distance from the highlight. A small ball has
 * too few cells for all of that range, and would flicker. */
static void shine_on_sphere(const Light *light, Vec at, Ink *ink)
{
    const Sphere *sphere = (const Sphere *)light;
    const Round *ball = &sphere->ball;
    double far =
        vec_distance(vec_step(ball->centre, (Vec){-0.36, -0.4}, ball->radius), at) / ball->radius;
    double tone = far < 0.8 ? TONES * (1 - far / 0.8) * (1.25 - 0.55 * far / 0.8)
                            : -TONES * 0.6 * (far - 0.8);
    tone = floor(tone * lesser(ball->radius / LEAST_GLOSSY, 1) / sphere->tone_step + 0.5) *
           sphere->tone_step;
    ink->tone = (int8_t)clamp(ink->tone + tone, -TONES, TONES);
}

void disc_draw(Canvas *canvas, Vec centre, double radius, Ink ink, DiscKind kind)
{
    const Viewport *view = &canvas->view;
    Round ball = {viewport_to_square(view, centre), radius * view->scale};
    /* One dot would be too faint for a peg that is nearly as wide as two. */
    if (kind >= DISC_PEG && ball.radius > LEAST_DISC / 2)
        ball.radius = greater(ball.radius, 0.99 * LEAST_SOLID);
    bool dotted = !view->blocks || kind == DISC_DOTTED_PEG ||
                  ball.radius < LEAST_SOLID * greater(view->tall, 1);
    bool tiled = view->mosaic && !dotted, glides = kind < DISC_PEG && (dotted || tiled);
    /* A disc that took a part of a quadrant at one side would have a nub there, and a flat side. */
    Box grid = solid_on_grid(ball.centre, (Vec){2 * ball.radius, 2 * ball.radius},
                             (Vec){tiled ? 2 : 1, (dotted ? 1 : 2) * view->tall});
    Round snapped = {box_centre(grid), tiled ? box_size(grid).x / 2 : ball.radius};
    Sphere sphere = {
        {ink, kind == DISC_SPHERE && !dotted ? shine_on_sphere : NULL, dotted, .by_halves = true},
        glides ? ball : snapped,
        ball.radius >= LEAST_SMOOTH ? 1
        : view->mosaic              ? 2
                                    : 3};
    if (tiled && ball.radius < LEAST_SLANTED)
        solid_tile(canvas, ball.centre, (Vec){1.6 * ball.radius, 1.8 * ball.radius}, &sphere.light);
    else if (ball.radius > LEAST_DISC)
        solid_draw(canvas, &sphere.ball, 1, &sphere.light);
    if (dotted && (glides || ball.radius <= LEAST_DISC))
        raster_dot(canvas, centre, (Cell){'o', .ink = {ink.color, ink.role, .shade = ink.shade}});
}
