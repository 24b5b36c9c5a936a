#include "view/disc.h"

#include "view/solid.h"

/* Radii in dots: the least of a solid ball, and the least that has room for a highlight. */
#define LEAST_SOLID 0.95
#define LEAST_GLOSSY 3.0

/* A disc on the screen, in dots. */
typedef struct {
    Vec centre;
    double radius, tall;
} Oval;

static Stretch stretch_at(Oval round, double y)
{
    double off = (y - round.centre.y) * round.tall,
           square = round.radius * round.radius - off * off;
    if (square <= 0)
        return (Stretch){0, 0};
    double half = sqrt(square);
    return (Stretch){(int)(greater(round.centre.x - half, 0) + 0.5),
                     (int)(greater(round.centre.x + half, 0) + 0.5)};
}

/* A bit for each of the `count` dots from `first` on that the stretch holds. */
static uint32_t stretch_bits(Stretch stretch, int first, int count)
{
    return (1U << int_clamp(stretch.end - first, 0, count)) -
           (1U << int_clamp(stretch.first - first, 0, count));
}

static void draw_dotted_row(Canvas *canvas, Oval round, int row, Spot columns, Cell cell)
{
    Stretch lines[CELL_DOTS_Y];
    for (int y = 0; y < CELL_DOTS_Y; y++)
        lines[y] = stretch_at(round, row * CELL_DOTS_Y + y + 0.5);
    for (int column = columns.x; column <= columns.y; column++) {
        uint32_t dots = 0;
        for (int y = 0; y < CELL_DOTS_Y; y++) {
            uint32_t bits = stretch_bits(lines[y], column * CELL_DOTS_X, CELL_DOTS_X);
            dots |= (bits & 1) * braille_bit(0, y) | (bits >> 1) * braille_bit(1, y);
        }
        int count = count_bits(dots);
        cell.glyph = canvas->view.braille ? GLYPH_BRAILLE | dots : count >= 6 ? '@' : 'o';
        if (count >= (canvas->view.braille ? 1 : 3))
            canvas_merge(canvas, column, row, cell);
    }
}

static void draw_rows(Canvas *canvas, Oval round, Cell cell)
{
    const Viewport *view = &canvas->view;
    Vec centre = round.centre, reach = {round.radius, round.radius / round.tall};
    Spot columns = {(int)greater(centre.x - reach.x, view->first.x) / CELL_DOTS_X,
                    (int)lesser(centre.x + reach.x, view->last.x) / CELL_DOTS_X};
    int last_row = (int)lesser(centre.y + reach.y, view->last.y) / CELL_DOTS_Y;
    for (int row = (int)greater(centre.y - reach.y, view->first.y) / CELL_DOTS_Y; row <= last_row;
         row++)
        draw_dotted_row(canvas, round, row, columns, cell);
}

static Oval round_of(const Viewport *view, Vec centre, double radius)
{
    return (Oval){viewport_to_dots(view, centre), radius * view->scale, view->tall};
}

void disc_draw_dotted(Canvas *canvas, Vec centre, double radius, Cell cell)
{
    if (radius * canvas->view.scale > 0.7)
        draw_rows(canvas, round_of(&canvas->view, centre, radius), cell);
    Spot dot = viewport_dot_at(&canvas->view, centre);
    cell.glyph = canvas->view.braille ? GLYPH_BRAILLE | braille_bit(dot.x, dot.y) : 'o';
    canvas_merge(canvas, dot.x / CELL_DOTS_X, dot.y / CELL_DOTS_Y, cell);
}

typedef struct {
    Light light;
    Round ball;
} Sphere;

/* Lit from the upper left: the tone falls with the distance from the highlight. A small ball has
 * too few cells for all of that range, and would flicker. */
static void shine_on_sphere(const Light *light, Vec at, Ink *ink)
{
    const Round *ball = &((const Sphere *)light)->ball;
    double far =
        vec_distance(vec_step(ball->centre, (Vec){-0.36, -0.4}, ball->radius), at) / ball->radius;
    double tone = far < 0.8 ? TONES * (1 - far / 0.8) * (1.25 - 0.55 * far / 0.8)
                            : -TONES * 0.6 * (far - 0.8);
    tone = ink->tone + tone * lesser(ball->radius / LEAST_GLOSSY, 1);
    ink->tone = (int8_t)floor(clamp(tone, -TONES, TONES) + 0.5);
}

void disc_draw(Canvas *canvas, Vec centre, double radius, Ink ink, bool lit)
{
    const Viewport *view = &canvas->view;
    Sphere sphere = {{ink, lit ? shine_on_sphere : NULL},
                     {viewport_to_square(view, centre), radius * view->scale}};
    if (view->blocks && sphere.ball.radius >= LEAST_SOLID * greater(view->tall, 1))
        solid_disc(canvas, sphere.ball, &sphere.light);
    else
        disc_draw_dotted(canvas, centre, radius,
                         (Cell){.ink = {.color = ink.color, .role = ink.role, .shade = ink.shade}});
}
