#include "app/live/prompt.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "view/text.h"

void prompt_open(Prompt *prompt, const char *scene_name)
{
    prompt->state = PROMPT_NAME;
    if (prompt->failed) {
        prompt->failed = false;
        return;
    }
    const char *slash = strrchr(scene_name, '/'), *stem = slash ? slash + 1 : scene_name;
    int length = (int)lesser((double)strcspn(stem, "."), 100), number = 0;
    if (memchr(stem, ' ', (size_t)length)) /* awkward in a shell */
        length = 0;
    do
        snprintf(prompt->name, sizeof prompt->name, "%.*s-%d.scene", length ? length : 5,
                 length ? stem : "drawn", ++number);
    while (files_exists(prompt->name));
}

static bool confirm_name(Prompt *prompt)
{
    const char *home = getenv("HOME");
    bool at_home = home && strncmp(prompt->name, "~/", 2) == 0;
    snprintf(prompt->path, sizeof prompt->path, "%s%s", at_home ? home : "",
             prompt->name + at_home);
    prompt->state = files_exists(prompt->path) ? PROMPT_OVERWRITE : PROMPT_CLOSED;
    return prompt->state == PROMPT_CLOSED && prompt->name[0];
}

static void edit_name(char *name, size_t size, int key)
{
    size_t length = strlen(name);
    if (key == CONTROL('U')) {
        length = 0;
    } else if (key == PRESS_BACKSPACE) {
        while (length > 0 && (name[--length] & 0xc0) == 0x80) /* all of a UTF-8 character */
            continue;
    } else if (key >= ' ' && key <= 0xff && length + 1 < size) {
        name[length++] = (char)key;
    }
    name[length] = '\0';
}

bool prompt_take(Prompt *prompt, Input input)
{
    int key = input.key;
    if (input.kind == INPUT_TEXT && prompt->state == PROMPT_NAME && key >= ' ' && key != 0x7f)
        edit_name(prompt->name, sizeof prompt->name, key);
    if (input.kind != INPUT_KEY)
        return false;
    if (key == PRESS_ESCAPE) {
        prompt->state = PROMPT_CLOSED;
        return false;
    }
    if (prompt->state == PROMPT_OVERWRITE) {
        bool agreed = key == 'y' || key == 'Y';
        prompt->state = PROMPT_CLOSED;
        return agreed;
    }
    if (key == PRESS_ENTER)
        return confirm_name(prompt);
    edit_name(prompt->name, sizeof prompt->name, key);
    return false;
}

void prompt_draw(const Prompt *prompt, Canvas *canvas, int row)
{
    bool naming = prompt->state == PROMPT_NAME;
    Phrase line = phrase(naming           ? " Save as: %s_"
                         : prompt->edited ? " %s exists, and has been edited. Overwrite it? (y/n)"
                                          : " %s exists. Overwrite it? (y/n)",
                         prompt->name);
    /* A long name scrolls, so that its end shows. */
    int width = text_width(canvas, line.text), spare = canvas->view.columns - width;
    text_clear(canvas, (Spot){0, row}, (Size){canvas->view.columns, 1});
    text_put(canvas, (Spot){spare < 0 ? spare : 0, row}, line.text, COLOR_UNSET);
    static const char keys[] = "Enter saves  Ctrl-U clears  Esc cancels";
    if (naming && spare > (int)sizeof keys)
        text_put(canvas, (Spot){canvas->view.columns - (int)sizeof keys, row}, keys, COLOR_UNSET);
}
