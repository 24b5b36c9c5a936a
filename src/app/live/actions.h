/* What keys change in the scene that is playing. Each becomes an edit in the draft's log. */
#ifndef APP_LIVE_ACTIONS_H
#define APP_LIVE_ACTIONS_H

#include "app/live/session.h"

/* -1 takes back, or takes away; 1 puts back, or adds. */
void action_invert(Session *session, int way);
void action_change_crowd(Session *session, int way);
void action_toggle_gravity(Session *session);
void action_toggle_loss(Session *session);
void action_reverse(Session *session);
void action_next_palette(Session *session);

/* To the file that the prompt names. */
void action_save(Session *session);

#endif
