/* Scenes of words in the built-in font: --text, and the clock. */
#include <limits.h>
#include <stdlib.h>
#include <wchar.h>

#include "scene/letters/font.h"
#include "scene/letters/stencil.h"

enum { LETTER_GAP = 1, LINE_PITCH = FONT_HEIGHT + 1, MOST_CHARACTERS = 1000, CLOCK_BALLS = 4 };

/* In rows of the screen. Letters with smaller pixels run together. */
#define LEAST_PIXEL 0.35

static int width_of(Span text)
{
    int width = -LETTER_GAP;
    for (size_t i = 0; i < text.length; i++)
        width += font_width(text.start[i]) + LETTER_GAP;
    return width;
}

/* Takes as many words as fit in `width` pixels, and at least one. Empty when none is left. */
static Span take_line(const char **rest, int width)
{
    Span line = {*rest + strspn(*rest, " "), 0};
    for (;;) {
        size_t gap = strspn(line.start + line.length, " ");
        size_t word = strcspn(line.start + line.length + gap, " ");
        Span longer = {line.start, line.length + gap + word};
        if (word == 0 || (line.length > 0 && width_of(longer) > width))
            break;
        line = longer;
    }
    *rest = line.start + line.length;
    return line;
}

/* The pixels that the text takes when it is wrapped at `width`. */
static Vec wrapped_size(const char *text, int width)
{
    Vec size = {0, FONT_HEIGHT - LINE_PITCH};
    for (Span line; (line = take_line(&text, width)).length > 0;)
        size = (Vec){greater(size.x, width_of(line)), size.y + LINE_PITCH};
    return size;
}

/* The width to wrap at, for the largest letters. Each try is just narrower than the last. */
static int best_width(Layout layout, const char *text)
{
    int best = INT_MAX;
    double largest = 0;
    for (int width = INT_MAX;;) {
        Vec size = wrapped_size(text, width);
        if (size.x > width)
            return best;
        if (stencil_pixel(layout, size, 1) > largest) {
            largest = stencil_pixel(layout, size, 1);
            best = width;
        }
        width = (int)size.x - 1;
    }
}

static void draw_glyph(Bitmap *bitmap, char character, int left, int top)
{
    for (int y = 0; y < FONT_HEIGHT; y++)
        for (int x = 0; x < font_width(character); x++)
            bitmap->ink[(top + y) * bitmap->width + left + x] = font_ink(character, x, y);
}

static Bitmap typeset(const char *text, int width)
{
    Vec size = wrapped_size(text, width);
    Bitmap bitmap = bitmap_new((int)size.x, (int)size.y, 1);
    int top = 0;
    for (Span line; (line = take_line(&text, width)).length > 0; top += LINE_PITCH) {
        int left = (bitmap.width - width_of(line)) / 2;
        for (size_t i = 0; i < line.length; i++) {
            draw_glyph(&bitmap, line.start[i], left, top);
            left += font_width(line.start[i]) + LETTER_GAP;
        }
    }
    return bitmap;
}

static bool refuse_character(const char *text, Problem *problem)
{
    wchar_t character = 0;
    size_t bytes = mbrtowc(&character, text, strlen(text), &(mbstate_t){0});
    if (bytes > MB_LEN_MAX)
        return problem_in_options(problem,
                                  "--text: the font has no byte 0x%02x; use printable ASCII",
                                  (unsigned char)*text);
    return problem_in_options(problem,
                              "--text: the font has no '%.*s' (U+%04X); use printable ASCII",
                              (int)bytes, text, (unsigned)character);
}

uint32_t generate_text(Scene *scene, Layout layout)
{
    const char *text = layout.text.start;
    for (const char *at = text; *at; at++)
        if (!font_has(*at))
            return refuse_character(at, layout.problem);
    if (text[strspn(text, " ")] == '\0')
        return problem_in_options(layout.problem, "--text '': give some letters");
    if (layout.text.length > MOST_CHARACTERS)
        return problem_in_options(layout.problem,
                                  "--text: too long to read; the limit is 1000 characters");

    Bitmap bitmap = typeset(text, best_width(layout, text));
    Box frame = bitmap_bounds(&bitmap);
    bool legible =
        stencil_pixel(layout, box_size(frame), 1) >= LEAST_PIXEL * USUAL_HEIGHT / layout.rows;
    uint32_t count = legible ? stencil_make(scene, layout, &bitmap, frame, 0) : 0;
    free(bitmap.ink);
    if (!legible)
        problem_in_options(layout.problem, "--text: too long to read on this screen; use fewer or "
                                           "shorter words, or a larger window or --size");
    return count;
}

uint32_t generate_clock(Scene *scene, Layout layout)
{
    struct tm local;
    char text[16] = "00:00";
    if (localtime_r(&layout.time, &local))
        strftime(text, sizeof text, "%H:%M", &local);
    for (char *zero; (zero = strchr(text, '0'));)
        *zero = 'O'; /* with no dot, every digit is one part, and has as many balls */
    /* In a tall pane the minutes go under the hours. */
    bool tall = layout.aspect < 1;
    if (tall)
        text[2] = ' ';
    Bitmap bitmap = typeset(text, tall ? 0 : INT_MAX);
    Box frame = {{0, 0}, {bitmap.width, bitmap.height - FONT_TAIL}};
    uint32_t count = stencil_make(scene, layout, &bitmap, frame, CLOCK_BALLS);
    free(bitmap.ink);
    return count;
}
