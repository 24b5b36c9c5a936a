/* --cast: the run as an asciicast of version 2, which is a line of JSON for each frame. The frames
 * are encoded as for a terminal, which is why it is not in export/. */
#ifndef APP_CAST_H
#define APP_CAST_H

#include "export/output.h"

extern const Output OUTPUT_CAST;

#endif
