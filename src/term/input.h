/* Decodes what a terminal sends: keys, mouse reports, and answers to the cursor-position query.
 *
 * It goes byte by byte and has no clock, so a sequence that the link splits still reads whole.
 * curses' own decoder would take an answer for a function key, and knows one mouse protocol. */
#ifndef TERM_INPUT_H
#define TERM_INPUT_H

#include <stdbool.h>
#include <stdint.h>

#define CONTROL(letter) ((letter) - '@')

/* Keys that are not one byte. */
enum {
    PRESS_ESCAPE = 0x100,
    PRESS_UP,
    PRESS_DOWN,
    PRESS_RIGHT,
    PRESS_LEFT,
    PRESS_ENTER,
    PRESS_BACKSPACE,
    PRESS_DELETE,
    PRESS_BACK_TAB,
    PRESS_OTHER,
};

typedef struct {
    enum { INPUT_KEY, INPUT_MOUSE_DOWN, INPUT_MOUSE_DRAG, INPUT_MOUSE_UP, INPUT_ANSWER } kind;
    int key;
    int column, row; /* of the left button, from 0 */
} Input;

/* Starts as all zero. */
typedef struct {
    enum { AT_REST, AFTER_ESCAPE, IN_SEQUENCE, BEFORE_LAST_BYTE, IN_OLD_MOUSE_REPORT } state;
    bool escape_reported;
    uint8_t marker; /* the private marker that opened the sequence, such as '<' */
    int numbers[3], count;
} InputDecoder;

/* Returns how many inputs the byte completes: up to two, after a lone Escape. */
int input_feed(InputDecoder *decoder, uint8_t byte, Input inputs[2]);

/* Whether the last byte was an Escape that may be the key, or the start of a sequence. */
bool input_escape_pending(const InputDecoder *decoder);

/* Calls it the key. Should the rest of a sequence come after all, that is still decoded. */
Input input_take_escape(InputDecoder *decoder);

#endif
