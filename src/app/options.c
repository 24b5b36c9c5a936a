#include "app/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/cast.h"
#include "base/memory.h"

enum {
    MOST_CELLS_A_SIDE = 2000,
    NOT_AN_OPTION = 1,     /* what getopt gives for a scene */
    FIRST_LONG_ID = 0x100, /* getopt knows an option by its letter, or else by this plus its row */
};

#define GROUNDS "auto, dark or light"

typedef struct Option Option;

/* One option as it was given. */
typedef struct {
    const Option *option;
    const char *value;
    Options *options;
    void *field; /* of the options, where the value goes */
    Problem *problem;
} Given;

/* A row with no name is a heading in the help. */
struct Option {
    char letter;
    const char *name, *value, *help;
    bool (*read)(Given given);
    size_t offset;     /* of its field */
    const void *limit; /* a Range for a number, the words of a choice, a Builtin or an Output */
};

static bool refuse(Given given, const char *wanted, const char *detail)
{
    return problem_in_options(given.problem, "--%s %.60s: give %s%s", given.option->name,
                              *given.value ? given.value : "''", wanted, detail);
}

static bool read_flag(Given given)
{
    *(bool *)given.field = true;
    return true;
}

static bool read_in_range(Given given, const Range *range, double *number)
{
    return (number_parse(given.value, strlen(given.value), number) &&
            range_holds(*range, *number)) ||
           refuse(given, "a number ", range->words);
}

static bool read_number(Given given)
{
    return read_in_range(given, given.option->limit, given.field);
}

/* An option that has the name of a scene's setting, or for a switch, "no-" and that name. */
static bool read_override(Given given)
{
    const char *name = given.option->name;
    bool negated = strncmp(name, "no-", 3) == 0;
    const Setting *setting = setting_find(span_of(name + (negated ? 3 : 0)));
    double *value = scene_wishes_override(&given.options->wishes, setting->word);
    if (setting->kind == VALUE_COLOR) {
        Color color = COLOR_UNSET;
        bool read = color_parse(given.value, strlen(given.value), &color) && color != COLOR_SPEED;
        *value = color;
        return read || refuse(given, COLOR_SPELLINGS, "");
    }
    if (setting->kind == VALUE_CHOICE) {
        *value = lexer_choice_number(setting->range->words, span_of(given.value));
        return *value != 0 || refuse(given, setting->range->words, "");
    }
    *value = !negated;
    return setting->kind == VALUE_SWITCH || read_in_range(given, setting->range, value);
}

static bool read_count(Given given)
{
    const Range *range = given.option->limit;
    double number;
    if (!number_parse(given.value, strlen(given.value), &number) || !range_holds(*range, number) ||
        number != floor(number))
        return refuse(given, "a whole number ", range->words);
    *(uint32_t *)given.field = (uint32_t)number;
    return true;
}

static bool read_seed(Given given)
{
    given.options->wishes.seed_given = true;
    return number_parse_whole(given.value, strlen(given.value), &given.options->wishes.seed) ||
           refuse(given, "a whole number ", SEED_RANGE);
}

static bool read_size(Given given)
{
    char *end;
    long columns = strtol(given.value, &end, 10);
    long rows = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || columns < 1 || rows < 1 || columns > MOST_CELLS_A_SIDE || rows > MOST_CELLS_A_SIDE)
        return refuse(given, "columns and rows, as in 80x24, ", "each from 1 to 2000");
    given.options->size = (Size){(int)columns, (int)rows};
    return true;
}

/* The choices are listed as a sentence would list them, in the order of the field's enum. */
static bool read_choice(Given given)
{
    int number = lexer_choice_number(given.option->limit, span_of(given.value));
    *(int *)given.field = int_max(number - 1, 0);
    return number > 0 || refuse(given, given.option->limit, "");
}

static bool read_background(Given given)
{
    Options *options = given.options;
    Color paper;
    options->no_background = lexer_match(span_of(given.value), "none");
    if (given.value[0] == '#' && color_parse(given.value, strlen(given.value), &paper)) {
        options->background = theme_on(DEPTH_NONE, paper);
        return true;
    }
    Ground ground = GROUND_AUTO;
    given.field = &ground;
    bool read = options->no_background || read_choice(given) ||
                refuse(given, GROUNDS, "; #rrggbb; or for --svg, none");
    options->background = theme_new(DEPTH_NONE, ground);
    return read;
}

static bool read_palette(Given given)
{
    return palette_parse(&given.options->wishes.palette, given.value, "--palette", given.problem);
}

static bool read_lettering(Given given)
{
    Options *options = given.options;
    options->scenes[options->scene_count++] = (Source){given.value, .builtin = given.option->limit};
    return true;
}

