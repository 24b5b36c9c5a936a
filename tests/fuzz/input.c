/* libFuzzer harness: any bytes from a terminal decode to sane inputs and walls within the world,
 * and an answer after them is still heard. */
#include <stdlib.h>

#include "app/editor.h"

static void check(bool holds)
{
    if (!holds)
        abort();
}

static void take(Input input, Editor *editor, World *world, const Viewport *view)
{
    check(input.key >= 0 && input.key <= PRESS_OTHER && input.column >= 0 && input.row >= 0);
    if (input.kind == INPUT_ANSWER)
        return;
    if (input.kind == INPUT_KEY && input.key == 'd')
        editor_toggle_keys(editor, view);
    Edit edit = editor_take(editor, input, world, view);
    if (edit.kind != EDIT_WALL)
        return;
    Vec end = edit.wall.b;
    check(end.x >= 0 && end.x <= world->size.x && end.y >= 0 && end.y <= world->size.y);
    world_add_wall(world, edit.wall);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    World world = {.size = {100, 96}};
    Viewport view = viewport_fit(world.size, 80, 24, true);
    InputDecoder decoder = {0};
    Editor editor = {0};
    Input inputs[2];
    int count = 0;
    for (size_t i = 0; i < size; i++) {
        count = input_feed(&decoder, data[i], inputs);
        for (int k = 0; k < count; k++)
            take(inputs[k], &editor, &world, &view);
        if (i % 7 == 0 && input_escape_pending(&decoder))
            take(input_take_escape(&decoder), &editor, &world, &view);
    }
    for (const char *answer = "\033[5;9R"; *answer; answer++)
        count = input_feed(&decoder, (uint8_t)*answer, inputs);
    check(count == 1 && inputs[0].kind == INPUT_ANSWER);
    world_free(&world);
    return 0;
}
