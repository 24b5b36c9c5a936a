#include "scene/letters/sequence.h"

#include <ctype.h>
#include <string.h>

enum { ESCAPE = 0x1b, MOST_NUMBER = 99999 };

/* The numbers of the command m. Those of the background are ten higher. */
enum {
    RESET,
    BOLD,
    DIM,
    REVERSE = 7,
    CONCEAL,
    NORMAL = 22,
    UNREVERSE = 27,
    REVEAL,
    INK = 30,
    FINE_INK = 38,
    OWN_INK,
    BRIGHT_INK = 90,
    FINE_UNDERLINE = 58
};
enum { BY_CHANNELS = 2, BY_NUMBER = 5 };

static const char *read_control(const char *at, const char *end, Sequence *sequence)
{
    bool plain = true;
    sequence->count = 1;
    sequence->kind = (char)(at < end && (*at == '?' || *at == '!') ? *at++ : '[');
    for (; at < end && *at >= ' ' && *at < '@'; at++) {
        int *number = &sequence->numbers[sequence->count - 1];
        if (isdigit((unsigned char)*at))
            *number = int_min(10 * *number + (*at - '0'), MOST_NUMBER);
        else if ((*at == ';' || *at == ':') && sequence->count < SEQUENCE_MOST_NUMBERS)
            sequence->after_colon[sequence->count++] = *at == ':';
        else
            plain = false;
    }
    if (at == end || *at < '@' || *at > '~')
        return at;
    sequence->command = (char)(plain ? *at : 0);
    return at + 1;
}

Sequence sequence_take(Span *rest)
{
    Sequence sequence = {0};
    const char *at = rest->start + 1, *end = rest->start + rest->length;
    if (at < end && *at == '[') {
        at = read_control(at + 1, end, &sequence);
    } else if (at < end && *at && strchr("]PX^_k", *at)) {
        /* A string, such as a title or a link. The escape that may end it is read by itself. */
        while (at < end && *at != '\a' && *at != ESCAPE && *at != '\n' && *at != '\0')
            at++;
    } else {
        for (; at < end && *at >= ' ' && *at < '0'; at++)
            sequence.kind = *at;
        if (at < end && *at >= '0' && *at <= '~')
            sequence.command = *at++;
    }
    *rest = (Span){at, (size_t)(end - at)};
    return sequence;
}

/* The colour that follows the number at `*i`, which is moved on to its end. */
static Color take_fine_color(const Sequence *sequence, int *i)
{
    const int *numbers = sequence->numbers + *i;
    int left = sequence->count - 1 - *i;
    if (left >= 2 && numbers[1] == BY_NUMBER) {
        *i += 2;
        return color_numbered((uint8_t)numbers[2]);
    }
    if (left < 4 || numbers[1] != BY_CHANNELS) {
        *i += left;
        return COLOR_UNSET;
    }
    /* With colons, the name of a colour space may come first. */
    int skip = sequence->after_colon[*i + 5];
    *i += 4 + skip;
    return (Color)((numbers[2 + skip] & 0xff) << 16 | (numbers[3 + skip] & 0xff) << 8 |
                   (numbers[4 + skip] & 0xff));
}

void sequence_set_pen(const Sequence *sequence, Letter *pen)
{
    for (int i = 0; i < sequence->count; i++) {
        int code = sequence->numbers[i];
        bool behind = code / 10 == INK / 10 + 1 || code / 10 == BRIGHT_INK / 10 + 1;
        Color *color = behind ? &pen->paper : &pen->ink;
        code -= 10 * behind;
        if (sequence->after_colon[i])
            continue;
        if (code == RESET)
            *pen = PLAIN_LETTER;
        else if (code == BOLD || code == DIM || code == NORMAL)
            pen->weight = (int8_t)((code == BOLD) - (code == DIM));
        else if (code == REVERSE || code == UNREVERSE)
            pen->reversed = code == REVERSE;
        else if (code == CONCEAL || code == REVEAL)
            pen->concealed = code == CONCEAL;
        else if (code == FINE_INK || code == OWN_INK)
            *color = code == OWN_INK ? COLOR_UNSET : take_fine_color(sequence, &i);
        else if (code == FINE_UNDERLINE)
            take_fine_color(sequence, &i);
        else if (code >= INK && code < INK + 8)
            *color = color_numbered((uint8_t)(code - INK));
        else if (code >= BRIGHT_INK && code < BRIGHT_INK + 8)
            *color = color_numbered((uint8_t)(8 + code - BRIGHT_INK));
    }
}