static bool read_race(Given given)
{
    Options *options = given.options;
    options->race = true;
    options->scenes[options->scene_count++] =
        (Source){given.value,
                 .builtin = strcmp(given.value, "-") == 0 ? &BUILTIN_LISTED_RACE : &BUILTIN_RACE};
    return true;
}

/* --list and each of the outputs want standard output to themselves. */
static bool read_output(Given given)
{
    Options *options = given.options;
    const char *name = given.option->name;
    const char *earlier = options->output ? options->output->name : options->list ? "list" : name;
    if (strcmp(earlier, name) != 0)
        return problem_in_options(given.problem, "--%s and --%s both write the output; choose one",
                                  earlier, name);
    options->output = given.option->limit;
    options->list = !options->output;
    return true;
}

static bool read_sample(Given given)
{
    static const Range intervals = {1e-9, 1e12, "of seconds from 1e-9 to 1e12"};
    return read_output(given) && read_in_range(given, &intervals, &given.options->sample_interval);
}

#define BY(reader) reader, 0, NULL
#define FLAG(field) read_flag, offsetof(Options, field), NULL
#define NUMBER(field, range) read_number, offsetof(Options, field), &(range)
#define COUNT(field, range) read_count, offsetof(Options, field), &(range)
#define CHOICE(field, words) read_choice, offsetof(Options, field), words
#define OUTPUT(output) read_output, 0, &(output)
#define LETTERING(builtin) read_lettering, 0, &(builtin)

#define CHARSETS "auto, ascii, braille, blocks or mosaic"
#define WHENS "auto, always or never"

static const Range speeds = {0, 1e6, "from 0 to 1e6"}, frame_rates = {1, 240, "from 1 to 240"},
                   durations = {0, 1e12, "of seconds from 0 to 1e12"},
                   intervals = {0.1, 1e6, "of seconds from 0.1 to 1e6"},
                   crowds = {1, MOST_BALLS, "from 1 to 100000"},
                   levels = {1, LEVELS, "from 1 to 12"},
                   headings = {-1e6, 1e6, "of degrees, such as 37.5"},
                   cell_aspects = {0.5, 4, "from 0.5 to 4"};

static const Option table[] = {
    {.help = "Leave it running"},
    {'S', "screensaver", NULL, "go from scene to scene, and quit on a key or click",
     FLAG(screensaver)},
    {0, "interval", "SECONDS", "time on each scene (40, or 120 if it ends)",
     NUMBER(interval, intervals)},
    {0, "text", "WORDS", "letters that balls paint from inside", LETTERING(BUILTIN_TEXT)},
    {0, "logo", "FILE", "the same from text art, in its colours", LETTERING(BUILTIN_LOGO)},
    {0, "clock", "FORMAT", "the same from the time, as in %H:%M:%S", LETTERING(BUILTIN_CLOCK)},
    {0, "smash", "FILE", "text for comets to break; - is standard input", LETTERING(BUILTIN_SMASH)},
    {0, "race", "NAMES", "a fair race of Ana,Bo,Cy; - reads one a line", BY(read_race)},
    {'f', "fps", "N", "most frames a second, 1 to 240 (30)", NUMBER(fps, frame_rates)},
    {0, "keep", NULL, "leave the last picture on the screen at exit", FLAG(keep)},
    {0, "no-mouse", NULL, "leave the mouse to the terminal", FLAG(no_mouse)},
    {.help = "Change the balls"},
    {'s', "speed", "N", "speed of the fastest, in units a second", NUMBER(wishes.speed, speeds)},
    {'r', "radius", "N", "radius of all; a world is 96 high", NUMBER(wishes.radius, RANGE_LENGTH)},
    {'n', "balls", "N", "number of balls", COUNT(wishes.balls, crowds)},
    {'g', "gravity", "N", "downward acceleration; try 30", BY(read_override)},
    {0, "drag", "K", "rate at which they slow; try 0.3", BY(read_override)},
    {0, "restitution", "E", "share of its speed that a bounce keeps, 0 to 1", BY(read_override)},
    {0, "collide", NULL, "balls hit each other (the usual)", BY(read_override)},
    {0, "no-collide", NULL, "balls pass through each other", BY(read_override)},
    {0, "seed", "N", "repeat the random choices of an earlier run", BY(read_seed)},
    {.help = "Change the look"},
    {0, "palette", "LIST", "as red,'#0f8',208; or rainbow, fire, speed and more", BY(read_palette)},
    {0, "trail", "SECONDS", "length of the trails: 0 for none, inf to keep all", BY(read_override)},
    {0, "wall-color", "COLOR", "of the walls that have none of their own", BY(read_override)},
    {0, "no-border", NULL, "do not draw the world's edges", BY(read_override)},
    {0, "background", "WHICH", GROUNDS ", or its colour as #rrggbb", read_background, 0, GROUNDS},
    {0, "charset", "WHICH", CHARSETS, CHOICE(charset, CHARSETS)},
    {0, "cell-aspect", "N", "a cell's height over its width", NUMBER(cell_aspect, cell_aspects)},
    {0, "color", "WHEN", WHENS, CHOICE(color, WHENS)},
    {.help = "Teach"},
    {0, "explain", NULL, "show why each bounce goes where it does", FLAG(explain)},
    {0, "paused", NULL, "start paused", FLAG(paused)},
    {0, "level", "N", "of the scene puzzle, from 1 to 12", COUNT(wishes.level, levels)},
    {0, "aim", "DEGREES", "shoot a puzzle's ball at once", NUMBER(aim, headings)},
    {0, "stats", NULL, "measure; with --svg a figure, with --sample CSV", FLAG(stats)},
    {0, "plot", "WHICH", PLOT_WORDS, BY(read_override)},
    {.help = "Write a picture or data"},
    {0, "svg", NULL, "the walls, balls and paths, as a vector picture", OUTPUT(OUTPUT_SVG)},
    {0, "animate", NULL, "with --svg: a picture that plays in a loop", FLAG(animate)},
    {0, "print", NULL, "the last frame, as text", OUTPUT(OUTPUT_PRINT)},
    {0, "cast", NULL, "the whole run, as a recording for asciinema", OUTPUT(OUTPUT_CAST)},
    {0, "dump", NULL, "the last state, as a scene file", OUTPUT(OUTPUT_DUMP)},
    {0, "trace", NULL, "every collision, as CSV", OUTPUT(OUTPUT_TRACE)},
    {0, "sample", "SECONDS", "every ball's state at regular times, as CSV", read_sample, 0,
     &OUTPUT_SAMPLE},
    {0, "result", NULL, "who won, best first", OUTPUT(OUTPUT_RESULT)},
    {'d', "duration", "SECONDS", "simulated time (10; --dump 0; --result 600)",
     NUMBER(duration, durations)},
    {0, "size", "COLSxROWS", "stand in for the terminal's size (80x24)", BY(read_size)},
    {.help = "About"},
    {0, "list", NULL, "the built-in scenes", BY(read_output)},
    {'h', "help", NULL, "this help", FLAG(help)},
    {'V', "version", NULL, "the version", FLAG(version)},
};

