/* The escape sequences in text that was written for a terminal. */
#ifndef SCENE_LETTERS_SEQUENCE_H
#define SCENE_LETTERS_SEQUENCE_H

#include "base/span.h"
#include "scene/scene.h"

enum { SEQUENCE_MOST_NUMBERS = 32 };

typedef struct {
    /* What follows the escape: [ for a control sequence, or ? or ! for one that opens with that; (
     * or ) for a choice of characters; or 0 if the command follows at once. */
    char kind;
    char command; /* its last byte, or 0 for a sequence of any other form */
    int numbers[SEQUENCE_MOST_NUMBERS], count; /* one that is left out is 0 */
    bool after_colon[SEQUENCE_MOST_NUMBERS + 1];
} Sequence;

/* `rest` starts with an escape. A sequence that is not finished ends with its line. */
Sequence sequence_take(Span *rest);

/* Carries out one whose command is m. */
void sequence_set_pen(const Sequence *sequence, Letter *pen);

#endif
