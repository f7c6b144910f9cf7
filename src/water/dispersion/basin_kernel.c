#include "water/dispersion/basin_kernel.h"

#include "water/common/lanes_row.h"

void KERNEL(basin_pass_row)(const void *context, int row)
{
    const BasinPass pass = *(const BasinPass *)context;
    const DomainAxis x = pass.domain->x, y = pass.domain->y;
    ptrdiff_t stride = pass.domain->stride, start = row * stride;
    const float *values = pass.values + start, *source = pass.source + start,
                *diagonal = pass.diagonal + start;
    const float *above = values + (y.wraps && row == 0 ? y.count - 1 : -1) * stride;
    const float *below = values + (y.wraps && row == y.count - 1 ? -row : 1) * stride;
    float *target = pass.target + start;
    FOR_VECTORS (i, 0, x.count) {
        Floats own = lanes_load(diagonal + i);
        Floats around = (lanes_load(values + i - 1) + lanes_load(values + i + 1)) +
                        (lanes_load(above + i) + lanes_load(below + i));
        Floats sum = (own * lanes_load(values + i) + around * 0.5f) * pass.gain +
                     (lanes_load(source + i) * pass.source_gain - lanes_load(target + i) * pass.target_gain);
        lanes_store(target + i, lanes_keep(~((own < 0) | (lanes_abs(sum) < NEGLIGIBLE_WAVE)), sum));
    }
    if (!x.wraps) return;
    target[-1] = target[x.count - 1];
    target[x.count] = target[0];
}

void KERNEL(basin_kick_row)(const void *context, int row)
{
    const BasinKick kick = *(const BasinKick *)context;
    const WaveDomain domain = *kick.domain;
    FOR_VECTORS (i, 0, domain.x.count) {
        ptrdiff_t cell = row * domain.stride + i;
        Floats potential = lanes_load(kick.input + cell) - lanes_load(domain.height + cell) * kick.half_step;
        lanes_store(domain.potential + cell, lanes_keep(lanes_in_row(i, domain.x.count), potential));
    }
}

/* What leapfrog conserves is g·η·η' + φ·(η' − η) / dt. */
void KERNEL(basin_drift_row)(const void *context, int row)
{
    const BasinKick kick = *(const BasinKick *)context;
    const WaveDomain domain = *kick.domain;
    RowSum kinetic = row_sum_begin(domain.kinetic, row);
    float per_step = 0.5f / kick.half_step;
    FOR_VECTORS (i, 0, domain.x.count) {
        ptrdiff_t cell = row * domain.stride + i;
        Floats rise = lanes_keep(lanes_in_row(i, domain.x.count), lanes_load(kick.input + cell));
        Floats height = lanes_load(domain.height + cell) + rise,
               potential = lanes_load(domain.potential + cell);
        lanes_store(domain.height + cell, height);
        lanes_store(domain.potential + cell, potential - height * kick.half_step);
        row_sum_add(&kinetic, i, domain.x.count, rise * (potential * per_step - height));
    }
    row_sum_end(kinetic, domain.kinetic, row);
}
