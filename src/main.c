#include <locale.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#include "app/batch.h"
#include "app/live/live.h"
#include "app/report.h"
#include "base/random.h"
#include "scene/source.h"

/* Short enough to read off the status line and type again. */
static uint64_t fresh_seed(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    Random random = random_stream((uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec,
                                  (uint64_t)getpid());
    return random_below(&random, 1000000);
}

static int describe(const Options *options)
{
    if (options->help)
        options_write_help(stdout);
    else if (options->version)
        puts(PACKAGE_STRING);
    else
        for (size_t i = 0; i < BUILTIN_COUNT; i++)
            printf("%-10s%s\n", BUILTINS[i].name, BUILTINS[i].summary);
    return report_output();
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, ""); /* not LC_ALL, which would change how numbers read */
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    signal(SIGPIPE, SIG_DFL); /* a closed pipe ends it quietly, whatever the parent had set */
    signal(SIGXFSZ, SIG_IGN); /* a file past its limit is a failed write like any other */

    Options options;
    Problem problem;
    if (!options_parse(&options, argc, argv, fresh_seed(), &problem))
        return report_problem(&problem, NULL);
    if (options.help || options.version || options.list)
        return describe(&options);

    options.charset = charset_choose(options.charset);
    Source source;
    if (!source_open(&source, options.scene, &problem))
        return report_problem(&problem, source.name);
    if (!options.output)
        return live_run(&options, source);
    int status = batch_run(&options, &source);
    source_free(&source);
    return status;
}
