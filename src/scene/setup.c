#include "scene/setup.h"

#include "base/interrupt.h"
#include "base/random.h"
#include "scene/parse.h"
#include "scene/place/fill.h"
#include "scene/place/overlap.h"
#include "scene/place/populate.h"

SceneWishes scene_wishes_new(void)
{
    SceneWishes wishes = {.speed = NAN,
                          .radius = NAN,
                          .aspect = USUAL_WIDTH / USUAL_HEIGHT,
                          .rows = 24,
                          .columns = 80};
    for (size_t i = 0; i < MOST_SETTINGS; i++)
        wishes.overrides[i] = NAN;
    return wishes;
}

double *scene_wishes_override(SceneWishes *wishes, const char *word)
{
    return &wishes->overrides[setting_find(span_of(word)) - SETTINGS];
}

static bool refuse_misfit(const Scene *scene, uint32_t ball, Target blocker, Problem *problem)
{
    uint32_t line = scene->styles[ball].line;
    if (blocker.kind == HIT_EDGE)
        return problem_at(
            problem, line,
            "ball %u starts outside the world, or across its edge; keep it its radius, "
            "%s, inside %s by %s",
            ball + 1, number_format(scene->world.balls[ball].radius).text,
            number_format(scene->world.size.x).text, number_format(scene->world.size.y).text);
    return problem_at(problem, line, "ball %u starts in %s %u; move it or make it smaller%s",
                      ball + 1, hit_name(blocker.kind), world_number_of(&scene->world, blocker),
                      blocker.kind == HIT_BALL ? ", or say collide off" : "");
}

/* Gives every ball one radius, and tells whether they fit. A `loose` ball may move to do so. */
static bool fits_with_radius(Scene *scene, double radius, bool loose)
{
    World *world = &scene->world;
    if (interrupted())
        return false;
    for (uint32_t i = 0; i < world->ball_count; i++)
        scene_set_radius(scene, i, radius);
    if (loose) {
        world->balls[0].pos = vec_scale(world->size, 0.5);
        return overlap_move_balls_clear(world, false);
    }
    uint32_t ball;
    return overlap_find_first(world, false, &ball).kind == HIT_NONE;
}

/* Finds it digit by digit, to four of them, so that the figure shown does fit. 0 if none does. */
static double largest_radius(Scene *scene, double too_large, bool loose)
{
    int64_t thousandths = 0;
    for (int64_t step = 1000000000; step > 0 && step * 10000 > thousandths; step /= 10)
        while ((double)(thousandths + step) / 1000 < too_large &&
               fits_with_radius(scene, (double)(thousandths + step) / 1000, loose))
            thousandths += step;
    return (double)thousandths / 1000;
}

bool scene_add_first_ball(Scene *scene, double radius, Problem *problem)
{
    Random random = random_stream(scene->world.seed, STREAM_HEADINGS);
    scene_add_ball(scene, (Ball){.vel = random_heading(&random, USUAL_SPEED)}, PLAIN_STYLE);
    double wanted = isnan(radius) ? USUAL_RADIUS : radius;
    if (fits_with_radius(scene, wanted, true))
        return true;
    double largest = largest_radius(scene, wanted, true);
    if (largest > 0 && !isnan(radius))
        return scene_refuse_radius(problem, radius, largest);
    return fits_with_radius(scene, greater(largest / 2, LEAST_RADIUS), true) ||
           problem_at(problem, 0, "there is no free place for a ball; make more room");
}

/* `flows` is world_settles before the options applied. Such a scene may be a dump of a pile, whose
 * balls overlap a little. If an option has taken its loss away, they must part. */
static bool fit_balls(Scene *scene, const SceneWishes *wishes, bool made_to_collide, bool flows,
                      Problem *problem)
{
    if (!isnan(wishes->radius)) {
        if (fits_with_radius(scene, wishes->radius, false))
            return true;
        double largest = largest_radius(scene, wishes->radius, false);
        if (largest > 0)
            return scene_refuse_radius(problem, wishes->radius, largest);
        fits_with_radius(scene, LEAST_RADIUS, false); /* no radius helps, so blame the places */
    }
    uint32_t ball = 0;
    Target blocker = overlap_find_first(&scene->world, flows, &ball);
    if (blocker.kind == HIT_NONE && flows && !world_settles(&scene->world))
        overlap_move_balls_clear(&scene->world, true);
    if (blocker.kind == HIT_BALL && made_to_collide)
        return problem_in_options(problem,
                                  "--collide: balls %u and %u overlap at the start; leave it out",
                                  blocker.index + 1, ball + 1);
    return blocker.kind == HIT_NONE || refuse_misfit(scene, ball, blocker, problem);
}

