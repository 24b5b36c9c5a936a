/* A ball's run is cut into key frames, at each bounce and along each bend, between which it moves
 * evenly. Its trail is its whole path, drawn as one dash that slides along it. Several such dashes
 * of different length and width, one over the other, make the trail taper and fade. */
#include "export/svg/animation.h"

#include <stdlib.h>

#include "base/memory.h"
#include "view/trails.h"

/* Pixels by which a ball may stray from its true place. */
#define PLACE_ERROR 0.1

/* Seconds at the end of the loop in which all fades, to hide the jump back to the start. */
#define FADE_TIME 0.3

/* Seconds and pixels. */
#define BURST_TIME 0.35
#define BURST_RADIUS 45.0

/* Of a trail, in radii: where it leaves the ball. And in pixels: at its tip, or if it is kept. */
#define HEAD_WIDTH 1.5
#define THIN_WIDTH 1.5

/* Fewer layers serve a crowd, whose trails are short. */
enum { MOST_LAYERS = 16, LEAST_LAYERS = 4, LAYERS_IN_ALL = 1200 };

typedef struct {
    double time, distance; /* since the start */
    Vec pos;
} Key;

typedef struct {
    uint32_t id, ball, count;
    const Leg *legs, *end; /* its own */
    Key *keys;
    double distance, top_speed;
    double born, gone; /* or INFINITY */
    ColorText color;   /* at its mean speed */
} Track;

static void add_key(Track *track, double time, Vec pos)
{
    Key last = track->count ? track->keys[track->count - 1] : (Key){.pos = pos};
    APPEND(track->keys, track->count,
           (Key){greater(time, last.time), last.distance + vec_distance(last.pos, pos), pos});
}

/* It goes from a leg up to any warp, since a dash cannot slide across a gap. The caller frees the
 * keys. */
static Track track_from(const Svg *svg, const Leg *first, const Leg *end)
{
    Track track = {.ball = first->ball - 1, .legs = first, .born = first->start, .gone = INFINITY};
    add_key(&track, 0, first->flight.pos);
    if (track.born > 0)
        add_key(&track, track.born, first->flight.pos);
    for (const Leg *leg = first; leg < end; track.end = ++leg) {
        double jump = leg > first ? svg_jump(svg, leg) : 0;
        if (jump > leg->radius)
            break;
        if (jump > 0)
            add_key(&track, leg->start, leg->flight.pos);
        Chords chords = flight_chords(&leg->flight, 0, leg->span, PLACE_ERROR * svg->pixel);
        for (Chord chord; chords_take(&chords, &chord);) {
            add_key(&track, leg->start + chord.last, flight_pos(&leg->flight, chord.last));
            track.top_speed = greater(track.top_speed, vec_length(chord.vel));
        }
    }
    Key last = track.keys[track.count - 1];
    track.distance = last.distance;
    if (last.time < svg->duration * (1 - 1e-9)) {
        track.gone = last.time;
        add_key(&track, svg->duration, last.pos);
    }
    track.color =
        svg_ball_color(svg, track.ball, track.distance / (last.time - track.born + DBL_MIN));
    return track;
}

/* Only the digits that can show are kept, so that the file stays small. */
static double trimmed_length(const Svg *svg, double length)
{
    return number_round(length, PLACE_ERROR * svg->pixel);
}

/* Ends an animation element, whose values were written last. The last time must be just 1. */
static void write_timing(const Svg *svg, Track track)
{
    fputs("\" keyTimes=\"", svg->out);
    double error =
        PLACE_ERROR * svg->pixel / greater(track.top_speed * svg->duration, 1000 * svg->pixel);
    for (uint32_t i = 0; i + 1 < track.count; i++)
        fprintf(svg->out, "%.12g;",
                number_round(lesser(track.keys[i].time / svg->duration, 1), error));
    fputc('1', svg->out);
    svg_end_loop(svg);
}

void svg_animate_life(const Svg *svg, double from, double until)
{
    if (from <= 0 && until >= svg->duration)
        return;
    fprintf(svg->out,
            "<animate attributeName=\"visibility\" calcMode=\"discrete\" "
            "values=\"hidden;visible;%s\" keyTimes=\"0;%.5g;%.5g",
            until < svg->duration ? "hidden" : "visible", from / svg->duration,
            lesser(until / svg->duration, 1));
    svg_end_loop(svg);
}

