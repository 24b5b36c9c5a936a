#include "app/actions.h"

#include "app/keys.h"
#include "app/source.h"
#include "scene/crowd.h"

#define MOST_PACE 64.0

static void change_pace(Session *session, double factor)
{
    Stage *stage = &session->stage;
    stage->pace = clamp(stage->pace * factor, 1 / MOST_PACE, MOST_PACE);
    session_notify(session, stage->pace >= 1 ? "Playing at %gx" : "Playing at 1/%gx",
                   greater(stage->pace, 1 / stage->pace));
}

/* One at a time among a few; else by a fifth, so that a held key soon makes a gas. */
static void change_balls(Session *session, bool more)
{
    Scene *scene = &session->stage.scene;
    uint32_t before = scene->world.ball_count, step = before < 10 ? 1 : before / (more ? 5 : 6);
    uint32_t wanted = (uint32_t)clamp(before + (more ? 1.0 : -1.0) * step, 1, MOST_BALLS);
    if (wanted != before) {
        stage_begin_edit(&session->stage);
        if (more)
            crowd_fill(scene, wanted, isnan(session->settings.radius));
        else
            scene->world.ball_count = wanted;
        scene_paint(scene, &session->settings.palette);
        stage_end_edit(&session->stage);
    }
    uint32_t after = scene->world.ball_count;
    session_notify(session, "%u ball%s%s", after, after == 1 ? "" : "s",
                   more && after == before ? "; there is no room for more" : "");
}

static void toggle_gravity(Session *session)
{
    World *world = &session->stage.scene.world;
    stage_begin_edit(&session->stage);
    world->gravity = world->gravity != 0 ? 0 : session->gravity_when_on;
    stage_end_edit(&session->stage);
    session_notify(session, world->gravity != 0 ? "Gravity %g" : "Gravity off", world->gravity);
}

static void jump(Session *session)
{
    const Explainer *explainer = &session->stage.explainer;
    if (stage_jump(&session->stage))
        session->explains = true;
    else
        session_notify(session, "No collision lies ahead of ball %u%s", explainer->ball + 1,
                       explainer->state == NEXT_NONE ? "" : ", as far as can be seen");
}

static void add_wall(Session *session, Wall wall)
{
    World *world = &session->stage.scene.world;
    Problem problem;
    if (!scene_has_room_for_obstacle(&session->stage.scene, 0, &problem)) {
        session_notify(session, "Cannot draw: %s", problem.text);
        return;
    }
    if (!sketch_add(&session->sketch, wall, world)) {
        session_notify(session, "Both ends snapped to a wall that is there already");
        return;
    }
    stage_begin_edit(&session->stage);
    world_add_wall(world, wall);
    stage_end_edit(&session->stage);
}

static void take_back_wall(Session *session)
{
    if (!sketch_undo(&session->sketch)) {
        session_notify(session, "No drawn wall to take back");
        return;
    }
    stage_begin_edit(&session->stage);
    session->stage.scene.world.wall_count--; /* drawn walls come last */
    stage_end_edit(&session->stage);
    editor_let_go(&session->editor);
}

static void save(Session *session)
{
    const Prompt *prompt = &session->prompt;
    Problem problem;
    bool own_file = source_is_at(&session->source, prompt->path);
    if (own_file && source_has_changed(&session->source)) {
        session_notify(session, "Not saved: %s has been edited; r reads it again", prompt->name);
    } else if (sketch_save(&session->sketch, prompt->path, &problem)) {
        session_notify(session, "Saved %s%s", builtin_find(prompt->name) ? "./" : "", prompt->name);
        if (own_file)
            source_note_version(&session->source);
    } else {
        session_notify(session, "Cannot save: %s: %s", problem.text, prompt->name);
    }
}

void actions_redraw(Session *session)
{
    Terminal *terminal = &session->terminal;
    terminal_restart(terminal);
    picture_resize(&session->stage.picture, terminal->size.x, terminal->size.y);
    Spot *cursor = &session->editor.cursor;
    *cursor =
        (Spot){int_min(cursor->x, terminal->size.x - 1), int_min(cursor->y, terminal->size.y - 1)};
}

static void carry_out(Session *session, Request request)
{
    Stage *stage = &session->stage;
    switch (request) {
    case REQUEST_NONE:
        break;
    case REQUEST_QUIT:
        session->quitting = true;
        break;
    case REQUEST_PAUSE:
        stage_set_paused(stage, !stage->paused, terminal_clock());
        break;
    case REQUEST_JUMP:
        jump(session);
        break;
    case REQUEST_FASTER:
    case REQUEST_SLOWER:
        change_pace(session, request == REQUEST_FASTER ? 2 : 0.5);
        break;
    case REQUEST_MORE_BALLS:
    case REQUEST_FEWER_BALLS:
        change_balls(session, request == REQUEST_MORE_BALLS);
        break;
    case REQUEST_NEXT_SCENE:
    case REQUEST_PREVIOUS_SCENE:
        session_change_scene(session, request == REQUEST_NEXT_SCENE ? 1 : -1);
        break;
    case REQUEST_RESTART:
        session_restart(session);
        break;
    case REQUEST_TRAILS:
        picture_hide_trails(&stage->picture, !stage->picture.trails_hidden);
        break;
    case REQUEST_STATUS:
        session->shows_status = !session->shows_status;
        break;
    case REQUEST_EXPLAIN:
        session->explains = !session->explains;
        break;
    case REQUEST_GRAVITY:
        toggle_gravity(session);
        break;
    case REQUEST_DRAW:
        editor_toggle_keys(&session->editor, &stage->picture.frame.view);
        break;
    case REQUEST_UNDO:
        take_back_wall(session);
        break;
    case REQUEST_SAVE:
        editor_let_go(&session->editor);
        prompt_open(&session->prompt, session->source.name);
        break;
    case REQUEST_HELP:
        session->shows_keys = !session->shows_keys;
        break;
    case REQUEST_REDRAW:
        actions_redraw(session);
        break;
    }
}

void actions_take(Session *session, Input input)
{
    Stage *stage = &session->stage;
    bool is_key = input.kind == INPUT_KEY;
    if (session->options->screensaver) {
        session->quitting |= is_key;
        return;
    }
    Request request = is_key ? keys_request(input.key) : REQUEST_NONE;
    if (request != REQUEST_REDRAW) {
        session->notice[0] = '\0';
        session->shows_keys &= request == REQUEST_HELP;
    }
    if (session->prompt.state != PROMPT_CLOSED && request != REQUEST_REDRAW) {
        if (is_key && prompt_take(&session->prompt, input.key))
            save(session);
        else if (session->prompt.state == PROMPT_CLOSED)
            session_notify(session, "Not saved");
        return;
    }
    Edit edit =
        editor_take(&session->editor, input, &stage->scene.world, &stage->picture.frame.view);
    if (edit.kind == EDIT_WALL)
        add_wall(session, edit.wall);
    else if (edit.kind == EDIT_CLICK && !stage->jumping)
        explainer_pick(&stage->explainer, &stage->sim, edit.wall.b);
    else if (edit.kind == EDIT_IGNORED)
        carry_out(session, request);
}
