#include "sim/geometry/flight.h"

/* A chord that lasts for t strays by a t^2 / 8, where a is the acceleration. Drag makes that die
 * away, and its root at half the rate. So chords are evenly spaced in the glide of half the drag,
 * which has an end. The last ones then stray twice as far as the first, so all are made shorter. */
Chords flight_chords(const Flight *flight, double first, double last, double error)
{
    double drag = flight->law.drag;
    double accel =
        drag != 0 ? 2 * vec_length(flight_acceleration(flight, 0)) : fabs(flight->law.gravity);
    double step = sqrt(8 * error / accel);
    if (step == INFINITY)
        return (Chords){flight, first, last, step, 0};
    int next = (int)floor(drag_decay(drag / 2, first).glide / step);
    if (drag_time_of_glide(drag / 2, next * step) == INFINITY)
        next--;
    return (Chords){flight, first, last, step, next};
}

bool chords_take(Chords *chords, Chord *chord)
{
    const Flight *flight = chords->flight;
    if (chords->step == INFINITY) {
        *chord = (Chord){flight->pos, flight->vel, 0, chords->first, chords->last};
        return chords->next++ == 0;
    }
    Law law = flight->law;
    double start = drag_time_of_glide(law.drag / 2, chords->next++ * chords->step);
    double end = drag_time_of_glide(law.drag / 2, chords->next * chords->step);
    if (!(start < chords->last))
        return false;
    Flight from = flight_from(flight, start);
    Vec vel =
        end < INFINITY
            ? vec_step(from.vel, flight_acceleration(&from, 0),
                       drag_decay(law.drag, end - start).fall / (end - start))
            : (Vec){0, law.gravity / law.drag}; /* the last goes on at the terminal velocity */
    *chord =
        (Chord){from.pos, vel, start, greater(chords->first, start), lesser(chords->last, end)};
    return true;
}

Vec flight_control_point(const Flight *flight, double first, double last)
{
    double drag = flight->law.drag, span = last - first, lead = span / 2;
    if (drag != 0 && span != 0) {
        Decay decay = drag_decay(drag, span);
        lead = drag * span > 1 ? 1 / drag - span * decay.kept / (1 - decay.kept)
                               : span - decay.fall / decay.glide;
    }
    Flight from = flight_from(flight, first);
    return vec_step(from.pos, from.vel, lead);
}
