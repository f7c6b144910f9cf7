#include "support/exact_flows.h"

#include <math.h>

#include "support/pool_trial.h"

static double wave_speed(double depth) { return sqrt(TRIAL_GRAVITY * depth); }

/* Bisects for the depth at which the fan and the bore agree on the water's speed. */
DamBreak dam_break_solve(double deep, double shallow)
{
    if (shallow == 0) return (DamBreak){deep, 0, 0, 2 * wave_speed(deep), 2 * wave_speed(deep)};
    double low = shallow, high = deep, depth = 0, speed = 0;
    for (int i = 0; i < 60; i++) {
        depth = (low + high) / 2;
        speed = 2 * (wave_speed(deep) - wave_speed(depth));
        double behind_bore =
            (depth - shallow) * sqrt(TRIAL_GRAVITY * (depth + shallow) / (2 * depth * shallow));
        *(speed > behind_bore ? &low : &high) = depth;
    }
    return (DamBreak){deep, shallow, depth, speed, depth * speed / (depth - shallow)};
}

double dam_break_depth(const DamBreak *dam, double place, double time)
{
    double pace = place / time;
    if (pace < -wave_speed(dam->deep)) return dam->deep;
    if (pace < dam->middle_speed - wave_speed(dam->middle_depth))
        return pow(2 * wave_speed(dam->deep) - pace, 2) / (9 * TRIAL_GRAVITY);
    return pace < dam->bore_speed ? dam->middle_depth : dam->shallow;
}

enum { RINGS = 2000, RADIAL_STEPS = 1200 };
static const double RING_WIDTH = 0.005;

/* Each ring's height, and the speed at its inner edge. */
typedef struct {
    double height[RINGS], speed[RINGS + 1];
} Rings;

/* result = start + seconds × the rates of `now`, by central differences. */
static void rings_advance(Rings *result, const Rings *start, const Rings *now, double seconds)
{
    double ratio = seconds / RING_WIDTH, inflow = 0, inner_head = 0;
    for (int i = 0; i < RINGS - 1; i++) {
        double outflow = (i + 1) * now->speed[i + 1] * (1 + (now->height[i] + now->height[i + 1]) / 2);
        double speed = (now->speed[i] + now->speed[i + 1]) / 2;
        double head = TRIAL_GRAVITY * now->height[i] + speed * speed / 2;
        result->height[i] = start->height[i] - ratio * (outflow - inflow) / (i + 0.5);
        result->speed[i] = i ? start->speed[i] - ratio * (head - inner_head) : 0;
        inflow = outflow;
        inner_head = head;
    }
}

/* Four-stage Runge-Kutta. */
static void rings_solve(Rings *rings)
{
    static Rings first, second;
    for (int i = 0; i < RINGS; i++)
        rings->height[i] = 0.1 * exp(-pow((i + 0.5) * RING_WIDTH, 2));
    double seconds = 2.0 / RADIAL_STEPS;
    for (int step = 0; step < RADIAL_STEPS; step++) {
        rings_advance(&first, rings, rings, seconds / 4);
        rings_advance(&second, rings, &first, seconds / 3);
        rings_advance(&first, rings, &second, seconds / 2);
        rings_advance(rings, rings, &first, seconds);
    }
}

double radial_hump_height(double radius)
{
    static Rings rings;
    static bool solved;
    if (!solved) rings_solve(&rings);
    solved = true;
    double place = fmax(radius / RING_WIDTH - 0.5, 0);
    int ring = (int)place;
    if (ring >= RINGS - 1) return 0;
    return rings.height[ring] + (place - ring) * (rings.height[ring + 1] - rings.height[ring]);
}

/* The root of h + q² / (2·g·h²) = head on one side of the critical depth, which it is where there is none. */
static double depth_with_head(double q, double head, bool fast)
{
    double near = cbrt(q * q / TRIAL_GRAVITY), far = fast ? 0 : head;
    for (int i = 0; i < 60; i++) {
        double depth = (near + far) / 2;
        *(depth + q * q / (2 * TRIAL_GRAVITY * depth * depth) < head ? &near : &far) = depth;
    }
    return near;
}

static double momentum_flux(double q, double depth)
{
    return q * q / depth + TRIAL_GRAVITY * depth * depth / 2;
}

double bump_flow_depth(double q, double tail, double bed, double crest, bool past_crest)
{
    double tail_head = tail + q * q / (2 * TRIAL_GRAVITY * tail * tail),
           crest_head = crest + 1.5 * cbrt(q * q / TRIAL_GRAVITY);
    if (!past_crest || tail_head >= crest_head)
        return depth_with_head(q, fmax(tail_head, crest_head) - bed, false);
    double fast = depth_with_head(q, crest_head - bed, true),
           slow = depth_with_head(q, tail_head - bed, false);
    return momentum_flux(q, fast) >= momentum_flux(q, slow) ? fast : slow;
}
