#include "app/live/session.h"

#include <stdarg.h>
#include <string.h>

#include "app/live/race.h"
#include "app/report.h"
#include "base/interrupt.h"
#include "sim/puzzle.h"

/* Seconds: that a notice shows; and that the screensaver stays on one of several scenes, or on a
 * jam. */
#define NOTICE_SECONDS 5.0
#define USUAL_STAY 40.0
#define JAM_SECONDS 1.0

/* Seconds: for which an ending shows, and that the screensaver usually waits for one at most. */
#define ENDING_SECONDS 4.0
#define LONGEST_STAY 120.0

/* Seconds after which a script gives up on a race, which an option or a change may have stalled. */
#define LONGEST_RACE 180.0

/* A large scene takes a while to write, so its autosave waits for a pause in editing of so many
 * seconds for each ball and wall. */
#define PAUSE_PER_THING 5e-5
enum { FEW_THINGS = 1000 };

void session_notify(Session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(session->notice, sizeof session->notice, format, arguments);
    va_end(arguments);
    session->notice_until = session->clocks.steady() + NOTICE_SECONDS;
}

void session_edit(Session *session, Edit edit)
{
    const EditLog *log = session_log(session);
    uint32_t applied = session->playback.history.applied;
    const Edit *last = applied > 0 ? &log->edits[applied - 1] : NULL;
    if (edit.move == MOVE_AMEND && !(last && last->move <= MOVE_AMEND && last->kind == edit.kind &&
                                     name_covers(edit.name, last->name)))
        edit.move = MOVE_DO; /* something else has been done meanwhile */
    session_edit_all(session, (EditLog){&edit, .count = 1});
}

void session_edit_all(Session *session, EditLog made)
{
    playback_edit(&session->playback, made);
    for (uint32_t i = 0; i < made.count; i++)
        session_draft(session)->rescue.stale |= edit_outlasts_run(&made.edits[i]);
    const World *world = &session->playback.run.scene.world;
    uint32_t things = world->ball_count + world->shape_count;
    session->autosave_at =
        session->clocks.steady() + (things > FEW_THINGS) * things * PAUSE_PER_THING;
}

/* After a save has failed, the user has more need to read why. */
static void rescue_work(Session *session)
{
    Problem problem;
    if (!autosave_tend(session_draft(session), &problem) && !session->prompt.failed)
        session_notify(session, "Cannot keep a spare copy of the walls: %s; s saves them",
                       problem.text);
}

static bool has_changed_start(const Draft *draft)
{
    for (uint32_t i = 0; i < draft->log.count; i++)
        if (edit_outlasts_run(&draft->log.edits[i]))
            return true;
    return false;
}

/* `world` is NULL before the scene has been built. */
static ToolId opening_tool(const Session *session, const Draft *draft, const World *world)
{
    const Builtin *builtin = draft->source.builtin;
    if (session->options->screensaver)
        return NO_TOOL;
    return builtin                                                      ? tool_of_key(builtin->tool)
           : world && tool_plays_pool(world) && !world_is_puzzle(world) ? TOOL_SHOOT
                                                                        : NO_TOOL;
}

/* The world leaves room for the bar, so that the bar hides nothing. */
static Display display_for(const Session *session, ToolId tool)
{
    Display display = session->display;
    display.rows_kept = tool == NO_TOOL ? 0 : TOOLBAR_ROWS;
    return display;
}

void session_choose_tool(Session *session, ToolId tool)
{
    Editor *editor = &session->editor;
    editor_let_go(editor);
    editor->tool = tool == NO_TOOL
                       ? opening_tool(session, session_draft(session), session_sight(session).world)
                       : tool;
    Display display = display_for(session, editor->tool);
    if (display.rows_kept != session_sight(session).view->rows_kept)
        picture_resize(&session->playback.run.picture, display);
    editor_move_cursor(editor, editor->cursor, session_sight(session).view);
}

