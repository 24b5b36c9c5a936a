#include "term/entry.h"

#include <curses.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

#include "base/memory.h"

typedef enum { UNKNOWN, UNUSABLE, USABLE } EntryKind;

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

static bool name_starts_with(const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (strncmp(variable("TERM"), prefixes[i], strlen(prefixes[i])) == 0)
            return true;
    return false;
}

bool entry_is_console(void)
{
    static const char *const consoles[] = {"linux", "screen.linux", "vt1",    "vt2",  "vt3",
                                           "vt4",   "vt5",          "cons25", "ansi", "pcansi",
                                           "sun",   "wsvt",         "pccon"};
    return name_starts_with(consoles, COUNT_OF(consoles));
}

char *entry_string(const char *capability)
{
    char *value = tigetstr(capability);
    return (intptr_t)value == -1 ? NULL : value;
}

static Outgoing *gathering;

static int gather(int byte)
{
    if (byte && gathering->length + 1 < sizeof gathering->bytes)
        gathering->bytes[gathering->length++] = (char)byte;
    return byte;
}

void entry_append(Outgoing *sequence, const char *string)
{
    gathering = sequence;
    if (string)
        tputs(string, 1, gather);
}

/* GNU screen garbles direct colour, and inherits COLORTERM from the terminal outside it. */
static bool is_inside_screen(void)
{
    return *variable("STY") || name_starts_with((const char *[]){"screen"}, 1);
}

bool entry_is_behind_multiplexer(void)
{
    return is_inside_screen() || *variable("TMUX") || name_starts_with((const char *[]){"tmux"}, 1);
}

bool entry_claims_direct(void)
{
    const char *claim = variable("COLORTERM");
    return strcmp(claim, "truecolor") == 0 || strcmp(claim, "24bit") == 0;
}

ColorDepth entry_depth(void)
{
    int colors = entry_string("setaf") && entry_string("setab") && entry_string("sgr0")
                     ? tigetnum("colors")
                     : 0;
    bool claimed = entry_claims_direct() && colors >= 8 && !entry_is_console();
    if ((claimed || colors >= 1 << 24) && !is_inside_screen())
        return DEPTH_DIRECT;
    return colors >= 256 ? DEPTH_256 : colors >= 16 ? DEPTH_16 : colors >= 8 ? DEPTH_8 : DEPTH_NONE;
}

bool entry_answers(void)
{
    /* These all answer, though their entries omit the query in some releases of ncurses. */
    static const char *const modest[] = {"rxvt", "screen", "tmux", "vt1", "vt2"};
    const char *query = entry_string("u7");
    return query ? strcmp(query, "\033[6n") == 0 : name_starts_with(modest, COUNT_OF(modest));
}

static EntryKind look_up(const char *name)
{
    int found = 0;
    if (!*name || setupterm(name, STDOUT_FILENO, &found) != OK)
        return found == 1 ? UNUSABLE : UNKNOWN; /* 1 is a printing terminal */
    EntryKind kind = entry_string("cup") ? USABLE : UNUSABLE;
    del_curterm(cur_term);
    return kind;
}

/* SSH forwards names that the server has never heard of. Their first word usually names the
 * family, and nearly all the rest act like xterm. */
const char *entry_choose(void)
{
    static char family[64], indexed[64];
    const char *given = variable("TERM");
    int length = (int)strcspn(given, "-.");
    snprintf(family, sizeof family, "%.*s", length, given);
    snprintf(indexed, sizeof indexed, "%.*s-256color", length, given);
    const char *names[] = {given, indexed, family, "xterm-256color", "xterm", "vt100"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        EntryKind kind = look_up(names[i]);
        if (kind != UNKNOWN)
            return kind == UNUSABLE ? NULL : names[i];
    }
    return NULL;
}
