#include "sim/puzzle.h"

#include "base/memory.h"
#include "sim/contact.h"
#include "sim/sim.h"

/* In tests of a pair: a few hundredths of a second for an aim, and about a second for a whole shot.
 */
enum { AIM_WORK = 2000000, SHOT_WORK = 100000000 };

void puzzle_shoot(World *world, double degrees)
{
    world->balls->vel = vec_heading(vec_length(world->balls->vel), degrees);
    world->puzzle.state = PUZZLE_SHOT;
}

/* Weight on a wall is no bounce, and nor is a warp. */
void puzzle_judge(World *world, const Collision *side)
{
    Puzzle *puzzle = &world->puzzle;
    if (puzzle->state != PUZZLE_SHOT || world->numbers[side->ball] != 1)
        return;
    puzzle->bounces += side->target.kind != HIT_NONE && !side->bears &&
                       !(side->effects & (EFFECTS_END | EFFECTS_WARP));
    if (side->fate == FATE_FINISHED)
        puzzle->state = PUZZLE_WON;
    else if (collision_ends_ball(side) || puzzle->bounces > puzzle->allowed)
        puzzle->state = PUZZLE_LOST;
}

typedef struct {
    World world;
    bool to_first_contact;
    Shot shot;
} Trial;

static bool note_leg(void *context, const Collision *side)
{
    Trial *trial = context;
    const World *world = &trial->world;
    Shot *shot = &trial->shot;
    Target target = side->target;
    if (world->numbers[side->ball] != 1 || side->fate >= FATE_MOVED || world->ended < INFINITY)
        return true;
    bool mirrored =
        (target.kind == HIT_EDGE ||
         (target.kind == HIT_WALL && world->shapes[target.index].kind == SHAPE_SEGMENT)) &&
        !contact_moves(world, target) && world->restitution == 1 &&
        !(side->effects & ~(1U << EFFECT_HITS));
    APPEND(shot->legs, shot->count,
           (ShotLeg){world_leg(world, side->ball, &side->before, side->after.since), target,
                     vec_unit(side->normal), mirrored});
    return !trial->to_first_contact || target.kind == HIT_NONE;
}

Shot puzzle_try(const World *world, double degrees, bool to_first_contact)
{
    Trial trial = {world_fork(world), to_first_contact, {0}};
    Sim sim;
    puzzle_shoot(&trial.world, degrees);
    sim_start(&sim, &trial.world, instant_at(0));
    sim_advance(&sim, instant_at(LONGEST_SHOT), to_first_contact ? AIM_WORK : SHOT_WORK, note_leg,
                &trial);
    sim_free(&sim);
    world_free_fork(&trial.world);
    trial.shot.bounces = trial.world.puzzle.bounces;
    trial.shot.won = trial.world.puzzle.state == PUZZLE_WON;
    return trial.shot;
}
