/* Tells a jam, where collisions go on and time does not, from a burst of them that will end. */
#ifndef SIM_JAM_H
#define SIM_JAM_H

#include "sim/world.h"

typedef struct {
    uint64_t *last_stall; /* that each ball took part in */
    uint64_t stall;       /* numbers the present run of bounces without headway */
    double bounces, involved, lightest, heaviest;
} JamWatch;

void jam_init(JamWatch *watch, uint32_t ball_count);
void jam_free(JamWatch *watch);

/* Notes a flight that ended at `time`. True once the stall is too long to be a burst. */
bool jam_note(JamWatch *watch, uint32_t ball, const Ball *flight, Instant time);

/* Whether the stall looks like lossy balls collapsing into each other, as fast ones do despite the
 * least parting speed. Bounces that lose nothing end that. */
bool jam_collapsing(const JamWatch *watch);

#endif
