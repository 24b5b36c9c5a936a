#include "term/input.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/vec.h"
#include "term/identity.h"

enum { ESCAPE = 0x1b, MOST_NUMBER = 99999, PASTE_START = 200, PASTE_END = 201 };

/* A modified key reports 1 plus a bit for each of Shift, Alt, Control and Meta. */
enum { MOST_MODIFIER = 16 };

/* Seconds between reports. A finger turns a wheel by separate notches no faster than the first. A
 * swipe slows down as it ends, so each of its gaps may be twice the last, up to the second. */
#define BURST_GAP 0.08
#define LONGEST_BURST_GAP 0.25

/* The first number of a mouse report. */
enum {
    MOUSE_LEFT = 0,
    MOUSE_MIDDLE = 1,
    MOUSE_RIGHT = 2,
    MOUSE_NO_BUTTON = 3,
    MOUSE_MODIFIERS = 4 | 8 | 16,
    MOUSE_MOVED = 32,
    MOUSE_WHEEL_UP = 64,
    MOUSE_WHEEL_DOWN = 65,
    OLD_MOUSE_OFFSET = 32,
};

static int emit(Input *input, InputKind kind, int key)
{
    *input = (Input){.kind = kind, .key = key};
    return 1;
}

/* A key's sequence inside a paste is neither a key nor text. */
static int emit_key(const InputDecoder *decoder, int key, Input *input)
{
    return decoder->pasting ? 0 : emit(input, INPUT_KEY, key);
}

static int emit_byte(const InputDecoder *decoder, uint8_t byte, Input *input)
{
    if (decoder->pasting)
        return emit(input, INPUT_TEXT, byte);
    if (byte == '\r' || byte == '\n')
        return emit(input, INPUT_KEY, PRESS_ENTER);
    return emit(input, INPUT_KEY, byte == 0x7f || byte == '\b' ? PRESS_BACKSPACE : byte);
}

static int emit_mouse(InputDecoder *decoder, bool released, Input *input)
{
    const int *numbers = decoder->sequence.numbers;
    int code = numbers[0] & ~MOUSE_MODIFIERS, button = code & ~MOUSE_MOVED;
    bool wheel = !released && (code == MOUSE_WHEEL_UP || code == MOUSE_WHEEL_DOWN);
    if (decoder->pasting)
        return 0;
    if (code == MOUSE_MIDDLE && !released)
        return emit(input, INPUT_KEY, PRESS_OTHER);
    if (button == MOUSE_LEFT || button == MOUSE_RIGHT)
        decoder->held = button == MOUSE_LEFT ? BUTTON_LEFT : BUTTON_RIGHT;
    else if (code != MOUSE_NO_BUTTON && !wheel)
        return 0;
    *input = (Input){.kind = code & MOUSE_MOVED ? INPUT_MOUSE_DRAG : INPUT_MOUSE_DOWN,
                     .column = numbers[1] > 0 ? numbers[1] - 1 : 0,
                     .row = numbers[2] > 0 ? numbers[2] - 1 : 0,
                     .button = decoder->held};
    if (released || code == MOUSE_NO_BUTTON)
        input->kind = INPUT_MOUSE_UP;
    if (wheel)
        *input = (Input){INPUT_WHEEL, code == MOUSE_WHEEL_UP ? 1 : -1, input->column, input->row,
                         BUTTON_LEFT};
    return 1;
}

static int arrow_or_other(uint8_t last)
{
    return last >= 'A' && last <= 'D' ? PRESS_UP + (last - 'A') : PRESS_OTHER;
}

