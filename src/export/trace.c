#include "export/trace.h"

#include "scene/number.h"

void trace_header(FILE *out)
{
    fputs("time,ball,hit,other,x,y,vx,vy\n", out);
}

void trace_row(FILE *out, const Collision *collision)
{
    const Ball *ball = &collision->after;
    fprintf(out, "%s,%u,%s,%u,%s,%s,%s,%s\n", number_format(ball->since.seconds).text,
            collision->ball + 1, hit_name(collision->target.kind), collision->target.index + 1,
            number_format(ball->pos.x).text, number_format(ball->pos.y).text,
            number_format(ball->vel.x).text, number_format(ball->vel.y).text);
}
