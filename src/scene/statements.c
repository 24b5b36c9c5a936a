#include "scene/statements.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/memory.h"
#include "scene/palette.h"
#include "scene/parse.h"
#include "scene/setting.h"
#include "scene/write.h"

static Span without_byte_order_mark(Span text)
{
    return span_after(text, span_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
}

/* The FNV-1a hash of a clean line's words, so that its spacing and its comment do not count. */
static uint64_t fingerprint_of(const char *clean)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (Span word; (word = lexer_take(&clean)).length > 0;)
        for (size_t i = 0; i <= word.length; i++)
            hash = (hash ^ (unsigned char)(i < word.length ? word.start[i] : ' ')) *
                   UINT64_C(0x100000001b3);
    return hash;
}

/* A scene has one of each setting, so that is named by its word. Any other statement is new. */
Statements statements_list(Span text, uint32_t names_given)
{
    Statements list = {.names_given = names_given};
    char *clean = memory_zeroed(text.length + 1, 1);
    text = without_byte_order_mark(text);
    uint32_t number = 0;
    for (Span line; lexer_take_line(&text, &line);) {
        const char *rest = clean;
        lexer_clean_line(line, ++number, clean, &(Problem){0});
        Span word = lexer_take(&rest);
        if (word.length == 0)
            continue;
        const Setting *setting = setting_find(word);
        uint32_t name = setting                        ? (uint32_t)(setting - SETTINGS) + 1
                        : lexer_match(word, "seed")    ? NAME_SEED
                        : lexer_match(word, "palette") ? NAME_PALETTE
                                                       : NAME_LINES + list.names_given++;
        APPEND(list.items, list.count, (Statement){{name, 0}, number, line, fingerprint_of(clean)});
    }
    free(clean);
    return list;
}

static int by_line(const void *left, const void *right)
{
    return ((const Statement *)left)->line < ((const Statement *)right)->line ? -1 : 1;
}

static int compare_words(const Statement *a, const Statement *b)
{
    return (a->fingerprint > b->fingerprint) - (a->fingerprint < b->fingerprint);
}

static int by_words(const void *left, const void *right)
{
    int order = compare_words(left, right);
    return order ? order : by_line(left, right);
}

static void sort(Statements *list, int (*order)(const void *, const void *))
{
    if (list->count > 1)
        qsort(list->items, list->count, sizeof(Statement), order);
}

void statements_read(Statements *list, Span text, EditLog *log)
{
    Statements old = *list;
    *list = statements_list(text, old.names_given);
    sort(&old, by_words);
    sort(list, by_words);
    for (uint32_t i = 0, k = 0; i < old.count || k < list->count;) {
        int order = i == old.count     ? 1
                    : k == list->count ? -1
                                       : compare_words(&old.items[i], &list->items[k]);
        if (order == 0)
            list->items[k++].name = old.items[i++].name;
        else
            edits_forget(log, order < 0 ? old.items[i++].name : list->items[k++].name);
    }
    sort(list, by_line);
    free(old.items);

    /* The editor may have brought back a line that was struck, and an undo would then add a twin.
     */
    Standing standing = edits_sort_out(log, log->count);
    for (uint32_t i = 0; i < standing.done.count; i++) {
        const Edit *edit = &standing.done.edits[i];
        if (edit->in_source && edit->from.text && !edit->to.text)
            edits_forget(log, edit->name);
    }
    standing_free(&standing);
}

/* Things come in the order of their lines, so each kind is named in one walk from `*at`. */
static Name name_of_line(const Statements *list, uint32_t *at, uint32_t line, Name generated)
{
    if (line == 0 || list->count == 0)
        return generated;
    while (list->items[*at].line < line)
        ++*at;
    return list->items[*at].name;
}

void statements_name_things(const Statements *list, Scene *scene)
{
    for (uint32_t i = 0, at = 0; i < scene->world.body_count; i++)
        scene->body_styles[i].name =
            name_of_line(list, &at, scene->body_styles[i].line, (Name){NAME_BODIES, i + 1});
    for (uint32_t i = 0, at = 0; i < scene->world.tap_count; i++)
        scene->tap_styles[i].name =
            name_of_line(list, &at, scene->tap_styles[i].line, (Name){NAME_TAPS + i, 0});
    for (uint32_t i = 0, at = 0; i < scene->world.ball_count; i++) {
        BallStyle *style = &scene->styles[i];
        style->name = name_of_line(list, &at, style->line, (Name){NAME_BALLS, i + 1});
        if (style->filled && style->name.member == 0)
            style->name.member =
                i > 0 && style[-1].line == style->line ? style[-1].name.member + 1 : 1;
    }
}

