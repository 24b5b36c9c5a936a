/* libFuzzer harness: any text is refused, or else runs, draws, and dumps to text that loads. */
#include <stdlib.h>

#include "explain/overlay.h"
#include "scene/setup.h"
#include "scene/write.h"
#include "sim/foresee.h"
#include "sim/sim.h"
#include "view/picture.h"

static bool set_up(Scene *scene, const char *text, size_t length)
{
    SceneWishes wishes = scene_wishes_new();
    Problem problem;
    return scene_setup(scene, &(Source){.text = {text, length}}, &wishes, &problem);
}

static void draw(const Scene *scene, const Sim *sim, bool braille)
{
    Picture picture;
    Lookahead lookahead = {0};
    picture_init(&picture, scene,
                 (Display){{40, 12}, braille ? CHARSET_BRAILLE : CHARSET_ASCII, 2, false});
    picture_draw(&picture, sim->now);
    Collision next[2];
    if (sim->world->ball_count > 0 && sim_foresee(sim, 0, 1000, next) == SIM_STOPPED)
        lookahead_hold(&lookahead, sim->world, next);
    overlay_explain(&picture.frame, &lookahead, sim, (Placing){0});
    picture_free(&picture);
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
    Sim sim;
    sim_start(&sim, &scene.world, instant_at(0));
    sim_advance(&sim, instant_at(20), 5000, NULL, NULL);
    draw(&scene, &sim, size % 2);
    if (scene_can_write(&scene, sim.now, &(Problem){0}))
        check_dump_loads(&scene, sim.now);
    sim_free(&sim);
    scene_free(&scene);
    return 0;
}
