#include "app/live/actions.h"

#include "base/interrupt.h"

static Amendments *amendments_of(const Session *session)
{
    return &session_draft(session)->amendments;
}

static void apply_amendments(Session *session)
{
    PlaylistEntry *entry = playlist_current(&session->playlist);
    Amendments *amendments = &entry->draft.amendments;
    Scene *scene = playback_edit(&session->playback);
    amend_again(scene, amendments, &entry->draft.wishes);
    if (amendments->balls > 0) /* there may have been no room for all */
        amendments->balls = scene->world.ball_count;
    if (session->playback.lookahead.ball >= scene->world.ball_count)
        session->playback.lookahead.ball = 0;
    entry->autosave.stale = true;
}

static bool may_add(Session *session)
{
    Problem problem;
    if (scene_has_room_for_obstacle(&session->playback.run.scene, 0, &problem))
        return true;
    session_notify(session, "Cannot draw: %s", problem.text);
    return false;
}

void action_add(Session *session, Addition addition)
{
    if (scene_has_addition(&session->playback.run.scene, addition)) {
        session_notify(session, "Both ends snapped to a wall that is there already");
    } else if (may_add(session)) {
        amendments_add(amendments_of(session), addition);
        apply_amendments(session);
    }
}

void action_undo(Session *session)
{
    if (!amendments_undo(amendments_of(session))) {
        session_notify(session, "No drawn wall to take back");
        return;
    }
    apply_amendments(session);
    editor_let_go(&session->editor);
}

void action_redo(Session *session)
{
    if (!may_add(session))
        return;
    if (amendments_redo(amendments_of(session)))
        apply_amendments(session);
    else
        session_notify(session, "Nothing to put back");
}

/* One at a time among a few; else by a fifth, so that a held key soon makes a gas. */
static void change_balls(Session *session, bool more)
{
    const World *world = &session->playback.run.scene.world;
    uint32_t before = world->ball_count, step = before < 10 ? 1 : before / (more ? 5 : 6);
    uint32_t wanted = (uint32_t)clamp(before + (more ? 1.0 : -1.0) * step, 1, MOST_BALLS);
    if (wanted != before && !interrupted()) {
        amendments_of(session)->balls = wanted;
        apply_amendments(session);
    }
    uint32_t after = world->ball_count;
    session_notify(session, "%u ball%s%s", after, after == 1 ? "" : "s",
                   more && after == before ? "; there is no room for more" : "");
}

void action_more_balls(Session *session)
{
    change_balls(session, true);
}

void action_fewer_balls(Session *session)
{
    change_balls(session, false);
}

void action_toggle_gravity(Session *session)
{
    const Scene *scene = &session->playback.run.scene;
    double *gravity = &amendments_of(session)->gravity;
    *gravity = !isnan(*gravity) ? NAN : scene->own.gravity != 0 ? 0 : USUAL_GRAVITY;
    apply_amendments(session);
    session_notify(session, scene->world.law.gravity != 0 ? "Gravity %g" : "Gravity off",
                   scene->world.law.gravity);
}

void action_save(Session *session)
{
    PlaylistEntry *entry = playlist_current(&session->playlist);
    const Prompt *prompt = &session->prompt;
    Problem problem;
    autosave_yield(&entry->autosave, prompt->path);
    entry->autosave.stale = true;
    session->saving = true;
    bool saved = draft_save(&entry->draft, prompt->path, &problem);
    session->saving = false;
    if (saved)
        session_notify(session, "Saved %s%s", builtin_find(prompt->name) ? "./" : "", prompt->name);
    else
        session_notify(session, "Cannot save: %s: %s", problem.text, prompt->name);
}
