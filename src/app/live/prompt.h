/* Asks for the name to save under, and before overwriting a file. */
#ifndef APP_LIVE_PROMPT_H
#define APP_LIVE_PROMPT_H

#include "base/files.h"
#include "term/input.h"
#include "view/canvas.h"

/* Starts as all zero. */
typedef struct {
    enum { PROMPT_CLOSED, PROMPT_NAME, PROMPT_OVERWRITE } state;
    bool failed; /* to save under this name */
    bool edited; /* the file to be overwritten has changes that the scene lacks */
    char name[FILE_NAME_SIZE];
    char path[2 * FILE_NAME_SIZE]; /* the name, with ~/ spelled out */
} Prompt;

/* Offers an unused name in the current folder, after that of the scene; or once more the name that
 * has failed, to be corrected. */
void prompt_open(Prompt *prompt, const char *scene_name);

/* True when the user has settled on `path`. The prompt is then closed. */
bool prompt_take(Prompt *prompt, Input input);

void prompt_draw(const Prompt *prompt, Canvas *canvas, int row);

#endif