void svg_animate_burst(const Svg *svg, Vec at, ColorText color, double time)
{
    double end = lesser(time + BURST_TIME, svg->duration);
    svg_open_circle(svg, at, 0);
    fprintf(svg->out,
            " fill=\"none\" stroke=\"%s\" stroke-width=\"%.3g\" pathLength=\"12\" "
            "stroke-dasharray=\"0 1\">"
            "<animate attributeName=\"r\" values=\"0;0;%.3g;0\" keyTimes=\"0;%.5g;%.5g;1",
            color.text, 5 * svg->pixel, BURST_RADIUS * svg->pixel, time / svg->duration,
            end / svg->duration);
    svg_end_loop(svg);
    svg_animate_life(svg, time, end);
    fputs("</circle>\n", svg->out);
}

static void open_fading_group(const Svg *svg, const char *attributes)
{
    fprintf(svg->out,
            "<g class=\"fading\"%s>\n<animate attributeName=\"opacity\" values=\"1;1;0\" "
            "keyTimes=\"0;%.4f;1",
            attributes, 1 - lesser(FADE_TIME / svg->duration, 0.1));
    svg_end_loop(svg);
}

/* The distance that the ball has flown by a time. */
static double distance_at(Track track, double time)
{
    uint32_t low = 0, high = track.count - 1;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(track.keys[middle].time <= time ? &low : &high) = middle;
    }
    Key from = track.keys[low], to = track.keys[high];
    double share =
        to.time > from.time ? clamp((time - from.time) / (to.time - from.time), 0, 1) : 1;
    return from.distance + share * (to.distance - from.distance);
}

static double brightness_at(Track track, double time, double seconds, double length)
{
    double flown = distance_at(track, time) - distance_at(track, time - seconds);
    return time < seconds ? 1 : round(100 * lesser(2 * flown / length, 1)) / 100;
}

/* A dash has a fixed length, so behind a ball that has slowed it must grow faint instead. */
static void write_dimming(const Svg *svg, Track track, double seconds, double length)
{
    enum { STEPS = 24 };
    fputs("<animate attributeName=\"opacity\" values=\"1", svg->out);
    for (int step = 1; step <= STEPS; step++)
        fprintf(svg->out, ";%.2g",
                brightness_at(track, svg->duration * step / STEPS, seconds, length));
    svg_end_loop(svg);
}

/* The dash pattern ends with its dash, so an offset of minus the distance flown puts that just
 * behind the ball. */
static void write_layers(const Svg *svg, Track track, double length, int layers)
{
    double thin = THIN_WIDTH * svg->pixel;
    double head = greater(HEAD_WIDTH * track.legs->radius, thin);
    double period = ceil(2.1 * track.distance / svg->pixel + 1) * svg->pixel;
    for (int layer = 0; layer < layers; layer++) {
        double age = 1 - (double)layer / layers, dash = length * age;
        fprintf(svg->out,
                "<use href=\"#path%u\" stroke-width=\"%.3g\" stroke-opacity=\"%.2g\" "
                "stroke-dasharray=\"0 %.8g %.8g 0\"/>\n",
                track.id, thin + (head - thin) * (1 - age), layers > 1 ? 2.0 / layers : 0.85,
                period - dash, dash);
    }
}

/* A viewer that plays no animation shows the start, where a ball that is yet to come has no place.
 */
static const char *hidden_until_born(Track track)
{
    return track.born > 0 ? " visibility=\"hidden\"" : "";
}

static void write_trail(const Svg *svg, Track track)
{
    const World *world = &svg->scene->world;
    double seconds = trails_seconds(svg->scene, track.ball, svg->speed_scale);
    if (seconds == 0 || track.distance == 0)
        return;
    fprintf(svg->out, "<defs><path id=\"path%u\" d=\"", track.id);
    for (uint32_t i = 0; i < track.count; i++)
        fprintf(svg->out, "%c%.7g %.7g", i ? 'L' : 'M', trimmed_length(svg, track.keys[i].pos.x),
                trimmed_length(svg, track.keys[i].pos.y));
    double life = lesser(track.gone, svg->duration) - track.born;
    double length = track.distance * lesser(seconds / life, 1);
    bool dims = seconds < svg->duration && world_can_rest(world);
    fprintf(
        svg->out,
        "\"/></defs>\n<g class=\"trail%s\" stroke=\"%s\"%s style=\"--flown:%.7g;--light:%.2g\">\n"
        "<animate attributeName=\"stroke-dashoffset\" values=\"",
        track.gone < svg->duration ? " flying" : "", track.color.text, hidden_until_born(track),
        -track.distance, dims ? brightness_at(track, svg->duration, seconds, length) : 1);
    for (uint32_t i = 0; i < track.count; i++)
        fprintf(svg->out, "%s%.7g", i ? ";" : "", trimmed_length(svg, -track.keys[i].distance));
    write_timing(svg, track);
    svg_animate_life(svg, track.born, track.gone);
    if (dims)
        write_dimming(svg, track, seconds, length);
    int layers = int_clamp(LAYERS_IN_ALL / (int)world->ball_count, LEAST_LAYERS, MOST_LAYERS);
    write_layers(svg, track, length, seconds == INFINITY ? 1 : layers);
    fputs("</g>\n", svg->out);
}

