#include "explain/sheet.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/number.h"

void sheet_say(Sheet *sheet, bool vital, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sheet->lines[sheet->line_count], SHEET_LINE_SIZE, format, arguments);
    va_end(arguments);
    sheet->steps[sheet->line_count] = sheet->step;
    sheet->vital[sheet->line_count++] = vital;
}

void sheet_mark(Sheet *sheet, MarkKind kind, Step step, Outline outline)
{
    APPEND(sheet->marks, sheet->mark_count, (Mark){kind, step, outline, ""});
}

void sheet_line(Sheet *sheet, MarkKind kind, Step step, Vec from, Vec to)
{
    sheet_mark(sheet, kind, step, outline_line(from, to));
}

void sheet_label(Sheet *sheet, Vec point, Step step, const char *text)
{
    Mark label = {MARK_LABEL, step, {.line = {point, point}, .centre = point}, ""};
    snprintf(label.text, sizeof label.text, "%.63s", text);
    APPEND(sheet->marks, sheet->mark_count, label);
}

void sheet_flight(Sheet *sheet, MarkKind kind, Step step, Flight flight, double span)
{
    Chords chords = flight_chords(&flight, 0, span, sheet->dot / 20);
    for (Chord chord; chords_take(&chords, &chord);)
        sheet_line(sheet, kind, step, flight_pos(&flight, chord.first),
                   flight_pos(&flight, chord.last));
}

/* `way` is along the axis. The last number is the world's size, and only the first has the name. */
static void add_axis(Sheet *sheet, Vec way, double size, double step, const char *name)
{
    for (int i = 1, last = (int)round(size / step); i <= last; i++) {
        double at = i < last ? i * step : size;
        sheet_label(sheet, vec_scale(way, at), STEP_AXES,
                    phrase("%s%g", i == 1 ? name : "", at).text);
    }
}

void sheet_add_axes(Sheet *sheet, Vec world_size, bool with_grid)
{
    double step = number_round_step(greater(world_size.x, world_size.y) / 6);
    add_axis(sheet, (Vec){1, 0}, world_size.x, step, "x=");
    add_axis(sheet, (Vec){0, 1}, world_size.y, step, "y=");
    for (int row = 1; with_grid && row * step / 2 < world_size.y; row++)
        for (int column = 1; column * step / 2 < world_size.x; column++)
            sheet_mark(sheet, MARK_GRID, STEP_AXES,
                       outline_circle((Vec){column * step / 2, row * step / 2}, step / 2));
}
