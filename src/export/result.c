/* --result: who won, best first, one a line. */
#include "scene/result.h"
#include "export/output.h"

static bool finish(Export *export, Problem *problem)
{
    (void)problem;
    const Scene *scene = export->scene;
    Score scores[MOST_GROUPS];
    for (uint32_t i = 0; i < scene->finisher_count; i++)
        fprintf(export->out, "%u\n", scene->finishers[i].number);
    for (uint32_t i = 0, count = scene->finisher_count ? 0 : result_scores(scene, scores);
         i < count; i++)
        fprintf(export->out, "%s\n", scene_group_name(scene, scores[i].group));
    return true;
}

const Output OUTPUT_RESULT = {.name = "result", .usual_duration = 600, .finish = finish};
