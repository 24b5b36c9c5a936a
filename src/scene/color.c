#include "scene/color.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

enum { WHEEL_HUES = 12 };

/* The wheel comes first. Its yellows are darker than the pure hue, and its blues lighter. */
static const struct {
    const char *name;
    Color color;
} named[] = {
    {"red", 0xf03c3c},        {"orange", 0xf87c14}, {"yellow", 0xdcb000},  {"lime", 0x80c010},
    {"green", COLOR_CLASSIC}, {"teal", 0x10bc94},   {"cyan", 0x10b4d8},    {"azure", 0x2890f8},
    {"blue", 0x5070ff},       {"purple", 0x9860f8}, {"magenta", 0xdc48e0}, {"pink", 0xf8509c},
    {"white", 0xffffff},      {"grey", 0x909090},   {"gray", 0x909090},    {"black", 0x000000},
};

bool color_parse(const char *text, size_t length, Color *color)
{
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (strlen(named[i].name) == length && strncasecmp(text, named[i].name, length) == 0) {
            *color = named[i].color;
            return true;
        }
    }
    if ((length != 4 && length != 7) || text[0] != '#' ||
        strspn(text + 1, "0123456789abcdefABCDEF") != length - 1)
        return false;
    char digits[7] = {0};
    for (size_t i = 0; i < 6; i++)
        digits[i] = text[1 + (length == 4 ? i / 2 : i)];
    *color = (Color)strtoul(digits, NULL, 16);
    return true;
}

Color color_wheel(double turns)
{
    double place = (turns - floor(turns)) * WHEEL_HUES;
    int hue = (int)place;
    return color_mix(named[hue % WHEEL_HUES].color, named[(hue + 1) % WHEEL_HUES].color,
                     place - hue);
}

Color color_mix(Color from, Color to, double share)
{
    Color mixed = 0;
    for (int channel = 0; channel < 3; channel++) {
        int start = color_channel(from, channel);
        mixed = mixed << 8 | (Color)(start + (color_channel(to, channel) - start) * share + 0.5);
    }
    return mixed;
}
