/* libFuzzer harness: any bytes from a terminal decode to sane inputs, nothing in a paste is a key,
 * and an answer after them is still heard. */
#include <stdlib.h>

#include "term/input.h"

static void check(bool holds)
{
    if (!holds)
        abort();
}

static void check_input(Input input, bool pasting)
{
    int most = input.kind == INPUT_BACKGROUND ? 0xffffff : pasting ? 0xff : PRESS_OTHER;
    check(input.key >= (input.kind == INPUT_WHEEL ? -1 : 0) && input.key <= most &&
          input.column >= 0 && input.row >= 0);
    check(pasting ? input.kind >= INPUT_TEXT : input.kind != INPUT_TEXT);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    InputDecoder decoder = {0};
    Input inputs[2];
    int count = 0;
    for (size_t i = 0; i < size; i++) {
        count = input_feed(&decoder, data[i], inputs);
        for (int k = 0; k < count; k++)
            check_input(inputs[k], decoder.pasting);
        if (i % 7 == 0 && input_escape_pending(&decoder))
            check_input(input_take_escape(&decoder), decoder.pasting);
    }
    for (const char *answer = "\033[5;9R"; *answer; answer++)
        count = input_feed(&decoder, (uint8_t)*answer, inputs);
    check(count == 1 && inputs[0].kind == INPUT_ANSWER);
    return 0;
}
