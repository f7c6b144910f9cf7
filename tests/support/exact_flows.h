/* Solutions of the shallow water equations, to judge the pool solvers by. */
#pragma once

#include <stdbool.h>

/* A dam between still depths, `shallow` of which may be 0, that breaks at place 0 and time 0. */
typedef struct {
    double deep, shallow;
    double middle_depth, middle_speed; /* between the fan and the bore */
    double bore_speed;
} DamBreak;

/* Stoker's solution, or Ritter's on a dry bed. */
DamBreak dam_break_solve(double deep, double shallow);
double dam_break_depth(const DamBreak *dam, double place, double time);

/* The height 2 s after a hump of 0.1·exp(−r²) m is let go on 1 m of water, from a radial grid of 5 mm. */
double radial_hump_height(double radius);

/* The steady depth over a bump, where the bed is at `bed`, for a discharge q and a depth `tail` on the level
 * bed downstream. It follows Bernoulli, with critical flow on the crest and a jump if the tail is too low to
 * drown it. */
double bump_flow_depth(double q, double tail, double bed, double crest, bool past_crest);
