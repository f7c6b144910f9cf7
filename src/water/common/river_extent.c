#include "water/common/river_extent.h"

#include "water/common/cells.h"

/* An inflow's likely depth over the critical depth that it would have if spread along the whole edge. */
static const double DEPTH_OVER_CRITICAL = 2.5;

double critical_depth(double q, double gravity) { return portable_pow(q * q / gravity, 1.0 / 3); }

RiverExtent river_extent(const Water *water, double gravity)
{
    RiverExtent extent = {0, -INFINITY, water->controls[SIDE_LEFT].kind || water->controls[SIDE_RIGHT].kind};
    for (Side side = 0; side < SIDE_COUNT; side++) {
        EdgeControl control = water->controls[side];
        if (control.kind == CONTROL_NONE) continue;
        CellRun run = cells_along_edge(water, side);
        double lowest = INFINITY, width = 0;
        for (ptrdiff_t i = 0, cell = run.first; i < run.count; i++, cell += run.step) {
            if (water->shore && water->shore[cell] <= 0) continue;
            lowest = min_double(lowest, map_at(&water->bed, (size_t)cell));
            width += water->cell_size;
        }
        if (width == 0) continue;
        double q = control.discharge / width;
        double depth = control.kind == CONTROL_LEVEL ? control.level - lowest
                                                     : DEPTH_OVER_CRITICAL * critical_depth(q, gravity);
        extent.depth = max_double(extent.depth, depth);
        extent.top = max_double(extent.top, lowest + depth);
    }
    return extent;
}
