#include "water/common/resting.h"

#include "water/common/cells.h"
#include "water/common/dry_land.h"

typedef struct {
    double depths, cells;
} WetTotals;

double resting_depth(const Water *water, size_t cell)
{
    double depth = water->level - (water->bed.values ? water->bed.values[cell] : water->bed.constant);
    return depth > DRY_DEPTH && !(water->shore && water->shore[cell] <= 0) ? depth : 0;
}

static WetTotals wet_totals(const Water *water)
{
    WetTotals totals = {0};
    for (size_t cell = 0; cell < cells_count(water); cell++) {
        double depth = resting_depth(water, cell);
        totals.depths += depth;
        totals.cells += depth > 0;
    }
    return totals;
}

double resting_volume(const Water *water)
{
    return wet_totals(water).depths * water->cell_size * water->cell_size;
}

double resting_mean_depth(const Water *water)
{
    WetTotals wet = wet_totals(water);
    return wet.cells > 0 ? wet.depths / wet.cells : DRY_DEPTH;
}
