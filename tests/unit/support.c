#include "support.h"

#include "scene/place/overlap.h"
#include "scene/write.h"

void check_between(double value, double low, double high, const char *file, int line)
{
    if (!(value >= low && value <= high))
        fail_msg("%s:%d: %.17g is not from %.17g to %.17g", file, line, value, low, high);
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in \"%.400s\"", part, text);
}

void name_case(const char *format, ...)
{
    char name[120];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    for (char *at = name; *at; at++)
        if (*at < ' ' || *at > '~') /* the log has one line of plain text for each */
            *at = '|';
    print_message("# case %s\n", name);
}

const char *source_path(const char *relative)
{
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("srcdir") ? getenv("srcdir") : ".", relative);
    return path;
}

char *read_file(const char *path)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    assert_true(getdelim(&text, &size, '\0', file) > 0);
    fclose(file);
    return text;
}

Source source_of(const char *text)
{
    const Builtin *builtin = builtin_find(text);
    return builtin ? source_of_builtin(builtin) : (Source){.name = "test", .text = span_of(text)};
}

Scene scene_with(const char *text, SceneWishes wishes)
{
    Source source = source_of(text);
    Scene scene;
    Problem problem;
    if (!scene_setup(&scene, &source, &wishes, &problem))
        fail_msg("line %u: %s", problem.line, problem.text);
    return scene;
}

Scene scene_of(const char *text)
{
    return scene_with(text, scene_wishes_new());
}

char *dump_of(const Scene *scene, double time)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    scene_write(out, scene, instant_at(time));
    fclose(out);
    return text;
}

bool log_collision(void *context, const Collision *collision)
{
    Log *log = context;
    if (collision->target.kind == HIT_NONE)
        return true;
    log->items = memory_extend(log->items, log->count, sizeof *collision);
    log->items[log->count++] = *collision;
    return true;
}

void assert_same_log(Log a, Log b)
{
    assert_int_equal(a.count, b.count);
    for (size_t i = 0; i < a.count; i++) {
        assert_int_equal(a.items[i].ball, b.items[i].ball);
        assert_int_equal(a.items[i].target.kind, b.items[i].target.kind);
        assert_int_equal(a.items[i].target.index, b.items[i].target.index);
        assert_memory_equal(&a.items[i].after, &b.items[i].after, sizeof(Ball));
    }
}

uint64_t run_world(World *world, double time, Log *log)
{
    Sim sim;
    sim_start(&sim, world, instant_at(0));
    SimStatus status =
        sim_advance(&sim, instant_at(time), SIZE_MAX, log ? log_collision : NULL, log);
    assert_int_equal(status, SIM_ARRIVED);
    uint64_t collisions = sim.collisions;
    sim_free(&sim);
    world_rebase(world, instant_at(time));
    for (uint32_t i = 0; i < world->ball_count; i++)
        world->balls[i].since = instant_at(0);
    return collisions;
}

double time_of_rest(World *world, double time)
{
    Sim sim;
    sim_start(&sim, world, instant_at(0));
    assert_int_equal(sim_advance(&sim, instant_at(time), SIZE_MAX, NULL, NULL), SIM_ARRIVED);
    sim_free(&sim);
    return world->at_rest ? world->balls[0].since.seconds : INFINITY;
}

Scene scene_from(const char *format, ...)
{
    char text[2000];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    return scene_of(text);
}

void rescale(World *world, double length, double time)
{
    world->size = vec_scale(world->size, length);
    world->law.drag /= time;
    world->law.gravity *= length / (time * time);
    for (Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++)
        *ball = (Ball){vec_scale(ball->pos, length),
                       vec_scale(ball->vel, length / time),
                       ball->since,
                       ball->radius * length,
                       ball->mass,
                       0};
    for (uint32_t i = 0; i < world->shape_count; i++) {
        Shape *shape = &world->shapes[i];
        *shape = shape->kind == SHAPE_PEG
                     ? shape_peg(vec_scale(shape->peg.centre, length), shape->peg.radius * length)
                     : shape_segment(vec_scale(shape->segment.a, length),
                                     vec_scale(shape->segment.b, length));
    }
    world_index(world);
}

World copy_of(const World *world)
{
    World copy = world_fork(world);
    copy.shapes = memory_copy(world->shapes, world->shape_count, sizeof(Shape));
    copy.index = (Bvh){0};
    world_index(&copy);
    return copy;
}

double energy_of(const World *world)
{
    long double energy = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        const Ball *ball = &world->balls[i];
        energy += ball->mass * (vec_dot(ball->vel, ball->vel) / 2 +
                                world->law.gravity * (world->size.y - ball->pos.y));
    }
    return (double)energy;
}

void assert_all_fit(const World *world)
{
    uint32_t ball = 0;
    Target blocker = overlap_find_first(world, world_settles(world) && !world->at_rest, &ball);
    if (blocker.kind != HIT_NONE)
        fail_msg("ball %u is in %s %u", ball + 1, hit_name(blocker.kind), blocker.index + 1);
    for (uint32_t i = 0; i < world->ball_count; i++)
        assert_between(world->balls[i].pos.y, 0, world->size.y);
}

void add_wall(World *world, Segment wall)
{
    world_add_shape(world, shape_segment(wall.a, wall.b));
}

void add_random_polygon(World *world, Random *random)
{
    Vec corners[16];
    uint32_t count = 5 + random_below(random, 11);
    for (uint32_t i = 0; i < count; i++) {
        double angle = 2 * PI * (i + random_between(random, 0, 0.6)) / count;
        corners[i] =
            vec_add(vec_scale(world->size, 0.5), vec_polar(random_between(random, 24, 47), angle));
    }
    for (uint32_t i = 0; i < count; i++)
        add_wall(world, (Segment){corners[i], corners[(i + 1) % count]});
    world_index(world);
}

Shape random_curve(Random *random)
{
    Vec centre = random_point(random, (Box){{60, 40}, {100, 56}});
    double size = random_between(random, 1, 45), from = random_between(random, -360, 360);
    double other = 60 * pow(10, random_between(random, -3, 0));
    switch (random_below(random, 5)) {
    case 0:
        return shape_arc(centre, size, from, from);
    case 1:
        return shape_ellipse(centre, (Vec){size, other});
    case 2:
        return shape_ellipse(centre, (Vec){random_between(random, 1, 70), size});
    default:
        return shape_arc(centre, size, from, random_between(random, 0, 360));
    }
}

bool inside_walls(const World *world, Vec point)
{
    bool inside = false;
    for (uint32_t i = 0; i < world->shape_count; i++) {
        if (world->shapes[i].kind != SHAPE_SEGMENT)
            continue;
        Vec a = world->shapes[i].segment.a, b = world->shapes[i].segment.b;
        if ((a.y > point.y) != (b.y > point.y))
            inside ^= point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}
