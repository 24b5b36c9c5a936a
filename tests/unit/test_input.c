/* Bytes from the terminal, and what they ask for. */
#include "support.h"
#include "term/entry.h"
#include "term/input.h"

#include <curses.h>
#include <term.h>

/* A letter for each input: the key itself, or ^ v < > for arrows, and so on. */
static const char *decoded(InputDecoder *decoder, const char *bytes)
{
    static char text[200];
    char *end = text;
    for (*end = '\0'; *bytes; bytes++) {
        Input inputs[2];
        int count = input_feed(decoder, (uint8_t)*bytes, inputs);
        for (int i = 0; i < count; i++) {
            Input in = inputs[i];
            if (in.kind == INPUT_KEY)
                end += sprintf(end, "%c", in.key < 0x100 ? in.key : "E^v><NBDT?"[in.key - 0x100]);
            else if (in.kind == INPUT_ANSWER || in.kind == INPUT_ANSWER_OR_F3)
                end += sprintf(end, in.kind == INPUT_ANSWER ? "!" : "3");
            else if (in.kind == INPUT_TEXT)
                end += sprintf(end, "'%c", in.key);
            else if (in.kind == INPUT_WHEEL)
                end += sprintf(end, "(%+d %d,%d)", in.key, in.column, in.row);
            else if (in.kind == INPUT_IDENTITY)
                end += sprintf(end, "=%d", in.key);
            else if (in.kind == INPUT_BACKGROUND)
                end += sprintf(end, "#%06x", in.key);
            else
                end +=
                    sprintf(end, "(%c%d,%d)", (in.button == BUTTON_LEFT ? " dmu" : " DMU")[in.kind],
                            in.column, in.row);
        }
    }
    return text;
}

