#include "scene/label.h"

#include <wchar.h>

#include "base/memory.h"

/* These break a line, turn it back to front, or have no place in XML. */
static bool acts_on_text(wchar_t character)
{
    return character < ' ' || (character >= 0x7f && character < 0xa0) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069) || character == 0xfffe ||
           character == 0xffff || character > 0x10ffff;
}

const char *label_fault(Span text)
{
    if (text.length > LABEL_BYTES)
        return "is too long; the limit is 200 bytes";
    for (size_t bytes; text.length > 0; text = span_after(text, bytes)) {
        wchar_t character = 0;
        bytes = mbrtowc(&character, text.start, text.length, &(mbstate_t){0});
        if (bytes > text.length || character == 0)
            return "is not UTF-8; convert it, as with iconv -f LATIN1 or -f UTF-16";
        if (acts_on_text(character))
            return "has a tab or another control character; take that out";
    }
    return NULL;
}

uint32_t label_add(Scene *scene, Span text)
{
    uint32_t start = scene->label_bytes;
    if (text.length == 0)
        return 0;
    scene->label_bytes += (uint32_t)text.length + 1;
    scene->labels = memory_fit(scene->labels, scene->label_bytes, 1);
    memcpy(&scene->labels[start], text.start, text.length);
    scene->labels[start + text.length] = '\0';
    return start + 1;
}
