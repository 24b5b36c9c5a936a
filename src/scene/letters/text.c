/* Scenes of words in the built-in font: --text, and the clock. */
#include <limits.h>
#include <stdlib.h>

#include "scene/letters/font.h"
#include "scene/letters/stencil.h"

enum { LETTER_GAP = 1, MOST_CHARACTERS = 1000, CLOCK_BYTES = 100, CLOCK_BALLS = 4 };

/* In rows of the screen. Letters with smaller pixels run together. */
#define LEAST_PIXEL 0.3

typedef struct {
    struct {
        FontGlyph glyph;
        int width;
        bool starts_line;
    } items[MOST_CHARACTERS + 3];
    int count, rise;
} Words;

/* The items from `first` up to `end`. */
typedef struct {
    int first, end, width;
} Line;

static bool is_space(const Words *words, int i)
{
    return words->items[i].glyph.shape == 0;
}

/* As many words from `first` on as fit in `width` pixels, and at least one. */
static Line take_line(const Words *words, int first, int width)
{
    while (first < words->count && is_space(words, first))
        first++;
    Line line = {first, first, 0};
    for (int i = first, reached = -LETTER_GAP; i < words->count && !words->items[i].starts_line;
         i++) {
        reached += words->items[i].width + LETTER_GAP;
        if (is_space(words, i) || (i + 1 < words->count && !is_space(words, i + 1)))
            continue;
        if (line.end > first && reached > width)
            break;
        line = (Line){first, i + 1, reached};
    }
    return line;
}

/* The pixels that the text takes when it is wrapped at `width`. With a bitmap it draws them. */
static Vec typeset(const Words *words, int width, Bitmap *bitmap)
{
    int widest = 0, top = words->rise;
    for (Line line = {0}; (line = take_line(words, line.end, width)).width > 0;
         top += FONT_HEIGHT + 1 + words->rise) {
        widest = int_max(widest, line.width);
        for (int i = line.first, left = bitmap ? (bitmap->width - line.width) / 2 : 0;
             bitmap && i < line.end; i++) {
            for (int y = -words->rise; y < FONT_HEIGHT; y++)
                for (int x = 0; x < words->items[i].width; x++)
                    bitmap->ink[(top + y) * bitmap->width + left + x] =
                        font_ink(words->items[i].glyph, x, y) ? PIXEL_PLAIN : PIXEL_BLANK;
            left += words->items[i].width + LETTER_GAP;
        }
    }
    return (Vec){widest, top - 1 - words->rise};
}

/* Wrapped for the largest letters. Each try is just narrower than the last. */
static Bitmap best_bitmap(Layout layout, const Words *words)
{
    Vec best = typeset(words, INT_MAX, NULL);
    for (Vec size = best, last = {INFINITY, 0}; size.x < last.x;
         size = typeset(words, (int)last.x - 1, NULL)) {
        best = stencil_pixel(layout, size, 1) > stencil_pixel(layout, best, 1) ? size : best;
        last = size;
    }
    Bitmap bitmap = bitmap_new((int)best.x, (int)best.y, 1);
    typeset(words, bitmap.width, &bitmap);
    return bitmap;
}

static bool read_words(Words *words, const char *text, const char *option, Problem *problem)
{
    for (size_t bytes; *text && words->count <= MOST_CHARACTERS; text += bytes) {
        wchar_t character = 0;
        FontGlyph glyph;
        bytes = mbrtowc(&character, text, strnlen(text, MB_LEN_MAX), &(mbstate_t){0});
        if (bytes > MB_LEN_MAX)
            return problem_in_options(problem, "%s: byte 0x%02x is not UTF-8", option,
                                      (unsigned char)*text);
        bool breaks = character == '\n' || character == '\r', dots = character == L'…';
        if (character == L'\ufeff' ||
            (words->count > 0 && font_add_accent(&words->items[words->count - 1].glyph, character)))
            continue;
        if (!font_find(breaks ? ' ' : dots ? '.' : character, &glyph))
            return problem_in_options(
                problem,
                "%s: the font has no '%.*s' (U+%04X); it has ASCII and the letters of Latin-1",
                option, (int)bytes, text, (unsigned)character);
        for (int i = 0; i < (dots ? 3 : 1); i++) {
            words->items[words->count].glyph = glyph;
            words->items[words->count++].starts_line = breaks;
        }
    }
    for (int i = 0; i < words->count; i++) {
        words->items[i].width = font_width(words->items[i].glyph);
        words->rise = int_max(words->rise, font_rise(words->items[i].glyph));
    }
    if (words->count > MOST_CHARACTERS)
        return problem_in_options(problem, "%s: too long to read; the limit is 1000 characters",
                                  option);
    return take_line(words, 0, 0).width > 0 ||
           problem_in_options(problem, "%s '': give some letters", option);
}

Bitmap font_typeset(const char *text)
{
    Words words = {0};
    Vec size =
        read_words(&words, text, "", &(Problem){0}) ? typeset(&words, INT_MAX, NULL) : (Vec){0, 0};
    Bitmap bitmap = bitmap_new((int)size.x, (int)size.y, 1);
    if (bitmap.width > 0)
        typeset(&words, bitmap.width, &bitmap);
    return bitmap;
}

void generate_text(Scene *scene, Layout layout)
{
    Words words = {0};
    if (!read_words(&words, layout.text.start, "--text", layout.problem))
        return;
    Bitmap bitmap = best_bitmap(layout, &words);
    Box frame = bitmap_bounds(&bitmap);
    if (stencil_pixel(layout, box_size(frame), 1) >= LEAST_PIXEL * USUAL_HEIGHT / layout.rows)
        stencil_make(scene, layout, &bitmap, frame, 0);
    else
        problem_in_options(layout.problem, "--text: too long to read on this screen; use fewer or "
                                           "shorter words, or a larger window or --size");
    free(bitmap.ink);
}

Phrase clock_text(Span format, time_t time)
{
    Phrase clock = {""};
    struct tm local;
    /* The format is the user's by design, and strftime takes no arguments that it could misread. */
    if (!localtime_r(&time, &local) ||
        !strftime(clock.text, CLOCK_BYTES, format.start ? format.start : "%H:%M", &local))
        clock.text[0] = '\0';
    return clock;
}

void generate_clock(Scene *scene, Layout layout)
{
    Phrase clock = clock_text(layout.text, scene->time);
    Words words = {0};
    if (!clock.text[strspn(clock.text, " \t\n")]) {
        problem_in_options(layout.problem, "--clock: give a format of strftime(3) that "
                                           "makes 1 to 99 characters, such as %%H:%%M:%%S");
        return;
    }
    /* With no dot in the 0, every digit is one part, and has as many balls. In a tall pane the
     * minutes go under the hours. */
    for (char *at = clock.text; *at; at++)
        *at = (char)(*at == '0' ? 'O' : *at == ':' && layout.aspect < 1 ? '\n' : *at);
    if (!read_words(&words, clock.text, "--clock", layout.problem))
        return;
    Bitmap bitmap = best_bitmap(layout, &words);
    Box frame = box_join(bitmap_bounds(&bitmap),
                         (Box){{0, words.rise}, {bitmap.width, bitmap.height - FONT_TAIL}});
    stencil_make(scene, layout, &bitmap, frame, CLOCK_BALLS);
    free(bitmap.ink);
}
