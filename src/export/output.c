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
