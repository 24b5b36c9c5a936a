/* --dump: the last state, as a scene file. */
#include "export/output.h"
#include "scene/write.h"

static bool finish(Export *export, Problem *problem)
{
    if (!scene_can_write(export->scene, export->sim->now, problem))
        return false;
    scene_write(export->out, export->scene, export->sim->now);
    return true;
}

const Output OUTPUT_DUMP = {
    .name = "dump", .usual_duration = 0, .tells_seed = true, .finish = finish};
