/* The scenes that Tab and the screensaver go through, each with what the user has made of it. */
#ifndef APP_LIVE_PLAYLIST_H
#define APP_LIVE_PLAYLIST_H

#include "app/live/autosave.h"

typedef struct {
    Draft draft;
    Autosave autosave;
} PlaylistEntry;

typedef struct {
    PlaylistEntry *entries;
    int count, current;
} Playlist;

/* The named scene, which is current, among the built-ins. Takes the source over. */
Playlist playlist_new(Source source, SceneWishes wishes);

static inline PlaylistEntry *playlist_current(const Playlist *playlist)
{
    return &playlist->entries[playlist->current];
}

/* Goes on with every autosave. False on a failure. */
bool playlist_tend(Playlist *playlist, Problem *problem);
bool playlist_is_busy(const Playlist *playlist);

/* Says where any unsaved work is, and frees all. */
void playlist_finish(Playlist *playlist, FILE *out);

#endif
