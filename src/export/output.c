#include "export/output.h"

#include <string.h>

#include "base/memory.h"

static const Output *const outputs[] = {&OUTPUT_PRINT, &OUTPUT_TRACE, &OUTPUT_SAMPLE, &OUTPUT_DUMP,
                                        &OUTPUT_SVG};

const Output *output_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (strcmp(outputs[i]->name, name) == 0)
            return outputs[i];
    return NULL;
}

/* A still picture is for paper, and an animation for a screen. */
Theme export_theme(const Export *export)
{
    bool chosen = export->background.ground != GROUND_AUTO || export->no_background;
    return chosen ? export->background
                  : theme_new(DEPTH_DIRECT, export->animate ? GROUND_DARK : GROUND_LIGHT);
}