static int finish_sequence(InputDecoder *decoder, uint8_t last, Input *input)
{
    const int *numbers = decoder->sequence.numbers;
    int count = decoder->sequence.count, marker = decoder->sequence.marker;
    bool bare = count == 0 && marker == 0;
    decoder->state = AT_REST;
    if (bare && (last == 'M' || last == '[')) {
        decoder->state = last == 'M' ? IN_OLD_MOUSE_REPORT : IN_CONSOLE_KEY;
        return 0;
    }
    if (marker == '<')
        return count == 3 && (last == 'M' || last == 'm') &&
               emit_mouse(decoder, last == 'm', input);
    if (last == 'R' && count == 2) {
        bool like_f3 = numbers[0] == 1 && numbers[1] > 1 && numbers[1] <= MOST_MODIFIER;
        *input = (Input){.kind = like_f3 ? INPUT_ANSWER_OR_F3 : INPUT_ANSWER,
                         .column = int_max(numbers[1] - 1, 0)};
        return 1;
    }
    if (last == '~' && (numbers[0] == PASTE_START || numbers[0] == PASTE_END)) {
        decoder->pasting = numbers[0] == PASTE_START;
        return 0;
    }
    if (marker == '>' && last == 'c')
        return emit(input, INPUT_IDENTITY, identity_of_attributes(numbers));
    /* Other reports on the device, its status and the focus are no keys. */
    if (marker || last == 'n' || (bare && (last == 'I' || last == 'O')))
        return 0;
    if ((last == '~' && numbers[0] == 3) || (last == 'P' && bare)) /* the second is st's */
        return emit_key(decoder, PRESS_DELETE, input);
    return emit_key(decoder, last == 'Z' ? PRESS_BACK_TAB : arrow_or_other(last), input);
}

static int continue_sequence(InputDecoder *decoder, uint8_t byte, Input *input)
{
    if (byte >= '@' || byte == '$') /* rxvt ends its shifted keys with $ */
        return finish_sequence(decoder, byte, input);
    if (byte >= '<') {
        decoder->sequence.marker = byte;
        return 0;
    }
    int *count = &decoder->sequence.count;
    *count += *count == 0;
    if (byte == ';' && *count <= 3)
        ++*count;
    /* urxvt reports a drag outside its window with negative numbers, which here stay 0. */
    if (!isdigit(byte))
        decoder->sequence.negative = byte == '-';
    else if (*count <= 3 && !decoder->sequence.negative) {
        int *number = &decoder->sequence.numbers[*count - 1];
        *number = *number > MOST_NUMBER / 10 ? MOST_NUMBER : 10 * *number + (byte - '0');
    }
    return 0;
}

/* Konsole and GNOME Terminal put a modifier's number before the last letter. */
static int continue_keypad_key(InputDecoder *decoder, uint8_t byte, Input *input)
{
    if (isdigit(byte) || byte == ';')
        return 0;
    decoder->state = AT_REST;
    return emit_key(decoder, byte == 'M' ? PRESS_ENTER : arrow_or_other(byte), input);
}

static int continue_old_mouse_report(InputDecoder *decoder, uint8_t byte, Input *input)
{
    /* The subtraction wraps, since xterm sends 0 for a place beyond the last that fits a byte. */
    decoder->sequence.numbers[decoder->sequence.count++] = (uint8_t)(byte - OLD_MOUSE_OFFSET);
    if (decoder->sequence.count < 3)
        return 0;
    decoder->state = AT_REST;
    return emit_mouse(decoder, false, input);
}

/* The terminal's name comes after >|. The background comes as 11;rgb:R/G/B, with one to four
 * hexadecimal digits for each channel. */
static int finish_string(const InputDecoder *decoder, Input *input)
{
    const char *text = decoder->sequence.text, *before = strchr(text, ':');
    if (strncmp(text, ">|", 2) == 0)
        return emit(input, INPUT_IDENTITY, identity_of_name(text + 2));
    if (strncmp(text, "11;rgb", strlen("11;rgb")) != 0 || !before)
        return 0;
    int color = 0;
    for (int channel = 0; channel < 3; channel++) {
        size_t digits = *before ? strspn(before + 1, "0123456789abcdefABCDEF") : 0;
        char *end;
        if (digits < 1 || digits > 4)
            return 0;
        long level = strtol(before + 1, &end, 16), full = (1L << 4 * digits) - 1;
        if (end != before + 1 + digits)
            return 0;
        color = color << 8 | (int)((255 * level + full / 2) / full);
        before = end;
    }
    return emit(input, INPUT_BACKGROUND, color);
}

