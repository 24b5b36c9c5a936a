/* libFuzzer harness: any bytes are refused as a logo, or else give balls that stay in their
 * outlines. As text to smash, they give no control character.
 */
#include <locale.h>
#include <stdlib.h>
#include <wctype.h>

#include "base/glyph.h"
#include "scene/letters/page.h"
#include "scene/setup.h"
#include "sim/sim.h"

static bool check_hit(void *context, const Collision *collision)
{
    (void)context;
    if (collision->target.kind == HIT_EDGE)
        abort();
    return true;
}

static void check_smash(Span text)
{
    Page page = {20, 6, false, NULL};
    if (!page_read(&page, text, &(Problem){0}))
        return;
    for (int i = 0; i < page.columns * page.rows; i++)
        if (page.cells[i].width > 0 && iswcntrl(glyph_character(page.cells[i].glyph)))
            abort();
    free(page.cells);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Source source = {.builtin = &BUILTIN_LOGO, .text = {(const char *)data, size}};
    SceneWishes wishes = scene_wishes_new();
    Scene scene;
    Problem problem;
    setlocale(LC_CTYPE, "C.UTF-8");
    check_smash(source.text);
    if (!scene_setup(&scene, &source, &wishes, &problem)) {
        if (strstr(problem.text, "ball")) /* the text was accepted, but a ball is in a wall */
            abort();
        return 0;
    }
    Sim sim;
    sim_start(&sim, &scene.world, instant_at(0));
    if (sim_advance(&sim, instant_at(20), 5000, check_hit, NULL) == SIM_JAMMED)
        abort();
    sim_free(&sim);
    scene_free(&scene);
    return 0;
}
