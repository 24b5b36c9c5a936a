#include "app/live/game.h"

#include <stdio.h>
#include <stdlib.h>

#include "explain/overlay.h"
#include "sim/puzzle.h"

enum { MISSES_BEFORE_HINT = 3 };
#define USUAL_HINT "Reflect the goal in a wall, a radius short of it, and aim at its image."

void game_free(Game *game)
{
    free(game->question.marks);
    free(game->answer.marks);
    free(game->aim_path.marks);
    memset(game, 0, sizeof *game);
}

static void set_aim(Game *game, const World *world, double degrees)
{
    game->aim = degrees;
    free(game->aim_path.marks);
    game->aim_path = sheet_of_aim(world, degrees);
}

/* To a tenth of a degree, from 0 up to 360. */
static double rounded(double degrees)
{
    return fmod(round(10 * fmod(degrees, 360)) + 3600, 3600) / 10;
}

void game_prepare(Game *game, Scene *scene, bool again)
{
    World *world = &scene->world;
    again &= game->question.mark_count > 0;
    if (!again) {
        bool goes_on = game->first_level && scene->level.number > game->first_level;
        uint32_t shots = goes_on ? game->shots : 0,
                 first = goes_on ? game->first_level : scene->level.number;
        game_free(game);
        game->shots = shots;
        game->first_level = first;
    }
    if (!world_is_puzzle(world))
        return;
    free(game->question.marks);
    game->question = sheet_of_question(scene);
    set_aim(game, world, again ? game->aim : rounded(vec_degrees(world->balls->vel)));
    game->typed[0] = '\0';
    if (!game->shoots)
        return;
    free(game->answer.marks);
    game->answer = sheet_of_answer(scene, game->aim);
    game->shots++;
    game->shoots = false;
    puzzle_shoot(world, game->aim);
}

/* A key that would make it no number is left out, so what shows can always be shot. */
static void type(Game *game, const World *world, int key)
{
    size_t length = strlen(game->typed);
    game->aim_before_typing = length ? game->aim_before_typing : game->aim;
    if (key == PRESS_BACKSPACE || key == PRESS_DELETE)
        game->typed[length - (length > 0)] = '\0';
    else if (length + 1 < sizeof game->typed &&
             (key == '-' ? length == 0 : key >= '0' || !strchr(game->typed, '.')))
        memcpy(&game->typed[length], (char[]){(char)(key == ',' ? '.' : key), '\0'}, 2);
    set_aim(game, world,
            strpbrk(game->typed, "0123456789") ? strtod(game->typed, NULL)
                                               : game->aim_before_typing);
}

bool game_aim(Game *game, const World *world, Input input, Vec place)
{
    static const double turns[] = {-10, 10, 1, -1}; /* in the order of the arrows */
    int key = input.key;
    if (input.kind == INPUT_KEY && key >= PRESS_UP && key <= PRESS_LEFT) {
        set_aim(game, world, rounded(game->aim + turns[key - PRESS_UP]));
    } else if (input.kind == INPUT_WHEEL) {
        set_aim(game, world, rounded(game->aim - key / 10.0));
    } else if (input.kind != INPUT_KEY && input.kind != INPUT_TEXT) {
        set_aim(game, world, rounded(vec_degrees(vec_sub(place, world->balls->pos))));
    } else if (key == PRESS_BACKSPACE || key == PRESS_DELETE ||
               (key > 0 && key < 0x80 && strchr("0123456789.,-", key))) {
        type(game, world, key);
        return true;
    } else if (key != PRESS_ESCAPE) {
        return false;
    }
    game->typed[0] = '\0';
    return true;
}

int game_write(const Game *game, const Scene *scene, Phrase lines[GAME_LINES])
{
    const Sheet *answer = &game->answer;
    uint32_t level = scene->level.number;
    int count = 1;
    if (scene->world.puzzle.state == PUZZLE_WON) {
        lines[0] = level > 0 && level < LEVELS
                       ? phrase("%s Enter: level %u", answer->lines[1], level + 1)
                       : phrase("%s Done in %s. Enter: %s", answer->lines[1],
                                counted(game->shots, "shot").text, level ? "new levels" : "again");
        for (int i = answer->line_count - 1; i > 1; i--)
            lines[count++] = phrase("%s", answer->lines[i]);
        return count;
    }
    bool waits = scene->world.puzzle.state == PUZZLE_WAITS;
    Phrase aim = game->typed[0] ? phrase("%s_", game->typed) : phrase("%g", game->aim);
    lines[0] = phrase("Aim %s  %s%s", aim.text,
                      !waits         ? "r takes it back"
                      : game->misses ? answer->lines[1]
                                     : "Degrees clockwise from +x: type, arrows or mouse.",
                      waits ? " Enter shoots" : "");
    lines[count++] = phrase("%s", game->question.lines[0]);
    if (game->misses >= MISSES_BEFORE_HINT)
        lines[count++] = phrase("Hint: %s", level ? scene->level.hint : USUAL_HINT);
    return count;
}

void game_draw(const Game *game, const World *world, Canvas *canvas, int rows_kept)
{
    bool waits = world->puzzle.state == PUZZLE_WAITS;
    for (uint32_t i = 0; waits && i < game->aim_path.mark_count; i++)
        overlay_draw_mark(canvas, &game->aim_path.marks[i]);
    for (uint32_t i = 0; waits && game->misses > 0 && i < game->answer.path_marks; i++)
        overlay_draw_mark(canvas,
                          &(Mark){MARK_EXTENSION, STEP_AXES, game->answer.marks[i].outline, ""});
    sheet_draw(canvas, world->puzzle.state == PUZZLE_WON ? &game->answer : &game->question,
               rows_kept);
}
