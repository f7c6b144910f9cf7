/* The terms of the momentum equation that both pool solvers share: upwind advection and friction.
 * A face's control volume reaches from the centre of the cell before it to that of the cell after it. */
#pragma once

#include "water/pool/swe/lanes_swe.h"

/* Metres: the depth at which the bed doubles the friction on slow water. */
#define BED_DRAG_DEPTH 0.01f
/* Seconds: what each m/s adds to that depth, which makes the drag on fast water quadratic. */
#define BED_DRAG_TIME 0.1f

/* A value on each side of a face's control volume. */
typedef struct {
    Floats before, after; /* along its axis */
    Floats near, far;     /* across it */
} FourSides;

LANES_INLINE FourSides faces_neighbours(GLOBAL const float *values, ptrdiff_t along, ptrdiff_t across)
{
    return (FourSides){lanes_load(values - along), lanes_load(values + along), lanes_load(values - across),
                       lanes_load(values + across)};
}

/* Twice the discharge through each side of the control volume, positive along the axes. The pointers are at
 * the faces' own index; `cross` is the other axis's discharge. */
LANES_INLINE FourSides faces_mass_flux(GLOBAL const float *discharge, GLOBAL const float *cross,
                                       ptrdiff_t along, ptrdiff_t across)
{
    Floats own = lanes_load(discharge);
    return (FourSides){lanes_load(discharge - along) + own, lanes_load(discharge + along) + own,
                       lanes_load(cross - along) + lanes_load(cross),
                       lanes_load(cross + across - along) + lanes_load(cross + across)};
}

/* 2h / r: the control volume's mass over the step, doubled as faces_mass_flux is. */
LANES_INLINE Floats faces_mass_over_dt(Floats depth, float dt_over_dx)
{
    return lanes_max(depth, splat(DRY_DEPTH)) * (2 / dt_over_dx);
}

/* Momentum-conserving upwind advection (Stelling and Duinmeijer, 2003). Over the sides with an inflow Q,
 *
 *     u' - u = Σ Q·(u_neighbour - u) / max(h / r, Σ Q)
 *
 * The max keeps u' a weighted mean at any time step, so that it makes no new extreme. */
LANES_INLINE Floats faces_upwind_advection(Floats own, FourSides neighbours, FourSides flux,
                                           Floats mass_over_dt)
{
    /* Inflows from the after and far sides are negative. */
    Floats before = lanes_max(flux.before, splat(0)), after = lanes_min(flux.after, splat(0));
    Floats near = lanes_max(flux.near, splat(0)), far = lanes_min(flux.far, splat(0));
    Floats momentum = (before * (neighbours.before - own) - after * (neighbours.after - own)) +
                      (near * (neighbours.near - own) - far * (neighbours.far - own));
    return momentum / lanes_max(mass_over_dt, (before - after) + (near - far));
}

/* Friction by backward Euler, which cannot reverse the flow however thin it is:
 *
 *     u' = u / (1 + k·dt),   k = friction·(1 + (BED_DRAG_DEPTH + BED_DRAG_TIME·|u|) / h)
 *
 * `friction_dt` must be above zero. */
LANES_INLINE Floats faces_apply_friction(Floats velocity, Floats depth, float friction_dt)
{
    return velocity * depth /
           (depth + friction_dt * (depth + BED_DRAG_DEPTH + BED_DRAG_TIME * lanes_abs(velocity)) + 1e-20f);
}

/* h^(-4/3) to five digits: a guess at h^(-1/3) from the float's bits, and two steps of Newton's method. */
LANES_INLINE Floats power_minus_four_thirds(Floats depth)
{
    Floats root =
        lanes_from_bits(0x54a2fa8c - lanes_to_ints(lanes_to_floats(lanes_bits(depth)) * (1.0f / 3)));
    for (int step = 0; step < 2; step++)
        root *= (4 - depth * root * root * root) * (1.0f / 3);
    return lanes_square(lanes_square(root));
}

/* The fraction of a new velocity u* that Manning's friction leaves. With a = g·n²·dt / h^(4/3), backward
 * Euler is U'·(1 + a·|U'|) = U*, whose root is
 *
 *     u' = u*·2 / (1 + √(1 + 4·a·|U*|))
 *
 * Across the face, U* is what a steady flow's would be, so that the friction is the same in every direction.
 * The pointers are at the old velocities, at the faces' own index. */
LANES_INLINE Floats faces_manning_factor(Floats next, Floats depth, GLOBAL const float *velocity,
                                         GLOBAL const float *cross, ptrdiff_t along, ptrdiff_t across,
                                         float manning_dt)
{
    Floats drag = manning_dt * power_minus_four_thirds(lanes_max(depth, splat(DRY_DEPTH)));
    Floats u = lanes_load(velocity),
           v = 0.5f * (cells_velocity(cross - along, across) + cells_velocity(cross, across));
    v *= 1 + drag * lanes_sqrt(u * u + v * v);
    return 2 / (1 + lanes_sqrt(1 + 4 * drag * lanes_sqrt(next * next + v * v)));
}
