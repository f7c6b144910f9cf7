/* For loops that work out once what a row of a tile shares. */
#pragma once

#include "render/core/lanes_tile.h"

/* `x` counts pixels from the tile's left edge. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define FOR_TILE_ROW(x) _Pragma("GCC unroll 4") for (int x = 0; (x) < TILE_WIDTH; (x) += LANES)
