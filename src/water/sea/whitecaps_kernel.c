#include "water/sea/whitecaps_kernel.h"

#include <stddef.h>

#include "base/math/maths.h"
#include "base/simd/lanes_maths.h"
#include "water/common/lanes_unpadded.h"

void KERNEL(whitecaps_step_row)(const void *whitecap_step, int row)
{
    const WhitecapStep step = *(const WhitecapStep *)whitecap_step;
    ptrdiff_t first = (ptrdiff_t)row * step.columns;
    for (int x = 0; x < step.columns; x += LANES) {
        Floats born = lanes_saturate((row_load(step.compression + first, x, step.columns) - step.threshold) *
                                     (1 / step.softness));
        row_store(step.after + first, x, step.columns,
                  lanes_max(row_load(step.before + first, x, step.columns) - step.fade, born));
    }
}

void KERNEL(whitecaps_blend_row)(const void *whitecap_blend, int row)
{
    const WhitecapBlend blend = *(const WhitecapBlend *)whitecap_blend;
    ptrdiff_t first = (ptrdiff_t)row * blend.columns;
    for (int x = 0; x < blend.columns; x += LANES) {
        Floats freshness = lanes_mix(row_load(blend.earlier + first, x, blend.columns),
                                     row_load(blend.later + first, x, blend.columns), splat(blend.t));
        row_store(blend.foam + first, x, blend.columns, freshness * freshness * freshness);
    }
}

void KERNEL(whitecaps_spread_row)(const void *whitecap_spread, int row)
{
    const WhitecapSpread spread = *(const WhitecapSpread *)whitecap_spread;
    int width = spread.coarse_columns;
    double y = (row + 0.5) * spread.coarse_rows / spread.rows - 0.5;
    const float *upper = spread.coarse + (ptrdiff_t)wrap_int((int)floor(y), spread.coarse_rows) * width;
    const float *lower = spread.coarse + (ptrdiff_t)wrap_int((int)floor(y) + 1, spread.coarse_rows) * width;
    Floats down = splat((float)(y - floor(y)));
    ptrdiff_t first = (ptrdiff_t)row * spread.columns;
    for (int column = 0; column < spread.columns; column += LANES) {
        Floats x =
            (lanes_to_floats(lanes_count_from(column)) + 0.5f) * ((float)width / (float)spread.columns) -
            0.5f;
        x = lanes_min(x, splat((float)width - 0.5f));
        Ints left = lanes_floor(x), right = (left + 1) & (left + 1 < width);
        Floats across = x - lanes_to_floats(left);
        left += width & (left < 0);
        Floats foam = lanes_mix(
            lanes_mix(lanes_gather_near(upper, left), lanes_gather_near(upper, right), across),
            lanes_mix(lanes_gather_near(lower, left), lanes_gather_near(lower, right), across), down);
        if (spread.gain) foam *= row_load(spread.gain + first, column, spread.columns);
        row_store(spread.whitecaps + first, column, spread.columns, foam);
        row_store(spread.foam + first, column, spread.columns,
                  lanes_min(row_load(spread.foam + first, column, spread.columns) + foam, splat(1)));
    }
}
