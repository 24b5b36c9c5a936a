/* Collisions as CSV. The caller checks the stream. */
#ifndef EXPORT_TRACE_H
#define EXPORT_TRACE_H

#include <stdio.h>

#include "sim/sim.h"

void trace_header(FILE *out);
void trace_row(FILE *out, const Collision *collision);

#endif
