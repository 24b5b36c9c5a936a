/* Decodes what a terminal sends: keys, pastes, mouse reports, and answers to queries.
 *
 * It goes byte by byte and has no clock, so a sequence that the link splits still reads whole. A
 * sequence that it does not know is read to its end and is one key, PRESS_OTHER. curses' own
 * decoder would take an answer for a function key, and knows one mouse protocol. */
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

typedef enum { BUTTON_LEFT, BUTTON_RIGHT } Button;

typedef enum {
    INPUT_KEY,
    INPUT_MOUSE_DOWN,
    INPUT_MOUSE_DRAG,
    INPUT_MOUSE_UP,
    INPUT_WHEEL, /* `key` is 1 for a step up, and -1 for one down */
    INPUT_TEXT,  /* one pasted byte, in `key`; never a key */

    /* The terminal layer keeps these to itself. */
    INPUT_ANSWER,       /* to the cursor-position query */
    INPUT_ANSWER_OR_F3, /* F3 with a modifier has the very shape of an answer from the top row */
    INPUT_BACKGROUND,   /* 0xRRGGBB, in `key` */
    INPUT_IDENTITY,     /* the finery that the terminal has, as in identity.h, in `key` */
} InputKind;

typedef struct {
    InputKind kind;
    int key;
    int column, row; /* from 0; they may lie past the right and bottom of the window */
    Button button;
} Input;

/* The last of a row of like inputs. Starts as all zero. */
typedef struct {
    int way;
    double time, gap;
} Burst;

/* One notch of a wheel may send nine reports, and a swipe on a trackpad a hundred. Notes a step one
 * way, 1 or -1, at a time in seconds, and tells whether it only continues the one before. */
bool burst_continues(Burst *burst, int way, double time);

/* Starts as all zero. */
typedef struct {
    enum {
        AT_REST,
        AFTER_ESCAPE,
        IN_SEQUENCE,         /* after ESC [ */
        IN_KEYPAD_KEY,       /* after ESC O */
        IN_CONSOLE_KEY,      /* after ESC [ [ */
        IN_OLD_MOUSE_REPORT, /* after ESC [ M */
        IN_STRING,           /* after ESC ] or ESC P */
        AFTER_STRING,        /* after the ESC of its closing ESC \ */
    } state;
    bool pasting;
    Button held; /* the old mouse protocol does not say which button is let go */
    struct {
        bool escape_reported, negative;
        uint8_t marker; /* the private marker that opened it, such as '<' */
        int numbers[3], count;
        char text[32];
    } sequence;
} InputDecoder;

/* Returns how many inputs the byte completes: up to two, after a lone Escape. */
int input_feed(InputDecoder *decoder, uint8_t byte, Input inputs[2]);

/* Whether the last byte was an Escape that may be the key, or the start of a sequence. */
bool input_escape_pending(const InputDecoder *decoder);

/* Calls it the key. Should the rest of a sequence come after all, that is still decoded. */
Input input_take_escape(InputDecoder *decoder);

#endif
