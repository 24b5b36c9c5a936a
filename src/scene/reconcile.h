/* Keeps a log of edits true to the files that hold them, which an editor may change at any time.
 * Edits know things by name and a file does not, so here they are matched by their geometry. */
#ifndef SCENE_RECONCILE_H
#define SCENE_RECONCILE_H

#include "base/span.h"
#include "scene/edits.h"

/* This scene, which is the log's fold, has been saved. */
void reconcile_saved(EditLog *log, const Scene *saved);

/* That file now has this text, so whatever it lacks is unsaved again. */
void reconcile_overwritten(EditLog *log, Span text);

/* The source itself has a new text. Things that it now holds take its names. Where the editor and
 * the user have both changed a thing, the editor came later. */
void reconcile_edited_source(EditLog *log, Span before, Span after);

#endif
