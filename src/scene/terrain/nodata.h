/* The cells of a map's file that were not measured: finding the value that marks them, and filling them. */
#pragma once

#include "image/value_grid.h"

/* How many cells hold `extreme`, the grid's lowest or highest value, if it looks like such a mark; else 0.
 * Where the user gave the range of the values, only conventional marks such as -9999 count. */
size_t nodata_count(ValueGrid grid, double extreme, bool range_is_given);

/* A grid of the same size that is 1 where a value is within `tolerance` of `mark`, and -1 elsewhere. `mark`
 * may be NaN. It has no values if none is marked. */
ValueGrid nodata_find(ValueGrid grid, double mark, double tolerance);
/* Gives each of those gaps the value of the nearest cell that has data, so that the mark cannot bleed when
 * the grid is resampled. False if no cell has any. */
bool nodata_fill(ValueGrid grid, ValueGrid gaps);
