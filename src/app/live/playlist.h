/* The scenes that Tab and the screensaver go through, each with what the user has made of it. */
#ifndef APP_LIVE_PLAYLIST_H
#define APP_LIVE_PLAYLIST_H

#include "app/live/autosave.h"
#include "app/options.h"

typedef struct {
    Draft *drafts;
    int count, current;
    bool shuffled;
    Random random;
} Playlist;

/* Several named scenes are the whole list. One or none goes among the built-ins; but a screensaver
 * keeps to the one, or else shuffles those that are good to watch. It takes the sources over, and
 * the first is current. */
Playlist playlist_new(const Options *options);

/* The index after (1) or before (-1) another. A shuffled list is shuffled again as it comes round.
 */
int playlist_step(Playlist *playlist, int index, int step);

void playlist_reseed(Playlist *playlist, int index);

/* Says where any unsaved work is, and frees all. */
void playlist_finish(Playlist *playlist, FILE *out);

#endif
