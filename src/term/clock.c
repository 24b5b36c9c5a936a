#include "term/clock.h"

#include <time.h>

#include "base/vec.h"

double clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* It uses select because poll does not work on terminals in macOS. */
bool clock_await(int count, fd_set *ready, double until)
{
    long microseconds = (long)ceil(1e6 * clamp(until - clock_now(), 0, 1000));
    struct timeval wait = {microseconds / 1000000, (suseconds_t)(microseconds % 1000000)};
    return select(count, ready, NULL, NULL, until == INFINITY ? NULL : &wait) > 0;
}
