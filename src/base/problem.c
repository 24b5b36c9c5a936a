#include "base/problem.h"

#include <stdarg.h>
#include <stdio.h>

bool problem_set(Problem *problem, bool in_options, uint32_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *problem = (Problem){.in_options = in_options, .line = line};
    vsnprintf(problem->text, sizeof problem->text, format, arguments);
    va_end(arguments);
    return false;
}