typedef struct {
    FILE *out;
    const Scene *made;
    const char *newline;
    uint32_t ball, body, tap; /* of each, the first that has yet to be passed */
    Statements names;         /* of the lines printed so far, other than settings */
} Printer;

static void end_line(Printer *printer, Name name)
{
    fputs(printer->newline, printer->out);
    if (name.statement > NAME_PALETTE)
        APPEND(printer->names.items, printer->names.count, (Statement){.name = name});
}

/* Passes the things that a line made, or with line 0 the new ones, and prints them if `shown`. */
static void pass_things(Printer *printer, uint32_t line, bool shown)
{
    const Scene *made = printer->made;
    const World *world = &made->world;
    for (uint32_t *i = &printer->ball; *i < world->ball_count && made->styles[*i].line == line;
         ++*i) {
        BallStyle style = made->styles[*i];
        style.color = style.own_color;
        if (shown) {
            scene_write_ball(printer->out, made, &world->balls[*i], &style);
            end_line(printer, style.name);
        }
    }
    for (uint32_t *i = &printer->body; *i < world->body_count && made->body_styles[*i].line == line;
         ++*i) {
        if (shown && !world->bodies[*i].gone) {
            scene_write_chain(printer->out, made, &world->bodies[*i], instant_at(0));
            end_line(printer, made->body_styles[*i].name);
        }
    }
    for (uint32_t *i = &printer->tap; *i < world->tap_count && made->tap_styles[*i].line == line;
         ++*i) {
        if (shown) {
            scene_write_tap(printer->out, made, &world->taps[*i], &made->tap_styles[*i],
                            instant_at(0));
            end_line(printer, made->tap_styles[*i].name);
        }
    }
}

/* A setting's line is read into `stated`, to see whether it still holds. */
static bool is_overruled(const Statement *statement, const Scene *made, Scene *stated)
{
    uint32_t name = statement->name.statement;
    if (name > NAME_PALETTE)
        return scene_is_overruled(made, statement->line);
    scene_parse(stated, statement->text, &(Problem){0});
    return name == NAME_SEED      ? stated->world.seed != made->world.seed
           : name == NAME_PALETTE ? !palette_equal(&stated->palette, &made->coloring.palette)
                                  : setting_differs(&SETTINGS[name - 1], stated, made);
}

static void print_new_statements(Printer *printer, const Scene *stated)
{
    const Scene *made = printer->made;
    bool by_chance = made->by_chance;
    for (uint32_t i = 0; i < made->world.ball_count; i++)
        by_chance |= made->styles[i].own_color == COLOR_UNSET;
    if (stated->states_seed ? stated->world.seed != made->world.seed : by_chance)
        fprintf(printer->out, "seed %" PRIu64 "%s", made->world.seed, printer->newline);
    scene_write_settings(printer->out, made, stated, printer->newline);
    if (!palette_equal(&stated->palette, &made->coloring.palette))
        palette_write(printer->out, &made->coloring.palette, printer->newline);
    pass_things(printer, 0, true);
    if (made->world.ball_count + made->world.tap_count == 0 && !made->states_no_balls) {
        fputs(NO_BALLS, printer->out);
        end_line(printer, (Name){NAME_BALLS, UINT32_MAX});
    }
}

static Statements list_with_names(Span text, const Statements *names)
{
    Statements list = statements_list(text, 0);
    for (uint32_t i = 0, at = 0; i < list.count && at < names->count; i++)
        if (list.items[i].name.statement > NAME_PALETTE)
            list.items[i].name = names->items[at++].name;
    return list;
}

Span statements_print(const Statements *list, Span text, const Scene *made, Statements *printed)
{
    char *bytes = NULL;
    size_t length = 0;
    Printer printer = {memory_checked(open_memstream(&bytes, &length)), made,
                       .newline = memchr(text.start, '\r', text.length) ? "\r\n" : "\n"};
    Scene stated = scene_new();
    Span rest = without_byte_order_mark(text), line;
    fwrite(text.start, 1, text.length - rest.length, printer.out);
    for (uint32_t number = 1, at = 0; lexer_take_line(&rest, &line); number++) {
        const Statement *statement =
            at < list->count && list->items[at].line == number ? &list->items[at++] : NULL;
        bool overruled = statement && is_overruled(statement, made, &stated);
        if (!overruled || statement->name.statement < NAME_MADE) {
            fputs(overruled ? "# was: " : "", printer.out);
            fwrite(line.start, 1, line.length, printer.out);
            end_line(&printer, statement && !overruled ? statement->name : (Name){0});
        }
        pass_things(&printer, number, overruled);
    }
    print_new_statements(&printer, &stated);
    fclose(printer.out);

    Span result = {memory_checked(bytes), length};
    if (printed)
        *printed = list_with_names(result, &printer.names);
    free(printer.names.items);
    return result;
}
