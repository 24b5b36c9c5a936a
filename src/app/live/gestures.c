#include "app/live/gestures.h"

#include "scene/place/overlap.h"
#include "scene/write.h"
#include "sim/contact.h"

/* Degrees a second, for each step of the wheel. */
#define SPIN_STEP 30.0

/* A carried ball flies so as to reach the hand in this many seconds, or frames if they are longer,
 * and so shoves what is in its way. From further than so many radii it jumps there, if there is
 * room. */
#define CARRY_TIME 0.06
#define CARRY_FRAMES 1.5
#define JUMP_RADII 3.0

/* In usual dots a second: of a ball in or from the hand at most, and of poured balls at least. */
#define MOST_HAND_SPEED 500.0
#define LEAST_POUR_SPEED 25.0

/* Seconds between poured balls. Then, in radii: how far each flies meanwhile, to make way for the
 * next; and the width of the stream, within which no ball can start beyond a wall. */
#define POUR_INTERVAL 0.125
#define POUR_SPACING 2.1
#define POUR_WIDTH 4.0

/* A wall that spins keeps its stated points. One that does not is stated as it has turned. */
static const char *wall_text(Session *session, const Scene *scene, uint32_t index, double spin)
{
    Body body = scene->world.bodies[index];
    Motion *motion = &body.motion;
    motion->turned = spin == 0 ? 360 * motion_pose(motion, session->playback.run.sim.now).turns : 0;
    motion->phase *= motion->period != 0;
    motion->spin = spin;
    FILE *out = edits_open_text(session_log(session));
    scene_write_chain(out, scene, &body, instant_at(0));
    return edits_close_text(session_log(session), out);
}

static const char *ball_text(Session *session, Ball ball, BallStyle style)
{
    FILE *out = edits_open_text(session_log(session));
    scene_write_ball(out, &session->playback.run.scene, &ball, &style);
    return edits_close_text(session_log(session), out);
}

static EditState tap_state(Session *session, Tap tap, const BallStyle *style, double count)
{
    FILE *out = edits_open_text(session_log(session));
    tap.owed = count;
    tap.delay = 0;
    tap.turn = 0;
    scene_write_tap(out, &session->playback.run.scene, &tap, style, instant_at(0));
    return (EditState){edits_close_text(session_log(session), out), .value = count};
}

static void make(Session *session, EditKind kind, EditState statement)
{
    session->editor.made = edits_new_name(session_log(session));
    session_edit(session, (Edit){.kind = kind, .name = session->editor.made, .to = statement});
}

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
    if (count == 2 && has_wall(world, (Segment){points[0], points[1]})) {
        session_notify(session, "Both ends snapped to a wall that is there already");
    } else if (world->shape_count + count - 1 > MOST_OBSTACLES) {
        session_notify(session, "Cannot draw: too many walls and pegs; the limit is 100,000");
    } else {
        Scene drawn = scene_new();
        scene_add_chain(&drawn, points, count, COLOR_UNSET);
        make(session, EDIT_WALL, (EditState){.text = wall_text(session, &drawn, 0, 0)});
        scene_free(&drawn);
    }
}

/* A pour goes straight down. It sprays where nothing falls, or where a wall just below would hold
 * its first ball in the way of the next. pour_on adds at most one ball in a frame, so in fast play
 * the tap's turns must be further apart. */
static Tap pouring_tap(const Session *session, Ball ball)
{
    const World *world = &session->playback.run.scene.world;
    Vec half = {POUR_WIDTH / 2 * ball.radius, 0},
        below = {ball.pos.x, ball.pos.y + copysign(2 * ball.radius, world->law.gravity)};
    bool falls =
        world->law.gravity != 0 &&
        world_blocker(world, &(Ball){below, .since = ball.since, ball.radius}).kind == HIT_NONE;
    double speed = greater(POUR_SPACING * ball.radius / POUR_INTERVAL,
                           LEAST_POUR_SPEED * usual_dot(world->size));
    double frame = session->playback.pace / session->options->fps;
    return (Tap){box_centred(ball.pos, half), ball.radius, .speed = speed,
                 .heading = falls ? copysign(90, world->law.gravity) : NAN,
                 .every = POUR_INTERVAL * ceil(frame / POUR_INTERVAL)};
}

/* A dropped ball is a tap that owes one, so that at a restart it waits for room where it was put.
 */
static void add_ball(Session *session, Gesture gesture)
{
    const Run *run = &session->playback.run;
    const World *world = &run->scene.world;
    Ball ball = {gesture.place, gesture.vel, run->sim.now, .radius = editor_radius(world)};
    if (world->ball_count == MOST_BALLS || !overlap_find_room(world, &ball)) {
        session_notify(session, "There is no room for another ball");
    } else if (gesture.kind == GESTURE_LAUNCH || world->tap_count == MOST_TAPS) {
        Color color = color_wheel(GOLDEN_HUE_STEP * (world->last_number + 1));
        make(session, EDIT_BALL, (EditState){.text = ball_text(session, ball, STYLE_IN(color))});
    } else {
        Tap drop = {box_around(ball.pos, 0), ball.radius, .heading = NAN, .every = POUR_INTERVAL};
        make(session, EDIT_TAP,
             tap_state(session, gesture.kind == GESTURE_POUR ? pouring_tap(session, ball) : drop,
                       &PLAIN_STYLE, 1));
    }
}

