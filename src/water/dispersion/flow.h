/* The velocity at a wave field's surface, ∇φ, at the centres of its cells. */
#pragma once

#include "water/dispersion/wave_field.h"

/* The cell must not be land. */
void wave_field_cell_flow(const WaveField *waves, int column, int row, float *flow_x, float *flow_y);
/* Of every cell, into rows that are `stride` apart. On land it is 0. */
void wave_field_read_flow(const WaveField *waves, float *flows_x, float *flows_y, ptrdiff_t stride);
