#include "export/print.h"

#include "base/glyph.h"
#include "explain/overlay.h"
#include "explain/score.h"
#include "explain/stats.h"
#include "export/output.h"
#include "view/appearance.h"
#include "view/style.h"
#include "view/text.h"

static void change_style(FILE *out, Style *current, Style wanted)
{
    if (style_equal(*current, wanted))
        return;
    fprintf(out, "\033[0%s%s%s", wanted.bold ? ";1" : "", wanted.dim ? ";2" : "",
            wanted.reversed ? ";7" : "");
    if (wanted.color != STYLE_OWN_COLOR)
        fprintf(out, ";38;5;%d", wanted.color);
    if (wanted.behind != STYLE_OWN_COLOR)
        fprintf(out, ";48;5;%d", wanted.behind);
    fputc('m', out);
    *current = wanted;
}

void print_frame(FILE *out, const Canvas *frame, const Theme *theme)
{
    const Theme plain = {.depth = DEPTH_NONE};
    const Cell *cells = frame->cells;
    for (int row = 0; row < frame->view.rows; row++, cells += frame->view.columns) {
        Style style = STYLE_PLAIN;
        for (int column = 0, blanks = 0; column < frame->view.columns; column++) {
            Appearance look = appearance_of(&cells[column], theme ? theme : &plain);
            if (appearance_equal(look, BLANK)) {
                blanks++;
                continue;
            }
            if (blanks > 0 && (style.reversed || style.behind != STYLE_OWN_COLOR))
                change_style(out, &style, STYLE_PLAIN);
            fprintf(out, "%*s", blanks, "");
            blanks = 0;
            if (theme)
                change_style(out, &style, look.style);
            if (look.glyph != GLYPH_COVERED)
                fputs(glyph_text(look.glyph).text, out);
        }
        change_style(out, &style, STYLE_PLAIN);
        fputc('\n', out);
    }
}

static bool finish(Export *export, Problem *problem)
{
    (void)problem;
    Canvas *frame = &export->picture->frame;
    picture_set_detail(export->picture, DETAIL_FULL, export->explain);
    picture_draw(export->picture, export->sim->now);
    score_draw(frame, export->scene, export->sim, false);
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
    Theme theme = export->background;
    theme.depth = DEPTH_256;
    print_frame(export->out, frame, export->color ? &theme : NULL);
    return true;
}

const Output OUTPUT_PRINT = {
    .name = "print", .usual_duration = 10, .pictured = true, .finish = finish};
