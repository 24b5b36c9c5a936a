#include "app/batch.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/report.h"
#include "app/run.h"
#include "sim/puzzle.h"
#include "term/clock.h"
#include "term/screen.h"

/* Real seconds before a long run shows its progress, and between updates of that. */
#define PROGRESS_AFTER 1.0
#define PROGRESS_EVERY 0.2

#define MOST_SAMPLE_ROWS 1e9
#define MOST_FRAMES 1e6

/* Tests of a pair between two looks at the clock. */
enum { SLICE_WORK = 200000 };

typedef struct {
    Run run;
    const Options *options;
    const Output *output;
    Export export;
    double progress_due; /* INFINITY if none is shown */
    int progress_width;
} Batch;

static void show_progress(Batch *batch)
{
    double done = batch->run.sim.now.seconds, duration = batch->export.duration;
    if (clock_now() < batch->progress_due)
        return;
    batch->progress_width = fprintf(stderr, "\rballbounce: %3.0f%% (%.1f of %g s)",
                                    floor(100 * done / duration), done, duration);
    fflush(stderr);
    batch->progress_due = clock_now() + PROGRESS_EVERY;
}

/* No time passes in no time, so an output shows even a jammed scene as it starts. */
static SimStatus simulate(Batch *batch, double until)
{
    SimStatus status = until > 0 ? SIM_BUSY : SIM_ARRIVED;
    while (status == SIM_BUSY) {
        show_progress(batch);
        status = run_advance(&batch->run, instant_at(until), SLICE_WORK, batch->output->collision,
                             &batch->export);
    }
    return status;
}

/* Three times 0.1 is a little more than 0.3. At fifteen digits it is what the user means. */
static double sample_time(double interval, uint64_t number)
{
    return strtod(phrase("%.15g", interval * (double)number).text, NULL);
}

static SimStatus simulate_with_samples(Batch *batch)
{
    bool films = batch->output->pictured;
    double duration = sample_time(batch->export.duration, 1), time,
           interval = films ? 1 / batch->options->fps : batch->options->sample_interval;
    SimStatus status = SIM_ARRIVED;
    for (uint64_t number = 0;
         status == SIM_ARRIVED && (time = sample_time(interval, number)) <= duration; number++) {
        status = simulate(batch, time);
        if (status == SIM_ARRIVED && !batch->output->sample(&batch->export))
            status = SIM_STOPPED;
    }
    if (films && status == SIM_ARRIVED)
        status = simulate(batch, greater(duration, batch->run.sim.now.seconds));
    return status;
}

static bool check_rows(const Batch *batch, Problem *problem)
{
    if (batch->output->pictured)
        return batch->export.duration * batch->options->fps <= MOST_FRAMES ||
               problem_in_options(problem, "--cast: the limit is a million frames; give a shorter "
                                           "--duration or a lower --fps");
    double interval = batch->options->sample_interval;
    double rows = (batch->export.duration / interval + 1) *
                  greater(batch->export.stats ? batch->run.scene.group_count + 1
                                              : batch->run.scene.world.ball_count,
                          1);
    return rows <= MOST_SAMPLE_ROWS ||
           problem_in_options(problem,
                              "--sample %g: that makes %.3g rows, and the limit is 1e9; give a "
                              "longer interval or a shorter --duration",
                              interval, rows);
}

