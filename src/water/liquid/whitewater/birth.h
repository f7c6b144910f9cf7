#pragma once

#include "water/liquid/state.h"

/* Adds the whitewater that a tick churns up. */
void whitewater_give_birth(Liquid *liquid, double seconds);

/* Cells to a pixel of the scene. Whitewater is a look, so its sizes and speeds are in those pixels. */
static inline float cells_per_pixel(const Liquid *liquid)
{
    return (float)(1 / (liquid->cell_size * liquid->scene->pixels_per_unit));
}
