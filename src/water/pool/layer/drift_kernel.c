#include "water/pool/layer/drift_kernel.h"

#include "base/simd/lanes_maths.h"
#include "water/common/lanes_totals.h"

enum { TAPS = 2 * DRIFT_REACH + 1 };

/* The quintic through the six values round an offset p, from -1 to 1, by Gauss's central differences. A
 * ripple 10 cells long loses 0.1% of its height for each cell that it is carried; a cubic would take 1.2%. */
LANES_INLINE Floats interpolate(Floats own, const Floats before[DRIFT_REACH], const Floats after[DRIFT_REACH],
                                Floats p)
{
    Floats odd[DRIFT_REACH], even[DRIFT_REACH];
#pragma GCC unroll 3
    for (int k = 0; k < DRIFT_REACH; k++) {
        odd[k] = after[k] - before[k];
        even[k] = (after[k] - own) + (before[k] - own);
    }
    Floats third = odd[1] - 2.0f * odd[0], fifth = odd[2] - 4.0f * odd[1] + 5.0f * odd[0];
    Floats fourth = even[1] - 4.0f * even[0], sixth = even[2] - 6.0f * even[1] + 15.0f * even[0];
    Floats square = p * p, highest = (square - 4.0f) * (1.0f / 240) * (p * fifth + lanes_abs(p) * sixth);
    Floats higher = (square - 1.0f) * (p * third * (1.0f / 12) + square * fourth * (1.0f / 24) + highest);
    return own + (0.5f * (p * odd[0] + square * even[0]) + higher);
}

/* The values to one side of a cell. From the first land on, they repeat the last that was water. */
LANES_INLINE void load_side(const float *values, const float *bed, const ptrdiff_t offsets[TAPS], int side,
                            Floats taps[DRIFT_REACH])
{
    Floats last = lanes_load(values);
    Ints open = splat_int(-1);
#pragma GCC unroll 3
    for (int k = 0; k < DRIFT_REACH; k++) {
        ptrdiff_t offset = offsets[DRIFT_REACH + side * (k + 1)];
        taps[k] = lanes_load(values + offset);
        if (!bed) continue;
        open &= lanes_load(bed + offset) < 0;
        last = taps[k] = lanes_select(open, taps[k], last);
    }
}

static void drift_line(const DriftPass *pass, int row, const ptrdiff_t offsets[TAPS], const float *flow,
                       const float *source, float *target)
{
    const float *beds = pass->bed;
    float shift_per_speed = pass->shift_per_speed;
    ptrdiff_t start = row * pass->domain->stride;
    for (int i = 0, columns = pass->domain->x.count; i < columns; i += LANES) {
        ptrdiff_t cell = start + i;
        const float *bed = beds ? beds + cell : NULL;
        Floats before[DRIFT_REACH], after[DRIFT_REACH];
        load_side(source + cell, bed, offsets, -1, before);
        load_side(source + cell, bed, offsets, 1, after);
        Floats moved = interpolate(lanes_load(source + cell), before, after,
                                   lanes_clamp(lanes_load(flow + cell) * shift_per_speed, -1, 1));
        Ints water = lanes_in_row(i, columns);
        if (bed) water &= lanes_load(bed) < 0;
        lanes_store(target + cell, lanes_keep(water, lanes_snap_tiny(moved, NEGLIGIBLE_WAVE)));
    }
}

void KERNEL(drift_along_y_row)(const void *context, int row)
{
    const DriftPass *pass = context;
    const WaveDomain *domain = pass->domain;
    ptrdiff_t offsets[TAPS];
    for (int tap = 0; tap < TAPS; tap++)
        offsets[tap] =
            (cells_within(domain_cells(domain->y), row + tap - DRIFT_REACH) - row) * domain->stride;
    const float *fields[] = {domain->height, domain->potential};
    for (size_t field = 0; field < COUNT_OF(fields); field++) {
        drift_line(pass, row, offsets, pass->flow_y, fields[field], pass->halfway[field]);
        drift_fill_ghost_cells(pass->halfway[field] + row * domain->stride, domain->x);
    }
}

void KERNEL(drift_along_x_row)(const void *context, int row)
{
    static const ptrdiff_t OFFSETS[TAPS] = {-3, -2, -1, 0, 1, 2, 3};
    const DriftPass *pass = context;
    drift_line(pass, row, OFFSETS, pass->flow_x, pass->halfway[0], pass->domain->height);
    drift_line(pass, row, OFFSETS, pass->flow_x, pass->halfway[1], pass->domain->potential);
}

void KERNEL(drift_fade_row)(const void *context, int row)
{
    const DriftPass pass = *(const DriftPass *)context;
    const WaveDomain domain = *pass.domain;
    for (int i = 0; i < domain.x.count; i += LANES) {
        ptrdiff_t cell = row * domain.stride + i;
        Floats kept = 1.0f - pass.loss * (1.0f - lanes_load(pass.weight + cell));
        lanes_store(domain.height + cell,
                    lanes_snap_tiny(lanes_load(domain.height + cell) * kept, NEGLIGIBLE_WAVE));
        lanes_store(domain.potential + cell,
                    lanes_snap_tiny(lanes_load(domain.potential + cell) * kept, NEGLIGIBLE_WAVE));
    }
}
