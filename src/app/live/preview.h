/* Shows what the editor is about to do: the part that it will make, the things that it will move or
 * erase, or a ball's aim. */
#ifndef APP_LIVE_PREVIEW_H
#define APP_LIVE_PREVIEW_H

#include "app/live/editor.h"
#include "view/canvas.h"

void preview_draw(const Editor *editor, Sight sight, Canvas *canvas);

#endif
