#include "app/cast.h"

#include "export/print.h"
#include "term/codes.h"
#include "term/diff.h"
#include "term/entry.h"

#define HIDE_CURSOR_AND_CLEAR "\033[?25l\033[m\033[H\033[2J"
#define SHOW_CURSOR_BELOW "\033[%dH\r\n\033[?25h"

static FrameDiff diff;

static void write_event(const Export *export, const char *text)
{
    fprintf(export->out, "[%.6f, \"o\", \"", export->sim->now.seconds);
    for (size_t plain; *text; text += plain + (text[plain] != '\0')) {
        plain = strcspn(text, "\033\r\n\b\"\\");
        fwrite(text, 1, plain, export->out);
        if (text[plain])
            fprintf(export->out, "\\u%04x", text[plain]);
    }
    fputs("\"]\n", export->out);
}

/* Players are dark unless they are told otherwise. */
static void begin(Export *export)
{
    const Canvas *frame = &export->picture->frame;
    Theme theme = export->theme;
    theme.ground = theme.ground == GROUND_AUTO ? GROUND_DARK : theme.ground;
    theme.depth = theme.depth != DEPTH_NONE && entry_claims_direct() ? DEPTH_DIRECT : theme.depth;
    fprintf(export->out, "{\"version\": 2, \"width\": %d, \"height\": %d}\n", frame->view.columns,
            frame->view.rows);
    write_event(export, HIDE_CURSOR_AND_CLEAR);
    diff_reset(&diff, canvas_size(frame), theme);
    codes_start_standard();
}

static bool write_frame(Export *export)
{
    Canvas *frame = &export->picture->frame;
    print_draw(export, true);
    diff_find(&diff, export->picture);
    diff_choose(&diff, export->picture, INFINITY);
    if (diff.count > 0)
        write_event(export, codes_write(diff.list, diff.count,
                                        (Size){frame->view.columns, frame->view.rows}, "", ""));
    return !ferror(export->out);
}

static bool finish(Export *export, Problem *problem)
{
    (void)problem;
    do /* a busy frame leaves its faint changes to the next */
        write_frame(export);
    while (diff.defers);
    write_event(export, phrase(SHOW_CURSOR_BELOW, export->picture->frame.view.rows).text);
    diff_free(&diff);
    return true;
}

const Output OUTPUT_CAST = {.name = "cast",
                            .usual_duration = 10,
                            .pictured = true,
                            .begin = begin,
                            .sample = write_frame,
                            .finish = finish};
