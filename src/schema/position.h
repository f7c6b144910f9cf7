/* Positions are held relative to the scene's origin. */
#pragma once

#include "schema/reader.h"

/* Makes a value that has just been read relative to the scene's origin, as its row's `position` says. */
void origin_subtract(const FieldCursor *cursor);
/* What to subtract from each value of the map at this cursor. */
double origin_of_map(const FieldCursor *map);
/* Holds a default within what the resolved scene can state, which is not relative to the origin. */
double origin_clamp(double coordinate, double origin);
