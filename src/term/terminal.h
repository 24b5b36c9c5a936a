/* The user's terminal: paced pictures go out, and keys come in. */
#ifndef TERM_TERMINAL_H
#define TERM_TERMINAL_H

#include <sys/types.h>

#include "base/problem.h"
#include "term/clock.h"
#include "term/detail.h"
#include "term/diff.h"
#include "term/input.h"
#include "term/pacer.h"
#include "term/screen.h"

enum { READ_BYTES = 4096 };

/* Seconds of silence after which the end of a paste or a sequence is taken to be lost. */
#define LOST_END_WAIT 3.0

typedef struct {
    Size size;
    bool gone;             /* it has hung up, or the script that shared it has ended */
    bool behind;           /* some of the last picture has yet to be sent */
    bool mid_frame;        /* it shows a part of that picture, and wants the rest before the next */
    bool background_known; /* it may become so at any wait, or never */
    bool widens; /* characters of ambiguous width take two columns; this too is learnt late */
    /* The terminal has reported mosaics or wide characters, so the picture needs a new layout. */
    bool has_told;
    Theme theme; /* before `finery` is added; terminal_best_theme adds it */
    int may_learn,
        finery; /* as in identity.h: what the user has left open, and what it has of that */

    int input_fd, signal_fd;
    bool output_only, is_emulator, asked_background;
    bool leaving;         /* it is being given back or has been, and input is dropped */
    bool answers_plainly; /* it has given an answer that looks like no key */
    int answers_until_widths;
    bool dragging;
    InputDecoder decoder;
    double read_at, typed_at; /* the last of any input, and of keys or text */
    double pasted_at;         /* in a paste, its start or its last byte */
    double crowding;          /* keys and pasted bytes of late, each fading with its age */
    double burst_at;          /* when those last came faster than anyone types */
    Input *queue;             /* a ring of what has yet to be taken */
    int queue_start, queued;
    Pacer pacer;
    FrameDiff diff;
    DetailChooser chooser;
} Terminal;

/* On failure the terminal is untouched. drain.h gives it back. */
bool terminal_open(Terminal *terminal, ScreenWishes wishes, Problem *problem);

/* Takes the terminal again after a stop. False if a fatal signal came meanwhile. */
bool terminal_resume(Terminal *terminal);

/* Takes the present size and forgets what is shown. Resize the picture after it. */
void terminal_restart(Terminal *terminal);

/* Sleeps until input, a signal or the time `until`, which may be INFINITY, and adds what has come
 * to the queue. It does not sleep while the queue holds something. */
void terminal_wait(Terminal *terminal, double until);

/* The two halves of that wait. The first tells whether there is input, and the second returns how
 * many bytes it has read. */
bool terminal_await(const Terminal *terminal, double until);
ssize_t terminal_read(Terminal *terminal, size_t most);

/* Takes the oldest key, mouse report or pasted byte from the queue. False if there is none. */
bool terminal_take(Terminal *terminal, Input *input);

/* Looks ahead in the queue, from 0. NULL past its end. */
const Input *terminal_peek(const Terminal *terminal, int index);

/* With all the finery that the terminal has. */
Theme terminal_best_theme(const Terminal *terminal);

/* Sends as much of what has changed as the link can take now: perhaps nothing. */
void terminal_show(Terminal *terminal, const Picture *picture);

#endif