static int continue_string(InputDecoder *decoder, uint8_t byte, Input *input)
{
    if (byte == '\a' || byte == ESCAPE) {
        decoder->state = byte == ESCAPE ? AFTER_STRING : AT_REST;
        return finish_string(decoder, input);
    }
    if (decoder->sequence.count + 1 < (int)sizeof decoder->sequence.text)
        decoder->sequence.text[decoder->sequence.count++] = (char)byte;
    return 0;
}

/* Takes a byte that continues no sequence. An unfinished one is dropped. */
static int start_afresh(InputDecoder *decoder, uint8_t byte, Input inputs[2])
{
    bool after_escape = decoder->state == AFTER_ESCAPE || decoder->state == AFTER_STRING;
    bool pending = input_escape_pending(decoder);
    memset(&decoder->sequence, 0, sizeof decoder->sequence);
    decoder->state = byte == ESCAPE ? AFTER_ESCAPE : AT_REST;
    if (after_escape && (byte == '[' || byte == 'O' || byte == ']' || byte == 'P')) {
        decoder->state = byte == '[' ? IN_SEQUENCE : byte == 'O' ? IN_KEYPAD_KEY : IN_STRING;
        return 0;
    }
    /* These are the Linux console's Shift-Tab, and Option with an arrow in macOS's Terminal. */
    if (pending && (byte == '\t' || byte == 'b' || byte == 'f'))
        return emit_key(decoder, byte == '\t' ? PRESS_BACK_TAB : PRESS_OTHER, inputs);
    int count = pending ? emit_key(decoder, PRESS_ESCAPE, inputs) : 0;
    return byte == ESCAPE ? count : count + emit_byte(decoder, byte, &inputs[count]);
}

int input_feed(InputDecoder *decoder, uint8_t byte, Input inputs[2])
{
    bool printable = byte >= ' ' && byte < 0x7f;
    if (decoder->state == IN_SEQUENCE && printable)
        return continue_sequence(decoder, byte, inputs);
    if (decoder->state == IN_KEYPAD_KEY && printable)
        return continue_keypad_key(decoder, byte, inputs);
    if (decoder->state == IN_OLD_MOUSE_REPORT && byte != ESCAPE)
        return continue_old_mouse_report(decoder, byte, inputs);
    if (decoder->state == IN_CONSOLE_KEY && printable) {
        decoder->state = AT_REST;
        return emit_key(decoder, PRESS_OTHER, inputs);
    }
    /* A string opens with a number or a >. If not, it was Alt with ] or P, which must not swallow
     * more keys. */
    bool in_string = decoder->state == IN_STRING &&
                     (decoder->sequence.count > 0 || isdigit(byte) || byte == '>');
    if (in_string && (printable || byte == '\a' || byte == ESCAPE))
        return continue_string(decoder, byte, inputs);
    if (decoder->state == AFTER_STRING && byte == '\\') {
        decoder->state = AT_REST;
        return 0;
    }
    return start_afresh(decoder, byte, inputs);
}

bool input_escape_pending(const InputDecoder *decoder)
{
    return decoder->state == AFTER_ESCAPE && !decoder->sequence.escape_reported &&
           !decoder->pasting;
}

Input input_take_escape(InputDecoder *decoder)
{
    decoder->sequence.escape_reported = true;
    return (Input){.kind = INPUT_KEY, .key = PRESS_ESCAPE};
}

bool burst_continues(Burst *burst, int way, double time)
{
    double gap = time - burst->time;
    bool continues = way == burst->way && gap < clamp(2 * burst->gap, BURST_GAP, LONGEST_BURST_GAP);
    *burst = (Burst){way, time, continues ? gap : 0};
    return continues;
}
