#include "app/live/gestures.h"

#include <stdlib.h>

#include "scene/fold.h"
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

/* Seconds after which a dropped ball that has found no room tries again. */
#define DROP_RETRY 0.1

/* A wall that spins keeps its stated points. One that does not is stated as it has turned. */
static const char *wall_text(Session *session, const Scene *scene, Body body, double spin)
{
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
    tap.delay *= style->line != 0; /* that of the user's own tap is only the time of its making */
    tap.turn = 0;
    scene_write_tap(out, &session->playback.run.scene, &tap, style, instant_at(0));
    return (EditState){edits_close_text(session_log(session), out), .value = count};
}

static void make(Session *session, Edit edit)
{
    edit.name = session->editor.made = edits_new_name(session_log(session));
    session_edit(session, edit);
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
    const Viewport *view = session_sight(session).view;
    Box area = {pointing_round(view, vec_sub(ball.pos, half), ROUND_KEPT),
                pointing_round(view, vec_add(ball.pos, half), ROUND_KEPT)};
    return (Tap){area, ball.radius, .speed = number_round(speed, speed / 100),
                 .heading = falls ? copysign(90, world->law.gravity) : NAN,
                 .every = POUR_INTERVAL * ceil(frame / POUR_INTERVAL)};
}

/* A dropped ball is a tap that owes one, so that at a restart it waits for room where it was put.
 */
