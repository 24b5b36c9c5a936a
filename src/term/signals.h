/* Turns signals into flags for the main loop, which does all the cleaning up. */
#ifndef TERM_SIGNALS_H
#define TERM_SIGNALS_H

#include <stdbool.h>

typedef enum { NEWS_RESIZED, NEWS_SUSPEND, NEWS_CONTINUED, NEWS_KINDS } SignalNews;

/* Returns a descriptor that is readable after any signal, or -1. Call it before curses starts,
 * which then leaves these handlers alone. */
int signals_catch(void);

/* Empties that descriptor. */
void signals_acknowledge(void);

/* Whether it has come since the last call. */
bool signals_take(SignalNews news);

/* INT, TERM, HUP or QUIT if one has come, else 0. */
int signals_fatal(void);

/* Whether a fatal signal has waited so long that output is being thrown away. */
bool signals_out_of_time(void);

/* Stops the job as Ctrl-Z does, and returns when it goes on. */
void signals_stop(void);

/* Dies of the fatal signal, if one has come. */
void signals_die(void);

#endif
