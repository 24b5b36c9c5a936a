#include "app/live/actions.h"

#include "base/interrupt.h"

/* After a rewind the playing scene may have other laws than were last asked for, and a change
 * starts from what the user sees. */
static Amendments *begin_change(const Session *session)
{
    Amendments *amendments = &session_draft(session)->amendments;
    amendments_note_laws(amendments, &session->playback.run.scene);
    return amendments;
}

static void apply_amendments(Session *session)
{
    PlaylistEntry *entry = playlist_current(&session->playlist);
    Playback *playback = &session->playback;
    Scene *scene = playback_edit(playback);
    uint32_t before = scene->world.ball_count;
    uint32_t unmoved = amend_again(scene, &entry->draft.amendments, &entry->draft.wishes);
    for (uint32_t ball = unmoved; ball < before && ball < scene->world.ball_count; ball++)
        picture_forget_ball(&playback->run.picture, ball);
    if (playback->lookahead.ball >= unmoved)
        playback->lookahead.ball = 0;
    amendments_note_laws(&entry->draft.amendments, scene); /* there may have been no room for all */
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

void action_draw(Session *session, Segment wall)
{
    Addition addition = {.wall = wall};
    if (scene_has_addition(&session->playback.run.scene, addition) ||
        amendments_have_wall(&session_draft(session)->amendments, wall)) {
        session_notify(session, "Both ends snapped to a wall that is there already");
    } else if (may_add(session)) {
        amendments_add(begin_change(session), addition);
        apply_amendments(session);
    }
}

void action_launch(Session *session, Ball ball)
{
    Amendments *amendments = begin_change(session);
    uint32_t launch = ++amendments->launches;
    amendments_add(amendments, (Addition){.launch = launch, .ball = ball});
    apply_amendments(session);
    if (scene_has_launched(&session->playback.run.scene, launch))
        return;
    amendments_undo(amendments);
    session_notify(session, "There is no room for another ball");
}

void action_undo(Session *session)
{
    if (!amendments_undo(begin_change(session))) {
        session_notify(session, "No drawn wall or launched ball to take back");
        return;
    }
    apply_amendments(session);
    editor_let_go(&session->editor);
}

void action_redo(Session *session)
{
    if (!may_add(session))
        return;
    if (amendments_redo(begin_change(session)))
        apply_amendments(session);
    else
        session_notify(session, "Nothing to put back");
}

/* One at a time among a few; else by a fifth, so that a held key soon makes a gas. */
static void change_balls(Session *session, bool more)
{
    const Scene *scene = &session->playback.run.scene;
    uint32_t before = scene_unlaunched_balls(scene);
    uint32_t step = before < 10 ? 1 : before / (more ? 5 : 6);
    uint32_t wanted = (uint32_t)clamp(before + (more ? 1.0 : -1.0) * step, 1, MOST_BALLS);
    if (wanted != before && !interrupted()) {
        begin_change(session)->balls = wanted;
        apply_amendments(session);
    }
    uint32_t after = scene->world.ball_count;
    session_notify(session, "%u ball%s%s", after, after == 1 ? "" : "s",
                   more && scene_unlaunched_balls(scene) == before ? "; there is no room for more"
                                                                   : "");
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
    double *gravity = &begin_change(session)->gravity;
    *gravity = !isnan(*gravity) ? NAN : scene->own.gravity != 0 ? 0 : USUAL_GRAVITY;
    apply_amendments(session);
    session_notify(session, scene->world.law.gravity != 0 ? "Gravity %g" : "Gravity off",
                   scene->world.law.gravity);
}

/* It is no amendment, since a scene's start cannot hold it. But it begins a new future, and that
 * must have the walls of the old one. */
void action_reverse(Session *session)
{
    begin_change(session);
    apply_amendments(session);
    World *world = &session->playback.run.scene.world;
    for (uint32_t i = 0; i < world->ball_count; i++)
        world->balls[i].vel = vec_scale(world->balls[i].vel, -1);
    session_notify(session, "Every velocity reversed at %.1f s",
                   session->playback.run.sim.now.seconds);
}

void action_next_palette(Session *session)
{
    Palette palette = session_draft(session)->wishes.palette;
    session_notify(session, "Colours: %s", palette_next(&palette));
    for (int i = 0; i < session->playlist.count; i++) {
        session->playlist.entries[i].draft.wishes.palette = palette;
        session->playlist.entries[i].autosave.stale = true;
    }
    playback_repaint(&session->playback, &palette);
}

void action_save(Session *session)
{
    PlaylistEntry *entry = playlist_current(&session->playlist);
    Prompt *prompt = &session->prompt;
    Problem problem;
    autosave_yield(&entry->autosave, prompt->path);
    entry->autosave.stale = true;
    session->saving = true;
    bool saved = draft_save(&entry->draft, prompt->path, &problem);
    session->saving = false;
    prompt->failed = !saved;
    if (saved)
        session_notify(session, "Saved %s%s", builtin_find(prompt->name) ? "./" : "", prompt->name);
    else
        session_notify(session, "Cannot save: %s: %s", problem.text, prompt->name);
}
