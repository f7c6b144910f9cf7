/* The faces on a pool's edges, which the other sweeps leave. Each row of these is a Side. */
#pragma once

#include "water/pipes/pipes_kernel.h"

/* Sets the new pipes on an open edge so that waves leave, or a river flows. Returns their largest |u|. */
PEAK_SWEEP_DECLARE(pipes_open_edge_row, PipeStep);
/* Does what pipes_apply_limiter_row does, for the faces on the right and bottom edges. */
SWEEP_DECLARE(pipes_limit_edge_row, PipeStep);
