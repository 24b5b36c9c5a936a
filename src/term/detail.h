/* Decides how much finery the pictures may have, so that a slow link still gets whole frames often.
 * Times are seconds on any steady clock. */
#ifndef TERM_DETAIL_H
#define TERM_DETAIL_H

#include "view/picture.h"

/* Starts as all zero. */
typedef struct {
    Detail detail;
    /* Finery is the direct colour and mosaics that the terminal reported; a slow link drops it
     * before any Detail. */
    bool has_finery, sheds_finery;
    double excess;     /* seconds by which the last frames took too long, in all */
    double calm_since; /* since when there has been room for more detail */
    int relapses;      /* times that more detail was tried in vain */
    bool raised;       /* the last change was to more detail */
    bool changing;     /* the next frame replaces the old detail, and so is unusually large */
} DetailChooser;

/* Notes a frame whose moving parts need `crossing` seconds of the link, whose answers
 * have been `delay` seconds late. True if the detail has changed. */
bool detail_note_frame(DetailChooser *chooser, double now, double crossing, double delay);

#endif
