/* --trace: every collision, as CSV. */
#include "export/output.h"

static bool write_row(void *context, const Collision *collision)
{
    const Export *export = context;
    const Ball *ball = &collision->after;
    bool hit = collision->target.kind != HIT_NONE;
    if (!hit && collision->fate < FATE_BORN)
        return true;
    fprintf(export->out, "%s,%u,%s,%u,%s,%s,%s,%s\n", number_format(ball->since.seconds).text,
            export->scene->world.numbers[collision->ball],
            hit                            ? hit_name(collision->target.kind)
            : collision->fate == FATE_BORN ? "born"
                                           : "gone",
            hit ? world_number_of(&export->scene->world, collision->target) : 0,
            number_format(ball->pos.x).text, number_format(ball->pos.y).text,
            number_format(ball->vel.x).text, number_format(ball->vel.y).text);
    return !ferror(export->out);
}

const Output OUTPUT_TRACE = {.name = "trace",
                             .usual_duration = 10,
                             .heading = "time,ball,hit,other,x,y,vx,vy\n",
                             .collision = write_row};