/* Within an element, which then flies with the ball. */
static void write_motion(const Svg *svg, Track track)
{
    fputs("<animateMotion calcMode=\"linear\" values=\"", svg->out);
    for (uint32_t i = 0; i < track.count; i++)
        fprintf(svg->out, "%s%.7g,%.7g", i ? ";" : "",
                trimmed_length(svg, track.keys[i].pos.x - track.keys->pos.x),
                trimmed_length(svg, track.keys[i].pos.y - track.keys->pos.y));
    write_timing(svg, track);
    svg_animate_life(svg, track.born, track.gone);
}

static void write_growth(const Svg *svg, Track track)
{
    for (int times = 0; times < 2; times++) {
        fprintf(svg->out,
                times ? "\" keyTimes=\"0"
                      : "<animate attributeName=\"r\" calcMode=\"discrete\" values=\"%.6g",
                track.legs->radius);
        for (const Leg *leg = track.legs + 1; leg < track.end; leg++)
            if (leg->radius != leg[-1].radius)
                fprintf(svg->out, ";%.7g",
                        times ? lesser(leg->start / svg->duration, 1) : leg->radius);
    }
    svg_end_loop(svg);
}

static void write_ball(const Svg *svg, Track track)
{
    Vec start = track.keys[0].pos;
    double radius = svg->scene->world.balls[track.ball].radius;
    svg_open_circle(svg, start, radius);
    fprintf(svg->out, " fill=\"%s\"%s>\n", track.color.text, hidden_until_born(track));
    write_motion(svg, track);
    if (track.end[-1].radius > (float)radius)
        write_growth(svg, track);
    fputs("</circle>\n", svg->out);
    if (svg->scene->styles[track.ball].label) {
        fprintf(svg->out, "<g%s>\n", hidden_until_born(track));
        write_motion(svg, track);
        svg_label(svg, track.ball, start, track.legs->radius);
        fputs("</g>\n", svg->out);
    }
    if (track.gone < svg->duration)
        svg_animate_burst(svg, track.keys[track.count - 1].pos, track.color, track.gone);
}

/* The keys of all the tracks together could take much memory, so each pass makes them afresh. */
static void write_tracks(const Svg *svg, const Paths *paths, void (*write)(const Svg *, Track))
{
    for (uint32_t i = 0, id = 0; i < paths->count; i++) {
        Path path = paths->items[i];
        for (uint32_t taken = 0; taken < path.count;) {
            Track track = track_from(svg, path.legs + taken, path.legs + path.count);
            track.id = ++id;
            write(svg, track);
            taken = (uint32_t)(track.end - path.legs);
            free(track.keys);
        }
    }
}

void svg_animate_trails(const Svg *svg, const Paths *paths)
{
    /* No style can halt an animation element, but an important one overrules it. So a reader who
     * asks for reduced motion gets the last frame, with balls that stand in for the flying ones. */
    fputs("<style>@media (prefers-reduced-motion:reduce){.fading{opacity:1!important}"
          ".trail{stroke-dashoffset:var(--flown)!important;opacity:var(--light)!important;"
          "visibility:visible!important}"
          ".flying{display:none}.still{display:inline}}</style>\n",
          svg->out);
    open_fading_group(svg, " fill=\"none\"");
    write_tracks(svg, paths, write_trail);
    fputs("</g>\n", svg->out);
}

void svg_animate_balls(const Svg *svg, const Paths *paths)
{
    fputs("<g class=\"flying\">\n", svg->out);
    open_fading_group(svg, "");
    write_tracks(svg, paths, write_ball);
    fputs("</g>\n</g>\n", svg->out);
}
