#include "base/phrase.h"

#include <stdarg.h>
#include <stdio.h>

Phrase phrase(const char *format, ...)
{
    Phrase written;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(written.text, sizeof written.text, format, arguments);
    va_end(arguments);
    return written;
}
