/* Scenes under gravity. */
#include "scene/builtin/generate.h"

/* Heights on the plinko board, from the top of the world. */
#define FUNNEL_RIM 8.0
#define FUNNEL_MOUTH 25.0
#define FIRST_PEGS 31.0
#define LAST_PEGS 65.0
#define BIN_TOP 70.0

/* Of a diameter, between the balls in the funnel. */
#define HEAP_SPACING 1.12

void generate_blank(Scene *scene, Layout layout)
{
    (void)layout;
    scene->world.law.gravity = 2 * USUAL_GRAVITY;
    scene->world.restitution = USUAL_RESTITUTION;
    scene->trail = 0.3;
}

void generate_drop(Scene *scene, Layout layout)
{
    Vec size = scene->world.size;
    scene->world.law.gravity = 60;
    scene->trail = 1.6;
    uint32_t count = (uint32_t)clamp(round(size.x / 26), 4, 40);
    double hue = random_between(layout.random, 0, 1), largest = lesser(7, size.x / 10);
    double margin = lesser(isnan(layout.radius) ? largest : layout.radius, size.x / 2);
    for (uint32_t i = 0; i < count; i++) {
        Ball ball = {.radius = largest * round(random_between(layout.random, 6, 10)) / 10};
        ball.pos.x = margin + (size.x - 2 * margin) * (i + 0.5) / count;
        ball.pos.y =
            margin + random_between(layout.random, 0.01, i % 3 ? 0.5 : 0.1) * (size.y - 2 * margin);
        ball.vel.x =
            random_between(layout.random, 10, 25) * (i % 2 ? -1 : 1) * lesser(size.x / 100, 1);
        scene_add_ball(scene, ball, STYLE_IN(color_wheel(hue + 0.85 * i / count)));
    }
}

/* Each ball bounces once more than its neighbour in a cycle, and so they all land together at its
 * end. A wide screen gets the row and its mirror image, several times over. */
void generate_waves(Scene *scene, Layout layout)
{
    enum { CYCLE = 30 };
    Vec size = scene->world.size;
    int rows = (int)(size.x / 130) + 1, each = 15 + (int)random_below(layout.random, 5);
    int count = rows * each, fewest = 17 + (int)random_below(layout.random, 4),
        flip = (int)random_below(layout.random, 2);
    double radius =
        isnan(layout.radius) ? 0.48 * size.x / count : lesser(layout.radius, size.x / 2);
    double height = random_between(layout.random, 0.95, 0.99) * (size.y - 2 * radius),
           hue = random_between(layout.random, 0, 1);
    scene->world.law.gravity = 8 * height * fewest * fewest / (CYCLE * CYCLE);
    scene->world.collide = scene->border = false;
    scene->trail = 0.12;
    for (int i = 0; i < count; i++) {
        int rank = (i / each + flip) % 2 ? i % each : each - 1 - i % each;
        Vec pos = {radius + (size.x - 2 * radius) * i / (count - 1), size.y - radius};
        Vec vel = {0, -scene->world.law.gravity * CYCLE / (fewest + rank) / 2};
        layout_add_ball(scene, pos, vel, radius, hue + 0.8 * rank / each);
    }
}

/* A wide screen gets several funnels, side by side. */
typedef struct {
    int funnels, bins;
    double funnel_width, pitch, mouth; /* the pitch is that of the pegs and of the bins */
} Board;

/* The funnel's left side; the right is its mirror image. */
static Segment funnel_side(Board board)
{
    return (Segment){{0, FUNNEL_RIM}, {(board.funnel_width - board.mouth) / 2, FUNNEL_MOUTH}};
}

