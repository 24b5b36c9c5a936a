/* The whole live program in a child process, as seen by libvterm at the far end of a modelled link.
 * Its clock is the test's, and moves only while the program sleeps, so nothing here is timed. */
#ifndef TESTS_VIEWER_H
#define TESTS_VIEWER_H

#include <sys/ioctl.h>
#include <vterm.h>

#include "user.h"

typedef struct {
    const char *term, *colorterm, *sty; /* NULL for xterm-256color, and for none */
    const char *identity;               /* what it answers in place of its device attributes */
    struct winsize window;              /* all zero for 80x24 */
    double rate, round_trip;            /* bytes a second, or 0 for no limit; and seconds */
    bool widens;                        /* characters of ambiguous width take two columns */
} Setup;

typedef struct {
    double due;
    char bytes[48];
} Answer;

typedef struct {
    Setup setup;
    User *twin; /* gets the same keys at the same times, and so knows what should be shown */
    VTerm *terminal;
    int master, slave, waker;
    pid_t child; /* 0 once it has ended */
    int status;
    Answer answers[512];
    int asked, answered;
    double link_free_at, longest_queue; /* seconds */
    int wakes, ambiguous;               /* times that the program woke; such characters sent */
    char *sent;
    size_t sent_length;
} Viewer;

Viewer *viewer_start(const char *arguments, Setup setup);

/* Types q unless the program has ended, and requires a clean end. */
void viewer_quit(Viewer *viewer);

void viewer_type(Viewer *viewer, const char *bytes);

/* Goes on to the program's next waking. False if the time `end` comes first. */
bool viewer_step(Viewer *viewer, double end);
void viewer_wait(Viewer *viewer, double seconds);

/* As SIGSTOP, and SIGCONT so many seconds later. */
void viewer_freeze(Viewer *viewer, double seconds);

/* Checksums of every cell's character, colours and attributes: as libvterm has them, and as the
 * twin draws them now. */
uint64_t viewer_screen(const Viewer *viewer);
uint64_t viewer_picture(Viewer *viewer, ColorDepth depth, Detail detail);

bool viewer_shows(const Viewer *viewer, const char *text);

#endif
