#include "app/live/playlist.h"

#include <stdlib.h>

#include "base/memory.h"

/* The scene that has just played does not come first. */
static void shuffle(Playlist *playlist)
{
    const Builtin *last = playlist->drafts[playlist->current].source.builtin;
    Draft *drafts = playlist->drafts;
    do {
        for (int i = playlist->count - 1; i > 0; i--) {
            uint32_t other = random_below(&playlist->random, (uint32_t)i + 1);
            Draft kept = drafts[i];
            drafts[i] = drafts[other];
            drafts[other] = kept;
        }
    } while (drafts[0].source.builtin == last);
}

Playlist playlist_new(const Options *options)
{
    int named = options->scene_count;
    SceneWishes wishes = options->wishes;
    Playlist playlist = {.drafts = memory_zeroed((size_t)named + BUILTIN_COUNT, sizeof(Draft)),
                         .shuffled = options->screensaver && named == 0,
                         .random = random_stream(wishes.seed, STREAM_PLAYLIST)};
    bool with_builtins = named == 0 || (named == 1 && !options->screensaver);
    const Builtin *own = named == 1 ? builtin_find(options->scenes[0].name) : NULL;
    bool among_them = with_builtins && own && own == options->scenes[0].builtin;
    for (int i = 0; i < named && !among_them; i++)
        playlist.drafts[playlist.count++] = draft_new(options->scenes[i], wishes);
    for (size_t i = 0; i < BUILTIN_COUNT && with_builtins; i++)
        if (BUILTINS[i].good_to_watch || !options->screensaver)
            playlist.drafts[playlist.count++] = draft_new(source_of_builtin(&BUILTINS[i]), wishes);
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
    playlist->drafts[index].wishes.seed = random_below(&playlist->random, UINT32_MAX);
}

void playlist_finish(Playlist *playlist, FILE *out)
{
    for (int i = 0; i < playlist->count; i++) {
        autosave_finish(&playlist->drafts[i], out);
        draft_free(&playlist->drafts[i]);
    }
    free(playlist->drafts);
}
