#include "app/live/autosave.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/memory.h"
#include "base/quote.h"
#include "scene/write.h"

/* Milliseconds. An ordinary scene is written in this time, before its new wall shows. */
enum { QUICK_WRITE = 40 };

typedef struct {
    const Draft *draft;
    const char *path;
} Errand;

static bool write_rescue_file(const void *context, Problem *problem)
{
    const Errand *errand = context;
    return draft_write(errand->draft, errand->path, problem);
}

static void forget_path(Autosave *autosave)
{
    free(autosave->path);
    autosave->path = NULL;
}

/* A name that was claimed and never written to would look like a rescued scene. */
static void give_up_empty_file(Autosave *autosave)
{
    struct stat status;
    if (autosave->path && stat(autosave->path, &status) == 0 && status.st_size == 0) {
        unlink(autosave->path);
        forget_path(autosave);
    }
}

/* Makes sure that there is a rescue file if one is needed, and none if not. */
static bool provide_file(Autosave *autosave, bool needed, Problem *problem)
{
    char path[FILE_NAME_SIZE];
    if (autosave->path && (!needed || !files_exists(autosave->path))) {
        unlink(autosave->path);
        forget_path(autosave);
    }
    if (!needed || autosave->path)
        return true;
    if (!files_claim_state_file(path))
        return problem_at(problem, 0, "%s", strerror(errno));
    autosave->path = memory_checked(strdup(path));
    return true;
}

/* False if the writer has just failed. */
static bool await_writer(Autosave *autosave, int milliseconds, Problem *problem)
{
    if (autosave->writer.child == 0)
        return true;
    autosave->failed =
        background_wait(&autosave->writer, milliseconds, problem) == BACKGROUND_FAILED;
    if (autosave->failed)
        give_up_empty_file(autosave);
    return !autosave->failed;
}

bool autosave_tend(Autosave *autosave, const Draft *draft, Problem *problem)
{
    if (!await_writer(autosave, 0, problem))
        return false;
    if (autosave->writer.child != 0 || !autosave->stale)
        return true;
    autosave->stale = false;
    bool needed = edits_unsaved(&draft->log);
    autosave->failed = !provide_file(autosave, needed, problem) ||
                       (needed && !background_start(&autosave->writer, write_rescue_file,
                                                    &(Errand){draft, autosave->path}, problem));
    return !autosave->failed && await_writer(autosave, QUICK_WRITE, problem);
}

void autosave_yield(Autosave *autosave, const char *path)
{
    if (!autosave->path || strcmp(path, autosave->path) != 0)
        return;
    await_writer(autosave, -1, &(Problem){0});
    forget_path(autosave);
}

static void write_additions(FILE *out, const Draft *draft)
{
    Scene scene;
    if (!draft_build(draft, &scene, &(Problem){0}))
        return;
    for (uint32_t i = 0; i < scene.world.body_count; i++)
        if (scene.body_styles[i].name.origin == NAMED_BY_USER)
            scene_write_body(out, &scene, i, instant_at(0), "\n");
    for (uint32_t i = 0; i < scene.world.ball_count; i++) {
        if (scene.styles[i].name.origin == NAMED_BY_USER) {
            scene_write_ball(out, &scene, &scene.world.balls[i], &PLAIN_STYLE);
            fputc('\n', out);
        }
    }
    scene_free(&scene);
}

void autosave_finish(Autosave *autosave, const Draft *draft, FILE *out)
{
    Problem problem;
    await_writer(autosave, -1, &problem);
    bool needed = edits_unsaved(&draft->log);
    bool current =
        autosave->path && files_exists(autosave->path) && !autosave->stale && !autosave->failed;
    bool kept = provide_file(autosave, needed, &problem) &&
                (!needed || current || draft_write(draft, autosave->path, &problem));
    if (needed && kept) {
        fprintf(out,
                "Your unsaved walls are kept. To open them again:\n  ballbounce --seed %" PRIu64
                " ",
                draft->wishes.seed);
        quote_for_shell(out, autosave->path);
        fputc('\n', out);
    } else if (needed) {
        fprintf(out, "ballbounce: cannot keep your walls in a file: %s; here they are:\n",
                problem.text);
        write_additions(out, draft);
        give_up_empty_file(autosave);
    }
    forget_path(autosave);
}
