/* Shows what the editor is about to do: its cursor, a dashed wall, or a ball's aim. */
#ifndef APP_LIVE_PREVIEW_H
#define APP_LIVE_PREVIEW_H

#include "app/live/editor.h"
#include "view/canvas.h"

void preview_draw(const Editor *editor, Sight sight, Canvas *canvas);

#endif
