#include "base/number.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool number_parse(const char *text, size_t length, double *value)
{
    for (size_t i = 0; i < length; i++)
        if (text[i] == 'x' || text[i] == 'X') /* "0x10" is a size mistyped, not sixteen */
            return false;
    char *end;
    *value = strtod(text, &end);
    return length > 0 && end == text + length;
}

bool number_parse_whole(const char *text, size_t length, uint64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return length > 0 && end == text + length && errno == 0 && !memchr(text, '-', length);
}

NumberText number_format(double value)
{
    NumberText number;
    value += 0.0; /* turns -0 into 0 */
    snprintf(number.text, sizeof number.text, "%.15g", value);
    if (strtod(number.text, NULL) != value)
        snprintf(number.text, sizeof number.text, "%.17g", value);
    return number;
}
