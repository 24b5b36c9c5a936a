/* libFuzzer harness: any text is refused, or else runs, draws, and dumps to text that loads. */
#include <stdlib.h>

#include "app/run.h"
#include "explain/overlay.h"
#include "explain/stats.h"
#include "scene/setup.h"
#include "scene/write.h"
#include "sim/foresee.h"

static bool set_up(Scene *scene, const char *text, size_t length)
{
    SceneWishes wishes = scene_wishes_new();
    Problem problem;
    return scene_setup(scene, &(Source){.text = {text, length}}, &wishes, &problem);
}

static void draw(Run *run)
{
    Lookahead lookahead = {0};
    Collision next[2] = {{0}};
    picture_draw(&run->picture, run->sim.now);
    stats_draw(&run->picture.frame, &run->scene, &run->sim, &run->tally, run->scene.plot, 0);
    if (run->scene.world.ball_count > 0 && sim_foresee(&run->sim, 0, 1000, next) == SIM_STOPPED)
        lookahead_hold(&lookahead, run->sim.world, next);
    overlay_explain(&run->picture.frame, &lookahead, &run->sim, 0);
}

static void check_dump_loads(const Scene *scene, Instant time)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    scene_write(out, scene, time);
    fclose(out);
    Scene again;
    if (!set_up(&again, text, length))
        abort();
    scene_free(&again);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Scene scene;
    if (!set_up(&scene, (const char *)data, size))
        return 0;
    Run run;
    run_start(&run, scene);
    run_show(&run, (Display){{50, 14}, CHARSET_ASCII + size % 4, .cell_aspect = 2});
    run_advance(&run, instant_at(20), 5000, NULL, NULL);
    draw(&run);
    if (scene_can_write(&run.scene, run.sim.now, &(Problem){0}))
        check_dump_loads(&run.scene, run.sim.now);
    run_free(&run);
    return 0;
}
