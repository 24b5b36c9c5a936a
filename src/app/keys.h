/* What each key asks for. One table feeds the dispatch and the ? screen. */
#ifndef APP_KEYS_H
#define APP_KEYS_H

#include <stddef.h>

typedef enum {
    REQUEST_NONE,
    REQUEST_QUIT,
    REQUEST_PAUSE,
    REQUEST_JUMP,
    REQUEST_FASTER,
    REQUEST_SLOWER,
    REQUEST_MORE_BALLS,
    REQUEST_FEWER_BALLS,
    REQUEST_NEXT_SCENE,
    REQUEST_PREVIOUS_SCENE,
    REQUEST_RESTART,
    REQUEST_TRAILS,
    REQUEST_STATUS,
    REQUEST_EXPLAIN,
    REQUEST_GRAVITY,
    REQUEST_DRAW,
    REQUEST_UNDO,
    REQUEST_SAVE,
    REQUEST_HELP,
    REQUEST_REDRAW,
} Request;

typedef struct {
    Request request; /* REQUEST_NONE where the terminal or the mouse does it */
    int keys[4];
    const char *label, *help;
} Binding;

extern const Binding BINDINGS[];
extern const size_t BINDING_COUNT;

Request keys_request(int key);

#endif
