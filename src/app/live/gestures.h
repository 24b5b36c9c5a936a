/* What the hand changes in the scene that is playing. Each change becomes an edit in the log. */
#ifndef APP_LIVE_GESTURES_H
#define APP_LIVE_GESTURES_H

#include "app/live/session.h"

void gesture_do(Session *session, Gesture gesture);

#endif
