#include "app/live/keys.h"

#include <ctype.h>

#include "app/live/actions.h"
#include "app/live/gestures.h"
#include "app/live/help.h"
#include "base/interrupt.h"
#include "base/memory.h"
#include "explain/chart.h"
#include "scene/write.h"

#define MOST_PACE 64.0

static void quit(Session *session)
{
    session->quitting = true;
}

static void toggle_pause(Session *session)
{
    playback_set_paused(&session->playback, !session->playback.paused);
}

/* Each seek is carried out at once, so that the next key starts from where it lands. */
static void jump(Session *session, int way)
{
    Playback *playback = &session->playback;
    if (!interrupted() && (way > 0 ? playback_jump_on : playback_jump_back)(playback)) {
        session->explains = true;
        session_advance(session);
        return;
    }
    uint32_t ball = lookahead_number(&playback->lookahead, playback->run.sim.world);
    if (way > 0)
        session_notify(session, "No collision lies ahead of ball %u%s", ball,
                       playback->lookahead.state == NEXT_NONE ? "" : ", as far as can be seen");
    else
        session_notify(session, "Ball %u has no earlier collision, as far as the history goes",
                       ball);
}

static void step(Session *session, int seconds)
{
    if (interrupted())
        return;
    bool whole = playback_step(&session->playback, seconds);
    double time = session->playback.goal.seconds;
    if (whole)
        session_notify(session, "At %.1f s: Left and Right step  Space goes on", time);
    else
        session_notify(session, "At %.1f s: it can go no further back", time);
    session_advance(session);
}

/* Some terminals turn scrolling into bursts of arrows, even when told not to. The first arrow of
 * one cannot be told from a key, so the second takes it back. */
static void change_pace(Session *session, int way)
{
    double *pace = &session->playback.pace;
    if (burst_continues(&session->arrows, way, session->clocks.steady()) &&
        session->options->no_mouse) {
        *pace = session->pace_before_arrows;
        return;
    }
    session->pace_before_arrows = *pace;
    *pace = clamp(ldexp(*pace, way), 1 / MOST_PACE, MOST_PACE);
    session_notify(session, *pace >= 1 ? "Playing at %gx" : "Playing at 1/%gx",
                   greater(*pace, 1 / *pace));
}

static void toggle_trails(Session *session)
{
    Picture *picture = &session->playback.run.picture;
    picture->trails_hidden = !picture->trails_hidden;
    picture->stale = true;
}

static void toggle_status(Session *session)
{
    session->shows_status = !session->shows_status;
}

static void next_plot(Session *session)
{
    PlotKind kinds[PLOT_KINDS];
    int count = chart_kinds(&session->playback.run.scene, kinds), shown = 0;
    while (session->plot != PLOT_NONE && shown < count && kinds[shown] != session->plot)
        shown++;
    bool goes_on = session->shows_stats && shown + 1 < count;
    session->plot = goes_on ? kinds[shown + 1] : PLOT_NONE;
    session->shows_stats = goes_on || !session->shows_stats;
}

static void toggle_overlay(Session *session)
{
    session->explains = !session->explains;
}

static void toggle_drawing(Session *session)
{
    editor_toggle_keys(&session->editor, &session->playback.run.picture.frame.view);
}

static void choose_tool(Session *session, int tool)
{
    session_choose_tool(session, (ToolId)tool);
    if (tool == NO_TOOL) /* Escape */
        session->hides_ending = true;
    else
        session_notify(session, "%s", tool_advice((ToolId)tool).text);
}

static void ask_for_name(Session *session)
{
    Problem problem;
    editor_let_go(&session->editor);
    if (session->playback.run.scene.smash.count > 0 &&
        !scene_can_write(&session->playback.run.scene, instant_at(0), &problem))
        session_notify(session, "Cannot save: %s", problem.text);
    else
        prompt_open(&session->prompt, session_draft(session)->source.name);
}