static void add_ball(Session *session, Gesture gesture)
{
    const Run *run = &session->playback.run;
    const World *world = &run->scene.world;
    Ball ball = {gesture.place, gesture.vel, run->sim.now, .radius = tool_ball_radius(world)};
    if (world->ball_count == MOST_BALLS || !overlap_find_room(world, &ball)) {
        session_notify(session, "There is no room for another ball");
    } else if (gesture.kind == GESTURE_SHOOT || world->tap_count == MOST_TAPS) {
        Color color = color_wheel(GOLDEN_HUE_STEP * (world->last_number + 1));
        make(session, (Edit){.kind = EDIT_BALL,
                             .to.text = ball_text(session, ball, STYLE_IN(color)),
                             .is_shot = gesture.kind == GESTURE_SHOOT});
    } else {
        /* Dropped balls may race, so each is five twelfths of the wheel from the one before. */
        Tap drop = {box_around(ball.pos, 0), ball.radius, .heading = NAN, .every = DROP_RETRY};
        BallStyle style = STYLE_IN(color_wheel(5.0 * world->tap_count / WHEEL_HUES));
        EditState tap = gesture.kind == GESTURE_POUR
                            ? tap_state(session, pouring_tap(session, ball), &PLAIN_STYLE, 1)
                            : tap_state(session, drop, &style, 1);
        make(session, (Edit){.kind = EDIT_TAP, .to = tap});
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
    if (gesture.ball == NO_BALL) /* it has gone while it was in the hand */
        return;
    Ball ball = world_ball_at(world, gesture.ball, run->sim.now);
    Edit edit = {.kind = EDIT_STEER,
                 .move = gesture.continues ? MOVE_AMEND : MOVE_DO,
                 .name = run->scene.styles[gesture.ball].name,
                 .from = {.pos = ball.pos, .vel = ball.vel},
                 .carries = gesture.kind == GESTURE_CARRY,
                 .is_shot = gesture.kind == GESTURE_SHOOT};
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
    return (Edit){.kind = EDIT_WALL,
                  .name = scene->body_styles[body].name,
                  .fleeting = body < scene->smash.count || (session_shows_the_time(session) &&
                                                            body < scene->stencil.shape_count),
                  .from.text = wall_text(session, scene, scene->world.bodies[body],
                                         scene->world.bodies[body].motion.spin)};
}

static Edit edit_of_tap(Session *session, uint32_t index)
{
    const Scene *scene = &session->playback.run.scene;
    const BallStyle *style = &scene->tap_styles[index];
    Tap tap = scene->world.taps[index];
    return (Edit){.kind = EDIT_TAP,
                  .name = {style->name.statement, 0},
                  .from = tap_state(session, tap, style, style->name.member + tap.owed)};
}

static Edit moved_tap(Session *session, uint32_t index, Vec shift)
{
    Sight sight = session_sight(session);
    Edit edit = edit_of_tap(session, index);
    Tap tap = sight.world->taps[index];
    tool_place_tap(sight, &tap, vec_add(box_centre(tap.area), shift));
    edit.to = tap_state(session, tap, &sight.scene->tap_styles[index], edit.from.value);
    return edit;
}

/* A tap that the wall now covers steps aside, and one undo takes back both. */
static void put_wall_down(Session *session, Edit edit)
{
    const Scene *scene = &session->playback.run.scene;
    uint32_t use = edit.use = ++session_log(session)->uses;
    session_edit(session, edit);
    for (uint32_t i = 0; i < scene->world.tap_count; i++) {
        if (scene->world.taps[i].owed > 1 && fold_covers_tap(scene, i)) {
            edit = moved_tap(session, i, (Vec){0, 0});
            edit.use = use;
            session_edit(session, edit);
        }
    }
}

static void add_part(Session *session, Gesture gesture)
{
    const World *part = &gesture.part.world;
    if (gesture.refusal)
        session_notify(session, "%s", gesture.refusal);
    else if (part->tap_count > 0)
        make(session, (Edit){.kind = EDIT_TAP,
                             .to = tap_state(session, *part->taps, &PLAIN_STYLE, INFINITY)});
    else
        put_wall_down(session, (Edit){.kind = EDIT_WALL,
                                      .name = edits_new_name(session_log(session)),
                                      .to.text = wall_text(session, &gesture.part, *part->bodies,
                                                           part->bodies->motion.spin)});
}

/* A dropped ball goes with its tap. A twin, or one ball of a stream, goes only from the run. */
static Edit edit_of_ball(Session *session, uint32_t ball)
{
    const Scene *scene = &session->playback.run.scene;
    Name name = scene->styles[ball].name, whole = {name.statement, 0};
    uint32_t tap = scene_find_tap(scene, whole);
    if (tap != NO_BALL && whole.statement >= NAME_LINES &&
        scene->tap_styles[tap].name.member + scene->world.taps[tap].owed == 1)
        return edit_of_tap(session, tap);
    FILE *out = edits_open_text(session_log(session));
    scene_write_ball_at(out, scene, ball, session->playback.run.sim.now);
    return (Edit){.kind = EDIT_BALL,
                  .name = name,
                  .fleeting = tap != NO_BALL || name.statement == NAME_TWINS,
                  .from.text = edits_close_text(session_log(session), out)};
}

static void erase(Session *session, Gesture gesture)
{
    static Edit (*const strikes[])(Session *, uint32_t) = {
        [EDIT_WALL] = edit_of_wall, [EDIT_BALL] = edit_of_ball, [EDIT_TAP] = edit_of_tap};
    uint32_t use = ++session_log(session)->uses;
    EditLog made = {0};
    for (uint32_t i = 0; i < gesture.things.count; i++) {
        uint32_t index = thing_find(&session->playback.run.scene, gesture.things.items[i]);
        if (index == NO_BALL)
            continue;
        edits_append(&made, strikes[gesture.things.items[i].kind](session, index));
        made.edits[made.count - 1].use = use;
    }
    if (made.count > 0)
        session_edit_all(session, made);
    edits_free(&made);
}

/* The wall is lifted and put down, so it meets nothing on the way. */
static void move_wall(Session *session, uint32_t index, Vec shift)
{
    Sight sight = session_sight(session);
    Edit edit = edit_of_wall(session, index);
    Scene moved = scene_new();
    scene_copy_body(&moved, sight.scene, index);
    Motion *motion = &moved.world.bodies->motion;
    motion->pivot = pointing_round(sight.view, vec_add(motion->pivot, shift), ROUND_KEPT);
    for (Shape *shape = moved.world.shapes; shape < moved.world.shapes + moved.world.shape_count;
         shape++) {
        Vec *points[2];
        for (int i = shape_points(shape, points); i-- > 0;)
            *points[i] = pointing_round(sight.view, vec_add(*points[i], shift), ROUND_KEPT);
    }
    edit.to.text = wall_text(session, &moved, *moved.world.bodies, motion->spin);
    scene_free(&moved);
    put_wall_down(session, edit);
}

static void move(Session *session, Gesture gesture)
{
    Sight sight = session_sight(session);
    uint32_t index =
        gesture.things.count ? thing_find(sight.scene, *gesture.things.items) : NO_BALL;
    if (index == NO_BALL || vec_length(gesture.vel) == 0) {
        session_notify(session, "Drag a wall or a tap to move it");
    } else if (gesture.things.items->kind == EDIT_WALL) {
        move_wall(session, index, gesture.vel);
    } else {
        session_edit(session, moved_tap(session, index, gesture.vel));
    }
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
    Body spun = *body;
    if (body->motion.spin == 0 && scene->body_styles[gesture.body].edited)
        spun.motion.pivot =
            pointing_round(session_sight(session).view, body->motion.pivot, ROUND_KEPT);
    edit.to.text = wall_text(session, scene, spun, to);
    session_edit(session, edit);
    session_notify(session, "Spin %g degrees a second", to);
}

static void click(Session *session, Gesture gesture)
{
    Playback *playback = &session->playback;
    const World *world = &playback->run.scene.world;
    if (gesture.continues)
        pour_on(session);
    else if (gesture.ball == NO_BALL && !session->explains)
        add_ball(session, gesture);
    else if (playback->seeking == SEEKING_NOTHING)
        lookahead_pick(&playback->lookahead, &playback->run.sim,
                       gesture.ball == NO_BALL
                           ? gesture.place
                           : world_ball_at(world, gesture.ball, playback->run.sim.now).pos);
    if (gesture.ball != NO_BALL && !session->explains)
        session_notify(session, "Ball %u: drag to throw it  e explains its bounces",
                       world->numbers[gesture.ball]);
}

static void shoot(Session *session, Gesture gesture)
{
    (gesture.ball == NO_BALL ? add_ball : steer)(session, gesture);
}

void gesture_do(Session *session, Gesture gesture)
{
    static void (*const acts[])(Session *, Gesture) = {
        [GESTURE_CLICK] = click, [GESTURE_POUR] = click,  [GESTURE_PART] = add_part,
        [GESTURE_SHOOT] = shoot, [GESTURE_CARRY] = steer, [GESTURE_THROW] = steer,
        [GESTURE_MOVE] = move,   [GESTURE_ERASE] = erase, [GESTURE_SPIN] = spin};
    if (acts[gesture.kind]) {
        session->has_played = true;
        acts[gesture.kind](session, gesture);
    }
    free(gesture.things.items);
    scene_free(&gesture.part);
}
