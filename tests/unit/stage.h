/* A scene that runs with a picture, for tests that look at its cells. */
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include "app/run.h"
#include "export/output.h"
#include "support.h"

enum { CELLS = 80 * 24 };

/* These draw the first frame. The second is in blocks, at 80x24. */
void open_on(Run *run, const char *text, Display display);
void open_scene(Run *run, const char *text);

void show_at(Run *run, double time);

/* Starts a run at 80x24, and draws it at that time. */
void run_until(Run *run, Scene scene, Charset charset, double time);

/* What an output writes at the end of a run. Free it. */
char *printed_by(const Output *output, Run *run, bool explain, bool stats);

/* A cell has padding, so its bytes cannot be compared. */
void assert_same_cells(const Cell *a, const Cell *b);

int cells_of(const Run *run, Role role);
int cells_in(const Run *run, Role role, Color color);

#endif
