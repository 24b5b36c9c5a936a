#include "app/live/actions.h"

#include <stdlib.h>

#include "base/interrupt.h"
#include "base/memory.h"
#include "scene/fold.h"
#include "scene/write.h"

void action_invert(Session *session, int way)
{
    static const char *const subjects[] = {[EDIT_WALL] = "a wall or a part",
                                           [EDIT_BALL] = "a change of balls",
                                           [EDIT_TAP] = "a tap, a drop or a pour",
                                           [EDIT_SETTING] = "a change of gravity or loss",
                                           [EDIT_CROWD] = "a change in the number of balls",
                                           [EDIT_STEER] =
                                               "one ball's move; Left rewinds the others",
                                           [EDIT_REVERSE] = "the reversal"};
    bool redo = way > 0;
    Standing standing = edits_sort_out(session_log(session), session->playback.history.applied);
    const EditLog *stack = redo ? &standing.undone : &standing.done;
    if (stack->count == 0) {
        session_notify(session, "Nothing to %s back", redo ? "put" : "take");
    } else {
        const Edit *top = &stack->edits[stack->count - 1];
        EditLog made = {0};
        do {
            Edit edit = *(top - made.count);
            edit.move = MOVE_REDO;
            edits_append(&made, redo ? edit : edit_inverse(edit));
        } while (made.count < stack->count && edits_go_together(top, top - made.count));
        editor_let_go(&session->editor);
        session_edit_all(session, made);
        session_notify(session, "%s %s", redo ? "Put back" : "Took back",
                       made.count > 1 ? "several things at once" : subjects[top->kind]);
        edits_free(&made);
    }
    standing_free(&standing);
}

/* The balls that - will remove, for an undo to bring back. */
static EditState state_leavers(Session *session, const Edit *edit)
{
    const Run *run = &session->playback.run;
    EditLog *log = session_log(session);
    bool *leaves = fold_leavers(&run->scene, edit);
    Name *names = NULL;
    FILE *out = edits_open_text(log);
    for (uint32_t i = 0, count = 0; i < run->scene.world.ball_count; i++) {
        if (!leaves[i])
            continue;
        APPEND(names, count, run->scene.styles[i].name);
        scene_write_ball_at(out, &run->scene, i, run->sim.now);
        fputc('\n', out);
    }
    free(leaves);
    const char *text = edits_close_text(log, out);
    return (EditState){text, .names = edits_keep(log, names)};
}

/* One at a time among a few; else by a fifth, so that a held key soon makes a gas. */
void action_change_crowd(Session *session, int way)
{
    bool more = way > 0;
    const Scene *scene = &session->playback.run.scene;
    uint32_t before = scene->world.ball_count, members = 0;
    for (uint32_t i = 0; i < before; i++)
        members += style_is_of_crowd(&scene->styles[i]);
    uint32_t step = members < 10 ? 1 : members / (more ? 5 : 6);
    if ((more ? before < MOST_BALLS : members > (scene->world.tap_count == 0)) && !interrupted()) {
        Edit edit = {.kind = EDIT_CROWD,
                     .name = edits_new_name(session_log(session)),
                     .to.value = way * (double)step};
        if (!more)
            edit.from = state_leavers(session, &edit);
        else if (before > 0)
            edit.from = (EditState){.sample = scene->styles[0].name,
                                    .radius = scene->world.balls[0].radius};
        session_edit(session, edit);
    }
    uint32_t after = scene->world.ball_count;
    session_notify(session, "%s%s", counted(after, "ball").text,
                   after != before ? ""
                   : more          ? "; there is no room for more"
                                   : "; a right click removes any ball");
}

/* Between `off` and the scene's own value, or `usual` if that is off too. Returns the new value. */
static double toggle_setting(Session *session, const char *word, double off, double usual)
{
    const Setting *setting = setting_find(span_of(word));
    const EditLog *log = session_log(session);
    Edit edit = {.kind = EDIT_SETTING,
                 .name = {(uint32_t)(setting - SETTINGS) + 1, 0},
                 .from.value = setting_get(setting, &session->playback.run.scene)};
    for (uint32_t i = 0; i < log->count; i++)
        if (name_covers(edit.name, log->edits[i].name) && log->edits[i].from.value != off)
            usual = log->edits[i].from.value;
    edit.to.value = edit.from.value == off ? usual : off;
    session_edit(session, edit);
    return edit.to.value;
}

void action_toggle_gravity(Session *session)
{
    double gravity = toggle_setting(session, "gravity", 0, USUAL_GRAVITY);
    session_notify(session, gravity != 0 ? "Gravity %g" : "Gravity off", gravity);
}

void action_toggle_loss(Session *session)
{
    double kept = toggle_setting(session, "restitution", 1, USUAL_RESTITUTION);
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
        session->playlist.drafts[i].wishes.palette = palette;
        session->playlist.drafts[i].rescue.stale = true;
    }
    playback_repaint(&session->playback);
}

void action_save(Session *session)
{
    Prompt *prompt = &session->prompt;
    Problem problem;
    session->saving = true;
    bool saved = draft_save(session_draft(session), prompt->path, &problem);
    session->saving = false;
    prompt->failed = !saved;
    if (saved)
        session_notify(session, "Saved %s%s%s", builtin_find(prompt->name) ? "./" : "",
                       prompt->name,
                       session_shows_the_time(session)
                           ? ", where the time stands still; only --clock keeps it going"
                           : "");
    else
        session_notify(session, "Cannot save: %s: %s", problem.text, prompt->name);
}
