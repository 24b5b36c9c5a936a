#include "export/output.h"

/* A still picture is for paper, and an animation for a screen. */
Theme export_theme(const Export *export)
{
    bool chosen = export->theme.ground != GROUND_AUTO || export->no_background;
    return chosen ? export->theme
                  : theme_new(DEPTH_DIRECT, export->animate ? GROUND_DARK : GROUND_LIGHT);
}
