/* Sweeps over the rows of a grid, shared between threads in bands whose size depends on the grid alone. */
#pragma once

#include "sim/pool/flow.h"

typedef void (*RowFunction)(const void *context, int row);

void rows_sweep(const Flow *shape, int rows, RowFunction function, const void *context, ThreadPool *threads);
