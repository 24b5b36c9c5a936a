#include "app/live/help.h"

#include <string.h>

#include "app/live/keys.h"
#include "explain/sheet.h"
#include "view/text.h"

enum { LABEL_WIDTH = 16, COLUMN_WIDTH = 38 };

/* Two columns of groups, with a blank row before each heading. Returns the rows that they take;
 * with no canvas it only counts them. */
static int tabulate_keys(Canvas *canvas, Spot corner)
{
    Spot at = corner;
    int height = 0;
    for (const Binding *binding = BINDINGS; binding < BINDINGS + BINDING_COUNT; binding++, at.y++) {
        if (binding->starts_column)
            at = (Spot){at.x + COLUMN_WIDTH, corner.y};
        if (!binding->label && at.y > corner.y)
            at.y++;
        height = int_max(height, at.y - corner.y + 1);
        if (canvas && binding->label) {
            text_put(canvas, at, binding->label, COLOR_CLASSIC);
            text_put(canvas, (Spot){at.x + LABEL_WIDTH, at.y}, binding->help, COLOR_UNSET);
        } else if (canvas) {
            text_put(canvas, at, binding->help, step_color(STEP_LINE));
        }
    }
    return height;
}

static Size table_size(void)
{
    return (Size){2 * COLUMN_WIDTH, tabulate_keys(NULL, (Spot){0, 0})};
}

static bool table_fits(Size screen)
{
    return table_size().columns <= screen.columns && table_size().rows <= screen.rows;
}

/* For a small window: the keys run on like words, from the row `top`. Returns the rows that they
 * take; with no canvas it only counts them. */
static int flow_keys(Canvas *canvas, int columns, int top)
{
    Spot at = {0, top};
    for (const Binding *binding = BINDINGS; binding < BINDINGS + BINDING_COUNT; binding++) {
        if (!binding->label)
            continue;
        int label = (int)strlen(binding->label) + 1, length = label + (int)strlen(binding->help);
        if (at.x > 0 && at.x + length > columns)
            at = (Spot){0, at.y + 1};
        if (canvas) {
            text_put(canvas, at, binding->label, COLOR_CLASSIC);
            text_put(canvas, (Spot){at.x + label, at.y}, binding->help, COLOR_UNSET);
        }
        at.x += length + 2;
    }
    return at.y - top + 1;
}

/* Each page but the last gives its lowest row to say that there is more. */
int help_pages(Size screen)
{
    int rows = flow_keys(NULL, screen.columns, 0);
    return table_fits(screen) ? 1 : 1 + int_max(rows - 2, 0) / int_max(screen.rows - 1, 1);
}

void help_draw(Canvas *canvas, int page)
{
    Size screen = {canvas->view.columns, canvas->view.rows}, size = table_size();
    if (table_fits(screen)) {
        Spot corner = {(screen.columns - size.columns) / 2, (screen.rows - size.rows) / 2};
        text_clear(canvas, (Spot){corner.x - 2, corner.y - 1},
                   (Size){size.columns + 4, size.rows + 2});
        tabulate_keys(canvas, corner);
        return;
    }
    text_clear(canvas, (Spot){0, 0}, screen);
    flow_keys(canvas, screen.columns, -(page - 1) * int_max(screen.rows - 1, 1));
    if (page < help_pages(screen)) {
        text_clear(canvas, (Spot){0, screen.rows - 1}, screen);
        text_put(canvas, (Spot){0, screen.rows - 1}, "? for more", step_color(STEP_LINE));
    }
}
