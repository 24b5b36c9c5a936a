/* --logo: a scene of text art. Each cell becomes as many pixels as its characters need. */
#include <stdlib.h>
#include <wctype.h>

#include "base/glyph.h"
#include "scene/letters/contour.h"
#include "scene/letters/cover.h"
#include "scene/letters/page.h"
#include "scene/letters/stencil.h"

enum { MOST_COLUMNS = 200, MOST_ROWS = 100 };

/* Art with more pixels, walls or colours than these is made coarser. */
enum { MOST_PIXELS = 120000, MOST_WALLS = 16000, MOST_COLORS = 32 };

/* Art is a drawing in lines if the likes of / and _ are this share of it, apart from its words. */
#define LINES_SHARE 0.75

typedef struct {
    Page page;
    int left, top, right, bottom; /* of the cells with ink; the last two are past them */
    int across, down;             /* pixels in a cell */
    bool in_lines, many_colors;
} Art;

static Letter letter_at(const Art *art, int x, int y)
{
    const Letter *cell = &art->page.cells[y * MOST_COLUMNS + x];
    return x > 0 && cell[-1].width == 2 ? cell[-1] : *cell;
}

static Cover cover_in(const Art *art, Letter letter)
{
    letter.paper = COLOR_UNSET;
    letter.reversed = false;
    return cover_of(letter_is_blank(letter) ? ' ' : glyph_character(letter.glyph), art->in_lines);
}

static void note_color(Color color, Color *seen, int *count)
{
    int i = 0;
    while (i < *count && seen[i] != color)
        i++;
    if (i == *count && i <= MOST_COLORS)
        seen[(*count)++] = color;
}

static bool is_space(Letter letter)
{
    return letter.glyph == ' ' || letter_is_blank(letter);
}

/* A stretch between spaces is a word if it is mostly letters, and none comes thrice in a row as in
 * shading. */
static bool is_word(const Letter *cells, int length)
{
    int letters = 0;
    for (int i = 0; i < length; i++) {
        bool is_letter = iswalnum((wint_t)glyph_character(cells[i].glyph));
        if (is_letter && i >= 2 && cells[i].glyph == cells[i - 1].glyph &&
            cells[i].glyph == cells[i - 2].glyph)
            return false;
        letters += is_letter;
    }
    return 2 * letters > length;
}

/* Words have no say in it. Nor has the one row, of three or more, that is most like a caption. */
static bool is_drawn_in_lines(const Art *art)
{
    int lines = 0, others = 0, most_others_in_a_row = 0;
    for (int y = art->top; y < art->bottom; y++) {
        const Letter *row = &art->page.cells[(size_t)y * MOST_COLUMNS];
        int others_before = others;
        for (int x = 0, length; x < MOST_COLUMNS; x += length + 1) {
            int own_lines = 0;
            for (length = 0; x + length < MOST_COLUMNS && !is_space(row[x + length]); length++)
                own_lines += cover_is_line(row[x + length].glyph);
            if (!is_word(&row[x], length)) {
                lines += own_lines;
                others += length - own_lines;
            }
        }
        most_others_in_a_row = int_max(most_others_in_a_row, others - others_before);
    }
    others -= art->bottom - art->top >= 3 ? most_others_in_a_row : 0;
    return lines > 0 && lines >= LINES_SHARE * (lines + others);
}

static void survey(Art *art)
{
    Color seen[MOST_COLORS + 1];
    int colors = 0;
    for (int i = 0; i < MOST_COLUMNS * MOST_ROWS; i++) {
        Letter letter = art->page.cells[i];
        if (letter_is_blank(letter))
            continue;
        art->left = int_min(art->left, i % MOST_COLUMNS);
        art->top = int_min(art->top, i / MOST_COLUMNS);
        art->right = int_max(art->right, i % MOST_COLUMNS + letter.width);
        art->bottom = i / MOST_COLUMNS + 1;
        note_color(letter.ink, seen, &colors);
        note_color(letter.paper, seen, &colors);
    }
    art->in_lines = is_drawn_in_lines(art);
    art->many_colors = colors > MOST_COLORS;
    bool thirds = false;
    for (int i = 0; i < MOST_COLUMNS * MOST_ROWS; i++) {
        Cover cover = cover_in(art, art->page.cells[i]);
        art->across = int_max(art->across, cover.across);
        art->down = int_max(art->down, cover.down == 3 ? 1 : cover.down);
        thirds |= cover.down == 3;
    }
    art->down = thirds && art->down < 4 ? 3 * art->down : art->down;
}

static Color pixel_in(const Art *art, Letter letter, Vec point)
{
    bool inked = cover_holds(cover_in(art, letter), point) != letter.reversed;
    Color color = inked ? letter.ink : letter.paper;
    if (letter.width == 0 || (!inked && color == COLOR_UNSET))
        return PIXEL_BLANK;
    /* A picture's black is where it is empty, but black characters are meant to be seen. */
    bool black = color == color_numbered(0) || color == color_numbered(16) ||
                 (color < COLOR_UNSET && (color & 0xe0e0e0) == 0);
    if (black && (!inked || letter.reversed || letter.paper != COLOR_UNSET))
        return PIXEL_BLANK;
    if (art->many_colors && color < COLOR_UNSET)
        color = (color & 0xc0c0c0) / 0x40 * 0x55;
    return color;
}

static Bitmap rasterize(const Art *art)
{
    Bitmap bitmap = bitmap_new((art->right - art->left) * art->across,
                               (art->bottom - art->top) * art->down, 2.0 * art->across / art->down);
    for (int y = 0; y < bitmap.height; y++)
        for (int x = 0; x < bitmap.width; x++)
            bitmap.ink[y * bitmap.width + x] = pixel_in(
                art, letter_at(art, art->left + x / art->across, art->top + y / art->down),
                (Vec){(x % art->across + 0.5) / art->across, (y % art->down + 0.5) / art->down});
    return bitmap;
}

static void count_side(void *count, Segment side, Color ink)
{
    (void)side, (void)ink;
    ++*(uint32_t *)count;
}

static Bitmap finest_bitmap(Art *art)
{
    for (;;) {
        bool coarsest = art->across * art->down == 1;
        if ((art->right - art->left) * (art->bottom - art->top) * art->across * art->down <=
            MOST_PIXELS) {
            Bitmap bitmap = rasterize(art);
            uint32_t walls = 0;
            contour_trace(&bitmap, count_side, &walls);
            if (walls <= MOST_WALLS || coarsest)
                return bitmap;
            free(bitmap.ink);
        }
        *(art->across > 1 && 2 * art->across > art->down ? &art->across : &art->down) /= 2;
    }
}

void generate_logo(Scene *scene, Layout layout)
{
    Art art = {
        {MOST_COLUMNS, MOST_ROWS, true, NULL}, MOST_COLUMNS, MOST_ROWS, .across = 1, .down = 1};
    if (!page_read(&art.page, layout.text, layout.problem))
        return;
    survey(&art);
    Bitmap bitmap = art.right > 0 ? finest_bitmap(&art) : (Bitmap){0};
    Box frame = bitmap_bounds(&bitmap);
    if (frame.low.x < INFINITY)
        stencil_make(scene, layout, &bitmap, frame, 0);
    else
        problem_at(layout.problem, 0,
                   "there is nothing but spaces; give text art, as figlet, "
                   "fastfetch or chafa -f symbols writes");
    free(bitmap.ink);
    free(art.page.cells);
}
