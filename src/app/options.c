#include "app/options.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "sim/memory.h"

/* Those with a short form are known by its letter. */
enum {
    OPTION_COLLIDE = 0x100,
    OPTION_NO_COLLIDE,
    OPTION_RESTITUTION,
    OPTION_SEED,
    OPTION_TRAIL,
    OPTION_PALETTE,
    OPTION_CHARSET,
    OPTION_COLOR,
    OPTION_EXPLAIN,
    OPTION_NO_MOUSE,
    OPTION_SIZE,
    OPTION_TASK = 0x200, /* plus the task */
};

enum { MOST_CELLS_A_SIDE = 2000 };

typedef struct {
    int id;
    const char *name, *value, *help;
    const char *heading; /* of the group that it opens in the help */
} Option;

static const Option table[] = {
    {'s', "speed", "N", "speed of the fastest ball, in units a second", "The balls"},
    {'r', "radius", "N", "radius of every ball; the world is usually 96 high", NULL},
    {'n', "balls", "N", "number of balls", NULL},
    {OPTION_COLLIDE, "collide", NULL, "balls hit each other (the usual)", NULL},
    {OPTION_NO_COLLIDE, "no-collide", NULL, "balls pass through each other", NULL},
    {'g', "gravity", "N", "downward acceleration; try 30", NULL},
    {OPTION_RESTITUTION, "restitution", "E", "share of normal speed that a bounce keeps, 0 to 1",
     NULL},
    {OPTION_SEED, "seed", "N", "repeat the random choices of an earlier run", NULL},
    {OPTION_TRAIL, "trail", "SECONDS", "length of the trails: 0 for none, inf to keep all",
     "The picture"},
    {OPTION_PALETTE, "palette", "LIST", "colours, as red,'#00ff88'; or random; or rainbow", NULL},
    {OPTION_CHARSET, "charset", "WHICH", "auto, ascii or braille", NULL},
    {OPTION_COLOR, "color", "WHEN", "auto, always or never", NULL},
    {OPTION_EXPLAIN, "explain", NULL, "show why each bounce goes where it does", NULL},
    {'f', "fps", "N", "most frames a second, 1 to 240 (30)", "The run"},
    {'d', "duration", "SECONDS", "stop after so much simulated time", NULL},
    {'S', "screensaver", NULL, "show no text, and quit on any key", NULL},
    {OPTION_NO_MOUSE, "no-mouse", NULL, "leave the mouse to the terminal", NULL},
    {OPTION_TASK + TASK_PRINT, "print", NULL, "the last frame, as text",
     "Output with no terminal, after --duration (10; for --dump, 0)"},
    {OPTION_TASK + TASK_TRACE, "trace", NULL, "every collision, as CSV", NULL},
    {OPTION_TASK + TASK_DUMP, "dump", NULL, "the last state, as a scene file", NULL},
    {OPTION_TASK + TASK_SVG, "svg", NULL, "the walls, balls and paths, as a vector picture", NULL},
    {OPTION_SIZE, "size", "COLSxROWS", "stand in for the terminal's size (80x24)", NULL},
    {OPTION_TASK + TASK_LIST, "list", NULL, "the built-in scenes", "About"},
    {'h', "help", NULL, "this help", NULL},
    {'V', "version", NULL, "the version", NULL},
};

/* One option as it was given. */
typedef struct {
    const char *name, *value;
    Problem *problem;
} Given;

static bool refuse(Given given, const char *wanted, const char *detail)
{
    return problem_in_options(given.problem, "--%s %.60s: give %s%s", given.name,
                              *given.value ? given.value : "''", wanted, detail);
}

static bool read_number(Given given, Range range, double *number)
{
    return (number_parse(given.value, strlen(given.value), number) &&
            range_holds(range, *number)) ||
           refuse(given, "a number ", range.words);
}

static bool read_balls(Given given, uint32_t *balls)
{
    double number;
    if (!number_parse(given.value, strlen(given.value), &number) ||
        !range_holds((Range){1, MOST_BALLS, NULL}, number) || number != floor(number))
        return refuse(given, "a whole number ", "from 1 to 100000");
    *balls = (uint32_t)number;
    return true;
}

