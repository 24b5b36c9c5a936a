#include "app/live/playlist.h"

#include <stdlib.h>

#include "base/memory.h"

static void add(Playlist *playlist, Source source, const SceneWishes *wishes)
{
    playlist->entries[playlist->count++].draft = draft_new(source, *wishes);
}

/* The scene that has just played does not come first. */
static void shuffle(Playlist *playlist)
{
    const Builtin *last = playlist_current(playlist)->draft.source.builtin;
    PlaylistEntry *entries = playlist->entries;
    do {
        for (int i = playlist->count - 1; i > 0; i--) {
            uint32_t other = random_below(&playlist->random, (uint32_t)i + 1);
            PlaylistEntry kept = entries[i];
            entries[i] = entries[other];
            entries[other] = kept;
        }
    } while (entries[0].draft.source.builtin == last);
}

Playlist playlist_new(const Sources *named, const SceneWishes *wishes, bool screensaver)
{
    Playlist playlist = {
        .entries = memory_zeroed((size_t)named->count + BUILTIN_COUNT, sizeof(PlaylistEntry)),
        .shuffled = screensaver && named->count == 0,
        .random = random_stream(wishes->seed, STREAM_PLAYLIST)};
    bool with_builtins = named->count == 0 || (named->count == 1 && !screensaver);
    const Builtin *own = named->count == 1 ? builtin_find(named->items[0].name) : NULL;
    bool among_them = with_builtins && own && own == named->items[0].builtin;
    for (int i = 0; i < named->count && !among_them; i++)
        add(&playlist, named->items[i], wishes);
    for (size_t i = 0; i < BUILTIN_COUNT && with_builtins; i++)
        if (BUILTINS[i].good_to_watch || !screensaver)
            add(&playlist, source_of_builtin(&BUILTINS[i]), wishes);
    if (among_them)
        playlist.current = (int)(own - BUILTINS);
    if (playlist.shuffled)
        shuffle(&playlist);
    return playlist;
}

int playlist_step(Playlist *playlist, int index, int step)
{
    index = (index + step + playlist->count) % playlist->count;
    if (playlist->shuffled && index == 0)
        shuffle(playlist);
    return index;
}

void playlist_reseed(Playlist *playlist, int index)
{
    playlist->entries[index].draft.wishes.seed = random_below(&playlist->random, UINT32_MAX);
}

bool playlist_tend(Playlist *playlist, Problem *problem)
{
    for (int i = 0; i < playlist->count; i++)
        if (playlist->entries[i].autosave.stale &&
            !autosave_tend(&playlist->entries[i].autosave, &playlist->entries[i].draft, problem))
            return false;
    return true;
}

bool playlist_is_busy(const Playlist *playlist)
{
    for (int i = 0; i < playlist->count; i++)
        if (playlist->entries[i].autosave.stale)
            return true;
    return false;
}

void playlist_finish(Playlist *playlist, FILE *out)
{
    for (int i = 0; i < playlist->count; i++) {
        PlaylistEntry *entry = &playlist->entries[i];
        autosave_finish(&entry->autosave, &entry->draft, out);
        draft_free(&entry->draft);
    }
    free(playlist->entries);
}
