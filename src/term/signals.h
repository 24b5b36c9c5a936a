/* Turns signals into flags for the main loop, which does the cleaning up.
 *
 * The one exception is a fatal signal that the loop leaves unanswered, because it is busy or is
 * blocked on a terminal that nobody reads. After a second the handler gives the terminal back
 * itself, and after another it ends the program. A signal that was ignored at the start stays so.
 */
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

/* Brings NEWS_SUSPEND, as the terminal's driver would have for Ctrl-Z. */
void signals_suspend_by_key(void);

/* Whether a signal has come to stop or end us. It may have reached our parent too, in which case
 * the shell takes the terminal back without waiting for us. */
bool signals_ousted(void);

/* Whether using the terminal from the background is let through, instead of stopping the job. */
void signals_allow_background(bool allow);

/* Stops as NEWS_SUSPEND asked, and returns when the job goes on. */
void signals_stop(void);

/* Tells the handler that the loop has answered, and needs no ending by force. */
void signals_answered(void);

/* Dies of the fatal signal, if one has come. */
void signals_die(void);

#endif