static void toggle_keys(Session *session)
{
    session->keys_page = (session->keys_page + 1) % (help_pages(session->display.size) + 1);
}

static void redraw(Session *session)
{
    session->wants_redraw = true;
}

const Binding BINDINGS[] = {
    {.help = "Watch"},
    {{'q', 'Q'}, "q", "quit", .act = quit},
    {{'\t'}, "Tab", "next scene", .step = session_change_scene, 1},
    {{PRESS_BACK_TAB}, "Shift-Tab", "previous scene", .step = session_change_scene, -1},
    {{'r'}, "r", "restart", .act = session_restart},
    {{PRESS_ENTER}, "Enter", "shoot; or a new round", .act = session_new_round},
    {{'c'}, "c", "next palette", .act = action_next_palette},
    {{'t'}, "t", "trails on or off", .act = toggle_trails},
    {{'i'}, "i", "status line", .act = toggle_status},
    {{'?', 'h'}, "?, h", "these keys on or off", .act = toggle_keys},
    {{CONTROL('L')}, "Ctrl-L", "redraw", .act = redraw},
    {{0}, "Ctrl-Z, Ctrl-C", "suspend, interrupt", .act = NULL},
    {.help = "Time"},
    {{' ', 'p'}, "Space, p", "pause or go on", .act = toggle_pause},
    {{PRESS_LEFT}, "Left", "a second back", .step = step, -1},
    {{PRESS_RIGHT}, "Right", "a second on", .step = step, 1},
    {{PRESS_UP}, "Up", "play faster", .step = change_pace, 1},
    {{PRESS_DOWN}, "Down", "play slower", .step = change_pace, -1},
    {.help = "Learn", .starts_column = true},
    {{'e'}, "e", "explain collisions", .act = toggle_overlay},
    {{'n'}, "n", "next collision", .step = jump, 1},
    {{'N'}, "N", "last collision", .step = jump, -1},
    {{'m'}, "m", "measure; next plot", .act = next_plot},
    {.help = "Mouse"},
    {{0}, "1 to 9, 0", "choose a tool", .act = NULL},
    {{0}, "Click, hold", "drop or pour balls", .act = NULL},
    {{0}, "Left drag", "draw; throw a ball", .act = NULL},
    {{0}, "Right drag", "launch or shoot", .act = NULL},
    {{0}, "Right click", "erase one thing", .act = NULL},
    {{0}, "Wheel", "spin a wall", .act = NULL},
    {.help = "Play"},
    {{'d'}, "d", "a cursor for the keys", .act = toggle_drawing, .changes = true},
    {{'u', PRESS_BACKSPACE, PRESS_DELETE},
     "u, Backspace",
     "take it back",
     .step = action_invert,
     -1,
     true},
    {{'U'}, "U", "put it back", .step = action_invert, 1, true},
    {{'+', '='}, "+", "more balls", .step = action_change_crowd, 1, true},
    {{'-', '_'}, "-", "fewer balls", .step = action_change_crowd, -1, true},
    {{'g'}, "g", "gravity on or off", .act = action_toggle_gravity, .changes = true},
    {{'b'}, "b", "loss on or off", .act = action_toggle_loss, .changes = true},
    {{'v'}, "v", "reverse velocities", .act = action_reverse, .changes = true},
    {{'s'}, "s", "save the scene", .act = ask_for_name},
};

const size_t BINDING_COUNT = COUNT_OF(BINDINGS);

static Binding binding_of(Input input)
{
    if (input.kind == INPUT_KEY && (tool_of_key(input.key) != NO_TOOL || input.key == PRESS_ESCAPE))
        return (Binding){.step = choose_tool,
                         .way = (int)tool_of_key(input.key),
                         .changes = input.key != PRESS_ESCAPE};
    for (size_t i = 0; input.kind == INPUT_KEY && input.key != 0 && i < BINDING_COUNT; i++)
        for (size_t k = 0; k < COUNT_OF(BINDINGS[i].keys); k++)
            if (BINDINGS[i].keys[k] == input.key)
                return BINDINGS[i];
    return (Binding){0};
}

