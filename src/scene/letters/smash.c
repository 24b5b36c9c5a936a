/* --smash: each character of a text is a peg that breaks at one hit, and comets fly in at them. */
#include <stdlib.h>

#include "base/memory.h"
#include "scene/builtin/generate.h"
#include "scene/letters/page.h"

/* Seconds that the text stands whole, and over which the comets then come. */
#define STILLNESS 1.0
#define ARRIVALS 5.0

/* Together these clear a screenful in about a minute. */
#define COMET_SPEED 135.0
#define COMETS_PER_ROW 0.0125 /* times the root of the number of letters */
enum { LEAST_COMETS = 4 };

/* A round ends when this share of the text is left, since the last letters would take the comets
 * longer than all the others; or at the latest after so many seconds. */
#define LITTLE_LEFT 0.06
#define LONGEST_ROUND 80.0

/* Seconds for which the last letters then fall. */
#define LAST_FALL 1.0

static void count_broken_letter(Scene *scene, uint32_t body, double time)
{
    Smash *smash = &scene->smash;
    if (body < smash->count && smash->count - ++smash->broken <= LITTLE_LEFT * smash->count)
        scene->round_ends = lesser(scene->round_ends, time + LAST_FALL + REGATHERING);
}

static void add_letters(Scene *scene, const Page *page)
{
    Vec cell = scene->smash.cell;
    for (int i = 0; i < page->columns * page->rows && scene->smash.count <= MOST_OBSTACLES; i++) {
        Letter letter = page->cells[i];
        if (letter_is_blank(letter))
            continue;
        int row = i / page->columns;
        Vec centre = {(i % page->columns + letter.width / 2.0) * cell.x, (row + 0.5) * cell.y};
        scene_add_shape(scene, shape_peg(centre, (0.3 + 0.4 * letter.width) * cell.x), letter.ink)
            ->hits = 1;
        APPEND(scene->smash.letters, scene->smash.count, letter);
    }
}

/* Each comes from an edge, and heads for some letter. */
static void add_comets(Scene *scene, Random *random)
{
    Vec size = scene->world.size;
    double radius = lesser(greater(1.1 * scene->smash.cell.x, 1.3), lesser(size.x, size.y) / 4);
    int count = (int)greater(
        round(COMETS_PER_ROW * size.y / scene->smash.cell.y * sqrt(scene->smash.count)),
        LEAST_COMETS);
    for (int i = 0; i < count; i++) {
        Vec from = random_point(random, world_room_for(&scene->world, radius));
        if (i % 2 == 0)
            from.x = i % 4 == 0 ? size.x - radius : radius;
        else
            from.y = i % 4 == 1 ? size.y - radius : radius;
        Vec way =
            vec_sub(scene->world.shapes[random_below(random, scene->smash.count)].peg.centre, from);
        Tap tap = {box_around(from, 0),
                   .radius = radius,
                   .speed = COMET_SPEED * sqrt(size.x / USUAL_WIDTH),
                   .heading = vec_degrees(way),
                   .delay = STILLNESS + ARRIVALS * i / count,
                   .every = 1,
                   .owed = 1,
                   .barges = true};
        scene_add_tap(scene, tap, PLAIN_STYLE);
    }
}

void generate_smash(Scene *scene, Layout layout)
{
    Page page = {layout.columns, layout.rows, false, NULL};
    if (!page_read(&page, layout.text, layout.problem))
        return;
    Vec size = scene->world.size = (Vec){USUAL_HEIGHT * layout.aspect, USUAL_HEIGHT};
    scene->smash.cell = (Vec){size.x / page.columns, size.y / page.rows};
    scene->world.collide = false;
    scene->border = false;
    scene->round_ends = LONGEST_ROUND + REGATHERING;
    scene->on_break = count_broken_letter;
    scene->trail = lesser(6.0 / page.rows, 0.3);
    add_letters(scene, &page);
    free(page.cells);
    if (scene->smash.count == 0)
        problem_at(layout.problem, 0,
                   "there is no text to smash; try ls -l | ballbounce --smash -, or for a "
                   "picture, chafa -f symbols");
    else if (scene->smash.count > MOST_OBSTACLES)
        problem_at(layout.problem, 0,
                   "too much text on one screen; the limit is 100,000 characters");
    else
        add_comets(scene, layout.random);
}
