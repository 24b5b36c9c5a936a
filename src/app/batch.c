#include "app/batch.h"

#include <stdlib.h>
#include <unistd.h>

#include "app/report.h"
#include "app/run.h"
#include "term/terminal.h"

/* Real seconds before a long run shows its progress, and between updates of that. */
#define PROGRESS_AFTER 1.0
#define PROGRESS_EVERY 0.2

/* Tests of a pair between two looks at the clock. */
enum { SLICE_WORK = 200000 };

static SimStatus simulate(Run *run, const Output *output, Export *export, double duration)
{
    /* Rows that scroll by are their own sign of life. */
    bool shows_progress = isatty(STDERR_FILENO) && !(output->streams && isatty(STDOUT_FILENO));
    double progress_due = terminal_clock() + PROGRESS_AFTER;
    int written = 0;
    SimStatus status;
    while ((status = run_advance(run, instant_at(duration), SLICE_WORK, output->collision,
                                 export)) == SIM_BUSY) {
        if (!shows_progress || terminal_clock() < progress_due)
            continue;
        double done = run->sim.now.seconds;
        written = fprintf(stderr, "\rballbounce: %3.0f%% (%.1f of %g s)",
                          floor(100 * done / duration), done, duration);
        fflush(stderr);
        progress_due = terminal_clock() + PROGRESS_EVERY;
    }
    if (written > 0)
        fprintf(stderr, "\r%*s\r", written - 1, "");
    return status;
}

static bool produce(Run *run, const Options *options, Export *export, Problem *problem)
{
    const Output *output = options->output;
    double duration = isnan(options->duration) ? output->usual_duration : options->duration;
    if (output->begin)
        output->begin(export);
    /* No time passes in no time, so --dump shows even a jammed scene as it starts. */
    if (duration > 0 && simulate(run, output, export, duration) == SIM_JAMMED)
        return problem_at(problem, 0,
                          "ball %u is jammed at %g s, bouncing with no room to move; give it more "
                          "room or a smaller radius",
                          run->sim.jammed_ball + 1, run->sim.now.seconds);
    return !output->finish || output->finish(export, problem);
}

int batch_run(const Options *options, const Source *source)
{
    bool pictured = options->output->pictured;
    Size size = options->size;
    if (size.columns == 0 && !(pictured && screen_measure(&size)))
        size = (Size){80, 24};
    Display display = options_display(options, size, pictured ? screen_cell_aspect() : 0);
    SceneWishes wishes = options->wishes;
    wishes.aspect = viewport_aspect(display);

    Scene scene;
    Problem problem;
    if (!scene_setup(&scene, source, &wishes, &problem))
        return report_problem(&problem, source->name);
    Run run;
    run_start(&run, scene);
    if (pictured)
        run_show(&run, display);
    Export export = {.out = stdout,
                     .scene = &run.scene,
                     .sim = &run.sim,
                     .picture = pictured ? &run.picture : NULL,
                     .color = options_want_color(options),
                     .background = options->background,
                     .explain = options->explain};
    bool produced = produce(&run, options, &export, &problem);
    int status = report_output();
    if (!produced && status == 0)
        status = report_problem(&problem, source->name);
    free(export.records);
    run_free(&run);
    return status;
}
