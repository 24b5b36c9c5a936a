#include "base/interrupt.h"

static bool (*installed_check)(void *);
static void *installed_context;

void interrupt_set_check(bool (*check)(void *), void *context)
{
    installed_check = check;
    installed_context = context;
}

bool interrupted(void)
{
    return installed_check && installed_check(installed_context);
}
