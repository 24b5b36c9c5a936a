#include "app/batch.h"

#include <unistd.h>

#include "app/explainer.h"
#include "app/report.h"
#include "export/print.h"
#include "export/svg.h"
#include "export/trace.h"
#include "scene/write.h"
#include "term/terminal.h"
#include "view/overlay.h"

#define USUAL_DURATION 10.0
#define PROGRESS_AFTER 1.0
#define PROGRESS_EVERY 0.2

enum { SLICE_WORK = 200000 };

typedef struct {
    const Options *options;
    Scene scene;
    Sim sim;
    Picture picture;
    SvgPaths paths;
} Batch;

static bool hear(void *context, const Collision *collision)
{
    Batch *batch = context;
    if (batch->options->task == TASK_SVG)
        return svg_record(&batch->paths, collision->ball, &collision->before,
                          collision->after.since);
    if (batch->options->task == TASK_PRINT) {
        picture_record(&batch->picture, collision->ball, &collision->before,
                       collision->after.since);
        return true;
    }
    trace_row(stdout, collision);
    return !ferror(stdout);
}

static SimStatus simulate(Batch *batch, double duration)
{
    /* A trace that scrolls by is its own sign of life. */
    bool shows_progress =
        isatty(STDERR_FILENO) && !(batch->options->task == TASK_TRACE && isatty(STDOUT_FILENO));
    double progress_due = terminal_clock() + PROGRESS_AFTER;
    int written = 0;
    SimListener *listener = batch->options->task == TASK_DUMP ? NULL : hear;
    SimStatus status;
    while ((status = sim_advance(&batch->sim, instant_at(duration), SLICE_WORK, listener, batch)) ==
           SIM_BUSY) {
        if (!shows_progress || terminal_clock() < progress_due)
            continue;
        double done = batch->sim.now.seconds;
        written = fprintf(stderr, "\rballbounce: %3.0f%% (%.1f of %g s)",
                          duration > 0 ? floor(100 * done / duration) : 0, done, duration);
        fflush(stderr);
        progress_due = terminal_clock() + PROGRESS_EVERY;
    }
    if (written > 0)
        fprintf(stderr, "\r%*s\r", written - 1, "");
    return status;
}

static bool record_last_flights(Batch *batch)
{
    const World *world = &batch->scene.world;
    for (uint32_t i = 0; i < world->ball_count; i++)
        if (!svg_record(&batch->paths, i, &world->balls[i], batch->sim.now))
            return false;
    return true;
}

static void print(Batch *batch)
{
    Canvas *frame = &batch->picture.frame;
    picture_draw(&batch->picture, batch->sim.now);
    if (batch->scene.counter)
        overlay_counter(frame, batch->sim.collisions);
    if (batch->options->explain) {
        Explainer explainer = {0};
        explainer_refresh(&explainer, &batch->sim);
        explainer_draw(&explainer, &batch->sim, frame, 0);
    }
    print_frame(stdout, frame, options_want_color(batch->options));
}

static bool produce(Batch *batch, Problem *problem)
{
    Task task = batch->options->task;
    double duration = batch->options->duration;
    if (isnan(duration))
        duration = task == TASK_DUMP ? 0 : USUAL_DURATION;
    if (task == TASK_TRACE)
        trace_header(stdout);
    /* No time passes in no time, so --dump shows even a jammed scene as it starts. */
    SimStatus status = duration > 0 ? simulate(batch, duration) : SIM_ARRIVED;
    if (status == SIM_JAMMED)
        return problem_at(problem, 0,
                          "ball %u is jammed at %g s, bouncing with no room to move; give it more "
                          "room or a smaller radius",
                          batch->sim.jammed_ball + 1, batch->sim.now.seconds);
    if (task == TASK_SVG && (status == SIM_STOPPED || !record_last_flights(batch)))
        return problem_at(problem, 0,
                          "over a million flights are too many for --svg; try a shorter "
                          "--duration, such as %.2g",
                          0.8 * batch->sim.now.seconds);
    if (task == TASK_DUMP && !scene_can_write(&batch->scene, batch->sim.now, problem))
        return false;
    if (task == TASK_SVG)
        svg_write(stdout, &batch->scene, &batch->paths, batch->sim.now);
    else if (task == TASK_DUMP)
        scene_write(stdout, &batch->scene, batch->sim.now);
    else if (task == TASK_PRINT)
        print(batch);
    return true;
}

int batch_run(const Options *options, const Source *source)
{
    Spot size = options->size;
    if (size.x == 0 && !(options->task == TASK_PRINT && screen_measure(&size)))
        size = (Spot){80, 24};
    Settings settings = options->settings;
    settings.aspect = viewport_aspect(size.x, size.y);

    Batch batch = {.options = options};
    Problem problem;
    if (!scene_setup(&batch.scene, source, &settings, &problem))
        return report_problem(&problem, source->name);
    sim_start(&batch.sim, &batch.scene.world, instant_at(0));
    if (options->task == TASK_PRINT)
        picture_init(&batch.picture, &batch.scene, size.x, size.y,
                     charset_choose(options->charset));
    bool produced = produce(&batch, &problem);
    int status = report_output();
    if (!produced && status == 0)
        status = report_problem(&problem, source->name);
    svg_free(&batch.paths);
    picture_free(&batch.picture);
    sim_free(&batch.sim);
    scene_free(&batch.scene);
    return status;
}
