#include "app/sketch.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "scene/write.h"
#include "sim/memory.h"
#include "view/text.h"

#define SAFE_IN_SHELL "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-"

void sketch_init(Sketch *sketch, const Source *source, const Settings *settings)
{
    *sketch = (Sketch){.source = source, .settings = settings};
    sketch->farewell =
        memory_checked(open_memstream(&sketch->farewell_text, &sketch->farewell_length));
}

static bool has_wall(const World *world, Wall wall)
{
    for (uint32_t i = 0; i < world->wall_count; i++)
        if (vec_equal(world->walls[i].a, wall.a) && vec_equal(world->walls[i].b, wall.b))
            return true;
    return false;
}

bool sketch_add(Sketch *sketch, Wall wall, const World *world)
{
    if (has_wall(world, wall))
        return false;
    Drawing *drawing = &sketch->drawing;
    drawing->walls = memory_extend(drawing->walls, drawing->count, sizeof wall);
    drawing->walls[drawing->count++] = wall;
    sketch->changed = true;
    return true;
}

bool sketch_undo(Sketch *sketch)
{
    if (sketch->drawing.count == 0)
        return false;
    if (sketch->saved > --sketch->drawing.count)
        sketch->saved = sketch->drawing.count;
    sketch->changed = true;
    return true;
}

void sketch_drop_known(Sketch *sketch, const World *world)
{
    Drawing *drawing = &sketch->drawing;
    uint32_t kept = 0, saved = 0;
    for (uint32_t i = 0; i < drawing->count; i++) {
        if (has_wall(world, drawing->walls[i]))
            continue;
        saved += i < sketch->saved;
        drawing->walls[kept++] = drawing->walls[i];
    }
    drawing->count = kept;
    sketch->saved = saved;
    sketch->changed = true;
}

static bool write_scene(const Sketch *sketch, const char *path, Problem *problem)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = memory_checked(open_memstream(&text, &length));
    bool written = amend_write(out, sketch->source, sketch->settings, &sketch->drawing, problem);
    fclose(out);
    if (written && length > MOST_SCENE_BYTES)
        written = problem_at(problem, 0, "it would pass the limit of 64 MiB");
    if (written && !files_replace(path, (Span){memory_checked(text), length}))
        written = problem_at(problem, 0, "%s", strerror(errno));
    free(text);
    return written;
}

bool sketch_protect(Sketch *sketch, Problem *problem)
{
    bool needed = sketch->drawing.count > sketch->saved, fresh = needed && !sketch->rescue[0];
    sketch->changed = sketch->rescue_current = false;
    if (fresh && !files_claim_state_file(sketch->rescue)) {
        sketch->rescue[0] = '\0';
        return problem_at(problem, 0, "%s", strerror(errno));
    }
    sketch->rescue_current = needed && write_scene(sketch, sketch->rescue, problem);
    if (sketch->rescue[0] && (!needed || (fresh && !sketch->rescue_current))) {
        unlink(sketch->rescue);
        sketch->rescue[0] = '\0';
    }
    return !needed || sketch->rescue_current;
}

bool sketch_save(Sketch *sketch, const char *path, Problem *problem)
{
    if (!write_scene(sketch, path, problem))
        return false;
    if (strcmp(path, sketch->rescue) == 0) /* it is the user's own now */
        sketch->rescue[0] = '\0';
    sketch->saved = sketch->drawing.count;
    return sketch_protect(sketch, problem);
}

static void write_shell_word(FILE *out, const char *word)
{
    bool plain = word[strspn(word, SAFE_IN_SHELL)] == '\0';
    fputs(plain ? "" : "'", out);
    for (; *word; word++) {
        if (*word == '\'')
            fputs("'\\'", out);
        fputc(*word == '\n' ? '?' : *word, out);
    }
    fputs(plain ? "" : "'", out);
}

/* Those that shape the motion. */
static void write_options(FILE *out, const Settings *settings)
{
    const struct {
        const char *name;
        double value;
    } numbers[] = {{"speed", settings->speed},
                   {"radius", settings->radius},
                   {"balls", settings->balls ? (double)settings->balls : NAN},
                   {"gravity", settings->gravity},
                   {"restitution", settings->restitution}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (!isnan(numbers[i].value))
            fprintf(out, "--%s %s ", numbers[i].name, number_format(numbers[i].value).text);
    if (settings->collide != COLLIDE_AS_SCENE)
        fputs(settings->collide == COLLIDE_ON ? "--collide " : "--no-collide ", out);
}

bool sketch_leave(Sketch *sketch)
{
    Problem problem = {0};
    FILE *out = sketch->farewell;
    bool unsaved = sketch->drawing.count > sketch->saved;
    if (!files_exists(sketch->rescue)) /* someone may have tidied it away */
        sketch->rescue[0] = '\0';
    if (sketch->changed || !sketch->rescue_current || !sketch->rescue[0])
        sketch_protect(sketch, &problem);
    if (sketch->rescue_current) {
        fputs("Your unsaved walls are kept. To open them again:\n  ballbounce ", out);
        if (!sketch->source->builtin) /* a file's text does not hold them */
            write_options(out, sketch->settings);
        write_shell_word(out, sketch->rescue);
        fputc('\n', out);
    } else if (unsaved) {
        fprintf(out, "ballbounce: cannot keep your walls in a file: %s; here they are:\n",
                problem.text);
        for (uint32_t i = 0; i < sketch->drawing.count; i++) {
            scene_write_wall(out, sketch->drawing.walls[i]);
            fputc('\n', out);
        }
    }
    sketch->drawing.count = sketch->saved = 0;
    sketch->rescue[0] = '\0';
    return unsaved;
}

void sketch_finish(Sketch *sketch, FILE *out)
{
    fclose(sketch->farewell);
    char *rest = NULL;
    for (char *line = strtok_r(sketch->farewell_text, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        text_write_clean(out, line);
        fputc('\n', out);
    }
    free(sketch->farewell_text);
    free(sketch->drawing.walls);
}
