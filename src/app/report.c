#include "app/report.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/quote.h"

Phrase report_compose(const Problem *problem, const char *file)
{
    if (!file || problem->in_options)
        return phrase("%s", problem->text);
    return problem->line ? phrase("%.1000s:%u: %s", file, problem->line, problem->text)
                         : phrase("%.1000s: %s", file, problem->text);
}

int report_problem(const Problem *problem, const char *file)
{
    setlocale(LC_CTYPE, ""); /* drawing may have changed it */
    fputs("ballbounce: ", stderr);
    quote_for_reading(stderr, report_compose(problem, file).text);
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
