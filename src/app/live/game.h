/* A puzzle as it is played: the aim, the tries so far, and what is shown of them.
 *
 * Each try is a run of its own. While the player aims, the run waits at its start. */
#ifndef APP_LIVE_GAME_H
#define APP_LIVE_GAME_H

#include "explain/overlay.h"
#include "term/input.h"

enum { GAME_LINES = 4 };

/* Starts as all zero. */
typedef struct {
    double aim, aim_before_typing; /* degrees */
    char typed[12];                /* the aim as far as it has been typed, or empty */
    bool shoots;                   /* the next run is to start with the ball shot */
    uint32_t misses, shots, first_level;
    Sheet question, answer; /* the second is of the last shot */
    Sheet aim_path;
} Game;

void game_free(Game *game);

/* Call with each scene that is about to be played. Unless it is played `again`, the game starts
 * anew. */
void game_prepare(Game *game, Scene *scene, bool again);

/* Takes a key or the mouse while the player aims. `place` is the pointer's. False if it has nothing
 * to do with aiming. */
bool game_aim(Game *game, const World *world, Input input, Vec place);

/* The text that goes under the picture, from the lowest line up. Returns how many lines it has. */
int game_write(const Game *game, const Scene *scene, Phrase lines[GAME_LINES]);

void game_draw(const Game *game, const World *world, Canvas *canvas, int rows_kept);

#endif
