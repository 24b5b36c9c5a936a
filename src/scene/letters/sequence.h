/* The escape sequences in text that was written for a terminal. */
#ifndef SCENE_LETTERS_SEQUENCE_H
#define SCENE_LETTERS_SEQUENCE_H

#include "base/span.h"
#include "scene/scene.h"

enum { SEQUENCE_MOST_NUMBERS = 32 };

typedef struct {
    /* The last byte of a plain control sequence, or of ESC 7 or ESC 8. For all others it is 0. */
    char command;
    int numbers[SEQUENCE_MOST_NUMBERS], count; /* one that is left out is 0 */
    bool after_colon[SEQUENCE_MOST_NUMBERS + 1];
} Sequence;

/* `rest` starts with an escape. A sequence that is not finished ends with its line. */
Sequence sequence_take(Span *rest);

/* Carries out one whose command is m. */
void sequence_set_pen(const Sequence *sequence, Letter *pen);

#endif
