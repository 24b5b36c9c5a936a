#include "scene/lexer.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "scene/color.h"

#define SEPARATORS " ,()="

bool lexer_take_line(Span *text, Span *line)
{
    if (text->length == 0)
        return false;
    size_t end = 0;
    while (end < text->length && text->start[end] != '\n' && text->start[end] != '\r')
        end++;
    *line = (Span){text->start, end};
    if (end + 1 < text->length && text->start[end] == '\r' && text->start[end + 1] == '\n')
        end++;
    end += end < text->length;
    *text = span_after(*text, end);
    return true;
}

/* The plain character that the start of `rest` stands for, and how many bytes it takes. */
static char plain_character(Span rest, size_t *bytes)
{
    static const struct {
        const char *utf8;
        char plain;
    } look_alikes[] = {
        {BYTE_ORDER_MARK, ' '}, {"\xc2\xa0", ' '}, /* no-break space */
        {"\xe2\x88\x92", '-'},                     /* minus sign */
        {"\xe2\x80\x9c", '"'},                     /* typographic quotes */
        {"\xe2\x80\x9d", '"'},
    };
    unsigned char first = (unsigned char)rest.start[0];
    for (size_t i = 0; first > 0x7f && i < COUNT_OF(look_alikes); i++) {
        *bytes = strlen(look_alikes[i].utf8);
        if (span_starts_with(rest, look_alikes[i].utf8))
            return look_alikes[i].plain;
    }
    *bytes = 1;
    return (char)(first >= '\t' && first <= '\r' ? ' ' : first);
}

/* Of a word that starts with a double quote: up to the one that closes it, or else to the end. */
static size_t quoted_length(const char *open)
{
    const char *at = open + 1;
    while (*at && *at != '"')
        at += 1 + (*at == '\\' && at[1]);
    return (size_t)(at - open) + (*at != 0);
}

/* Whether a value must come next on a line that starts so, which a # then begins. */
static bool awaits_value(Span start)
{
    while (start.length > 0 && strchr(" ,", start.start[start.length - 1]))
        start.length--;
    return (start.length > 0 && start.start[start.length - 1] == '=') ||
           lexer_match(start, "wall-color") || lexer_match(start, "wall-colour");
}

static bool starts_color(Span hash)
{
    size_t end = 1;
    while (end < hash.length && isalnum((unsigned char)hash.start[end]))
        end++;
    return color_parse(hash.start, end, &(Color){0});
}

/* Copies the text after an opening quote as it is, and a plain closing quote. Only a typographic
 * quote is closed by one. Returns the bytes that it has read, or 0 if none closes it. */
static size_t copy_quoted(Span rest, bool typographic, char *clean, size_t *length)
{
    for (size_t at = 0, bytes; at < rest.length; at++) {
        if (plain_character(span_after(rest, at), &bytes) == '"' && (bytes == 1 || typographic)) {
            clean[(*length)++] = '"';
            return at + bytes;
        }
        if (rest.start[at] == '\\' && at + 1 < rest.length)
            clean[(*length)++] = rest.start[at++];
        clean[(*length)++] = rest.start[at];
    }
    return 0;
}

bool lexer_clean_line(Span line, uint32_t number, char *clean, Problem *problem)
{
    if (memchr(line.start, '\0', line.length))
        return problem_at(problem, number,
                          "NUL bytes: this is UTF-16, or not text; save the scene as UTF-8, or use "
                          "iconv -f UTF-16 -t UTF-8");
    size_t length = 0, bytes = 0;
    bool lists_colors = false; /* then # may start a colour */
    for (size_t at = 0; at < line.length; at += bytes) {
        char next = plain_character(span_after(line, at), &bytes);
        if (lists_colors && (next == '"' || next == '\''))
            next = ' ';
        bool starts_word = length == 0 || strchr(SEPARATORS, clean[length - 1]);
        if (next == '#' && starts_word && !awaits_value((Span){clean, length}) &&
            !(lists_colors && starts_color(span_after(line, at))))
            break;
        if (next == ' ' && length == 0)
            continue;
        if (next == '"' && !starts_word) { /* it is a part of a name */
            next = line.start[at];
            bytes = 1;
        }
        clean[length++] = next;
        if (next == '"' && starts_word) {
            size_t quoted = copy_quoted(span_after(line, at + bytes), bytes > 1, clean, &length);
            if (quoted == 0)
                return problem_at(
                    problem, number,
                    "a double quote is not closed; within one, write \\\" for another");
            bytes += quoted;
        }
        lists_colors |=
            length == strlen("palette") && lexer_match((Span){clean, length}, "palette");
    }
    clean[length] = '\0';
    return true;
}

Span lexer_take(const char **clean)
{
    const char *start = *clean + strspn(*clean, " ,");
    size_t length = *start == '"' ? quoted_length(start) : strcspn(start, SEPARATORS);
    if (length == 0 && *start)
        length = 1;
    *clean = start + length;
    return (Span){start, length};
}

bool lexer_match(Span word, const char *expected)
{
    return word.length == strlen(expected) && strncasecmp(word.start, expected, word.length) == 0;
}

Span lexer_choice_word(const char *choices, int number)
{
    Span word = {choices, 0};
    while (number > 0 && (word = lexer_take(&choices)).length > 0)
        number -= !lexer_match(word, "or");
    return word;
}

int lexer_choice_number(const char *choices, Span word)
{
    Span choice;
    for (int number = 1; (choice = lexer_choice_word(choices, number)).length > 0; number++)
        if (choice.length == word.length && strncasecmp(choice.start, word.start, word.length) == 0)
            return number;
    return 0;
}

/* Whether so many letters added, dropped, changed or swapped turn the one into the other. */
static bool is_within(Span typed, const char *word, int slips)
{
    for (; typed.length > 0 && *word && tolower((unsigned char)*typed.start) == *word; word++)
        typed = span_after(typed, 1);
    if (typed.length == 0 || !*word)
        return typed.length + strlen(word) <= (size_t)slips;
    Span rest = span_after(typed, 1);
    bool swapped = rest.length > 0 && typed.start[0] == word[1] && typed.start[1] == word[0];
    return slips-- > 0 && (is_within(rest, word, slips) || is_within(typed, word + 1, slips) ||
                           is_within(rest, word + 1, slips) ||
                           (swapped && is_within(span_after(rest, 1), word + 2, slips)));
}

void lexer_guess(Guess *guess, const char *word)
{
    int most = guess->meant              ? guess->slips - 1
               : strlen(word) < 5        ? 1
               : guess->typed.length < 9 ? 2
                                         : 4;
    for (int slips = most; slips >= 0 && is_within(guess->typed, word, slips); slips--)
        *guess = (Guess){guess->typed, word, slips};
}
