#include "export/print.h"

#include "base/glyph.h"
#include "explain/overlay.h"
#include "explain/score.h"
#include "explain/stats.h"
#include "export/output.h"
#include "view/appearance.h"
#include "view/style.h"
#include "view/text.h"

/* A terminal with 16 colours or fewer may not know their numbers. */
static void write_color(FILE *out, int base, int color, ColorDepth depth)
{
    if (color == STYLE_OWN_COLOR)
        return;
    if (color & STYLE_RGB)
        fprintf(out, ";%d;2;%d;%d;%d", base + 8, color >> 16 & 0xff, color >> 8 & 0xff,
                color & 0xff);
    else if (depth >= DEPTH_256)
        fprintf(out, ";%d;5;%d", base + 8, color);
    else
        fprintf(out, ";%d", base + color % 8 + color / 8 * 60);
}

static void change_style(FILE *out, Style *current, Style wanted, ColorDepth depth)
{
    if (style_equal(*current, wanted) || depth == DEPTH_NONE)
        return;
    fprintf(out, "\033[0%s%s%s", wanted.bold ? ";1" : "", wanted.dim ? ";2" : "",
            wanted.reversed ? ";7" : "");
    write_color(out, 30, wanted.color, depth);
    write_color(out, 40, wanted.behind, depth);
    fputc('m', out);
    *current = wanted;
}

static bool row_is_blank(const Canvas *frame, int row, const Theme *theme)
{
    for (int column = 0; column < frame->view.columns; column++)
        if (!appearance_equal(
                appearance_of(&frame->cells[row * frame->view.columns + column], theme), BLANK))
            return false;
    return true;
}

void print_frame(FILE *out, const Canvas *frame, const Theme *theme, bool trimmed)
{
    int row = 0, end = frame->view.rows;
    while (trimmed && row < end && row_is_blank(frame, row, theme))
        row++;
    while (trimmed && row < end && row_is_blank(frame, end - 1, theme))
        end--;
    for (; row < end; row++) {
        Style style = STYLE_PLAIN;
        for (int column = 0, blanks = 0; column < frame->view.columns; column++) {
            Appearance look =
                appearance_of(&frame->cells[row * frame->view.columns + column], theme);
            if (appearance_equal(look, BLANK)) {
                blanks++;
                continue;
            }
            if (blanks > 0 && (style.reversed || style.behind != STYLE_OWN_COLOR))
                change_style(out, &style, STYLE_PLAIN, theme->depth);
            fprintf(out, "%*s", blanks, "");
            blanks = 0;
            change_style(out, &style, look.style, theme->depth);
            if (look.glyph != GLYPH_COVERED)
                fputs(glyph_text(look.glyph).text, out);
        }
        change_style(out, &style, STYLE_PLAIN, theme->depth);
        fputc('\n', out);
    }
}

void print_draw(const Export *export, bool with_ending)
{
    Canvas *frame = &export->picture->frame;
    picture_set_detail(export->picture, export->picture->detail, export->explain);
    picture_draw(export->picture, export->sim->now);
    score_draw(frame, export->scene, export->sim, false);
    if (with_ending && sim_has_ended(export->sim) && !export->sheet)
        score_draw_ending(frame, export->scene, export->sim, "");
    if (export->sheet) {
        int lines = export->sheet->line_count;
        sheet_draw(frame, export->sheet, lines);
        text_clear(frame, (Spot){0, frame->view.rows - lines}, (Size){frame->view.columns, lines});
        for (int i = 0; i < lines; i++)
            text_put(frame, (Spot){1, frame->view.rows - lines + i}, export->sheet->lines[i],
                     COLOR_UNSET);
    }
    if (export->stats)
        stats_draw(frame, export->scene, export->sim, export->tally, export->scene->plot, 0);
    if (export->explain) {
        Lookahead lookahead = {0};
        lookahead_refresh(&lookahead, export->sim);
        overlay_explain(frame, &lookahead, export->sim, 0);
    }
    picture_finish(export->picture);
}

static bool finish(Export *export, Problem *problem)
{
    (void)problem;
    print_draw(export, false);
    print_frame(export->out, &export->picture->frame, &export->theme, false);
    return true;
}

const Output OUTPUT_PRINT = {
    .name = "print", .usual_duration = 10, .pictured = true, .finish = finish};
