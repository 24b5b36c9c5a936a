#include "base/quote.h"

#include <limits.h>
#include <stdbool.h>
#include <string.h>
#include <wchar.h>

#define SAFE_IN_SHELL "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-"

/* The bytes of the first character if it is printable, else 0. Of those with no width, combining
 * accents are, but the marks among the punctuation are not: they can turn a line back to front. */
static size_t printable_length(const char *text)
{
    wchar_t character = 0;
    size_t bytes = mbrtowc(&character, text, strnlen(text, MB_LEN_MAX), &(mbstate_t){0});
    bool punctuation = character >= 0x2000 && character <= 0x206f;
    return bytes <= MB_LEN_MAX && wcwidth(character) >= punctuation ? bytes : 0;
}

static void write_escaped(FILE *out, const char *text, bool for_shell)
{
    while (*text) {
        size_t length = printable_length(text);
        if (for_shell && (*text == '\'' || *text == '\n'))
            fputs(*text == '\n' ? "\n" : "'\\''", out);
        else if (length > 0)
            fwrite(text, 1, length, out);
        else
            fprintf(out, for_shell ? "'\"$(printf '\\%03o')\"'" : "\\x%02x", (unsigned char)*text);
        text += length ? length : 1;
    }
}

void quote_for_reading(FILE *out, const char *text)
{
    write_escaped(out, text, false);
}

void quote_for_shell(FILE *out, const char *text)
{
    const char *mark = text[strspn(text, SAFE_IN_SHELL)] ? "'" : "";
    fputs(mark, out);
    write_escaped(out, text, true);
    fputs(mark, out);
}
