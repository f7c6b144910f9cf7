#include "water/common/crater.h"

#include "base/simd/lanes.h"

LANES_INLINE void lower_cells(float *restrict cells, const double *bowls, const double *bells, int count,
                              double bell, double bowl)
{
    int i = 0;
    for (; i + LANES <= count; i += LANES)
        for (int k = 0; k < LANES; k++) /* a constant count vectorises at -O2 */
            cells[i + k] -= (float)(bowls[i + k] * bell + bells[i + k] * bowl);
    for (; i < count; i++)
        cells[i] -= (float)(bowls[i] * bell + bells[i] * bowl);
}

void KERNEL(crater_lower_row)(const Crater *crater, int j, float *row)
{
    const CraterProfile *x = &crater->along_x, *y = &crater->along_y;
    int unwrapped = min_int(x->count, crater->water->columns - x->first);
    double bell = crater->form.depth * y->bell[j], bowl = crater->form.depth * y->bowl[j];
    lower_cells(row + x->first, x->bowl, x->bell, unwrapped, bell, bowl);
    lower_cells(row, x->bowl + unwrapped, x->bell + unwrapped, x->count - unwrapped, bell, bowl);
}
