/* libFuzzer harness: any bytes are refused as the names of a race, or else give marbles whose names
 * are drawn with no control character, and come back whole from a dump. */
#include <locale.h>
#include <stdlib.h>
#include <wctype.h>

#include "app/run.h"
#include "base/glyph.h"
#include "scene/setup.h"
#include "scene/write.h"
#include "view/labels.h"

static void check_dump(const Scene *scene)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    scene_write(out, scene, instant_at(0));
    fclose(out);
    SceneWishes wishes = scene_wishes_new();
    Scene again;
    if (!scene_setup(&again, &(Source){.text = {text, length}}, &wishes, &(Problem){0}))
        abort();
    for (uint32_t i = 0; i < scene->world.ball_count; i++)
        if (strcmp(label_text(scene, scene->styles[i].label),
                   label_text(&again, again.styles[i].label)) != 0)
            abort();
    scene_free(&again);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Source source = {.builtin = &BUILTIN_LISTED_RACE, .text = {(const char *)data, size}};
    SceneWishes wishes = scene_wishes_new();
    Scene scene;
    setlocale(LC_CTYPE, size % 5 ? "C.UTF-8" : "C");
    if (!scene_setup(&scene, &source, &wishes, &(Problem){0}))
        return 0;
    check_dump(&scene);
    Run run;
    run_start(&run, scene);
    run_show(&run, (Display){{50, 14}, CHARSET_ASCII + size % 4, .cell_aspect = 2});
    Canvas *frame = &run.picture.frame;
    picture_draw(&run.picture, run.sim.now);
    labels_draw(frame, &run.scene, run.sim.now);
    for (uint32_t i = 0; i < canvas_size(frame); i++)
        if (frame->cells[i].glyph > GLYPH_COVERED &&
            iswcntrl(glyph_character(frame->cells[i].glyph)))
            abort();
    run_free(&run);
    return 0;
}
