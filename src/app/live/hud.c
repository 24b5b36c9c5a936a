#include "app/live/hud.h"

#include <inttypes.h>
#include <string.h>

#include "app/live/help.h"
#include "app/live/preview.h"
#include "app/live/race.h"
#include "explain/overlay.h"
#include "explain/score.h"
#include "explain/stats.h"
#include "view/text.h"

enum { MOST_NOTICE_ROWS = 3 };

#define CHANGED_RACE "Changed by hand: no result. u undoes, and r restarts"

/* Of the fastest ball, and of the smallest and largest. */
static Phrase speed_and_radius(const Run *run)
{
    const World *world = &run->scene.world;
    double smallest = INFINITY, largest = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        smallest = lesser(smallest, world->balls[i].radius);
        largest = greater(largest, world->balls[i].radius);
    }
    if (world->ball_count == 0)
        return phrase("no balls");
    return phrase(largest > smallest ? "speed %.7g  radius %.4g-%.4g" : "speed %.7g  radius %.4g",
                  round(100 * world_top_speed(world, run->sim.now)) / 100, smallest, largest);
}

void hud_greet(Session *session)
{
    int columns = session->display.size.columns;
    const Source *source = &session_draft(session)->source;
    const char *own = source->builtin ? source->builtin->hint : NULL;
    const char *play = session->options->no_mouse ? "d draws"
                       : own                      ? own
                                                  : "Click, and drag to draw";
    if (session->options->scene_count > 0 && source_hides_file(source))
        session_notify(session, HIDDEN_FILE_NOTICE, source->name, source->name);
    else if ((own && !own[0]) || session->options->keep ||
             world_is_puzzle(&session->playback.run.scene.world))
        return;
    else if (columns < 45)
        session_notify(session, "q quit  ? keys");
    else
        session_notify(session, "%s  |  q quit  %s? keys", play,
                       columns < 70               ? ""
                       : session->playback.paused ? "Space goes on  n next hit  "
                                                  : "Space pause  Tab scenes  ");
}

/* A world with nothing in it invites the user to begin. */
static void put_invitation(const Session *session, Canvas *canvas)
{
    static const char *const lines[2][5] = {
        {"Drag to draw a ramp", "Click to drop a ball, or hold to pour", "Drag a ball to throw it",
         "Scroll to spin a wall", "Digits choose taps, drains, wheels and more"},
        {"d shows a cursor, which the arrows move", "Enter sets the points of a ramp",
         "o drops a ball", "< and > spin a wall, and x removes",
         "Digits choose taps, drains, wheels and more"}};
    const World *world = &session->playback.run.scene.world;
    if (session->has_played || session->options->screensaver || !editor_is_idle(&session->editor) ||
        world->ball_count + world->shape_count + world->tap_count > 0)
        return;
    for (int i = 0; i < 5; i++)
        text_put_centred(canvas, canvas->view.rows / 2 - 3 + i,
                         lines[session->options->no_mouse][i], COLOR_UNSET);
}

/* Puts text on the rows just above `*row`, wrapped at spaces, and moves that up past them. */
static void put_above(Canvas *canvas, int *row, const char *text)
{
    Phrase lines[MOST_NOTICE_ROWS];
    int count = 0;
    size_t room = (size_t)int_max(canvas->view.columns - 2, 1);
    for (; *text && count < MOST_NOTICE_ROWS && count <= canvas->view.rows / 4; count++) {
        size_t length = strlen(text);
        if (length > room) {
            for (length = room; length > 0 && text[length] != ' ';)
                length--;
            length = length ? length : room;
        }
        lines[count] = phrase(" %.*s ", (int)length, text);
        text += length + strspn(text + length, " ");
    }
    while (count > 0)
        text_put(canvas, (Spot){0, --*row}, lines[--count].text, COLOR_UNSET);
}

static Phrase status_of(const Session *session)
{
    const Run *run = &session->playback.run;
    const char *name = session_draft(session)->source.name, *slash = strrchr(name, '/');
    double pace = session->playback.pace;
    return phrase("%.60s  %.1f s%s  %s  %s  %s  seed %" PRIu64, slash ? slash + 1 : name,
                  run->sim.now.seconds, pace != 1 ? phrase(" at %.3gx", pace).text : "",
                  counted(run->scene.world.ball_count, "ball").text, speed_and_radius(run).text,
                  counted(run->sim.collisions, "hit").text, run->scene.world.seed);
}

