#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "app/batch.h"
#include "app/live/live.h"
#include "app/report.h"
#include "base/files.h"
#include "base/random.h"
#include "scene/source.h"
#include "term/charset.h"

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
    return report_output(stdout);
}

static int play(const Options *options)
{
    Source *scenes = options->scenes;
    int count = options->scene_count, status = EXIT_SUCCESS;
    for (Source *source = scenes; source < scenes + count && status == EXIT_SUCCESS; source++) {
        Problem problem;
        if (source_open(source, &problem)) {
            if (source_hides_file(source))
                fprintf(stderr, "ballbounce: " HIDDEN_FILE_NOTICE "\n", source->name, source->name);
            continue;
        }
        if (source > scenes && source[-1].builtin == &BUILTIN_TEXT && !source->builtin &&
            !files_exists(source->name))
            problem_at(&problem, 0,
                       "no such scene; if it is a word of --text, put quotes round them all");
        status = report_problem(&problem, source->name);
    }
    if (status == EXIT_SUCCESS && !options->output)
        return live_run(options);
    Source usual = source_of_builtin(&BUILTINS[0]);
    if (status == EXIT_SUCCESS)
        status = batch_run(options, count ? scenes : &usual);
    for (int i = 0; i < count; i++)
        source_free(&scenes[i]);
    return status;
}

int main(int argc, char **argv)
{
    setlocale(LC_CTYPE, ""); /* not LC_ALL, which would change how numbers read */
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    signal(SIGPIPE, SIG_DFL); /* a closed pipe ends it quietly, whatever the parent had set */
    signal(SIGXFSZ, SIG_IGN); /* a file past its limit is a failed write like any other */

    Options options;
    Problem problem;
    bool parsed = options_parse(&options, argc, argv, fresh_seed(), &problem);
    options.states_charset = options.charset != CHARSET_AUTO;
    options.charset = charset_choose(options.charset);
    int status = !parsed                                           ? report_problem(&problem, NULL)
                 : options.help || options.version || options.list ? describe(&options)
                                                                   : play(&options);
    free(options.scenes);
    return status;
}