static bool produce(Batch *batch, Problem *problem)
{
    const Output *output = batch->output;
    const Sim *sim = &batch->run.sim;
    if (output->sample && !check_rows(batch, problem))
        return false;
    /* The seed comes first, since a pipe may end the program at any moment. */
    const Scene *scene = &batch->run.scene;
    if (scene->by_chance && !batch->options->wishes.seed_given && !scene->states_seed &&
        !batch->options->output->tells_seed)
        fprintf(stderr, "ballbounce: --seed %" PRIu64 " repeats this run\n", scene->world.seed);
    /* Rows that scroll by are their own sign of life. */
    bool shows_progress = isatty(STDERR_FILENO) && !(output->heading && isatty(STDOUT_FILENO));
    batch->progress_due = shows_progress ? clock_now() + PROGRESS_AFTER : INFINITY;
    fputs(output->heading ? output->heading : "", batch->export.out);
    if (output->begin)
        output->begin(&batch->export);
    SimStatus status =
        output->sample ? simulate_with_samples(batch) : simulate(batch, batch->export.duration);
    if (batch->progress_width > 0)
        fprintf(stderr, "\r%*s\r", batch->progress_width - 1, "");
    if (status == SIM_JAMMED)
        return problem_at(problem, 0,
                          "ball %u is jammed at %g s, bouncing with no room to move; give it more "
                          "room or a smaller radius",
                          sim->world->numbers[sim->jammed_ball], sim->now.seconds);
    if (output == &OUTPUT_RESULT && !sim_has_ended(sim) &&
        (batch->options->race || (world_is_puzzle(sim->world) && sim->now.seconds < LONGEST_SHOT)))
        return problem_at(problem, 0, "no result, since a ball is still on its way after %g s",
                          sim->now.seconds);
    return !output->finish || output->finish(&batch->export, problem);
}

/* A puzzle waits unless it is aimed, and then a picture of it takes the whole shot. */
static Sheet begin_puzzle(Scene *scene, const Options *options, double *duration)
{
    bool is_picture = options->output->pictured || options->output == &OUTPUT_SVG;
    if (isnan(options->aim)) {
        *duration = 0;
        return sheet_of_question(scene);
    }
    Sheet sheet = is_picture ? sheet_of_answer(scene, options->aim) : (Sheet){0};
    if (is_picture && isnan(options->duration))
        *duration = sheet.seconds + 1;
    if (*duration < sheet.seconds) {
        free(sheet.marks);
        sheet = sheet_of_question(scene);
    }
    puzzle_shoot(&scene->world, options->aim);
    return sheet;
}

int batch_run(const Options *options, const Source *source)
{
    const Output *output = options->output;
    bool pictured = output->pictured;
    Size size = options->size;
    if (size.columns == 0 && !(pictured && screen_measure(&size)))
        size = (Size){80, 24};
    Display display = options_display(options, size, pictured ? screen_cell_aspect() : 0);
    SceneWishes wishes = options->wishes;
    options_shape_scene(options, display, &wishes);

    Scene scene;
    Problem problem;
    if (!scene_setup(&scene, source, &wishes, &problem) ||
        !options_suit_scene(options, &scene, &problem)) {
        scene_free(&scene);
        return report_problem(&problem, source->name);
    }
    double duration = isnan(options->duration) ? output->usual_duration : options->duration;
    Sheet sheet =
        world_is_puzzle(&scene.world) ? begin_puzzle(&scene, options, &duration) : (Sheet){0};

    Batch batch = {.options = options};
    Run *run = &batch.run;
    run_start(run, scene);
    /* A scene's own plot shows in a picture of the screen, but never changes what is written. */
    bool stats = options->stats || (pictured && scene.plot != PLOT_NONE);
    batch.output = stats && output->with_stats ? output->with_stats : output;
    if (pictured)
        run_show(run, display);
    else if (batch.output != output)
        run_measure(run);
    batch.export = (Export){.out = stdout,
                            .scene = &run->scene,
                            .sim = &run->sim,
                            .picture = pictured ? &run->picture : NULL,
                            .tally = &run->tally,
                            .sheet = sheet.marks ? &sheet : NULL,
                            .duration = duration,
                            .explain = options->explain,
                            .animate = options->animate,
                            .stats = stats,
                            .theme = options->background,
                            .no_background = options->no_background};
    batch.export.theme.depth = options_want_color(options) ? DEPTH_256 : DEPTH_NONE;
    batch.export.theme.mosaic = run->picture.frame.view.mosaic;
    bool produced = produce(&batch, &problem);
    int status = report_output(stdout);
    if (!produced && status == 0)
        status = report_problem(&problem, source->name);
    free(sheet.marks);
    scene_free(&batch.export.start);
    free(batch.export.guises.items);
    measures_free(&batch.export.measures);
    paths_free(&batch.export.paths);
    run_free(run);
    return status;
}
