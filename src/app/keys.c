#include "app/keys.h"

#include "sim/memory.h"
#include "term/input.h"

const Binding BINDINGS[] = {
    {REQUEST_QUIT, {'q', 'Q'}, "q", "quit"},
    {REQUEST_PAUSE, {' ', 'p'}, "Space, p", "pause or go on"},
    {REQUEST_JUMP, {'n'}, "n", "jump to next collision"},
    {REQUEST_FASTER, {PRESS_UP}, "Up", "play faster"},
    {REQUEST_SLOWER, {PRESS_DOWN}, "Down", "play slower"},
    {REQUEST_MORE_BALLS, {'+', '='}, "+", "more balls"},
    {REQUEST_FEWER_BALLS, {'-', '_'}, "-", "fewer balls"},
    {REQUEST_NEXT_SCENE, {'\t'}, "Tab", "next scene"},
    {REQUEST_PREVIOUS_SCENE, {PRESS_BACK_TAB}, "Shift-Tab", "previous scene"},
    {REQUEST_RESTART, {'r'}, "r", "restart"},
    {REQUEST_GRAVITY, {'g'}, "g", "gravity on or off"},
    {REQUEST_TRAILS, {'t'}, "t", "trails on or off"},
    {REQUEST_STATUS, {'i'}, "i", "status line"},
    {REQUEST_EXPLAIN, {'e'}, "e", "explain collisions"},
    {REQUEST_NONE, {0}, "Click", "pick ball to explain"},
    {REQUEST_NONE, {0}, "Left drag", "draw a wall"},
    {REQUEST_DRAW, {'d'}, "d", "draw by keyboard"},
    {REQUEST_UNDO,
     {'u', PRESS_BACKSPACE, PRESS_DELETE},
     "u, Backspace, Delete",
     "take back a wall"},
    {REQUEST_SAVE, {'s'}, "s", "save the scene"},
    {REQUEST_HELP, {'?'}, "?", "these keys"},
    {REQUEST_REDRAW, {CONTROL('L')}, "Ctrl-L", "redraw"},
    {REQUEST_NONE, {0}, "Ctrl-Z, Ctrl-C", "suspend, interrupt"},
};

const size_t BINDING_COUNT = COUNT_OF(BINDINGS);

Request keys_request(int key)
{
    for (size_t i = 0; key != 0 && i < BINDING_COUNT; i++)
        for (size_t k = 0; k < COUNT_OF(BINDINGS[i].keys); k++)
            if (BINDINGS[i].keys[k] == key)
                return BINDINGS[i].request;
    return REQUEST_NONE;
}