static void drop_own_trails(Scene *scene, BallStyle *styles, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!isnan(styles[i].trail))
            scene_overrule(scene, styles[i].line);
        styles[i].trail = NAN;
    }
}

static void apply_overrides(Scene *scene, const SceneWishes *wishes)
{
    for (size_t i = 0; i < SETTING_COUNT; i++) {
        if (isnan(wishes->overrides[i]))
            continue;
        setting_put(&SETTINGS[i], scene, wishes->overrides[i]);
        if (SETTINGS[i].offset == offsetof(Scene, trail)) {
            drop_own_trails(scene, scene->styles, scene->world.ball_count);
            drop_own_trails(scene, scene->tap_styles, scene->world.tap_count);
        }
    }
}

static bool apply_speed(Scene *scene, double speed, Problem *problem)
{
    World *world = &scene->world;
    double fastest = 0;
    for (uint32_t i = 0; i < world->ball_count; i++)
        fastest = greater(fastest, hypot(world->balls[i].vel.x, world->balls[i].vel.y));
    for (uint32_t i = 0; i < world->tap_count; i++)
        fastest = greater(fastest, world->taps[i].speed);
    if (fastest == 0)
        return problem_in_options(problem,
                                  "--speed %s: no ball moves at the start of this scene; leave it "
                                  "out, or give a ball a velocity",
                                  number_format(speed).text);
    if (world->stop > 0 && world->stop < INFINITY)
        world->stop = lesser(world->stop * (fastest / speed), RANGE_STOP.high);
    for (uint32_t i = 0; i < world->tap_count; i++) {
        scene_overrule(scene, scene->tap_styles[i].line);
        world->taps[i].speed = world->taps[i].speed / fastest * speed;
    }
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Vec *vel = &world->balls[i].vel;
        if (vec_length(*vel) > 0)
            scene_overrule(scene, scene->styles[i].line);
        *vel = (Vec){vel->x / fastest * speed, vel->y / fastest * speed};
    }
    return true;
}

/* With --radius, a tap moves in from the edges as far as its balls need. */
static bool fit_taps(Scene *scene, double radius, Problem *problem)
{
    World *world = &scene->world;
    double largest = lesser(world->size.x, world->size.y) / 2;
    if (world->tap_count > 0 && radius > largest)
        return scene_refuse_radius(problem, radius, largest);
    for (uint32_t i = 0; i < world->tap_count; i++) {
        Tap *tap = &world->taps[i];
        if (!isnan(radius) && radius != tap->radius)
            scene_overrule(scene, scene->tap_styles[i].line);
        tap->radius = isnan(radius) ? tap->radius : radius;
        tap->mass = tap->own_mass ? tap->mass : tap->radius * tap->radius;
        Vec room = box_size(world_centres_in(world, tap->area, tap->radius));
        if (room.x >= 0 && room.y >= 0)
            continue;
        if (isnan(radius))
            return problem_at(
                problem, scene->tap_styles[i].line,
                "no ball of radius %s fits both that rectangle and the world; move it further in",
                number_format(tap->radius).text);
        Box inner = world_room_for(world, radius);
        tap->area = (Box){box_clamp(inner, tap->area.low), box_clamp(inner, tap->area.high)};
    }
    return true;
}

/* Makes a new scene of what the source says or generates. */
static bool take_from_source(Scene *scene, const Source *source, const SceneWishes *wishes,
                             bool bare, Problem *problem)
{
    const Builtin *builtin = source->builtin;
    World *world = &scene->world;
    scene_free(scene);
    world->seed = wishes->seed;
    scene->time = wishes->time;
    scene->fixed_radius = wishes->radius;
    if (!builtin || !builtin->generate) {
        if (!scene_parse(scene, builtin ? span_of(builtin->text) : source->text, problem))
            return false;
        if (wishes->seed_given)
            world->seed = wishes->seed;
        if (world->ball_count + scene->fill_count + world->tap_count == 0)
            scene->wanted_balls = 1;
        return true;
    }
    if (wishes->radius > GENERATED_MOST_RADIUS)
        return scene_refuse_radius(problem, wishes->radius, GENERATED_MOST_RADIUS);
    apply_overrides(scene, wishes);
    scene->by_chance = true;
    problem->text[0] = '\0';
    Layout layout = {wishes->aspect,  wishes->radius, wishes->balls, bare,          wishes->rows,
                     wishes->columns, source->text,   problem,       wishes->level, .pace = 1};
    world->size = layout_world_size(layout);
    if (builtin->rehearsed)
        layout_rehearse(scene, layout, builtin->generate, SHOW_TIMING);
    else
        layout_generate(scene, layout, builtin->generate, 0);
    return !problem->text[0];
}

