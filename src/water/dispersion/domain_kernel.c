#include "water/dispersion/domain_kernel.h"

#include "water/common/lanes_row.h"

void KERNEL(domain_absorb_row)(const void *context, int row)
{
    const WaveDomain domain = *(const WaveDomain *)context;
    float *height = domain.height + row * domain.stride, *potential = domain.potential + row * domain.stride;
    float along_y = domain.y.sponge ? domain.y.sponge[row] : 1;
    FOR_VECTORS (i, 0, domain.x.count) {
        Floats kept = domain.x.sponge ? lanes_load(domain.x.sponge + i) * along_y : splat(along_y);
        lanes_store(height + i, lanes_load(height + i) * kept);
        lanes_store(potential + i, lanes_load(potential + i) * kept);
    }
}

float KERNEL(domain_measure_row)(const void *context, int row)
{
    const DomainMeasure *measure = context;
    const WaveDomain domain = *measure->domain;
    const float *height = domain.height + row * domain.stride,
                *potential = domain.potential + row * domain.stride;
    RowSum rises = row_sum_begin(measure->rises, row), squares = row_sum_begin(measure->squares, row);
    Floats peaks = splat(0), activity = splat(0);
    FOR_VECTORS (i, 0, domain.x.count) {
        Ints inside = lanes_in_row(i, domain.x.count);
        Floats own = lanes_load(height + i);
        row_sum_add(&squares, i, domain.x.count, own * own);
        activity = peaks_raise(peaks_raise(activity, inside, own), inside, lanes_load(potential + i));
    }
    const Water *grid = domain.setup->grid;
    if (row >= domain.y.before && row < domain.y.before + grid->rows)
        FOR_VECTORS (i, 0, grid->columns) {
            Floats own = lanes_load(height + domain.x.before + i);
            row_sum_add(&rises, i, grid->columns, own);
            peaks = peaks_raise(peaks, lanes_in_row(i, grid->columns), own);
        }
    row_sum_end(rises, measure->rises, row);
    row_sum_end(squares, measure->squares, row);
    measure->activity[row] = peaks_highest(activity);
    return peaks_highest(peaks);
}