static int id_of(const Option *option)
{
    return option->letter ? option->letter : FIRST_LONG_ID + (int)(option - table);
}

static const Option *option_with_id(int id)
{
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (id_of(&table[i]) == id)
            return &table[i];
    return NULL;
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
        matches += table[i].name && length > 2 && strncmp(table[i].name, word + 2, length - 2) == 0;
    return problem_in_options(problem, "%s option %.*s; see --help",
                              matches > 1 ? "ambiguous" : "unknown",
                              QUOTED(((Span){word, length})));
}

static bool check_together(const Options *options, Problem *problem)
{
    const Source *scenes = options->scenes;
    if (options->race && options->scene_count > 1)
        return problem_in_options(problem, "--race takes no other scene; put commas between the "
                                           "names, and quotes round any spaces");
    if (options->paused && options->screensaver)
        return problem_in_options(
            problem,
            "any key ends the screensaver, so none could let it go on; leave out --paused");
    if (options->race && options->screensaver)
        return problem_in_options(
            problem, "a race with names is run once; for the screensaver, write -S race");
    if (options->output && options->scene_count > 1)
        return problem_in_options(problem, "two scenes, '%.60s' and '%.60s', for --%s; name one",
                                  scenes[0].name, scenes[1].name, options->output->name);
    if (options->animate && options->output != &OUTPUT_SVG)
        return problem_in_options(problem, "--animate goes with --svg; add that");
    if (options->no_background && options->output != &OUTPUT_SVG)
        return problem_in_options(problem, "--background none goes with --svg; add that");
    if (options->animate && options->stats)
        return problem_in_options(problem, "a plot is a still picture; leave out --animate");
    if (options->animate && options->explain)
        return problem_in_options(problem, "--explain needs a still picture; leave out --animate");
    int piped = 0;
    for (int i = 0; i < options->scene_count; i++)
        piped += (!scenes[i].builtin || scenes[i].builtin->file_bytes) &&
                 strcmp(scenes[i].name, "-") == 0;
    return piped <= 1 ||
           problem_in_options(problem, "- is named twice; standard input holds one scene");
}

