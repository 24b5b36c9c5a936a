/* The bar of tools, in the lowest row. The row above it is kept for hints and counts. */
#ifndef APP_LIVE_TOOLBAR_H
#define APP_LIVE_TOOLBAR_H

#include "app/live/tools.h"
#include "view/canvas.h"

enum { TOOLBAR_ROWS = 2 };

/* The tool whose label is in that column, or nearest to it. */
ToolId toolbar_tool_at(int columns, int column);

void toolbar_draw(Canvas *canvas, ToolId chosen);

#endif
