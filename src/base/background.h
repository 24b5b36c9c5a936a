/* Work that runs beside the animation, in a child process. The child has its own copy of the
 * memory, so it needs no locks, and it finishes even if the program is killed meanwhile. */
#ifndef BASE_BACKGROUND_H
#define BASE_BACKGROUND_H

#include <sys/types.h>

#include "base/problem.h"

typedef bool BackgroundWork(const void *context, Problem *problem);

/* Starts as all zero. */
typedef struct {
    pid_t child; /* 0 while there is none */
    int report;  /* a pipe that brings the child's Problem, whose text is empty on success */
} Background;

typedef enum { BACKGROUND_RUNNING, BACKGROUND_DONE, BACKGROUND_FAILED } BackgroundStatus;

bool background_start(Background *job, BackgroundWork *work, const void *context, Problem *problem);

/* Waits for a running job for so many milliseconds at most, or for -1, until it ends. */
BackgroundStatus background_wait(Background *job, int milliseconds, Problem *problem);

#endif
