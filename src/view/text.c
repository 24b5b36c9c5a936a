#include "view/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "base/glyph.h"
#include "scene/letters/font.h"

bool text_can_show(const Canvas *canvas, uint32_t glyph)
{
    int width = glyph < 0x7f ? glyph >= ' ' : wcwidth((wchar_t)glyph_character(glyph));
    bool sure_width = width == 2 || (glyph & ~0xffU) == GLYPH_BRAILLE;
    return width > 0 &&
           (glyph < 0x7f || canvas->view.symbols || (canvas->view.braille && sure_width));
}

wchar_t text_take_character(const char **text)
{
    wchar_t character = 0;
    size_t bytes = mbrtowc(&character, *text, strnlen(*text, MB_LEN_MAX), &(mbstate_t){0});
    *text += bytes <= MB_LEN_MAX ? bytes : 1;
    return bytes <= MB_LEN_MAX ? character : '?';
}

/* Joiners and selectors have no width either, but terminals differ on the widths that they make. */
bool text_is_accent(const Canvas *canvas, wchar_t mark)
{
    return canvas->view.symbols && wcwidth(mark) == 0 && mark >= 0x300 &&
           (mark < 0x2000 || (mark >= 0x3000 && mark < 0xfe00));
}

/* Takes one character with its accents, and returns its width. */
static int take_glyph(const Canvas *canvas, const char **text, uint32_t *glyph)
{
    wchar_t character = text_take_character(text), mark;
    *glyph = text_can_show(canvas, (uint32_t)character) ? (uint32_t)character : '?';
    for (const char *rest = *text;
         *rest && text_is_accent(canvas, mark = text_take_character(&rest)); *text = rest)
        *glyph = glyph_with_mark(*glyph, (uint32_t)mark);
    return wcwidth((wchar_t)glyph_character(*glyph));
}

int text_width(const Canvas *canvas, const char *text)
{
    int width = 0;
    for (uint32_t glyph; *text;)
        width += take_glyph(canvas, &text, &glyph);
    return width;
}

static void put_glyph(Canvas *canvas, Spot at, int width, uint32_t glyph, Color color)
{
    if (at.x < 0 || at.x + width > canvas->view.columns || at.y < 0 || at.y >= canvas->view.rows)
        return;
    for (int i = 0; i < width; i++) {
        uint32_t index = (uint32_t)(at.y * canvas->view.columns + at.x + i);
        canvas->cells[index] =
            (Cell){.glyph = i == 0 ? glyph : GLYPH_COVERED, .ink = {color, .role = ROLE_TEXT}};
        cellset_add(&canvas->drawn, index);
    }
}

void text_put(Canvas *canvas, Spot at, const char *text, Color color)
{
    while (*text) {
        uint32_t glyph;
        int width = take_glyph(canvas, &text, &glyph);
        put_glyph(canvas, at, width, glyph, color);
        at.x += width;
    }
}

void text_put_centred(Canvas *canvas, int row, const char *text, Color color)
{
    text_put(canvas, (Spot){int_max((canvas->view.columns - text_width(canvas, text)) / 2, 0), row},
             text, color);
}

void text_clear(Canvas *canvas, Spot corner, Size size)
{
    for (int y = 0; y < size.rows; y++)
        for (int x = 0; x < size.columns; x++)
            put_glyph(canvas, (Spot){corner.x + x, corner.y + y}, 1, ' ', COLOR_UNSET);
}

bool text_put_if_free(Canvas *canvas, Spot at, const char *text, Color color, bool spares_walls)
{
    const Viewport *view = &canvas->view;
    int end = at.x + text_width(canvas, text);
    if (at.x < 0 || end > view->columns || at.y < 0 || at.y >= view->rows)
        return false;
    for (int x = int_max(at.x - 1, 0); x <= end && x < view->columns; x++) {
        Role role = canvas->cells[at.y * view->columns + x].ink.role;
        bool is_spared =
            role >= ROLE_BALL || (spares_walls && (role == ROLE_WALL || role == ROLE_GLOW));
        if (x >= at.x && x < end ? is_spared : role == ROLE_TEXT)
            return false;
    }
    text_put(canvas, at, text, color);
    return true;
}

bool text_put_beside(Canvas *canvas, Box subject, const char *text, Color color, bool spares_walls)
{
    const Viewport *view = &canvas->view;
    Spot low = viewport_cell_at(view, subject.low), high = viewport_cell_at(view, subject.high),
         middle = viewport_cell_at(view, box_centre(subject));
    int width = text_width(canvas, text), left = low.x - width, right = high.x + 1,
        centred = int_clamp(middle.x - width / 2, 0, view->columns - width);
    const Spot places[] = {{right, middle.y},     {left, middle.y},    {centred, low.y - 1},
                           {centred, high.y + 1}, {right, high.y + 1}, {left, high.y + 1},
                           {right, low.y - 1},    {left, low.y - 1}};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        if (text_put_if_free(canvas, places[i], text, color, spares_walls))
            return true;
    return false;
}

static bool is_free(const Canvas *canvas, Spot at, Size size, Box subject)
{
    for (int y = at.y; y < at.y + size.rows; y++)
        for (int x = at.x; x < at.x + size.columns; x++)
            if (box_holds(subject, (Vec){x, y}) ||
                canvas->cells[y * canvas->view.columns + x].ink.role == ROLE_TEXT)
                return false;
    return true;
}

bool text_find_corner(const Canvas *canvas, Size size, int rows_kept, Corner first, Box subject,
                      Spot *at)
{
    Spot far = {canvas->view.columns - size.columns, canvas->view.rows - rows_kept - size.rows};
    for (uint32_t i = 0; i <= CORNERS; i++) {
        uint32_t corner = first ^ (i % CORNERS);
        *at = (Spot){corner & TOP_RIGHT ? int_max(far.x, 0) : 0,
                     corner & BOTTOM_LEFT ? int_max(far.y, 0) : 0};
        if (i < CORNERS && far.x >= 0 && far.y >= 0 && is_free(canvas, *at, size, subject))
            return true;
    }
    return false;
}

void text_put_large(Canvas *canvas, int end_row, const char *text, Color color)
{
    Bitmap bitmap = font_typeset(text);
    Box ink = bitmap_bounds(&bitmap);
    int height = (int)greater(box_size(ink).y, 0), tall = int_max(canvas->view.rows / 24, 1),
        wide = int_min((canvas->view.columns - 2) / int_max(bitmap.width, 1), 2 * tall);
    tall = int_min(tall, wide);
    Spot corner = {(canvas->view.columns - wide * bitmap.width) / 2, end_row - tall * height};
    if (wide * height > 0 && corner.y >= 0)
        text_clear(canvas, (Spot){corner.x - 2, corner.y - 1},
                   (Size){wide * bitmap.width + 4, tall * height + 2});
    for (int y = 0; y < tall * height && corner.y >= 0; y++) {
        for (int x = 0; x < wide * bitmap.width; x++) {
            Cell *cell = &canvas->cells[(corner.y + y) * canvas->view.columns + corner.x + x];
            if (bitmap_at(&bitmap, x / wide, (int)ink.low.y + y / tall) != PIXEL_BLANK)
                *cell = (Cell){'#', .ink = {color, ROLE_TEXT, .crisp = canvas->view.blocks,
                                            canvas->view.blocks ? WHOLE_MASK : 0}};
        }
    }
    free(bitmap.ink);
}