/* Plays a scene of the playlist from its start. On failure the present one goes on. */
static bool play(Session *session, int index, Problem *problem)
{
    const Options *options = session->options;
    Draft *draft = &session->playlist.drafts[index];
    SceneWishes before = draft->wishes;
    int was_playing = session->playlist.current;
    draft->wishes.time = session->clocks.calendar(NULL);
    /* A new shape would move the scene from under the drawing, or give a race another result. */
    if (!has_changed_start(draft) && (index > 0 || session->race == RACE_NONE))
        options_shape_scene(options, display_for(session, opening_tool(session, draft, NULL)),
                            &draft->wishes);
    Scene scene;
    if (!draft_build(draft, &scene, problem)) {
        draft->wishes = before;
        return false;
    }
    session->playlist.current = index;
    race_begin(session);
    ToolId tool = session->editor.tool;
    editor_let_go(&session->editor);
    bool keeps_tool = index == was_playing && tool != NO_TOOL && !world_is_puzzle(&scene.world);
    session->editor =
        (Editor){.tool = keeps_tool ? tool : opening_tool(session, draft, &scene.world)};
    session->plot = scene.plot || index != was_playing ? scene.plot : session->plot;
    session->shows_stats =
        scene.plot != PLOT_NONE || (options->screensaver ? options->stats : session->shows_stats);
    game_prepare(&session->game, &scene,
                 index == was_playing &&
                     session->playback.run.scene.world.puzzle.state != PUZZLE_WON);
    playback_open(&session->playback, scene, draft, display_for(session, session->editor.tool));
    session->scene_started = session->clocks.steady();
    double usual_stay = session->playlist.count == 1                       ? INFINITY
                        : scene.world.stop < LONGEST_STAY - ENDING_SECONDS ? LONGEST_STAY
                                                                           : USUAL_STAY;
    session->screensaver =
        (Screensaver){.stay = isnan(options->interval) ? usual_stay : options->interval};
    return true;
}

static bool play_again(Session *session)
{
    return play(session, session->playlist.current, &(Problem){0});
}

static bool play_another(Session *session, int step, Problem *problem)
{
    Playlist *playlist = &session->playlist;
    int index = playlist->current;
    /* A shuffle may come in between, and after it every scene gets its turn. */
    for (int tried = 0; tried < 2 * playlist->count && !interrupted(); tried++) {
        index = playlist_step(playlist, index, step);
        if (session->options->screensaver)
            playlist_reseed(playlist, index);
        if (play(session, index, problem)) {
            playback_set_paused(&session->playback, false);
            return true;
        }
    }
    return false;
}

/* A mistake in any named scene should show now, not as a gap in the playlist later. */
static bool play_first(Session *session, const char **culprit, Problem *problem)
{
    Playlist *playlist = &session->playlist;
    int first = playlist->current, named = session->options->scene_count;
    for (int i = int_max(named, 1) - 1; i >= 0; i--) {
        *culprit = playlist->drafts[first + i].source.name;
        if (play(session, first + i, problem))
            continue;
        size_t length = strlen(problem->text);
        if (named > 1 && problem->in_options)
            snprintf(problem->text + length, sizeof problem->text - length, " (in %s)", *culprit);
        return playlist->shuffled && play_another(session, 1, &(Problem){0});
    }
    return true;
}

bool session_open(Session *session, const Options *options, Display display, Clocks clocks,
                  const char **culprit, Problem *problem)
{
    double duration = isnan(options->duration) ? INFINITY : options->duration;
    *session = (Session){.options = options,
                         .clocks = clocks,
                         .display = display,
                         .playlist = playlist_new(options),
                         .playback = {.clock = clocks.steady,
                                      .pace = 1,
                                      .duration = duration,
                                      .rewinds = !options->screensaver,
                                      .paused = options->paused},
                         .explains = options->explain,
                         .shows_stats = options->stats};
    if (play_first(session, culprit, problem) &&
        options_suit_scene(options, &session->playback.run.scene, problem)) {
        if (isnan(options->aim))
            return true;
        session->game.aim = options->aim;
        session->game.shoots = true;
        return play(session, session->playlist.current, problem);
    }
    session_close(session, stderr);
    return false;
}

