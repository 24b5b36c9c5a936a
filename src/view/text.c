#include "view/text.h"

#include <limits.h>
#include <string.h>
#include <wchar.h>

#include "base/glyph.h"

bool text_can_show(const Canvas *canvas, uint32_t glyph)
{
    int width = glyph < 0x7f ? glyph >= ' ' : wcwidth((wchar_t)glyph_character(glyph));
    bool sure_width = width == 2 || (glyph & ~0xffU) == GLYPH_BRAILLE;
    return width > 0 &&
           (glyph < 0x7f || canvas->view.symbols || (canvas->view.braille && sure_width));
}

/* Takes one character, and returns its width. */
static int take_glyph(const Canvas *canvas, const char **text, uint32_t *glyph)
{
    wchar_t character = 0;
    size_t bytes = mbrtowc(&character, *text, strnlen(*text, MB_LEN_MAX), &(mbstate_t){0});
    bool valid = bytes <= MB_LEN_MAX, shows = valid && text_can_show(canvas, (uint32_t)character);
    *text += valid ? bytes : 1;
    *glyph = shows ? (uint32_t)character : '?';
    return shows ? wcwidth(character) : 1;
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
        canvas->cells[index] = (Cell){.glyph = i == 0 ? glyph : GLYPH_COVERED,
                                      .ink = {.color = color, .role = ROLE_TEXT}};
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

void text_clear(Canvas *canvas, Spot corner, Size size)
{
    for (int y = 0; y < size.rows; y++)
        for (int x = 0; x < size.columns; x++)
            put_glyph(canvas, (Spot){corner.x + x, corner.y + y}, 1, ' ', COLOR_UNSET);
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
