/* The race of --race as a draw: whether it has a result yet, and the writing of that. */
#ifndef APP_LIVE_RACE_H
#define APP_LIVE_RACE_H

#include "app/live/session.h"

/* Call when a scene is about to start. */
void race_begin(Session *session);

/* Call after the run has advanced. */
void race_follow(Session *session);

/* The options that repeat it. */
Phrase race_options(const Session *session);

/* Writes the order of the finish to `out`, and how to check it to `remarks`; or else only why there
 * is no result, and then returns false. */
bool race_report(const Session *session, FILE *out, FILE *remarks);

#endif
