#include "app/live/actions.h"

#include <stdlib.h>

#include "base/interrupt.h"
#include "base/memory.h"

void action_invert(Session *session, int way)
{
    Edit inverse;
    bool redo = way > 0, found = false, goes_on = true;
    while (goes_on &&
           edits_invert(session_log(session), session->playback.history.applied, redo, &inverse)) {
        goes_on = inverse.joined;
        inverse.joined = found;
        found = true;
        session_edit(session, inverse);
    }
    static const char *const subjects[] = {[EDIT_SETTING] = "the change of loss",
                                           [EDIT_WALL] = "a change of walls",
                                           [EDIT_SPIN] = "a step of spin",
                                           [EDIT_BALL] = "a change of balls",
                                           [EDIT_STEER] =
                                               "one ball's move; Left rewinds the others"};
    if (found)
        session_notify(session, "%s %s", redo ? "Put back" : "Took back", subjects[inverse.kind]);
    else
        session_notify(session, "Nothing to %s back", redo ? "put" : "take");
    if (found && !redo)
        editor_let_go(&session->editor);
}

/* One at a time among a few; else by a fifth, so that a held key soon makes a gas. */
void action_change_crowd(Session *session, int way)
{
    bool more = way > 0;
    const Scene *scene = &session->playback.run.scene;
    uint32_t before = scene->world.ball_count, crowd = scene->crowd, members = 0;
    bool *there = memory_zeroed(crowd + 1, sizeof *there);
    for (uint32_t i = 0; i < before; i++) {
        Name name = scene->styles[i].name;
        bool member = name.origin == NAMED_BY_SCENE && name.number <= crowd;
        there[member ? name.number : 0] = member;
        members += member;
    }
    uint32_t step = members < 10 ? 1 : members / (more ? 5 : 6);
    if (more)
        crowd = (uint32_t)lesser(crowd + step, MOST_BALLS);
    for (; !more && members > (scene->world.tap_count == 0) && step > 0; crowd--)
        step -= there[crowd];
    free(there);
    if (crowd != scene->crowd && !interrupted())
        session_edit(session, (Edit){.kind = EDIT_CROWD, .to.value = crowd});
    uint32_t after = scene->world.ball_count;
    session_notify(session, "%u ball%s%s", after, after == 1 ? "" : "s",
                   after != before ? ""
                   : more          ? "; there is no room for more"
                                   : "; a right click removes any ball");
}

/* Between `off` and the scene's own value, or `usual` if that is off too. Returns the new value. */
static double toggle_setting(Session *session, const char *word, double off, double usual,
                             bool undoable)
{
    const Setting *setting = setting_find(span_of(word));
    const EditLog *log = session_log(session);
    Edit edit = {.kind = EDIT_SETTING,
                 .name = {NAMED_BY_SCENE, (uint32_t)(setting - SETTINGS)},
                 .move = undoable ? MOVE_DO : MOVE_LASTING,
                 .from.value = setting_get(setting, &session->playback.run.scene)};
    for (uint32_t i = 0; i < log->count; i++)
        if (log->edits[i].kind == EDIT_SETTING && name_equal(log->edits[i].name, edit.name) &&
            log->edits[i].from.value != off)
            usual = log->edits[i].from.value;
    edit.to.value = edit.from.value == off ? usual : off;
    session_edit(session, edit);
    return edit.to.value;
}

void action_toggle_gravity(Session *session)
{
    double gravity = toggle_setting(session, "gravity", 0, USUAL_GRAVITY, false);
    session_notify(session, gravity != 0 ? "Gravity %g" : "Gravity off", gravity);
}

void action_toggle_loss(Session *session)
{
    double kept = toggle_setting(session, "restitution", 1, USUAL_RESTITUTION, true);
    session_notify(session, kept != 1 ? "Loss on: a bounce keeps %g of its speed" : "Loss off",
                   kept);
}

void action_reverse(Session *session)
{
    session_edit(session, (Edit){.kind = EDIT_REVERSE});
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
    playback_repaint(&session->playback);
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
