/* What each key and the mouse do. One table feeds the dispatch and the ? screen. */
#ifndef APP_LIVE_KEYS_H
#define APP_LIVE_KEYS_H

#include "app/live/session.h"

/* A row with no label is a heading on the ? screen. */
typedef struct {
    int keys[4]; /* the unused ones are 0 */
    const char *label, *help;
    /* A key does one thing, or takes a step one way: 1 or -1. It has neither where the terminal or
     * the mouse does the work. */
    void (*act)(Session *session);
    void (*step)(Session *session, int way);
    int way;
    bool changes;       /* the world, and so a puzzle refuses it */
    bool starts_column; /* of the ? screen */
} Binding;

extern const Binding BINDINGS[];
extern const size_t BINDING_COUNT;

/* Carries out one key, mouse event or byte of pasted text. */
void keys_take(Session *session, Input input);

/* As session_advance, and then a button that is held acts for this frame. */
bool keys_advance(Session *session);

/* What an input that still waits in line will mean for the work in hand. */
typedef enum {
    OUTLOOK_GOES_ON,
    OUTLOOK_QUITS,
    OUTLOOK_PROMPTS, /* later keys may be letters of a name, and the work will be saved */
} Outlook;

Outlook keys_outlook(const Session *session, Input input);

#endif
