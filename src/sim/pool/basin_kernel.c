#include "sim/pool/basin_kernel.h"

#include "base/lanes_maths.h"
#include "sim/pool/lanes_flow.h"

enum { PARTS = MOST_LANES / LANES }; /* a sum has MOST_LANES columns at any width */

/* The bits of |height| order as the values do, with NaN highest. */
LANES_INLINE Ints peaks_raise(Ints peaks, Ints inside, Floats height, Floats bed)
{
    Ints bits = (Ints)lanes_abs(height) & inside & ~(height <= bed);
    return lanes_select_ints(bits > peaks, bits, peaks);
}

LANES_INLINE float peaks_highest(Ints peaks)
{
    int32_t bits = 0;
    for (int lane = 0; lane < LANES; lane++)
        bits = peaks[lane] > bits ? peaks[lane] : bits;
    float peak;
    memcpy(&peak, &bits, sizeof peak);
    return peak;
}

float KERNEL(basin_peak)(const Flow *flow)
{
    Ints peaks = {0};
    for (int j = 0; j < flow->rows; j++) {
        const float *height = flow->height + j * flow->stride, *bed = flow->bed + j * flow->stride;
        for (int i = 0; i < flow->columns; i += LANES)
            peaks = peaks_raise(peaks, lanes_count_from(i) < flow->columns, lanes_load(height + i),
                                lanes_load(bed + i));
    }
    return peaks_highest(peaks);
}

LANES_INLINE Floats faces_squared(const float *speed, ptrdiff_t step)
{
    return lanes_square(lanes_load(speed)) + lanes_square(lanes_load(speed + step));
}

BasinSums KERNEL(basin_sum)(const Flow *flow)
{
    BasinSums sums = {0};
    Ints peaks = {0};
    float half_gravity = (float)(flow->gravity / 2);
    for (int j = 0; j < flow->rows; j++) {
        Floats rises[PARTS] = {0}, energies[PARTS] = {0};
        for (int i = 0; i < flow->columns; i += LANES) {
            ptrdiff_t cell = j * flow->stride + i;
            Ints inside = lanes_count_from(i) < flow->columns;
            Floats height = lanes_load(flow->height + cell), bed = lanes_load(flow->bed + cell);
            Floats rest = lanes_positive(bed), rise = height - rest;
            Floats speeds =
                faces_squared(flow->speed_x + cell, 1) + faces_squared(flow->speed_y + cell, flow->stride);
            Floats energy = half_gravity * rise * (height + rest) + 0.25f * (height - bed) * speeds;
            rises[i / LANES % PARTS] += lanes_keep(inside, rise);
            energies[i / LANES % PARTS] += lanes_keep(inside, energy);
            peaks = peaks_raise(peaks, inside, height, bed);
        }
        for (int column = 0; column < MOST_LANES; column++) {
            sums.rise += rises[column / LANES][column % LANES];
            sums.energy += energies[column / LANES][column % LANES];
        }
    }
    sums.peak = peaks_highest(peaks);
    return sums;
}

/* A row's last vector runs on into the next row, which is written after it. */
void KERNEL(basin_publish)(const Flow *flow, const float *foam, const Surface *surface)
{
    const Flow from = *flow; /* copies, which the stores cannot alias */
    const Surface to = *surface;
    for (ptrdiff_t j = 0; j < from.rows; j++) {
        for (int i = 0; i < from.columns; i += LANES) {
            ptrdiff_t cell = j * from.stride + i, target = j * from.columns + i;
            Floats height = lanes_load(from.height + cell), bed = lanes_load(from.bed + cell);
            Ints wet = height > bed;
            lanes_store(to.height + target, lanes_keep(wet | (height < 0), height));
            lanes_store(to.depth + target, height - bed);
            if (!to.foam) continue;
            lanes_store(to.flow_x + target, lanes_keep(wet, cells_velocity(from.speed_x + cell, 1)));
            lanes_store(to.flow_y + target,
                        lanes_keep(wet, cells_velocity(from.speed_y + cell, from.stride)));
            lanes_store(to.foam + target, lanes_load(foam + cell));
        }
    }
}
