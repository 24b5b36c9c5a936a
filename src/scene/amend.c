#include "scene/amend.h"

#include <string.h>

#include "scene/parse.h"
#include "scene/room.h"
#include "scene/write.h"

bool amend_scene(Scene *scene, const Drawing *drawing)
{
    if (drawing->count == 0)
        return true;
    for (uint32_t i = 0; i < drawing->count; i++)
        world_add_wall(&scene->world, drawing->walls[i]);
    world_index(&scene->world);
    return room_free_balls(&scene->world);
}

static void write_span(FILE *out, const char *from, const char *to)
{
    fwrite(from, 1, (size_t)(to - from), out);
}

/* `stated` is what the text says, and `amended` has the same balls where they can start. */
static void write_own_text(FILE *out, Span text, const Scene *stated, const Scene *amended,
                           const Drawing *drawing)
{
    const char *newline = memchr(text.start, '\r', text.length) ? "\r\n" : "\n";
    const char *written = text.start, *end = text.start + text.length;
    Span rest = text, line = {text.start, 0};
    uint32_t line_number = 0;
    for (uint32_t i = 0; i < stated->world.ball_count; i++) {
        Ball ball = stated->world.balls[i];
        if (vec_equal(ball.pos, amended->world.balls[i].pos))
            continue;
        for (; line_number < stated->looks[i].line; line_number++)
            words_take_line(&rest, &line);
        const char *line_end = line.start + line.length;
        bool marked = line.length > 3 && memcmp(line.start, BYTE_ORDER_MARK, 3) == 0;
        const char *statement = line.start + (marked ? 3 : 0);
        write_span(out, written, statement);
        fputs("# Moved clear of a drawn wall; it was: ", out);
        write_span(out, statement, line_end);
        fputs(newline, out);
        ball.pos = amended->world.balls[i].pos;
        scene_write_ball(out, &ball, &stated->looks[i]);
        written = line_end;
    }
    write_span(out, written, end);
    if (text.length > 0 && end[-1] != '\n' && end[-1] != '\r')
        fputs(newline, out);
    for (uint32_t i = 0; i < drawing->count; i++) {
        scene_write_wall(out, drawing->walls[i]);
        fputs(newline, out);
    }
}

/* False, with nothing written, if the text does not load without the options. */
static bool write_file_amended(FILE *out, const Source *source, double radius_option,
                               const Drawing *drawing)
{
    Settings no_options = settings_new();
    Scene amended, stated = scene_new();
    Problem ignored;
    bool loads = scene_setup(&amended, source, &no_options, &ignored);
    /* The balls must clear the new walls both with and without that option. */
    for (uint32_t i = 0; i < amended.world.ball_count; i++)
        scene_set_radius(&amended, i, fmax(amended.world.balls[i].radius, radius_option));
    loads = loads && amend_scene(&amended, drawing) && scene_parse(&stated, source->text, &ignored);
    if (loads)
        write_own_text(out, source->text, &stated, &amended, drawing);
    scene_free(&stated);
    scene_free(&amended);
    return loads;
}

bool amend_write(FILE *out, const Source *source, const Settings *settings, const Drawing *drawing,
                 Problem *problem)
{
    if (!source->builtin && write_file_amended(out, source, settings->radius, drawing))
        return true;
    Scene scene;
    if (!scene_setup(&scene, source, settings, problem))
        return false;
    /* Walls that leave a ball no place are still worth keeping, so the balls give way. */
    World *world = &scene.world;
    bool freed = amend_scene(&scene, drawing);
    for (int halvings = 0; !freed && halvings < 30; halvings++) {
        for (uint32_t i = 0; i < world->ball_count; i++)
            scene_set_radius(&scene, i, greater(world->balls[i].radius / 2, LEAST_RADIUS));
        freed = room_free_balls(world);
    }
    scene_write(out, &scene, instant_at(0));
    scene_free(&scene);
    for (Span rest = source->text, line; !source->builtin && words_take_line(&rest, &line);)
        fprintf(out, "# was: %.*s\n", (int)line.length, line.start);
    return true;
}
