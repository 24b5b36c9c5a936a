#include "term/identity.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

/* The versions from which each has direct colour, has mosaics, and draws them in thirds. */
static const struct {
    const char *name;
    double direct_color, mosaic, thirds;
} known[] = {
    {"kitty", 0, 0, 0.34},        {"foot", 0, 0, 0},           {"ghostty", 0, 0, 0},
    {"Konsole", 0, 22.12, 0},     {"VTE", 3600, 6000, 0},      {"XTerm(", 331, INFINITY, 0},
    {"xterm.js", 0, INFINITY, 0}, {"WezTerm", 0, INFINITY, 0}, {"iTerm2", 0, INFINITY, 0},
    {"mintty", 0, INFINITY, 0},
};

static int identify(const char *name, double version)
{
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strncasecmp(name, known[i].name, strlen(known[i].name)) == 0)
            return (version >= known[i].direct_color) * FINERY_DIRECT_COLOR |
                   (version >= known[i].mosaic) * FINERY_MOSAIC |
                   (version < known[i].thirds) * FINERY_QUARTERS;
    return 0;
}

int identity_of_name(const char *name)
{
    return identify(name, strtod(name + strcspn(name, "0123456789"), NULL));
}

/* An older VTE, as in GNOME and Xfce, gives no name. No other terminal of that class of device has
 * so high a version. */
int identity_of_attributes(const int numbers[3])
{
    return (numbers[0] == 65 || numbers[0] == 61) && numbers[2] == 1 ? identify("VTE", numbers[1])
                                                                     : 0;
}
