/* --result: who won, best first, one a line. */
#include "scene/result.h"
#include "export/output.h"

static bool finish(Export *export, Problem *problem)
{
    (void)problem;
    result_write(export->out, export->scene);
    return true;
}

const Output OUTPUT_RESULT = {.name = "result", .usual_duration = 600, .finish = finish};
