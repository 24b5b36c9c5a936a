#include "app/live/hud.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/live/keys.h"
#include "explain/geometry.h"
#include "explain/overlay.h"
#include "explain/stats.h"
#include "view/text.h"

enum { MOST_NOTICE_ROWS = 3, LABEL_WIDTH = 16, COLUMN_WIDTH = 37 };

typedef struct {
    char text[64];
} Figures;

/* Of the fastest ball, and of the smallest and largest. */
static Figures speed_and_radius(const Run *run)
{
    const World *world = &run->scene.world;
    double fastest = 0, smallest = INFINITY, largest = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, i, run->sim.now);
        fastest = greater(fastest, vec_dot(ball.vel, ball.vel));
        smallest = lesser(smallest, ball.radius);
        largest = greater(largest, ball.radius);
    }
    Figures figures = {"no balls"};
    if (world->ball_count == 0)
        return figures;
    int length = snprintf(figures.text, sizeof figures.text, "speed %.7g  radius %.4g",
                          round(100 * sqrt(fastest)) / 100, smallest);
    if (largest > smallest)
        snprintf(figures.text + length, sizeof figures.text - (size_t)length, "-%.4g", largest);
    return figures;
}

void hud_greet(Session *session)
{
    Figures figures = speed_and_radius(&session->playback.run);
    int spare = session->display.size.columns - (int)strlen(figures.text);
    if (spare < 21)
        session_notify(session, "q quit  ? keys");
    else
        session_notify(session, "%s  |  %s", figures.text,
                       spare >= 46 ? "q quit  Space pause  Tab scenes  ? keys" : "q quit  ? keys");
}

/* Puts text on the rows just above `*row`, wrapped at spaces, and moves that up past them. */
static void put_above(Canvas *canvas, int *row, const char *text)
{
    char lines[MOST_NOTICE_ROWS][512];
    int count = 0;
    size_t room = (size_t)clamp(canvas->view.columns - 2, 1, sizeof lines[0] - 3);
    for (; *text && count < MOST_NOTICE_ROWS && count <= canvas->view.rows / 4; count++) {
        size_t length = strlen(text);
        if (length > room) {
            for (length = room; length > 0 && text[length] != ' ';)
                length--;
            length = length ? length : room;
        }
        snprintf(lines[count], sizeof lines[0], " %.*s ", (int)length, text);
        text += length + strspn(text + length, " ");
    }
    while (count > 0)
        text_put(canvas, (Spot){0, --*row}, lines[--count], COLOR_UNSET);
}

static void put_status(const Session *session, Canvas *canvas, int *row)
{
    const Run *run = &session->playback.run;
    const char *name = session_draft(session)->source.name;
    const char *slash = strrchr(name, '/');
    uint32_t balls = run->scene.world.ball_count;
    char pace[24] = "", text[400];
    if (session->playback.pace != 1)
        snprintf(pace, sizeof pace, " at %.3gx", session->playback.pace);
    snprintf(text, sizeof text, "%.60s  %.1f s%s  %u ball%s  %s  %" PRIu64 " hit%s  seed %" PRIu64,
             slash ? slash + 1 : name, run->sim.now.seconds, pace, balls, balls == 1 ? "" : "s",
             speed_and_radius(run).text, run->sim.collisions, run->sim.collisions == 1 ? "" : "s",
             run->scene.seed);
    put_above(canvas, row, text);
}

/* The row at which the second column starts: the heading that is nearest to the middle. */
static int second_column_start(void)
{
    int start = 0, count = (int)BINDING_COUNT;
    for (int i = 0; i < count; i++)
        if (!BINDINGS[i].label && abs(2 * i - count) < abs(2 * start - count))
            start = i;
    return start;
}

/* Two columns of groups, with a blank row before each heading. Returns the rows that they take;
 * with no canvas it only counts them. */
static int tabulate_keys(Canvas *canvas, Spot corner)
{
    int split = second_column_start(), row = 0, height = 0;
    for (int i = 0; i < (int)BINDING_COUNT; i++) {
        const Binding *binding = &BINDINGS[i];
        row = i == 0 || i == split ? 0 : row + 1 + !binding->label;
        height = int_max(height, row + 1);
        Spot at = {corner.x + (i < split ? 0 : COLUMN_WIDTH), corner.y + row};
        if (canvas && binding->label) {
            text_put(canvas, at, binding->label, COLOR_CLASSIC);
            text_put(canvas, (Spot){at.x + LABEL_WIDTH, at.y}, binding->help, COLOR_UNSET);
        } else if (canvas) {
            text_put(canvas, at, binding->help, step_color(STEP_LINE));
        }
    }
    return height;
}

/* For a small window: the keys run on like words. */
static void flow_keys(Canvas *canvas)
{
    Spot at = {0, 0};
    for (const Binding *binding = BINDINGS; binding < BINDINGS + BINDING_COUNT; binding++) {
        if (!binding->label)
            continue;
        int label = (int)strlen(binding->label) + 1, length = label + (int)strlen(binding->help);
        if (at.x > 0 && at.x + length > canvas->view.columns)
            at = (Spot){0, at.y + 1};
        if (at.x == 0)
            text_clear(canvas, at, (Size){canvas->view.columns, 1});
        text_put(canvas, at, binding->label, COLOR_CLASSIC);
        text_put(canvas, (Spot){at.x + label, at.y}, binding->help, COLOR_UNSET);
        at.x += length + 2;
    }
}

static void put_keys(Canvas *canvas)
{
    Size size = {2 * COLUMN_WIDTH, tabulate_keys(NULL, (Spot){0, 0})};
    Spot corner = {(canvas->view.columns - size.columns) / 2, (canvas->view.rows - size.rows) / 2};
    if (size.columns > canvas->view.columns || size.rows > canvas->view.rows) {
        flow_keys(canvas);
        return;
    }
    text_clear(canvas, (Spot){corner.x - 2, corner.y - 1}, (Size){size.columns + 3, size.rows + 2});
    tabulate_keys(canvas, corner);
}

static const char *standing_advice(const Session *session)
{
    if (session->editor.mode == EDITOR_KEYS)
        return "Drawing: arrows or hjkl move  Enter sets a point  u takes back  d leaves";
    return session->playback.paused
               ? "Paused: Space goes on  Left, Right step  n, N jump to a collision"
               : "";
}

void hud_draw(const Session *session, Canvas *canvas)
{
    const Run *run = &session->playback.run;
    if (run->scene.counter)
        overlay_counter(canvas, run->sim.collisions);
    int row = canvas->view.rows;
    if (session->options->screensaver) {
        if (session->playback.paused) /* which only a jam does */
            put_above(canvas, &row, session->notice);
        return;
    }
    if (session->prompt.state != PROMPT_CLOSED)
        prompt_draw(&session->prompt, canvas, --row);
    else if (session->shows_status)
        put_status(session, canvas, &row);
    if (session->prompt.state == PROMPT_CLOSED)
        put_above(canvas, &row, session->notice[0] ? session->notice : standing_advice(session));
    Placing placing = {canvas->view.rows - row, session->playback.paused};
    if (session->shows_stats)
        stats_draw(canvas, &run->scene, &run->sim, &run->tally, placing);
    if (session->explains)
        overlay_explain(canvas, &session->playback.lookahead, &run->sim, placing);
    editor_draw(&session->editor, &run->scene.world, canvas);
    if (session->shows_keys)
        put_keys(canvas);
}