/* Makes the scene's own balls, with the options applied, and says how many it should end with. */
static bool make_own_balls(Scene *scene, const Source *source, const SceneWishes *wishes, bool bare,
                           uint32_t *count, Problem *problem)
{
    World *world = &scene->world;
    if (!take_from_source(scene, source, wishes, bare, problem))
        return false;
    *count =
        wishes->balls ? wishes->balls : (uint32_t)greater(scene->wanted_balls, world->ball_count);
    scene->by_chance |= world->ball_count < *count;
    bool passed_through = !world->collide, flows = world_settles(world);
    apply_overrides(scene, wishes);
    bool made_to_collide = passed_through && world->collide;
    world_index(world);
    for (; world->ball_count > *count; world_keep_balls(world, world->ball_count - 1))
        scene_overrule(scene, scene->styles[world->ball_count - 1].line);
    if (world->ball_count < *count && scene->fill_count > 0) /* the added balls would displace it */
        scene_overrule(scene, scene->fills[0].line);
    for (uint32_t i = 0; i < world->ball_count && !isnan(wishes->radius); i++)
        scene_set_radius(scene, i, wishes->radius);
    if (!fit_taps(scene, wishes->radius, problem) || !fill_place(scene, problem)) {
        problem->in_options = source->builtin || !isnan(wishes->radius);
        return false;
    }
    if (world_is_puzzle(world) && world->ball_count == 0)
        *count = 0; /* a ball that chance had placed would make no puzzle */
    return world->ball_count || *count == 0
               ? fit_balls(scene, wishes, made_to_collide, flows && !made_to_collide, problem)
               : scene_add_first_ball(scene, wishes->radius, problem);
}

static bool make_balls(Scene *scene, const Source *source, const SceneWishes *wishes,
                       Problem *problem)
{
    World *world = &scene->world;
    bool may_shrink = isnan(wishes->radius);
    bool generated = source->builtin && source->builtin->generate;
    uint32_t count = 0;
    if (!make_own_balls(scene, source, wishes, false, &count, problem))
        return false;
    if (world->ball_count == count)
        return true;
    if (!generated || may_shrink || populate_cover(world, count) <= PACKED_COVER)
        populate(scene, count, may_shrink);
    /* Whether a command works must not depend on where the seed happened to put the walls. */
    if (world->ball_count < count && generated && !interrupted()) {
        if (!make_own_balls(scene, source, wishes, true, &count, problem))
            return false;
        populate(scene, count, may_shrink);
    }
    return world->ball_count == count ||
           problem_in_options(problem,
                              "--balls %u: too many of radius %s for this scene; the most that "
                              "fit is %u",
                              count, number_format(world->balls[world->ball_count - 1].radius).text,
                              world->ball_count);
}

static bool check_puzzle(const World *world, const SceneWishes *wishes, Problem *problem)
{
    if (wishes->speed == 0)
        return problem_in_options(problem, "--speed 0: a puzzle's ball needs a speed");
    bool has_goal = false;
    for (uint32_t i = 0; i < world->body_count; i++)
        has_goal |= world->bodies[i].is_goal;
    if (!has_goal)
        return problem_at(problem, 0, "a puzzle needs a goal; give a shape goal=on");
    return (world->ball_count > 0 && vec_length(world->balls->vel) > 0) ||
           problem_at(problem, 0, "a puzzle needs a first ball with a speed, at which it is shot");
}

bool scene_setup(Scene *scene, const Source *source, const SceneWishes *wishes, Problem *problem)
{
    *scene = scene_new();
    bool ready = make_balls(scene, source, wishes, problem) &&
                 (isnan(wishes->speed) || apply_speed(scene, wishes->speed, problem)) &&
                 (!world_is_puzzle(&scene->world) || check_puzzle(&scene->world, wishes, problem));
    /* Work that was cut short proves nothing, whether it ended in a yes or a no. */
    if (interrupted())
        ready = problem_at(problem, 0, INTERRUPTED);
    if (ready)
        scene_paint(scene, &wishes->palette);
    else
        scene_free(scene);
    return ready;
}
