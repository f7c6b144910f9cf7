/* The boundary of a pool's outline or island. */
#pragma once

#include "scene/scene.h"
#include "scene/shapes/contour.h"

/* As contour_trace, but for masks too, and in cells from the centre of the water's first cell. */
void shore_contour_trace(Contour *contour, const Water *water, const Outline *outline);
/* The same for the cells of its bed that have no data. */
void shore_contour_trace_gaps(Contour *contour, const Water *water);
