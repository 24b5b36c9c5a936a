/* The dual active-set method of Goldfarb and Idnani.
 *
 * Velocities are scaled by the root of the mass, which makes the answer the nearest point that
 * meets every limit. The method takes up the worst broken limit and moves until it is met, at right
 * angles to the limits already held. It lets go of one whose impulse would turn into a pull.
 *
 * Relaxing one contact at a time would take as many sweeps as the ratio of the masses. This takes
 * about one step for each contact, and its orthogonal basis loses only the root of that ratio in
 * precision, which a second pass wins back. */
#include "sim/settle/cone.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* A unit row that sticks out of the held rows' span by less than this lies in it. */
#define DEPENDENT 1e-11

enum { MOST_PASSES = 4, STEPS_PER_LIMIT = 8, PRODUCTS_PER_WORK = 8 };

typedef struct {
    const Cone *cone;
    Vec *vels;
    double *scales; /* one over the root of each mass */
    bool *taken;    /* each limit: held, or given up */
    size_t size;    /* two for each ball */
    size_t work;

    /* Held row j is the sum over i <= j of factors[j * size + i] times row i of the basis. */
    uint32_t held_count, *held;
    double *basis, *factors, *impulses;

    /* The new row: its part outside the basis, and the rest in terms of the basis and of the held
     * rows. */
    double *outside, *in_basis, *in_held;
} Solver;

static double shortfall(const Solver *solver, uint32_t index)
{
    const ConeLimit *limit = &solver->cone->limits[index];
    return limit->least - vec_dot(cone_relative(limit, solver->vels), limit->normal);
}

