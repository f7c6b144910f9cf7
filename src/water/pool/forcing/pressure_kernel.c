#include "water/pool/forcing/pressure_kernel.h"

#include "base/simd/lanes_maths.h"

/* u' = u - pressure_gain·Δw + drag_weight·mean(w)·(the source's velocity - u), for the weights w on each
 * side. */
LANES_INLINE void faces_apply_source(float *velocities, Ints within, Floats before, Floats after,
                                     const Footprint *source, float source_velocity)
{
    Floats velocity = lanes_load(velocities);
    Floats change = (before - after) * source->pressure_gain +
                    (source_velocity - velocity) * ((before + after) * (source->drag_weight / 2));
    lanes_store(velocities, lanes_select(within, velocity + change, velocity));
}

/* At a distance d from the centre, a cell's weight is w = (1 - d² / radius²)². */
void KERNEL(footprint_press)(const SweState *flow, const Footprint *footprint)
{
    const Footprint source = *footprint;
    for (int i = source.first_column; i <= source.last_column; i += LANES) {
        Ints columns = lanes_count_from(i), within = columns <= source.last_column;
        Floats x = lanes_to_floats(columns) - source.x, above = splat(0);
        Floats own = 1.0f - x * x * source.falloff, left = 1.0f - lanes_square(x - 1.0f) * source.falloff;
        for (int j = source.first_row - 1; j <= source.last_row; j++) {
            float y = (float)j - source.y, y_term = y * y * source.falloff;
            Floats weight = lanes_square(lanes_positive(own - y_term));
            if (j >= source.first_row) {
                ptrdiff_t face = j * flow->stride + i;
                Floats beside = lanes_square(lanes_positive(left - y_term));
                faces_apply_source(flow->velocity_x + face, within, beside, weight, &source,
                                   source.velocity_x);
                faces_apply_source(flow->velocity_y + face, within, above, weight, &source,
                                   source.velocity_y);
            }
            above = weight;
        }
    }
}
