#include "app/live/toolbar.h"

#include "view/text.h"

typedef struct {
    char text[16];
    int column; /* of the digit; the one before it is for a bracket */
} Label;

/* A narrow window loses the space after each digit, and then the ends of the names. */
static void lay_out(int columns, Label labels[TOOL_END])
{
    enum { LONGEST_NAME = 6, TOOL_COUNT = TOOL_END - TOOL_DRAW, WIDEST_GAP = 3 };
    int spare = -1;
    for (int letters = LONGEST_NAME + 1; letters >= 0 && spare < 0; letters--) {
        spare = columns - 1;
        for (int tool = TOOL_DRAW; tool < TOOL_END; tool++)
            spare -=
                1 + snprintf(labels[tool].text, sizeof labels[tool].text, "%d%s%.*s", tool % 10,
                             letters > LONGEST_NAME ? " " : "", letters, TOOLS[tool].name);
    }
    int gap = int_clamp(spare / TOOL_COUNT, 0, WIDEST_GAP), column = 1;
    for (int tool = TOOL_DRAW; tool < TOOL_END; tool++) {
        labels[tool].column = column;
        column += (int)strlen(labels[tool].text) + 1 + gap;
    }
}

ToolId toolbar_tool_at(int columns, int column)
{
    Label labels[TOOL_END];
    ToolId tool = TOOL_GOAL;
    lay_out(columns, labels);
    while (tool > TOOL_DRAW && column < labels[tool].column - 1)
        tool--;
    return tool;
}

void toolbar_draw(Canvas *canvas, ToolId chosen)
{
    Label labels[TOOL_END];
    int row = canvas->view.rows - 1;
    lay_out(canvas->view.columns, labels);
    for (ToolId tool = TOOL_DRAW; tool < TOOL_END; tool++)
        text_put(canvas, (Spot){labels[tool].column, row}, labels[tool].text, tool_color(tool));
    Phrase marked = phrase("[%s]", labels[chosen].text);
    int first = labels[chosen].column - 1,
        end = int_min(first + (int)strlen(marked.text), canvas->view.columns);
    text_put(canvas, (Spot){first, row}, marked.text, tool_color(chosen));
    for (int column = first; column < end; column++)
        canvas->cells[row * canvas->view.columns + column].ink.crisp = true;
}
