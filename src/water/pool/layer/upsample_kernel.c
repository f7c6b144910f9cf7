#include "water/pool/layer/upsample_kernel.h"

#include "base/simd/lanes_maths.h"
#include "water/common/lanes_totals.h"
#include "water/pool/swe/lanes_swe.h"

/* The level over the fine bed gives a clean shoreline. This multiple of the pool's own depth limits it, so
 * that a front on dry land tapers. */
static const float DEPTH_LIMIT = 4;

enum { TAPS = 4 };

/* Uniform cubic B-spline weights: smooth in slope and curvature, with no overshoot. */
typedef struct {
    Ints first;
    Floats weights[TAPS];
} BSpline;

LANES_INLINE BSpline bspline_at(Ints fine, int factor)
{
    Floats position = (lanes_to_floats(fine) + 0.5f) / (float)factor + ((float)LAYER_HALO - 1.5f);
    Ints first = lanes_to_ints(position);
    Floats t = position - lanes_to_floats(first), s = 1.0f - t;
    return (BSpline){first,
                     {s * s * s * (1.0f / 6), 2.0f / 3 - t * t * (1.0f - 0.5f * t),
                      2.0f / 3 - s * s * (1.0f - 0.5f * s), t * t * t * (1.0f / 6)}};
}

/* The spline is separable: this pass, along y, fills `line` for interpolate_columns. */
static void interpolate_rows(const LayerPlanes *planes, int row)
{
    BSpline down = bspline_at(splat_int(row), planes->factor);
    ptrdiff_t length = planes->stride * PLANE_COUNT;
    const float *top = planes->values + down.first[0] * length;
    for (ptrdiff_t i = 0; i < length; i += LANES) {
        Floats sum = {0};
        for (int tap = 0; tap < TAPS; tap++)
            sum += down.weights[tap] * lanes_load(top + tap * length + i);
        lanes_store(planes->line + i, sum);
    }
}

LANES_INLINE Floats interpolate_columns(const LayerPlanes *planes, int plane, const BSpline *across)
{
    Floats sum = {0};
    for (int tap = 0; tap < TAPS; tap++)
        sum += across->weights[tap] *
               lanes_gather_near(planes->line + plane * planes->stride + tap, across->first);
    return sum;
}

/* The pool at a vector of the layer's cells. */
typedef struct {
    BSpline across;
    Floats inv_weight;
    Floats height, depth; /* the depth is not above 0 on land */
    Floats ripple_weight;
} Beneath;

LANES_INLINE Beneath beneath_at(const LayerPlanes *planes, int i, Floats bed, float per_fade_depth)
{
    BSpline across = bspline_at(lanes_count_from(i), planes->factor);
    Floats inv_weight = 1.0f / lanes_max(interpolate_columns(planes, PLANE_WEIGHT, &across), splat(1e-20f));
    Floats level = interpolate_columns(planes, PLANE_HEIGHT, &across) * inv_weight;
    Floats limit = DEPTH_LIMIT * interpolate_columns(planes, PLANE_DEPTH, &across);
    Floats depth = lanes_min(level - bed, limit);
    return (Beneath){across, inv_weight, lanes_select(depth < limit, level, bed + limit), depth,
                     lanes_saturate(depth * per_fade_depth)};
}

LANES_INLINE Floats beneath_flow(const LayerPlanes *planes, const Beneath *pool, int plane)
{
    return interpolate_columns(planes, plane, &pool->across) * pool->inv_weight;
}

float KERNEL(upsample_carrier_row)(const LayerPlanes *planes, const Ripples *ripples, const Carrier *carrier,
                                   int row)
{
    const SweState *layer = &ripples->flow;
    float per_depth = 1 / ripples->fade_depth;
    Floats fastest = splat(0);
    interpolate_rows(planes, row);
    for (int i = 0; i < layer->columns; i += LANES) {
        ptrdiff_t cell = row * layer->stride + i;
        Beneath pool = beneath_at(planes, i, lanes_load(layer->bed + cell), per_depth);
        Ints wet = (pool.depth > DRY_DEPTH) & lanes_in_row(i, layer->columns);
        Floats flow_x = lanes_keep(wet, pool.ripple_weight * beneath_flow(planes, &pool, PLANE_FLOW_X));
        Floats flow_y = lanes_keep(wet, pool.ripple_weight * beneath_flow(planes, &pool, PLANE_FLOW_Y));
        lanes_store(carrier->bed + cell, lanes_keep(wet, -pool.depth));
        lanes_store(carrier->weight + cell, lanes_keep(wet, pool.ripple_weight));
        lanes_store(carrier->flow_x + cell, flow_x);
        lanes_store(carrier->flow_y + cell, flow_y);
        fastest = peaks_raise(peaks_raise(fastest, wet, flow_x), wet, flow_y);
    }
    return peaks_highest(fastest);
}

void KERNEL(upsample_read_back_row)(const LayerPlanes *planes, const Ripples *ripples, const Surface *surface,
                                    int row)
{
    const SweState *layer = &ripples->flow;
    float per_depth = 1 / ripples->fade_depth;
    interpolate_rows(planes, row);
    for (int i = 0; i < layer->columns; i += LANES) {
        ptrdiff_t cell = row * layer->stride + i, target = (ptrdiff_t)row * layer->columns + i;
        Floats bed = lanes_load(layer->bed + cell), rest = ripples->is_pool ? lanes_positive(bed) : splat(0);
        Beneath pool = beneath_at(planes, i, bed, per_depth);
        Floats ripple = pool.ripple_weight * (lanes_load(layer->height + cell) - rest);
        Floats height = pool.height + ripple, depth = pool.depth + ripple;
        Ints wet = depth > 0;
        lanes_store(surface->height + target, lanes_select(wet, height, lanes_keep(bed < 0, bed)));
        lanes_store(surface->depth + target, lanes_keep(wet, depth));
        if (!surface->foam) continue;

        Floats flow_x = beneath_flow(planes, &pool, PLANE_FLOW_X);
        Floats flow_y = beneath_flow(planes, &pool, PLANE_FLOW_Y);
        flow_x += pool.ripple_weight * cells_velocity(layer->velocity_x + cell, ripples->is_pool);
        flow_y += pool.ripple_weight *
                  cells_velocity(layer->velocity_y + cell, ripples->is_pool ? layer->stride : 0);
        Floats cover = lanes_saturate(interpolate_columns(planes, PLANE_FOAM, &pool.across) +
                                      lanes_load(ripples->foam + cell));
        lanes_store(surface->flow_x + target, lanes_keep(wet, flow_x));
        lanes_store(surface->flow_y + target, lanes_keep(wet, flow_y));
        lanes_store(surface->foam + target, lanes_keep(bed < WALL_HEIGHT, cover));
    }
}
