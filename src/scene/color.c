#include "scene/color.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/vec.h"

/* The eye tells no more hues apart, and balls that share a colour are cheaper to send. */
enum { WHEEL_STEPS = 72 };

/* The wheel comes first. Its yellows are darker than the pure hue, and its blues lighter. */
static const struct {
    const char *name;
    Color color;
} named[] = {
    {"red", 0xf03c3c},        {"orange", 0xf87c14}, {"yellow", 0xdcb000},  {"lime", 0x80c010},
    {"green", COLOR_CLASSIC}, {"teal", 0x10bc94},   {"cyan", 0x10b4d8},    {"azure", 0x2890f8},
    {"blue", 0x5070ff},       {"purple", 0x9860f8}, {"magenta", 0xdc48e0}, {"pink", 0xf8509c},
    {"white", 0xffffff},      {"grey", 0x909090},   {"gray", 0x909090},    {"black", 0x000000},
    {"speed", COLOR_SPEED},
};

bool color_parse(const char *text, size_t length, Color *color)
{
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (strlen(named[i].name) == length && strncasecmp(text, named[i].name, length) == 0) {
            *color = named[i].color;
            return true;
        }
    }
    if (length > 0 && length <= 3 && strspn(text, "0123456789") == length) {
        unsigned long number = strtoul(text, NULL, 10);
        *color = color_numbered((uint8_t)number);
        return number <= UINT8_MAX;
    }
    if ((length != 4 && length != 7) || text[0] != '#')
        return false;
    char digits[7] = {0};
    for (size_t i = 0; i < 6; i++)
        digits[i] = text[1 + (length == 4 ? i / 2 : i)];
    *color = (Color)strtoul(digits, NULL, 16);
    return strspn(digits, "0123456789abcdefABCDEF") == 6;
}

ColorText color_format(Color color)
{
    ColorText written = {"speed"};
    if (color & COLOR_NUMBERED)
        snprintf(written.text, sizeof written.text, "%d", color_number(color));
    else if (color != COLOR_SPEED)
        snprintf(written.text, sizeof written.text, "#%06x", (unsigned)color & 0xffffff);
    return written;
}

Color color_on_wheel(const Color hues[WHEEL_HUES], double turns)
{
    double place = (turns - floor(turns)) * WHEEL_HUES;
    int hue = (int)place;
    return color_mix(hues[hue % WHEEL_HUES], hues[(hue + 1) % WHEEL_HUES], place - hue);
}

Color color_wheel(double turns)
{
    Color hues[WHEEL_HUES];
    for (int hue = 0; hue < WHEEL_HUES; hue++)
        hues[hue] = named[hue].color;
    return color_on_wheel(hues, round(turns * WHEEL_STEPS) / WHEEL_STEPS);
}

const char *color_hue_name(uint32_t hue)
{
    return named[hue % WHEEL_HUES].name;
}

uint32_t color_hue_number(Color color)
{
    uint32_t hue = 0;
    while (hue < WHEEL_HUES && named[hue].color != color)
        hue++;
    return hue;
}

Color color_of_speed(double speed, double scale)
{
    enum { BLUE = 8, STEPS = 16 };
    double heat = scale > 0 ? round(lesser(speed / scale / 2, 1) * STEPS) / STEPS : 0;
    return color_wheel(BLUE * (1 - heat) / WHEEL_HUES);
}

bool color_find_hue(Color color, double *turns)
{
    for (int hue = 0; hue < WHEEL_HUES && color < COLOR_UNSET; hue++) {
        /* Project the colour on the line to the next hue, and see whether that moves it. */
        Color from = named[hue].color, to = named[(hue + 1) % WHEEL_HUES].color;
        double along = 0, span = 0, miss = 0;
        for (int channel = 0; channel < 3; channel++) {
            int step = color_channel(to, channel) - color_channel(from, channel);
            along += step * (color_channel(color, channel) - color_channel(from, channel));
            span += step * step;
        }
        double share = clamp(along / span, 0, 1);
        Color nearest = color_mix(from, to, share);
        for (int channel = 0; channel < 3; channel++)
            miss += abs(color_channel(nearest, channel) - color_channel(color, channel));
        if (miss <= 2) {
            *turns = (hue + share) / WHEEL_HUES;
            return true;
        }
    }
    return false;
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
