#include "app/live/gestures.h"

#include "base/random.h"
#include "scene/place/overlap.h"
#include "sim/contact.h"

/* Degrees a second, for each step of the wheel. */
#define SPIN_STEP 30.0

/* A carried ball flies so as to reach the hand in this many seconds, or frames if they are longer,
 * and so shoves what is in its way. From further than so many radii it jumps there, if there is
 * room. */
#define CARRY_TIME 0.06
#define CARRY_FRAMES 1.5
#define JUMP_RADII 3.0

/* In usual dots a second: of a ball in or from the hand at most; and of poured balls, which must
 * get out of each other's way. */
#define MOST_HAND_SPEED 500.0
#define POUR_SPEED 8.0
#define WEIGHTLESS_POUR_SPEED 35.0

static bool has_wall(const World *world, Segment wall)
{
    for (uint32_t i = 0; i < world->shape_count; i++) {
        if (world->shapes[i].kind != SHAPE_SEGMENT || !world_has_shape(world, i) ||
            motion_is_displaced(&world_body_of(world, i)->motion))
            continue;
        Segment other = world->shapes[i].segment;
        if ((vec_equal(wall.a, other.a) && vec_equal(wall.b, other.b)) ||
            (vec_equal(wall.a, other.b) && vec_equal(wall.b, other.a)))
            return true;
    }
    return false;
}

static void draw(Session *session, const Vec *points, uint32_t count)
{
    const World *world = &session->playback.run.scene.world;
    if (count == 2 && has_wall(world, (Segment){points[0], points[1]}))
        session_notify(session, "Both ends snapped to a wall that is there already");
    else if (world->shape_count + count - 1 > MOST_OBSTACLES)
        session_notify(session, "Cannot draw: too many walls and pegs; the limit is 100,000");
    else
        session_edit(session, edits_new_wall(session_log(session), points, count));
}

static void add_ball(Session *session, Gesture gesture)
{
    const Run *run = &session->playback.run;
    const World *world = &run->scene.world;
    Ball ball = {gesture.place, gesture.vel, run->sim.now, editor_radius(world), 0}, placed = ball;
    if (gesture.kind == GESTURE_POUR) {
        Random random = random_stream(run->scene.world.seed, session_log(session)->last_name);
        ball.vel = random_heading(&random, usual_dot(world->size) * (world->law.gravity != 0
                                                                         ? POUR_SPEED
                                                                         : WEIGHTLESS_POUR_SPEED));
    }
    if (world->ball_count == MOST_BALLS || !overlap_find_room(world, &placed)) {
        session_notify(session, "There is no room for another ball");
        return;
    }
    Edit edit = edits_new_ball(session_log(session), ball);
    edit.casual = gesture.kind != GESTURE_LAUNCH;
    edit.joined = gesture.continues;
    session_edit(session, edit);
}

static Edit edit_of_ball(const Run *run, EditKind kind, uint32_t index)
{
    Ball ball = world_ball_at(&run->scene.world, index, run->sim.now);
    return (Edit){.kind = kind,
                  .name = run->scene.styles[index].name,
                  .move = MOVE_DO,
                  .from = {.pos = ball.pos, .vel = ball.vel, .present = kind == EDIT_BALL},
                  .radius = ball.radius,
                  .mass = ball.mass,
                  .style = run->scene.styles[index]};
}

/* The first edit of a press is the one that u takes back, which returns the ball to where it was
 * caught. */
