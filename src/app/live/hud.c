#include "app/live/hud.h"

#include <inttypes.h>
#include <string.h>

#include "app/live/keys.h"
#include "explain/overlay.h"
#include "view/text.h"

enum { MOST_NOTICE_ROWS = 3, LABEL_WIDTH = 22, TABLE_WIDTH = 48 };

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
    Figures figures;
    int length = snprintf(figures.text, sizeof figures.text, "speed %.7g  radius %.4g",
                          round(100 * sqrt(fastest)) / 100, smallest);
    if (largest > smallest)
        snprintf(figures.text + length, sizeof figures.text - (size_t)length, "-%.4g", largest);
    return figures;
}

void hud_greet(Session *session)
{
    Figures figures = speed_and_radius(&session->playback.run);
    bool roomy = session->display.size.columns >= (int)strlen(figures.text) + 46;
    session_notify(session, "%s  |  %s", figures.text,
                   roomy ? "q quit  Space pause  Tab scenes  ? keys" : "q quit  ? keys");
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

/* Flows the keys across `width` cells, each starting at a multiple of `stop`. Returns the rows
 * that they take; with no canvas it only counts them. */
static int flow_keys(Canvas *canvas, Spot corner, int width, int stop)
{
    Spot at = {0, 0};
    for (size_t i = 0; i < BINDING_COUNT; i++) {
        int label = stop == TABLE_WIDTH ? LABEL_WIDTH : (int)strlen(BINDINGS[i].label) + 1;
        int length = label + (int)strlen(BINDINGS[i].help);
        if (at.x > 0 && at.x + length > width)
            at = (Spot){0, at.y + 1};
        if (canvas) {
            Spot place = {corner.x + at.x, corner.y + at.y};
            text_put(canvas, place, BINDINGS[i].label, COLOR_CLASSIC);
            text_put(canvas, (Spot){place.x + label, place.y}, BINDINGS[i].help, COLOR_UNSET);
        }
        at.x = (at.x + length + 1 + stop) / stop * stop;
    }
    return at.y + 1;
}

/* A table where that fits; else two columns; else as tight as it goes. */
static void put_keys(Canvas *canvas)
{
    int columns = canvas->view.columns, rows = canvas->view.rows;
    bool table = columns >= TABLE_WIDTH && rows >= (int)BINDING_COUNT;
    int width = table ? TABLE_WIDTH : columns, stop = table ? TABLE_WIDTH : (columns + 1) / 2;
    if (flow_keys(NULL, (Spot){0, 0}, width, stop) > rows)
        stop = 1;
    int height = flow_keys(NULL, (Spot){0, 0}, width, stop);
    Spot corner = {(columns - width) / 2, int_max((rows - height) / 2, 0)};
    text_clear(canvas, (Spot){corner.x - 2, corner.y - 1}, (Size){width + 2, height + 2});
    flow_keys(canvas, corner, width, stop);
}

static const char *standing_advice(const Session *session)
{
    if (session->editor.mode == EDITOR_KEYS)
        return "Drawing: arrows or hjkl move  Enter sets a point  u takes back  d leaves";
    return session->playback.paused ? "Paused: Space goes on  n jumps to the next collision" : "";
}

void hud_draw(const Session *session, Canvas *canvas)
{
    const Run *run = &session->playback.run;
    if (session->options->screensaver)
        return;
    int row = canvas->view.rows;
    if (session->prompt.state != PROMPT_CLOSED)
        prompt_draw(&session->prompt, canvas, --row);
    else if (session->shows_status)
        put_status(session, canvas, &row);
    if (session->prompt.state == PROMPT_CLOSED)
        put_above(canvas, &row, session->notice[0] ? session->notice : standing_advice(session));
    if (run->scene.counter)
        overlay_counter(canvas, run->sim.collisions);
    if (session->explains)
        overlay_explain(canvas, &session->playback.lookahead, &run->sim, canvas->view.rows - row);
    editor_draw(&session->editor, &run->scene.world, canvas);
    if (session->shows_keys)
        put_keys(canvas);
}