TEST(keys_answers_and_mouse_reports_are_told_apart)
{
    const char *cases[][2] = {
        {"q \r\n\x7f\b", "q NNBB"},
        {"\033[A\033OB\033[1;5C\033[D\033[Z\033\t\033[3~", "^v><TTD"},
        {"\033[15~\033OP\033[[Aq", "???q"},
        {"\033O2Q\033O1;2Q\033O2R\033[23$\033[P\033[1;2P\033bq", "????D??q"},
        {"\033[200~q\ru\033[A\033[5;5R\033q\033[201~q", "'q'\r'u!'qq"},
        {"\033[200~\033[<0;1;1M\033]0;\033[201~q\033[201~", "q"},
        {"\033]11;rgb:ffff/8080/0000\033\\q\033]11;rgb:f/80/123\aq", "#ff8000q#ff8012q"},
        {"\033]11;rgba:00/00/ff/ff\033\033[2;2R", "#0000ff!"},
        {"\033]11;rgb:ff/ff\a\033]10;rgb:0/0/0\a\033]11;?\033\\\033]q", "q"},
        {"\033[<32;-18;10M\033[<0;7;-3m\033[<0;0;0M", "(m0,9)(u6,0)(d0,0)"},
        {"\033[<2;1;1M\033[<34;2;1M\033[<2;2;1m", "(D0,0)(M1,0)(U1,0)"},
        {"\033[M\"*%\033[M#*%", "(D9,4)(U9,4)"},
        {"a\033[1;2Rb\033[24;80R", "a3b!"},
        {"\033[<0;10;5M\033[<32;300;6M\033[<0;300;6m", "(d9,4)(m299,5)(u299,5)"},
        {"\033[M *%\033[M@+&\033[M#\xff&", "(d9,4)(m10,5)(u222,5)"},
        {"\033[<1;1;1M\033[<66;1;1M\033[<1;1;1m\033[<35;1;1M", "?"},
        {"\033[<64;3;4M\033[<69;3;4M\033[Ma*%", "(+1 2,3)(-1 2,3)(-1 9,4)"},
        {"\033P>|kitty(0.26.5)\033\\\033[>1;4000;26cq", "=7=0q"},
        {"\033P>|kitty(0.42.1)\033\\\033P>|foot(1.13.1)\033\\\033P>|ghostty 1.1.3\033\\", "=3=3=3"},
        {"\033P>|Konsole 22.12.3\033\\\033[>1;115;0c\033P>|Konsole 22.04.0\033\\", "=3=0=1"},
        {"\033[>65;7006;1c\033[>65;5402;1c\033[>61;7600;1c\033[>65;379;0c", "=3=1=3=0"},
        {"\033P>|XTerm(379)\033\\\033[>41;379;0c\033P>|XTerm(297)\033\\", "=1=0=0"},
        {"\033P>|WezTerm 20240203-110809-5046fc22, which is a long name\033\\q", "=1q"},
        {"\033P>|tmux 3.3a\033\\\033[>84;0;0c\033[>83;40900;0c\033[>1;10;0c", "=0=0=0=0"},
        {"\033P>|\033\\\033Pq", "=0q"},
        {"\033[?62;22c\033[0n\033[Iq", "q"},
        {"\033\033[1;1R\033q", "E!Eq"},
        {"\033[1;\033[1;1R\033[9\rq", "!Nq"},
        {"\033[99999999999999999999;1;2;3;4;5;6Hq", "?q"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(decoded(&(InputDecoder){0}, cases[i][0]), cases[i][1]);
}

TEST(an_answer_split_after_its_escape_is_still_no_text)
{
    InputDecoder decoder = {0};
    assert_string_equal(decoded(&decoder, "\033"), "");
    assert_true(input_escape_pending(&decoder));
    assert_int_equal(input_take_escape(&decoder).key, PRESS_ESCAPE);
    assert_false(input_escape_pending(&decoder));
    assert_string_equal(decoded(&decoder, "[12;40Rq"), "!q");
}

/* False if the string leaks out as other keys, or would swallow the next one. */
static bool is_one_key(const char *string)
{
    char bytes[64];
    snprintf(bytes, sizeof bytes, "%sq", string);
    const char *text = decoded(&(InputDecoder){0}, bytes);
    text += string[1] == '\033' && *text == 'E'; /* Alt, as some terminals send it */
    return strcmp(text, "q") == 0 ||
           (strlen(text) == 2 && strchr("^v><NBDT?3", text[0]) && text[1] == 'q');
}

static void check_key(const char *entry, const char *capability)
{
    const char *string = entry_string(capability);
    /* In ncurses 6.1 and 6.2, terminology's entry has a stray bracket in two keys. */
    if (string && (strcmp(string, "\033[OH") == 0 || strcmp(string, "\033[OF") == 0))
        return;
    if (*capability == 'k' && strcmp(capability, "kmous") != 0 && string && string[0] == '\033' &&
        string[1] && !is_one_key(string))
        fail_msg("%s of %s is not one key", capability, entry);
}

TEST(every_key_of_the_common_terminals_is_one_key)
{
    char entries[] = "xterm xterm-256color xterm-color xterm-xfree86 xterm-r6 linux vt100 vt220 "
                     "screen screen-256color screen.xterm-256color tmux tmux-256color rxvt "
                     "rxvt-unicode rxvt-unicode-256color konsole konsole-256color gnome "
                     "gnome-256color vte vte-256color xfce putty putty-256color st st-256color "
                     "alacritty kitty foot wezterm iTerm2.app nsterm mintty mlterm ms-terminal "
                     "vscode terminology Eterm cygwin";
    const char *modified[] = {"DC", "IC", "DN", "UP", "LFT", "RIT", "HOM", "END", "NXT", "PRV"};
    int tried = 0, found;
    for (char *entry = strtok(entries, " "); entry; entry = strtok(NULL, " ")) {
        if (setupterm(entry, 1, &found) != 0)
            continue;
        tried++;
        for (int i = 0; strnames[i]; i++)
            check_key(entry, strnames[i]);
        for (size_t i = 0; i < 9 * COUNT_OF(modified); i++) {
            char name[16];
            snprintf(name, sizeof name, i % 9 ? "k%s%zu" : "k%s", modified[i / 9], i % 9);
            check_key(entry, name);
        }
        del_curterm(cur_term);
    }
    assert_true(tried > 0);
}

RUN_TESTS(CASE(every_key_of_the_common_terminals_is_one_key),
          CASE(keys_answers_and_mouse_reports_are_told_apart),
          CASE(an_answer_split_after_its_escape_is_still_no_text))
