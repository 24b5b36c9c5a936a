/* Everything that a live run lays over the world: status, notices, keys, previews, the overlay. */
#ifndef APP_LIVE_HUD_H
#define APP_LIVE_HUD_H

#include "app/live/session.h"

/* Invites play, and shows the main keys, for the first seconds. */
void hud_greet(Session *session);

void hud_draw(const Session *session, Canvas *canvas);

#endif
