#include "app/report.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/quote.h"

void report_compose(char *text, size_t size, const Problem *problem, const char *file)
{
    if (!file || problem->in_options)
        snprintf(text, size, "%s", problem->text);
    else if (problem->line)
        snprintf(text, size, "%s:%u: %s", file, problem->line, problem->text);
    else
        snprintf(text, size, "%s: %s", file, problem->text);
}

int report_problem(const Problem *problem, const char *file)
{
    char text[4 * sizeof problem->text];
    report_compose(text, sizeof text, problem, file);
    setlocale(LC_CTYPE, ""); /* drawing may have changed it */
    fputs("ballbounce: ", stderr);
    quote_for_reading(stderr, text);
    fputc('\n', stderr);
    return problem->in_options ? EXIT_USAGE : EXIT_FAILURE;
}

int report_output(FILE *out)
{
    if (fflush(out) == 0 && !ferror(out))
        return EXIT_SUCCESS;
    Problem problem;
    problem_at(&problem, 0, "cannot write the output: %s; send it elsewhere", strerror(errno));
    return report_problem(&problem, NULL);
}