static double dot(const double *a, const double *b, size_t size)
{
    double sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Writes a limit's row at length 1, and returns the length that it had. */
static double load_row(Solver *solver, const ConeLimit *limit)
{
    double own = solver->scales[limit->ball];
    double other = limit->other == CONE_STILL ? 0 : solver->scales[limit->other];
    double length = sqrt(own * own + other * other), *row = solver->outside;
    memset(row, 0, solver->size * sizeof *row);
    row[2 * (size_t)limit->ball] = limit->normal.x * own / length;
    row[2 * (size_t)limit->ball + 1] = limit->normal.y * own / length;
    if (limit->other != CONE_STILL) {
        row[2 * (size_t)limit->other] = -limit->normal.x * other / length;
        row[2 * (size_t)limit->other + 1] = -limit->normal.y * other / length;
    }
    return length;
}

/* Gram-Schmidt, twice over, since once leaves too much of a row that nearly lies in the basis. */
static void split_row(Solver *solver)
{
    size_t size = solver->size, count = solver->held_count;
    memset(solver->in_basis, 0, size * sizeof(double));
    for (size_t step = 0; step < 2 * count; step++) {
        const double *axis = &solver->basis[step % count * size];
        double share = dot(axis, solver->outside, size);
        solver->in_basis[step % count] += share;
        for (size_t i = 0; share != 0 && i < size; i++)
            solver->outside[i] -= share * axis[i];
    }
    memcpy(solver->in_held, solver->in_basis, size * sizeof(double));
    for (size_t j = count; j-- > 0;) {
        solver->in_held[j] /= solver->factors[j * size + j];
        for (size_t i = 0; i < j; i++)
            solver->in_held[i] -= solver->in_held[j] * solver->factors[j * size + i];
    }
    solver->work += (count + 1) * size / PRODUCTS_PER_WORK;
}

static void hold(Solver *solver, uint32_t index, double impulse, double height)
{
    size_t size = solver->size, last = solver->held_count++;
    for (size_t i = 0; i < size; i++)
        solver->basis[last * size + i] = solver->outside[i] / height;
    memcpy(&solver->factors[last * size], solver->in_basis, last * sizeof(double));
    solver->factors[last * size + last] = height;
    solver->held[last] = index;
    solver->impulses[last] = impulse;
}

static void rotate(double *a, double *b, Vec turn)
{
    double first = turn.x * *a + turn.y * *b;
    *b = turn.x * *b - turn.y * *a;
    *a = first;
}

/* Givens rotations make the factors triangular again. */
static void let_go(Solver *solver, size_t place)
{
    size_t size = solver->size, count = --solver->held_count;
    double *factors = solver->factors;
    solver->taken[solver->held[place]] = false;
    for (size_t j = place; j < count; j++) {
        solver->held[j] = solver->held[j + 1];
        solver->impulses[j] = solver->impulses[j + 1];
        memcpy(&factors[j * size], &factors[(j + 1) * size], (j + 2) * sizeof(double));
    }
    for (size_t j = place; j < count; j++) {
        Vec turn = vec_unit((Vec){factors[j * size + j], factors[j * size + j + 1]});
        for (size_t k = j; k < count; k++)
            rotate(&factors[k * size + j], &factors[k * size + j + 1], turn);
        for (size_t i = 0; i < size; i++)
            rotate(&solver->basis[j * size + i], &solver->basis[(j + 1) * size + i], turn);
    }
}

/* How much impulse the new limit can take before a held one, at `place`, has none left. */
static double step_to_release(const Solver *solver, size_t *place)
{
    double step = INFINITY;
    for (size_t j = 0; j < solver->held_count; j++) {
        if (solver->in_held[j] > DEPENDENT && solver->impulses[j] / solver->in_held[j] < step) {
            step = solver->impulses[j] / solver->in_held[j];
            *place = j;
        }
    }
    return greater(step, 0);
}

static bool meet(Solver *solver, uint32_t index)
{
    solver->taken[index] = true;
    for (double impulse = 0;;) {
        double length = load_row(solver, &solver->cone->limits[index]);
        split_row(solver);
        double height = sqrt(dot(solver->outside, solver->outside, solver->size));
        bool is_new = height > DEPENDENT && solver->held_count < solver->size;
        double to_meet = is_new ? shortfall(solver, index) / (length * height * height) : INFINITY;
        size_t place = 0;
        double step = lesser(to_meet, step_to_release(solver, &place));
        if (step == INFINITY)
            return false;
        for (size_t i = 0; is_new && i < solver->cone->ball_count; i++) {
            Vec direction = {solver->outside[2 * i], solver->outside[2 * i + 1]};
            solver->vels[i] = vec_step(solver->vels[i], direction, step * solver->scales[i]);
        }
        for (size_t j = 0; j < solver->held_count; j++)
            solver->impulses[j] -= step * solver->in_held[j];
        impulse += step;
        if (step == to_meet) {
            hold(solver, index, impulse, height);
            return true;
        }
        let_go(solver, place);
    }
}

static bool find_worst(const Solver *solver, uint32_t *worst)
{
    double most = solver->cone->slack;
    for (uint32_t i = 0; i < solver->cone->limit_count; i++) {
        if (!solver->taken[i] && shortfall(solver, i) > most) {
            most = shortfall(solver, i);
            *worst = i;
        }
    }
    return most > solver->cone->slack;
}

static bool solve(Solver *solver)
{
    uint32_t count = solver->cone->limit_count, worst = 0;
    bool met = true;
    for (int pass = 0; met && pass < MOST_PASSES; pass++) {
        solver->held_count = 0;
        memset(solver->taken, 0, count * sizeof(bool));
        for (uint32_t step = 0; step < STEPS_PER_LIMIT * count && find_worst(solver, &worst);
             step++)
            met &= meet(solver, worst);
    }
    return met;
}

bool cone_project(const Cone *cone, Vec *vels, size_t *work)
{
    size_t size = 2 * (size_t)cone->ball_count;
    size_t most_held = cone->limit_count < size ? cone->limit_count : size;
    double *numbers = memory_zeroed((2 * most_held + 5) * size, sizeof(double));
    Solver solver = {.cone = cone,
                     .vels = vels,
                     .size = size,
                     .taken = memory_zeroed(cone->limit_count + 1, sizeof(bool)),
                     .held = memory_zeroed(size, sizeof(uint32_t)),
                     .scales = numbers,
                     .impulses = numbers + size,
                     .outside = numbers + 2 * size,
                     .in_basis = numbers + 3 * size,
                     .in_held = numbers + 4 * size,
                     .basis = numbers + 5 * size,
                     .factors = numbers + (5 + most_held) * size};
    for (uint32_t i = 0; i < cone->ball_count; i++)
        solver.scales[i] = 1 / sqrt(cone->masses[i]);
    bool met = solve(&solver);
    *work += solver.work;
    free(numbers);
    free(solver.taken);
    free(solver.held);
    return met;
}