static bool read_seed(Given given, uint64_t *seed)
{
    char *end;
    errno = 0;
    *seed = strtoull(given.value, &end, 10);
    return (end != given.value && *end == '\0' && errno == 0 && !strchr(given.value, '-')) ||
           refuse(given, "a whole number ", "from 0 to 18446744073709551615");
}

static bool read_size(Given given, Spot *size)
{
    char *end;
    long columns = strtol(given.value, &end, 10);
    long rows = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || columns < 1 || rows < 1 || columns > MOST_CELLS_A_SIDE || rows > MOST_CELLS_A_SIDE)
        return refuse(given, "columns and rows, as in 80x24, ", "each from 1 to 2000");
    *size = (Spot){(int)columns, (int)rows};
    return true;
}

/* Returns 0 for auto, 1 or 2 for the others, and -1 for none of them. */
static int read_choice(Given given, const char *first, const char *second)
{
    const char *choices[] = {"auto", first, second};
    for (int i = 0; i < 3; i++)
        if (strcasecmp(given.value, choices[i]) == 0)
            return i;
    problem_in_options(given.problem, "--%s %.60s: give auto, %s or %s", given.name, given.value,
                       first, second);
    return -1;
}

static bool read_palette(Given given, Palette *palette)
{
    *palette = (Palette){.kind = strcasecmp(given.value, "random") == 0    ? PALETTE_RANDOM
                                 : strcasecmp(given.value, "rainbow") == 0 ? PALETTE_RAINBOW
                                                                           : PALETTE_LIST};
    const char *rest = given.value;
    for (Span word; palette->kind == PALETTE_LIST && (word = words_take(&rest)).length > 0;) {
        if (palette->count == PALETTE_MOST)
            return refuse(given, "at most 256 colours", "");
        if (!color_parse(word.start, word.length, &palette->colors[palette->count++]))
            return problem_in_options(given.problem,
                                      "--palette: '%.*s' is not a colour; use " COLOR_SPELLINGS,
                                      QUOTED(word));
    }
    return palette->kind != PALETTE_LIST || palette->count > 0 ||
           refuse(given, "colours with commas between, or random, or rainbow", "");
}

static const Option *option_with_id(int id)
{
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (table[i].id == id)
            return &table[i];
    return NULL;
}

static bool set_task(Options *options, Task task, Given given)
{
    if (options->task != TASK_LIVE && options->task != task)
        return problem_in_options(given.problem, "--%s and --%s both write the output; choose one",
                                  option_with_id(OPTION_TASK + (int)options->task)->name,
                                  given.name);
    options->task = task;
    return true;
}

static bool apply(Options *options, int id, Given given)
{
    Settings *settings = &options->settings;
    int choice = 0;
    switch (id) {
    case 's':
        return read_number(given, (Range){0, 1e6, "from 0 to 1e6"}, &settings->speed);
    case 'r':
        return read_number(given, RANGE_LENGTH, &settings->radius);
    case 'n':
        return read_balls(given, &settings->balls);
    case 'g':
        return read_number(given, RANGE_GRAVITY, &settings->gravity);
    case 'f':
        return read_number(given, (Range){1, 240, "from 1 to 240"}, &options->fps);
    case 'd':
        return read_number(given, (Range){0, 1e12, "of seconds from 0 to 1e12"},
                           &options->duration);
    case OPTION_RESTITUTION:
        return read_number(given, RANGE_RESTITUTION, &settings->restitution);
    case OPTION_TRAIL:
        return read_number(given, RANGE_TRAIL, &settings->trail);
    case OPTION_SEED:
        return read_seed(given, &settings->seed);
    case OPTION_PALETTE:
        return read_palette(given, &settings->palette);
    case OPTION_SIZE:
        return read_size(given, &options->size);
    case OPTION_CHARSET:
        choice = read_choice(given, "ascii", "braille");
        options->charset = choice == 1   ? CHARSET_ASCII
                           : choice == 2 ? CHARSET_BRAILLE
                                         : CHARSET_AUTO;
        break;
    case OPTION_COLOR:
        choice = read_choice(given, "always", "never");
        options->color = choice == 1 ? COLOR_ALWAYS : choice == 2 ? COLOR_NEVER : COLOR_AUTO;
        break;
    case OPTION_COLLIDE:
    case OPTION_NO_COLLIDE:
        settings->collide = id == OPTION_COLLIDE ? COLLIDE_ON : COLLIDE_OFF;
        break;
    case 'S':
        options->screensaver = true;
        break;
    case OPTION_EXPLAIN:
        options->explain = true;
        break;
    case OPTION_NO_MOUSE:
        options->no_mouse = true;
        break;
    case 'h':
    case 'V':
        options->task = id == 'h' ? TASK_HELP : TASK_VERSION;
        break;
    default:
        return set_task(options, (Task)(id - OPTION_TASK), given);
    }
    return choice >= 0;
}