bool options_parse(Options *options, int argc, char **argv, uint64_t seed, Problem *problem)
{
    *options = (Options){.wishes = scene_wishes_new(),
                         .fps = 30,
                         .duration = NAN,
                         .aim = NAN,
                         .cell_aspect = NAN,
                         .interval = NAN};
    options->scenes = memory_zeroed((size_t)argc, sizeof(Source));
    options->wishes.time = time(NULL);
    options->wishes.seed = seed;
    struct option longs[COUNT_OF(table) + 1] = {{0}};
    /* The dash keeps scenes in their place among --text and --logo. */
    char shorts[2 * COUNT_OF(table) + 2] = "-", *next_short = shorts + 1;
    for (size_t i = 0, count = 0; i < COUNT_OF(table); i++) {
        int takes = table[i].value ? required_argument : no_argument;
        if (table[i].name)
            longs[count++] = (struct option){table[i].name, takes, NULL, id_of(&table[i])};
        if (table[i].letter)
            next_short += sprintf(next_short, table[i].value ? "%c:" : "%c", table[i].letter);
    }

    opterr = 0;
    for (int id; (id = getopt_long(argc, argv, shorts, longs, NULL)) != -1;) {
        if (id == NOT_AN_OPTION) {
            options->scenes[options->scene_count++] = (Source){.name = optarg};
            continue;
        }
        const Option *option = option_with_id(id);
        if (!option)
            return refuse_option(argv[optind - 1], problem);
        void *field = (char *)options + option->offset;
        if (!option->read((Given){option, optarg ? optarg : "", options, field, problem}))
            return false;
        if (options->help || options->version)
            return true;
    }
    for (; optind < argc; optind++)
        options->scenes[options->scene_count++] = (Source){.name = argv[optind]};
    if (options->screensaver)
        *scene_wishes_override(&options->wishes, "border") = false;
    options->any_key_quits =
        options->screensaver || (options->keep && !isnan(options->duration) && !options->paused);
    options->stats |= !isnan(*scene_wishes_override(&options->wishes, "plot"));
    return check_together(options, problem);
}

bool options_suit_scene(const Options *options, const Scene *scene, Problem *problem)
{
    bool is_puzzle = world_is_puzzle(&scene->world);
    if (options->wishes.level && !scene->level.number)
        return problem_in_options(problem, "--level goes with the scene puzzle; name that");
    if (!isnan(options->aim) && !is_puzzle)
        return problem_in_options(
            problem, "--aim goes with a puzzle; name puzzle, or a file that says puzzle N");
    return !is_puzzle || !isnan(options->aim) || options->output != &OUTPUT_RESULT ||
           problem_in_options(problem,
                              "a puzzle has no result until it is shot; add --aim DEGREES");
}

void options_shape_scene(const Options *options, Display display, SceneWishes *wishes)
{
    if (options->size.columns > 0)
        display = (Display){options->size, .cell_aspect = display.cell_aspect};
    display.size.rows = int_max(display.size.rows - display.rows_kept, 1);
    wishes->aspect = display.size.columns / (display.size.rows * display.cell_aspect);
    if (display.rows_kept > 0) /* a scene that is there to be built on gets a round width */
        wishes->aspect = round(USUAL_HEIGHT * wishes->aspect) / USUAL_HEIGHT;
    wishes->rows = display.size.rows;
    wishes->columns = display.size.columns;
}

Display options_display(const Options *options, Size size, double cell_aspect)
{
    if (!isnan(options->cell_aspect))
        cell_aspect = options->cell_aspect;
    else if (cell_aspect == 0 || options->size.columns > 0)
        cell_aspect = USUAL_CELL_ASPECT;
    return (Display){size, options->charset, cell_aspect,
                     .colorless = !options_want_color(options)};
}

bool options_want_color(const Options *options)
{
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");
    if (options->color != COLOR_AUTO)
        return options->color == COLOR_ALWAYS;
    bool for_terminal = options->output == &OUTPUT_CAST ||
                        (isatty(STDOUT_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0));
    return for_terminal && !(no_color && *no_color);
}

void options_write_help(FILE *out)
{
    fputs("Usage: ballbounce [OPTION]... [SCENE]...\n"
          "Balls bounce exactly among walls. A SCENE is a name from --list, a file, or -.\n",
          out);
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        const Option *option = &table[i];
        if (!option->name)
            fprintf(out, "%s:\n", option->help);
        else
            fprintf(out, "  %-4s%-20s%s\n",
                    option->letter ? phrase("-%c,", option->letter).text : "",
                    phrase("--%s %s", option->name, option->value ? option->value : "").text,
                    option->help);
    }
    fputs("Try: ballbounce -S    ballbounce --text Hello    ballbounce --explain triangle\n"
          "While it runs, ? lists the keys and q quits. More: man ballbounce\n",
          out);
}
