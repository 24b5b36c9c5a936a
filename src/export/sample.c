/* --sample: every ball's state at regular times, as CSV. */
#include "export/output.h"

#include <stdlib.h>

static bool write_rows(Export *export)
{
    const World *world = &export->scene->world;
    NumberText time = number_format(export->sim->now.seconds);
    uint32_t *order = world_order_balls(world);
    for (uint32_t i = 0; i < world->ball_count; i++) {
        Ball ball = world_ball_at(world, order[i], export->sim->now);
        fprintf(export->out, "%s,%u,%s,%s,%s,%s,%s,%s\n", time.text, world->numbers[order[i]],
                number_format(ball.pos.x).text, number_format(ball.pos.y).text,
                number_format(ball.vel.x).text, number_format(ball.vel.y).text,
                number_format(ball.radius).text, number_format(ball.mass).text);
    }
    free(order);
    return !ferror(export->out);
}

const Output OUTPUT_SAMPLE = {.name = "sample",
                              .usual_duration = 10,
                              .with_stats = &OUTPUT_MEASURES,
                              .heading = "time,ball,x,y,vx,vy,radius,mass\n",
                              .sample = write_rows};