static Phrase advice_of(const Session *session)
{
    const Editor *editor = &session->editor;
    if (editor->by_keys && editor->tool <= TOOL_DRAW)
        return phrase("Drawing: arrows move  Enter point  o ball  x remove  < > spin  d leaves");
    if (editor->by_keys)
        return phrase("%s: arrows move  %sEnter starts and ends a drag  d leaves",
                      TOOLS[editor->tool].name,
                      editor->tool == TOOL_MOVE || editor->tool == TOOL_SHOOT ? "" : "o clicks  ");
    if (session->playback.paused)
        return phrase("Paused: Space goes on  Left, Right step  n, N jump to a collision");
    if (session_is_in_race(session) && session->race == RACE_CHANGED)
        return phrase(CHANGED_RACE);
    return editor->tool != NO_TOOL && !session->shows_status ? tool_advice(editor->tool)
                                                             : (Phrase){""};
}

static void put_start_or_ending(const Session *session, Canvas *canvas)
{
    const Run *run = &session->playback.run;
    if (session->playback.countdown > 0)
        text_put_large(canvas, 2 * canvas->view.rows / 3,
                       phrase("%.0f", ceil(session->playback.countdown)).text, COLOR_UNSET);
    if (!sim_has_ended(&run->sim) || session->hides_ending || !editor_is_idle(&session->editor))
        return;
    Phrase advice =
        phrase("%s%s%s",
               !session_is_in_race(session)    ? ""
               : session->race == RACE_CHANGED ? CHANGED_RACE
                                               : race_options(session).text,
               session_is_in_race(session) && !session->quits_at_end ? "   " : "",
               session->options->screensaver || session->quits_at_end ? "" : "Enter: a new round");
    score_draw_ending(canvas, &run->scene, &run->sim, advice.text);
}

static void put_game(const Session *session, Canvas *canvas, int *row)
{
    const Scene *scene = &session->playback.run.scene;
    Phrase lines[GAME_LINES];
    int count = game_write(&session->game, scene, lines);
    game_draw(&session->game, &scene->world, canvas, count);
    for (int i = 0; i < count; i++)
        put_above(canvas, row, lines[i].text);
}

void hud_draw(const Session *session, Canvas *canvas)
{
    const Run *run = &session->playback.run;
    int row = canvas->view.rows;
    int counts_start =
        score_draw(canvas, &run->scene, &run->sim, session->editor.tool == TOOL_SHOOT);
    if (!world_is_puzzle(&run->scene.world))
        put_start_or_ending(session, canvas);
    if (session->editor.tool != NO_TOOL) {
        toolbar_draw(canvas, session->editor.tool);
        row--;
    }
    if (world_is_puzzle(&run->scene.world))
        put_game(session, canvas, &row);
    if (session->options->screensaver) {
        if (session->playback.paused) /* which only a jam does */
            put_above(canvas, &row, session->notice);
    } else if (session->prompt.state != PROMPT_CLOSED) {
        prompt_draw(&session->prompt, canvas, --row);
    } else {
        Phrase status = session->shows_status ? status_of(session) : (Phrase){""},
               advice = session->notice[0] ? phrase("%s", session->notice) : advice_of(session);
        /* Above the bar, the counts keep their row if there is no room for both. */
        if (session->editor.tool != NO_TOOL && counts_start < canvas->view.columns &&
            text_width(canvas, status.text[0] ? status.text : advice.text) + 1 > counts_start)
            row--;
        put_above(canvas, &row, status.text);
        put_above(canvas, &row, advice.text);
    }
    if (session->shows_stats)
        stats_draw(canvas, &run->scene, &run->sim, &run->tally, session->plot,
                   canvas->view.rows - row);
    if (session->explains && !session_is_aiming(session))
        overlay_explain(canvas, &session->playback.lookahead, &run->sim, canvas->view.rows - row);
    put_invitation(session, canvas);
    preview_draw(&session->editor, session_sight(session), canvas);
    if (session->keys_page > 0)
        help_draw(canvas, session->keys_page);
}
