#include "term/input.h"

enum {
    ESCAPE = 0x1b,
    MOST_NUMBER = 99999,
    MOUSE_NO_BUTTON = 3,
    MOUSE_MODIFIERS = 4 | 8 | 16,
    MOUSE_MOVED = 32,
    OLD_MOUSE_OFFSET = 32,
};

static int emit_key(Input *input, int key)
{
    *input = (Input){.kind = INPUT_KEY, .key = key};
    return 1;
}

static int plain_key(uint8_t byte)
{
    if (byte == '\r' || byte == '\n')
        return PRESS_ENTER;
    return byte == 0x7f || byte == '\b' ? PRESS_BACKSPACE : byte;
}

static int final_key(const InputDecoder *decoder, uint8_t byte)
{
    if (byte >= 'A' && byte <= 'D')
        return PRESS_UP + (byte - 'A');
    if (byte == 'Z')
        return PRESS_BACK_TAB;
    return byte == '~' && decoder->numbers[0] == 3 ? PRESS_DELETE : PRESS_OTHER;
}

static int emit_mouse(const InputDecoder *decoder, bool released, Input *input)
{
    int button = decoder->numbers[0] & ~MOUSE_MODIFIERS;
    *input = (Input){.column = decoder->numbers[1] - 1, .row = decoder->numbers[2] - 1};
    if (button == MOUSE_NO_BUTTON || (button == 0 && released))
        input->kind = INPUT_MOUSE_UP;
    else if (button == 0 || button == MOUSE_MOVED)
        input->kind = button == 0 ? INPUT_MOUSE_DOWN : INPUT_MOUSE_DRAG;
    else
        return 0;
    return input->column >= 0 && input->row >= 0;
}

static int finish_sequence(InputDecoder *decoder, uint8_t byte, Input *input)
{
    bool bare = decoder->count == 0 && decoder->marker == 0;
    decoder->state = AT_REST;
    if (bare && (byte == 'M' || byte == '[')) { /* the Linux console's F1 is ESC [ [ A */
        decoder->state = byte == 'M' ? IN_OLD_MOUSE_REPORT : BEFORE_LAST_BYTE;
        return 0;
    }
    if (decoder->marker == '<')
        return decoder->count == 3 && (byte == 'M' || byte == 'm') &&
               emit_mouse(decoder, byte == 'm', input);
    if (byte == 'R' && decoder->count == 2) {
        *input = (Input){.kind = INPUT_ANSWER};
        return 1;
    }
    /* Reports on the device, its status and the focus are no keys. */
    if (decoder->marker || byte == 'n' || (bare && (byte == 'I' || byte == 'O')))
        return 0;
    return emit_key(input, final_key(decoder, byte));
}

static int continue_sequence(InputDecoder *decoder, uint8_t byte, Input *input)
{
    if (byte >= '@' || byte == '$') /* rxvt ends its shifted keys with $ */
        return finish_sequence(decoder, byte, input);
    if (byte >= '<') {
        decoder->marker = byte;
        return 0;
    }
    decoder->count += decoder->count == 0;
    if (byte == ';' && decoder->count <= 3)
        decoder->count++;
    if (byte >= '0' && byte <= '9' && decoder->count <= 3) {
        int *number = &decoder->numbers[decoder->count - 1];
        *number = *number > MOST_NUMBER / 10 ? MOST_NUMBER : 10 * *number + (byte - '0');
    }
    return 0;
}

int input_feed(InputDecoder *decoder, uint8_t byte, Input inputs[2])
{
    bool after_escape = decoder->state == AFTER_ESCAPE;
    if (after_escape && (byte == '[' || byte == 'O')) {
        *decoder = (InputDecoder){.state = byte == '[' ? IN_SEQUENCE : BEFORE_LAST_BYTE};
        return 0;
    }
    if (after_escape && byte == '\t' && !decoder->escape_reported) { /* the console's Shift-Tab */
        decoder->state = AT_REST;
        return emit_key(inputs, PRESS_BACK_TAB);
    }
    if (decoder->state == IN_OLD_MOUSE_REPORT && byte != ESCAPE) {
        decoder->numbers[decoder->count++] = byte - OLD_MOUSE_OFFSET;
        if (decoder->count < 3)
            return 0;
        decoder->state = AT_REST;
        return emit_mouse(decoder, false, inputs);
    }
    bool printable = byte >= ' ' && byte < 0x7f;
    if (decoder->state == IN_SEQUENCE && printable)
        return continue_sequence(decoder, byte, inputs);
    if (decoder->state == BEFORE_LAST_BYTE && printable) {
        decoder->state = AT_REST;
        return emit_key(inputs, byte == 'M' ? PRESS_ENTER : final_key(decoder, byte));
    }

    int count = input_escape_pending(decoder) ? emit_key(inputs, PRESS_ESCAPE) : 0;
    *decoder = (InputDecoder){.state = byte == ESCAPE ? AFTER_ESCAPE : AT_REST};
    return byte == ESCAPE ? count : count + emit_key(&inputs[count], plain_key(byte));
}

bool input_escape_pending(const InputDecoder *decoder)
{
    return decoder->state == AFTER_ESCAPE && !decoder->escape_reported;
}

Input input_take_escape(InputDecoder *decoder)
{
    decoder->escape_reported = true;
    return (Input){.kind = INPUT_KEY, .key = PRESS_ESCAPE};
}
