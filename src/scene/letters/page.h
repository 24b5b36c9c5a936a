/* Reads UTF-8 text into coloured cells, as a terminal would show it. Nothing but characters and
 * colours can come out of a page. */
#ifndef SCENE_LETTERS_PAGE_H
#define SCENE_LETTERS_PAGE_H

#include "base/span.h"
#include "scene/scene.h"

typedef struct {
    int columns, rows;
    /* It is text art. Nothing then wraps or scrolls, ink past the page is an error, and the colour
     * marks of neofetch and fastfetch count. */
    bool is_art;
    Letter *cells; /* row by row; the owner frees them */
} Page;

/* Fills a page whose other fields are set. On failure there is nothing to free. */
bool page_read(Page *page, Span text, Problem *problem);

/* Whether it leaves no mark on the terminal's own background. */
bool letter_is_blank(Letter letter);

#endif
