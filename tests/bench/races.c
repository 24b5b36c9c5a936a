/* Runs races at 80x24 on the seeds from 0 up, and prints how good they are to watch. */
#include <stdio.h>
#include <stdlib.h>

#include "app/run.h"
#include "scene/setup.h"

/* A lead counts once it has lasted for so many looks, which are a tenth of a second apart. */
enum { RACES = 1000, LASTING_LOOKS = 5, LONGEST_RACE = 600 };

static uint32_t leader_of(const Run *run)
{
    const World *world = &run->scene.world;
    double best = -INFINITY;
    uint32_t leader = 0;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        double progress = run->scene.styles[i].warps +
                          world_ball_at(world, i, run->sim.now).pos.y / world->size.y;
        leader = progress > best ? world->numbers[i] : leader;
        best = greater(best, progress);
    }
    return leader;
}

static int run_to_the_end(Run *run)
{
    int changes = 0, lasted = 0;
    uint32_t seen = 0, leader = 0;
    for (int look = 1; look < 10 * LONGEST_RACE && run->scene.finisher_count == 0; look++) {
        run_advance(run, instant_at(look / 10.0), SIZE_MAX, NULL, NULL);
        uint32_t now = leader_of(run);
        lasted = now == seen ? lasted + 1 : 0;
        seen = now;
        changes += lasted == LASTING_LOOKS && leader && now != leader;
        leader = lasted == LASTING_LOOKS ? now : leader;
    }
    run_advance(run, instant_at(LONGEST_RACE), SIZE_MAX, NULL, NULL);
    return changes;
}

static void measure(uint32_t marbles)
{
    char names[32] = "";
    for (size_t i = 0; i < marbles; i++)
        memcpy(&names[2 * i], "a,", 3);
    double changes = 0, close = 0, first = INFINITY, last = 0;
    int whole = 0;
    for (uint64_t seed = 0; seed < RACES; seed++) {
        SceneWishes wishes = scene_wishes_new();
        wishes.seed = seed;
        wishes.columns = 80;
        wishes.rows = 24;
        Scene scene;
        Run run;
        if (!scene_setup(&scene, &(Source){.builtin = &BUILTIN_RACE, .text = span_of(names)},
                         &wishes, &(Problem){0}))
            continue;
        run_start(&run, scene);
        changes += run_to_the_end(&run);
        if (run.scene.finisher_count == marbles) {
            const Finisher *winner = run.scene.finishers;
            whole++;
            close += winner[1].time - winner->time < 0.5;
            first = lesser(first, winner->time);
            last = greater(last, run.scene.world.ended);
        }
        run_free(&run);
    }
    printf("%5u %9d %7.1f %7.1f %8.1f %6.0f\n", marbles, whole, first, last, changes / RACES,
           100 * close / RACES);
}

int main(void)
{
    printf("names all home first s  last s  changes close%%\n");
    measure(2);
    measure(8);
    measure(12);
    return EXIT_SUCCESS;
}
