/* The faces on a pool's open edges, where waves leave or a river flows. */
#pragma once

#include "water/shallow/workspace.h"

/* Replaces what shallow_predict_row set on those faces. Each row is a Side. */
SWEEP_DECLARE(shallow_predict_edge_row, Shallow);
