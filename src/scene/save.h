/* Writes a scene back as its author would want to find it. */
#ifndef SCENE_SAVE_H
#define SCENE_SAVE_H

#include "scene/source.h"

/* Text that opens, with no options, as the start of `made`, which was set up from `source`. The
 * caller frees it.
 *
 * A file keeps its own text and comments. A line that the options or the user have overruled turns
 * into a comment, and new things go at the end. What the text left to chance stays so, with the
 * seed, unless it would then come out otherwise or a palette has `painted` it. */
Span scene_save(const Scene *made, const Source *source, bool painted);

/* Places the fills again, as they would be among the user's walls and balls in a saved file, if
 * they fit there. They can then be saved as fills. */
void scene_refill(Scene *made, const Source *source);

#endif
