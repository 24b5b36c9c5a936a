#include "base/problem.h"

#include <stdarg.h>
#include <stdio.h>

bool problem_at(Problem *problem, uint32_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *problem = (Problem){.line = line};
    vsnprintf(problem->text, sizeof problem->text, format, arguments);
    va_end(arguments);
    return false;
}

bool problem_in_options(Problem *problem, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    *problem = (Problem){.in_options = true};
    vsnprintf(problem->text, sizeof problem->text, format, arguments);
    va_end(arguments);
    return false;
}
