/* Carries out what a key or the mouse asks for. */
#ifndef APP_ACTIONS_H
#define APP_ACTIONS_H

#include "app/session.h"

void actions_take(Session *session, Input input);

/* Takes the terminal's size anew, and draws all again. */
void actions_redraw(Session *session);

#endif