static void build_board(Scene *scene, Board board)
{
    Segment side = funnel_side(board);
    double floor = scene->world.size.y, pitch = board.pitch;
    for (int i = 0; i < board.funnels; i++) {
        double left = i * board.funnel_width, right = left + board.funnel_width;
        scene_add_wall(scene, (Vec){left, side.a.y}, (Vec){left + side.b.x, side.b.y});
        scene_add_wall(scene, (Vec){right, side.a.y}, (Vec){right - side.b.x, side.b.y});
    }
    /* Each bin's floor dips, or its balls would glide on it for ever. */
    for (int i = 0; i < board.bins; i++) {
        if (i > 0)
            scene_add_wall(scene, (Vec){i * pitch, BIN_TOP}, (Vec){i * pitch, floor});
        scene_add_wall(scene, (Vec){i * pitch, floor - pitch / 4}, (Vec){(i + 0.5) * pitch, floor});
        scene_add_wall(scene, (Vec){(i + 0.5) * pitch, floor},
                       (Vec){(i + 1) * pitch, floor - pitch / 4});
    }
    int rows = 1 + (int)round((LAST_PEGS - FIRST_PEGS) / (0.62 * pitch));
    for (int row = 0; row < rows; row++) {
        double y = FIRST_PEGS + (LAST_PEGS - FIRST_PEGS) * row / (rows - 1);
        int shift = (row + 1) % 2;
        for (int column = shift; column < board.bins; column++)
            scene_add_shape(scene,
                            shape_peg((Vec){(column + 0.5 - shift / 2.0) * pitch, y}, pitch / 13),
                            COLOR_UNSET);
    }
}

/* Heaps balls of this radius in the funnels, from the bottom up, until there are `wanted` or the
 * funnels are full. */
static void heap_balls(Scene *scene, Board board, double radius, uint32_t wanted, Random random)
{
    Segment side = funnel_side(board);
    Vec outward = vec_unit(vec_turn(vec_sub(side.a, side.b)));
    double pitch = 2 * radius * HEAP_SPACING, play = (pitch - 2 * radius) / 4;
    double hue = random_between(&random, 0, 1), middle = board.funnel_width / 2;
    World *world = &scene->world;
    world_keep_balls(world, 0);
    for (int row = 0; world->ball_count < wanted; row++) {
        double y = FUNNEL_MOUTH - pitch / 2 - row * pitch * sqrt(0.75);
        if (y < pitch / 2)
            return;
        double left = greater((pitch / 2 - (y - side.a.y) * outward.y) / outward.x, pitch / 2);
        int most = (int)floor((middle - left) / pitch * 2); /* half steps from the middle */
        most -= (most + row) & 1;
        for (int step = -most; step <= most; step += 2) {
            for (int funnel = 0; funnel < board.funnels && world->ball_count < wanted; funnel++) {
                Vec site = {funnel * board.funnel_width + middle + step * pitch / 2, y};
                Ball ball = {.pos = random_point(&random, box_around(site, play)),
                             .radius = radius};
                ball.vel.x = random_between(&random, -2, 2);
                scene_add_ball(scene, ball, STYLE_IN(color_wheel(hue + 0.8 * y / FUNNEL_MOUTH)));
            }
        }
    }
}

void generate_plinko(Scene *scene, Layout layout)
{
    Vec size = scene->world.size;
    scene->world.law.gravity = 60;
    scene->world.restitution = 0.6;
    scene->trail = 0;
    Board board = {.funnels = (int)greater(round(size.x / 170), 1)};
    board.funnel_width = size.x / board.funnels;
    /* An odd number of bins to a funnel puts a gap under its mouth. A peg would split the stream in
     * two. */
    board.bins = board.funnels * (2 * (int)greater(board.funnel_width / 19, 2) + 1);
    board.pitch = size.x / board.bins;
    board.mouth = 1.5 * board.pitch;
    build_board(scene, board);

    double radius = lesser(round(board.pitch * 15) / 100, USUAL_RADIUS);
    uint32_t count = layout.balls ? layout.balls : (uint32_t)(6 * board.bins);
    heap_balls(scene, board, isnan(layout.radius) ? radius : layout.radius, count, *layout.random);
    while (isnan(layout.radius) && layout.balls > scene->world.ball_count) {
        radius = 0.95 * radius;
        heap_balls(scene, board, radius, count, *layout.random);
    }
    if (scene->world.ball_count == 0) /* so that the caller can say which radius would fit */
        heap_balls(scene, board, radius, 1, *layout.random);
}