void session_close(Session *session, FILE *out)
{
    editor_let_go(&session->editor);
    game_free(&session->game);
    playback_free(&session->playback);
    playlist_finish(&session->playlist, out);
}

void session_restart(Session *session)
{
    Problem problem;
    Draft *draft = session_draft(session);
    uint32_t unsaved = draft_count_unsaved(draft);
    bool reloaded = draft_reload(draft, &problem), overruled = draft_count_unsaved(draft) < unsaved;
    if (!reloaded || !play(session, session->playlist.current, &problem))
        session_notify(session, "%s", report_compose(&problem, draft->source.name).text);
    else if (overruled)
        session_notify(session, "The file's edited lines replace your unsaved changes to them");
}

void session_change_scene(Session *session, int step)
{
    if (session->quits_at_end)
        return;
    rescue_work(session);
    if (!play_another(session, step, &(Problem){0})) {
        session_notify(session, "No other scene fits these options");
        return;
    }
    const Source *source = &session_draft(session)->source;
    session_notify(session, "%s: %s", source->name,
                   source->builtin ? source->builtin->summary : "your scene");
}

static bool has_shown_ending(const Playback *playback)
{
    const Sim *sim = &playback->run.sim;
    return sim_has_ended(sim) &&
           sim->now.seconds >= sim->world->ended + ENDING_SECONDS * playback->pace;
}

static void tend_screensaver(Session *session, bool jammed)
{
    Screensaver *saver = &session->screensaver;
    Run *run = &session->playback.run;
    double age = session->clocks.steady() - session->scene_started;
    /* A lone scene that jams at its start would only do so again. */
    if (jammed && (session->playlist.count > 1 || run->sim.now.seconds > 0))
        screensaver_dismiss(saver, age + JAM_SECONDS);
    if (has_shown_ending(&session->playback))
        screensaver_dismiss(saver, age);
    if (run->scene.round_ends == INFINITY && !sim_has_ended(&run->sim))
        screensaver_watch(saver, run, age, !session_shows_the_time(session),
                          session->playlist.count == 1);
    if (age >= saver->stay || run->sim.now.seconds >= run->scene.round_ends) {
        if (!play_another(session, 1, &(Problem){0})) /* the window may be too small just now */
            *saver = (Screensaver){.stay = saver->stay};
        session->scene_started = session->clocks.steady();
        age = 0;
    }
    /* A round ends on the picture with which the next begins, so that must not fade in. */
    run->picture.fade = screensaver_fade(saver, age, run->scene.round_ends == INFINITY);
}

/* It waits while the run is paused, or has edits to replay which a new one would replace. */
static void follow_the_time(Session *session)
{
    Playback *playback = &session->playback;
    time_t now = session->clocks.calendar(NULL), shown = playback->run.scene.time;
    const Source *source = &session_draft(session)->source;
    if (strcmp(source->builtin->face(source->text, now).text,
               source->builtin->face(source->text, shown).text) == 0 ||
        playback->paused || playback->history.applied < session_log(session)->count)
        return;
    session_draft(session)->wishes.time = now;
    session_edit(session, (Edit){.kind = EDIT_CLOCK, .to.value = (double)now});
}

/* Only that scene gets a new seed, since the others may have drawings that fit their old one. So
 * may this one, if the seed has laid it out. */
static void reseed_round(Session *session)
{
    const Draft *draft = session_draft(session);
    if (!draft->source.builtin || !has_changed_start(draft) ||
        session->playback.run.scene.smash.count > 0)
        playlist_reseed(&session->playlist, session->playlist.current);
}