/* The tap is told to give one more ball each time that it has given its last. */
static void pour_on(Session *session)
{
    const Scene *scene = &session->playback.run.scene;
    uint32_t index = scene_find_tap(scene, session->editor.made);
    if (index == NO_BALL || scene->world.taps[index].owed > 0)
        return;
    Tap tap = scene->world.taps[index];
    double given = scene->tap_styles[index].name.member;
    session_edit(session, (Edit){.kind = EDIT_TAP,
                                 .move = MOVE_AMEND,
                                 .name = session->editor.made,
                                 .from = tap_state(session, tap, &PLAIN_STYLE, given),
                                 .to = tap_state(session, tap, &PLAIN_STYLE, given + 1)});
}

/* The first edit of a press is the one that u takes back, which returns the ball to where it was
 * caught. */
static void steer(Session *session, Gesture gesture)
{
    const Run *run = &session->playback.run;
    const World *world = &run->scene.world;
    Ball ball = world_ball_at(world, gesture.ball, run->sim.now);
    Edit edit = {.kind = EDIT_STEER,
                 .move = gesture.continues ? MOVE_AMEND : MOVE_DO,
                 .name = run->scene.styles[gesture.ball].name,
                 .from = {.pos = ball.pos, .vel = ball.vel},
                 .carries = gesture.kind == GESTURE_CARRY};
    Vec hand = box_clamp(world_room_for(world, ball.radius), gesture.place);
    bool jumps =
        (!edit.carries || session->playback.paused ||
         vec_distance(hand, edit.from.pos) > JUMP_RADII * ball.radius) &&
        contacts_leave_room(
            world, NULL,
            &(Ball){.pos = hand, .since = run->sim.now, .radius = ball.radius, .group = ball.group},
            gesture.ball, &(size_t){0});
    edit.to.pos = jumps ? hand : edit.from.pos;
    Vec vel = edit.carries
                  ? vec_scale(vec_sub(hand, edit.to.pos),
                              1 / (session->playback.pace *
                                   greater(CARRY_TIME, CARRY_FRAMES / session->options->fps)))
                  : gesture.vel;
    edit.to.vel = vec_scale(
        vel, lesser(MOST_HAND_SPEED * usual_dot(world->size) / (vec_length(vel) + DBL_MIN), 1));
    if (!gesture.continues || !vec_equal(edit.to.pos, edit.from.pos) ||
        !vec_equal(edit.to.vel, edit.from.vel))
        session_edit(session, edit);
}

/* As it stands, this strikes the wall. Smashed letters and a clock's digits are laid out anew for
 * each start, so a change to those lasts only for the run. */
static Edit edit_of_wall(Session *session, uint32_t body)
{
    const Scene *scene = &session->playback.run.scene;
    return (Edit){
        .kind = EDIT_WALL,
        .name = scene->body_styles[body].name,
        .fleeting = body < scene->smash.count ||
                    (session_shows_the_time(session) && body < scene->stencil.shape_count),
        .from.text = wall_text(session, scene, body, scene->world.bodies[body].motion.spin)};
}

/* A dropped ball goes with its tap. A twin, or one ball of a stream, goes only from the run. */
static Edit edit_of_ball(Session *session, uint32_t ball)
{
    const Scene *scene = &session->playback.run.scene;
    Name name = scene->styles[ball].name, whole = {name.statement, 0};
    uint32_t tap = scene_find_tap(scene, whole);
    if (tap != NO_BALL && whole.statement >= NAME_LINES &&
        scene->tap_styles[tap].name.member + scene->world.taps[tap].owed == 1)
        return (Edit){.kind = EDIT_TAP,
                      .name = whole,
                      .from =
                          tap_state(session, scene->world.taps[tap], &scene->tap_styles[tap], 1)};
    FILE *out = edits_open_text(session_log(session));
    scene_write_ball_at(out, scene, ball, session->playback.run.sim.now);
    return (Edit){.kind = EDIT_BALL,
                  .name = name,
                  .fleeting = tap != NO_BALL || name.statement == NAME_TWINS,
                  .from.text = edits_close_text(session_log(session), out)};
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
    Edit edit = edit_of_wall(session, gesture.body);
    edit.to.text = wall_text(session, scene, gesture.body, to);
    session_edit(session, edit);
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
        if (gesture.continues)
            pour_on(session);
        else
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
        if (gesture.ball != NO_BALL)
            session_edit(session, edit_of_ball(session, gesture.ball));
        else if (gesture.body != NO_BALL)
            session_edit(session, edit_of_wall(session, gesture.body));
        break;
    case GESTURE_SPIN:
        spin(session, gesture);
        break;
    }
}
