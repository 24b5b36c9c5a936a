#include "term/charset.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include "sim/memory.h"

static bool locale_is_utf8(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

/* Consoles and real terminals have no braille in their fonts, whatever the locale says. */
static bool font_lacks_braille(const char *name)
{
    static const char *const prefixes[] = {"linux", "screen.linux", "vt1",    "vt2",  "vt3",
                                           "vt4",   "vt5",          "cons25", "ansi", "pcansi",
                                           "sun",   "wsvt",         "pccon"};
    for (size_t i = 0; name && i < COUNT_OF(prefixes); i++)
        if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

bool charset_choose(Charset wish)
{
    bool suits = locale_is_utf8() && !font_lacks_braille(getenv("TERM"));
    /* Outside UTF-8, curses draws braille as blanks, and shortens runs with a repeat code that some
     * terminals get wrong. ASCII is the same bytes in either locale. */
    if (!locale_is_utf8())
        setlocale(LC_CTYPE, "C.UTF-8");
    return wish == CHARSET_AUTO ? suits : wish == CHARSET_BRAILLE && locale_is_utf8();
}