void session_new_round(Session *session)
{
    const Scene *scene = &session->playback.run.scene;
    uint32_t *level = &session_draft(session)->wishes.level;
    if (session_is_aiming(session)) {
        session->game.shoots = true;
        play_again(session);
    } else if (session->quits_at_end) {
        session->quitting |= sim_has_ended(&session->playback.run.sim);
    } else if (sim_has_ended(&session->playback.run.sim)) {
        *level = scene->level.number ? scene->level.number % LEVELS + 1 : *level;
        if (!world_is_puzzle(&scene->world) || scene->level.number == LEVELS)
            reseed_round(session);
        session->race = session_is_in_race(session) ? RACE_NONE : session->race;
        session_restart(session);
    } else {
        return;
    }
    playback_set_paused(&session->playback, false);
}

static bool has_missed(const Playback *playback)
{
    const Sim *sim = &playback->run.sim;
    return world_is_puzzle(sim->world) && sim->world->puzzle.state != PUZZLE_WON &&
           (sim_has_ended(sim) || sim->now.seconds > LONGEST_SHOT);
}

static bool user_is_idle(const Session *session)
{
    return editor_is_idle(&session->editor) && session->prompt.state == PROMPT_CLOSED;
}

/* A show goes on by itself, unless the user has changed it. */
static bool round_is_over(const Session *session)
{
    const Run *run = &session->playback.run;
    const Draft *draft = session_draft(session);
    return run->sim.now.seconds >= run->scene.round_ends ||
           (has_shown_ending(&session->playback) && draft->source.builtin &&
            draft->source.builtin->good_to_watch && draft->log.count == 0 && user_is_idle(session));
}

bool session_advance(Session *session)
{
    Playback *playback = &session->playback;
    if ((session->editor.mode == EDITOR_IDLE || session->editor.by_keys) &&
        session->clocks.steady() >= session->autosave_at)
        rescue_work(session);
    if (session_shows_the_time(session))
        follow_the_time(session);

    SimStatus status = playback_advance(playback);
    if (!playback->paused && session->clocks.steady() >= session->notice_until)
        session->notice[0] = '\0';
    if (status == SIM_JAMMED)
        session_notify(session, "Paused: ball %u is jammed, bouncing with no room to move",
                       playback->run.scene.world.numbers[playback->run.sim.jammed_ball]);
    race_follow(session);
    session->hides_ending &= sim_has_ended(&playback->run.sim);
    session->quitting |= playback_time_left(playback) <= 0 ||
                         (session->quits_at_end && (has_shown_ending(playback) ||
                                                    playback->run.sim.now.seconds > LONGEST_RACE));
    if (session->options->screensaver) {
        tend_screensaver(session, status == SIM_JAMMED);
    } else if (!playback->paused && round_is_over(session)) {
        reseed_round(session);
        play_again(session);
    }
    if (!playback->paused && has_missed(playback)) {
        session->game.misses++;
        play_again(session);
    }
    if (session->explains)
        lookahead_refresh(&playback->lookahead, &playback->run.sim);
    return status == SIM_BUSY;
}

void session_skip(Session *session, double seconds)
{
    session->scene_started += seconds;
    session->playback.ticked_at += seconds;
}

/* Tiling window managers resize a terminal just after it opens. So a generated scene is laid out
 * again for a new shape, unless the user has begun to work with it. */
static bool should_take_new_shape(const Session *session)
{
    const Draft *draft = session_draft(session);
    const Builtin *builtin = draft->source.builtin;
    const Scene *scene = &session->playback.run.scene;
    SceneWishes shaped = draft->wishes;
    options_shape_scene(session->options, display_for(session, opening_tool(session, draft, NULL)),
                        &shaped);
    bool is_reshaped = shaped.aspect != draft->wishes.aspect ||
                       (scene->smash.count > 0 && shaped.rows != draft->wishes.rows);
    return is_reshaped && builtin && builtin->generate && !builtin->is_race &&
           !world_is_puzzle(&scene->world) && !session->playback.touched &&
           !has_changed_start(draft) && user_is_idle(session);
}

void session_resize(Session *session, Display display)
{
    session->display = display;
    if (should_take_new_shape(session) && play_again(session))
        return;
    picture_resize(&session->playback.run.picture, display_for(session, session->editor.tool));
    editor_move_cursor(&session->editor, session->editor.cursor, session_sight(session).view);
}