static void steer(Session *session, Gesture gesture)
{
    const Run *run = &session->playback.run;
    const World *world = &run->scene.world;
    Edit edit = edit_of_ball(run, EDIT_STEER, gesture.ball);
    Vec hand = box_clamp(world_room_for(world, edit.radius), gesture.place);
    bool carries = gesture.kind == GESTURE_CARRY;
    bool jumps =
        (!carries || session->playback.paused ||
         vec_distance(hand, edit.from.pos) > JUMP_RADII * edit.radius) &&
        contacts_leave_room(world, NULL,
                            &(Ball){.pos = hand, .since = run->sim.now, .radius = edit.radius},
                            gesture.ball, &(size_t){0});
    edit.move = gesture.continues ? MOVE_LASTING : MOVE_DO;
    edit.casual = carries;
    edit.to.pos = jumps ? hand : edit.from.pos;
    Vec vel = carries ? vec_scale(vec_sub(hand, edit.to.pos),
                                  1 / (session->playback.pace *
                                       greater(CARRY_TIME, CARRY_FRAMES / session->options->fps)))
                      : gesture.vel;
    edit.to.vel = vec_scale(
        vel, lesser(MOST_HAND_SPEED * usual_dot(world->size) / (vec_length(vel) + DBL_MIN), 1));
    if (!gesture.continues || !vec_equal(edit.to.pos, edit.from.pos) ||
        !vec_equal(edit.to.vel, edit.from.vel))
        session_edit(session, edit);
}

static void remove_thing(Session *session, Gesture gesture)
{
    const Run *run = &session->playback.run;
    if (gesture.ball != NO_BALL)
        session_edit(session, edit_of_ball(run, EDIT_BALL, gesture.ball));
    else if (gesture.body != NO_BALL)
        session_edit(session, (Edit){.kind = EDIT_WALL,
                                     .name = run->scene.body_styles[gesture.body].name,
                                     .move = MOVE_DO,
                                     .from.present = true});
}

static void spin(Session *session, Gesture gesture)
{
    const Scene *scene = &session->playback.run.scene;
    const Body *body = gesture.body == NO_BALL ? NULL : &scene->world.bodies[gesture.body];
    if (!body || scene->world.shapes[body->first].kind == SHAPE_ELLIPSE) {
        session_notify(session, body ? "An ellipse cannot spin" : "Point at a wall to spin it");
        return;
    }
    double to = clamp(body->motion.spin + gesture.steps * SPIN_STEP, -MOST_SPIN, MOST_SPIN);
    to = to * body->motion.spin < 0 ? 0 : to; /* any spin can be brought to a stop */
    session_edit(session, (Edit){.kind = EDIT_SPIN,
                                 .name = scene->body_styles[gesture.body].name,
                                 .move = MOVE_DO,
                                 .from.value = body->motion.spin,
                                 .to = {.value = to, .present = true}});
    session_notify(session, "Spin %g degrees a second", to);
}

static void click(Session *session, Gesture gesture)
{
    Playback *playback = &session->playback;
    const World *world = &playback->run.scene.world;
    if (gesture.ball == NO_BALL && !session->explains) {
        add_ball(session, gesture);
        return;
    }
    if (playback->seeking == SEEKING_NOTHING)
        lookahead_pick(&playback->lookahead, &playback->run.sim,
                       gesture.ball == NO_BALL
                           ? gesture.place
                           : world_ball_at(world, gesture.ball, playback->run.sim.now).pos);
    if (!session->explains)
        session_notify(session, "Ball %u: drag to throw it  e explains its bounces",
                       world->numbers[gesture.ball]);
}

void gesture_do(Session *session, Gesture gesture)
{
    session->has_played |= gesture.kind > GESTURE_TAKEN;
    switch (gesture.kind) {
    case GESTURE_IGNORED:
    case GESTURE_TAKEN:
        break;
    case GESTURE_CLICK:
    case GESTURE_POUR:
        click(session, gesture);
        break;
    case GESTURE_LAUNCH:
        add_ball(session, gesture);
        break;
    case GESTURE_WALL:
        draw(session, gesture.wall->points, (uint32_t)gesture.wall->count);
        break;
    case GESTURE_CARRY:
    case GESTURE_THROW:
        if (gesture.ball != NO_BALL)
            steer(session, gesture);
        break;
    case GESTURE_REMOVE:
        remove_thing(session, gesture);
        break;
    case GESTURE_SPIN:
        spin(session, gesture);
        break;
    }
}
