#include "term/charset.h"

#include <langinfo.h>
#include <locale.h>
#include <string.h>

#include "term/entry.h"

static bool locale_is_utf8(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

Charset charset_choose(Charset wish)
{
    bool suits = locale_is_utf8() && !entry_is_console();
    /* wcrtomb encodes the cells, and needs UTF-8 for braille. ASCII is the same bytes in either. */
    if (!locale_is_utf8())
        setlocale(LC_CTYPE, "C.UTF-8");
    if (wish == CHARSET_AUTO)
        return suits ? CHARSET_BLOCKS : CHARSET_ASCII;
    return locale_is_utf8() ? wish : CHARSET_ASCII;
}
