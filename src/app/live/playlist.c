#include "app/live/playlist.h"

#include <stdlib.h>

#include "base/memory.h"
#include "scene/source.h"

Playlist playlist_new(Source source, SceneWishes wishes)
{
    Playlist playlist = {.entries = memory_zeroed(BUILTIN_COUNT + 1, sizeof(PlaylistEntry))};
    if (source.builtin)
        playlist.current = (int)(source.builtin - BUILTINS);
    else
        playlist.entries[playlist.count++].draft = draft_new(source, wishes);
    for (size_t i = 0; i < BUILTIN_COUNT; i++)
        playlist.entries[playlist.count++].draft =
            draft_new(source_of_builtin(&BUILTINS[i]), wishes);
    return playlist;
}

bool playlist_tend(Playlist *playlist, Problem *problem)
{
    for (int i = 0; i < playlist->count; i++)
        if (!autosave_tend(&playlist->entries[i].autosave, &playlist->entries[i].draft, problem))
            return false;
    return true;
}

bool playlist_is_busy(const Playlist *playlist)
{
    for (int i = 0; i < playlist->count; i++)
        if (autosave_is_busy(&playlist->entries[i].autosave))
            return true;
    return false;
}

void playlist_finish(Playlist *playlist, FILE *out)
{
    for (int i = 0; i < playlist->count; i++) {
        PlaylistEntry *entry = &playlist->entries[i];
        bool was_unsaved = amendments_unsaved(&entry->draft.amendments);
        draft_check_saved(&entry->draft);
        entry->autosave.stale |= !was_unsaved;
        autosave_finish(&entry->autosave, &entry->draft, out);
        draft_free(&entry->draft);
    }
    free(playlist->entries);
}
