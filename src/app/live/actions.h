/* What keys change in the scene that is playing. Each becomes an edit in the draft's log. */
#ifndef APP_LIVE_ACTIONS_H
#define APP_LIVE_ACTIONS_H

#include "app/live/session.h"

void action_undo(Session *session);
void action_redo(Session *session);
void action_more_balls(Session *session);
void action_fewer_balls(Session *session);
void action_toggle_gravity(Session *session);
void action_toggle_loss(Session *session);
void action_reverse(Session *session);
void action_next_palette(Session *session);

/* To the file that the prompt names. */
void action_save(Session *session);

#endif
