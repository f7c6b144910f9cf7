/* From a liquid to its viscous system, and back. Each is a BlockFunction whose context is the Liquid. */
#pragma once

#include "water/liquid/settings.h"
#include "water/liquid/state.h"

/* A face that is less open than this has its middle in a solid, and moves with that. */
#define MIN_FREE 0.5f

/* ν·Δt / Δx². Past the cap a liquid is as good as rigid, and floats would lose its mass in the sum. */
static inline float liquid_viscous_number(const Liquid *liquid)
{
    double viscosity = liquid_settings(liquid->water.settings)->viscosity;
    return (float)min_double(viscosity * liquid->seconds / (liquid->cell_size * liquid->cell_size), 1e4);
}

/* Sets `normal` and `shear`. */
KERNEL_DECLARE(double, viscous_weigh_stresses, (const void *context, Blocks blocks));
/* Sets `mass` and u₀, and sums the mass. */
KERNEL_DECLARE(double, viscous_weigh_faces, (const void *context, Blocks blocks));
/* Adds the change to the liquid's velocity. */
KERNEL_DECLARE(double, viscous_apply, (const void *context, Blocks blocks));