/* Explains what getopt_long has refused. `word` is the last argument that it finished. */
static bool refuse_option(const char *word, Problem *problem)
{
    const Option *known = option_with_id(optopt);
    if (known)
        return problem_in_options(problem, "--%s %s%s; see --help", known->name,
                                  known->value ? "needs a value: " : "takes no value",
                                  known->value ? known->value : "");
    if (optopt)
        return problem_in_options(problem, "unknown option -%c; see --help", optopt);

    size_t length = strcspn(word, "=");
    int matches = 0;
    for (size_t i = 0; i < COUNT_OF(table); i++)
        matches += length > 2 && strncmp(table[i].name, word + 2, length - 2) == 0;
    return problem_in_options(problem, "%s option %.*s; see --help",
                              matches > 1 ? "ambiguous" : "unknown",
                              QUOTED(((Span){word, length})));
}

bool options_parse(Options *options, int argc, char **argv, uint64_t seed, Problem *problem)
{
    *options = (Options){.settings = settings_new(), .fps = 30, .duration = NAN};
    options->settings.seed = seed;
    struct option longs[COUNT_OF(table) + 1] = {{0}};
    char shorts[2 * COUNT_OF(table) + 1] = {0}, *next_short = shorts;
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        int takes = table[i].value ? required_argument : no_argument;
        longs[i] = (struct option){table[i].name, takes, NULL, table[i].id};
        if (table[i].id < OPTION_COLLIDE)
            next_short += sprintf(next_short, table[i].value ? "%c:" : "%c", table[i].id);
    }

    opterr = 0;
    for (int id; (id = getopt_long(argc, argv, shorts, longs, NULL)) != -1;) {
        const Option *option = option_with_id(id);
        if (!option)
            return refuse_option(argv[optind - 1], problem);
        if (!apply(options, id, (Given){option->name, optarg ? optarg : "", problem}))
            return false;
        if (options->task >= TASK_HELP)
            return true;
    }
    if (argc - optind > 1)
        return problem_in_options(problem, "two scenes, '%.60s' and '%.60s'; name one",
                                  argv[optind], argv[optind + 1]);
    options->scene = optind < argc ? argv[optind] : NULL;
    return true;
}

bool options_want_color(const Options *options)
{
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");
    if (options->color != COLOR_AUTO)
        return options->color == COLOR_ALWAYS;
    return !(no_color && *no_color) && isatty(STDOUT_FILENO) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

void options_write_help(FILE *out)
{
    fputs("Usage: ballbounce [OPTION]... [SCENE]\n"
          "Balls bounce exactly among walls, and leave coloured trails.\n"
          "SCENE is a built-in's name (see --list), a file, or - for standard input.\n",
          out);
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        const Option *option = &table[i];
        char usage[32];
        if (option->heading)
            fprintf(out, "\n%s:\n", option->heading);
        if (option->id < OPTION_COLLIDE)
            fprintf(out, "  -%c, ", option->id);
        else
            fputs("      ", out);
        snprintf(usage, sizeof usage, "--%s %s", option->name, option->value ? option->value : "");
        fprintf(out, "%-20s%s\n", usage, option->help);
    }
    fputs("\nExamples:\n"
          "  ballbounce --speed 400 --radius 5\n"
          "  ballbounce --balls 70 --gravity 30 --restitution 0.5\n"
          "  ballbounce --explain triangle\n"
          "  ballbounce --dump star > mine.scene\n"
          "\nWhile it runs, ? lists the keys and q quits. More: man ballbounce\n",
          out);
}