Outlook keys_outlook(const Session *session, Input input)
{
    Binding binding = binding_of(input);
    if (session->prompt.state != PROMPT_CLOSED || binding.act == ask_for_name)
        return session->options->any_key_quits ? OUTLOOK_QUITS : OUTLOOK_PROMPTS;
    bool pressed = input.kind != INPUT_MOUSE_DRAG && input.kind != INPUT_MOUSE_UP;
    return binding.act == quit || (pressed && session->options->any_key_quits) ? OUTLOOK_QUITS
                                                                               : OUTLOOK_GOES_ON;
}

static void take_in_prompt(Session *session, Input input)
{
    if (prompt_take(&session->prompt, input))
        action_save(session);
    else if (session->prompt.state == PROMPT_CLOSED)
        session_notify(session, "Not saved");
    else if (session->prompt.state == PROMPT_OVERWRITE)
        session->prompt.edited = draft_finds_edited(session_draft(session), session->prompt.path);
}

/* Returns whether the input was the puzzle's, or would have changed it or let it go unshot. */
static bool take_in_puzzle(Session *session, Input input, Binding binding)
{
    Sight sight = session_sight(session);
    bool aims = session_is_aiming(session);
    if (aims && game_aim(&session->game, sight.world, input,
                         viewport_cell_centre(sight.view, (Spot){input.column, input.row})))
        return true;
    if (aims && binding.act == toggle_keys) {
        session_notify(
            session, "Type degrees, or turn by 1 with Left and Right, by 10 with Up and Down, or "
                     "by 0.1 with the wheel. A click points. Enter shoots, Tab leaves and q quits");
        return true;
    }
    bool refused =
        binding.changes || (aims && (binding.step == jump || binding.act == toggle_pause));
    if (refused)
        session_notify(session, binding.changes ? "A puzzle cannot be changed" : "Enter shoots");
    return refused || input.kind != INPUT_KEY;
}

void keys_take(Session *session, Input input)
{
    Binding binding = binding_of(input);
    if (session->options->any_key_quits) {
        session->quitting |= keys_outlook(session, input) == OUTLOOK_QUITS;
        return;
    }
    /* What a press has put on show outlasts its release, and the rest of a wheel's burst. */
    if (binding.act != redraw && input.kind != INPUT_MOUSE_UP && input.kind != INPUT_WHEEL) {
        session->notice[0] = '\0';
        session->keys_page = binding.act == toggle_keys ? session->keys_page : 0;
    }
    if (session->prompt.state != PROMPT_CLOSED && binding.act != redraw) {
        take_in_prompt(session, input);
        return;
    }
    if (world_is_puzzle(&session->playback.run.scene.world) &&
        take_in_puzzle(session, input, binding))
        return;
    Size size = session->display.size;
    if (input.kind == INPUT_MOUSE_DOWN && session->editor.tool != NO_TOOL &&
        input.row >= size.rows - 1) {
        choose_tool(session, (int)toolbar_tool_at(size.columns, input.column));
        return;
    }
    Gesture gesture =
        editor_take(&session->editor, input, session_sight(session), session->clocks.steady());
    if (gesture.kind != GESTURE_IGNORED)
        gesture_do(session, gesture);
    else if (binding.act)
        binding.act(session);
    else if (binding.step)
        binding.step(session, binding.way);
    else if (input.key < 0x80 && isalnum(input.key))
        session_notify(session, "%c does nothing; ? shows the keys", input.key);
}

bool keys_advance(Session *session)
{
    bool busy = session_advance(session);
    if (!busy && editor_is_held(&session->editor))
        gesture_do(session,
                   editor_hold(&session->editor, session_sight(session), session->clocks.steady()));
    return busy;
}
