#include "water/pool/tracers/foam_kernel.h"

#include "water/common/lanes_row.h"
#include "water/pool/swe/lanes_swe.h"

enum { MAX_CFL = 12 };      /* cells that foam can travel in a tick */
enum { NOISE_SPACING = 4 }; /* cells between the lattice points of the source's noise */

/* Water whitens where it rises, or converges, faster than this fraction of its waves' speed. In an unbroken
 * wave that fraction is the surface's slope. */
#define BREAKING_SLOPE 0.2f
#define SHORE_DEPTH 0.03f /* metres added to the depth, so that a lapping shore stays clear */
#define FILM_DEPTH 0.004f /* metres; a thinner film makes less */
#define SOURCE_RATE 6.0f  /* a second, for each unit past BREAKING_SLOPE */

/* The coarser grid's velocity along one axis, interpolated bilinearly at these cells' centres. */
LANES_INLINE Floats carrier_velocity(const FoamStep *step, int i, int row, bool along_x)
{
    const SweState *carrier = &step->carrier;
    float scale = (float)carrier->columns / (float)step->flow.columns;
    Floats x = (lanes_to_floats(lanes_count_from(i)) + 0.5f) * scale - (along_x ? 0.0f : 0.5f);
    float y = ((float)row + 0.5f) * scale - (along_x ? 0.5f : 0.0f);
    x = lanes_clamp(x, 0, (float)(carrier->columns - !along_x));
    y = clamp_float(y, 0, (float)(carrier->rows - along_x));
    Ints left = lanes_to_ints(x);
    GLOBAL const float *line =
        (along_x ? carrier->velocity_x : carrier->velocity_y) + (int)y * carrier->stride;
    GLOBAL const float *next = line + (y > floorf(y) ? carrier->stride : 0);
    Floats t = x - lanes_to_floats(left);
    Ints right = left - (t > 0);
    return lanes_mix(lanes_mix(lanes_gather_near(line, left), lanes_gather_near(line, right), t),
                     lanes_mix(lanes_gather_near(next, left), lanes_gather_near(next, right), t),
                     splat(y - floorf(y)));
}

typedef struct {
    int count;
    bool wraps;
} FoamAxis;

LANES_INLINE FoamAxis foam_axis(const SweState *flow, bool along_x)
{
    return (FoamAxis){along_x ? flow->columns : flow->rows,
                      (along_x ? flow->edges[SIDE_LEFT] : flow->edges[SIDE_TOP]) == EDGE_WRAP};
}

/* The cover at each index along an axis, beyond whose ends it wraps or stays as it is. */
LANES_INLINE Floats cover_at(GLOBAL const float *line, Ints indices, FoamAxis axis, int spacing, Ints offsets)
{
    if (axis.wraps) indices += (axis.count & (indices < 0)) - (axis.count & (indices >= axis.count));
    indices = lanes_select_ints(indices < axis.count, indices & (indices > 0), splat_int(axis.count - 1));
    return lanes_gather(line, indices * spacing + offsets);
}

/* Semi-Lagrangian advection along one axis: the cover at x - u·dt. Cubic Lagrange interpolation smears it
 * little, and clamping to the two middle values makes no new extreme (Bermejo and Staniforth, 1992). */
LANES_INLINE Floats advect_cover(const FoamStep *step, int i, int row, bool along_x)
{
    const SweState *flow = &step->flow;
    ptrdiff_t start = row * flow->stride;
    int spacing = along_x ? 1 : (int)flow->stride;
    Floats velocity = cells_velocity((along_x ? flow->velocity_x : flow->velocity_y) + start + i, spacing);
    if (step->carrier.columns) velocity += carrier_velocity(step, i, row, along_x);
    Floats shift = lanes_clamp(velocity * step->shift_per_speed, -MAX_CFL, MAX_CFL);
    Ints whole = lanes_floor(shift), low = whole + (along_x ? lanes_count_from(i) : splat_int(row));
    Floats t = shift - lanes_to_floats(whole);

    GLOBAL const float *line = along_x ? step->foam.cover + start : step->foam.halfway;
    FoamAxis axis = foam_axis(flow, along_x);
    Ints offsets = along_x ? splat_int(0) : lanes_count_from(i);
    Floats b = cover_at(line, low, axis, spacing, offsets),
           c = cover_at(line, low + 1, axis, spacing, offsets);
    if (!lanes_any(b + c > 0)) return splat(0);
    Floats a = cover_at(line, low - 1, axis, spacing, offsets);
    Floats d = cover_at(line, low + 2, axis, spacing, offsets);
    Floats curvature = (2.0f - t) * (a - 2.0f * b + c) + (1.0f + t) * (b - 2.0f * c + d);
    Floats cubic = lanes_mix(b, c, t) - t * (1.0f - t) * (1.0f / 6) * curvature;
    return lanes_min(lanes_max(cubic, lanes_min(b, c)), lanes_max(b, c));
}

void KERNEL(foam_advect_x_row)(const void *context, int row)
{
    const FoamStep step = *(const FoamStep *)context; /* a copy, which the stores cannot alias */
    GLOBAL float *halfway = step.foam.halfway + row * step.flow.stride;
    bool covered = step.every_row || step.foam.row_covered[row];
    if (covered || step.foam.row_halfway[row])
        FOR_VECTORS (i, 0, step.flow.columns)
            lanes_store(halfway + i, covered ? advect_cover(&step, i, row, true) : splat(0));
    ROW_BARRIER();
    if (is_first_in_row()) {
        step.foam.row_halfway[row] = covered;
        step.foam.row_covered[row] = false; /* until the second sweep finds foam */
    }
}

/* From 0 to 1. */
LANES_INLINE Floats lattice_hash(Ints i, int j)
{
    Words bits = lanes_unsigned(i) * 0x9e3779b1U + (uint32_t)j * 0x85ebca77U;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6dU;
    bits = (bits ^ (bits >> 13)) * 0x297a2d39U;
    return lanes_to_floats(lanes_signed(bits >> 16)) * (1.0f / 65536);
}

/* Value noise times white noise, about 1 on average and fixed to the cells. The flow draws an uneven source
 * out into streaks. */
LANES_INLINE Floats source_noise(int i, int row)
{
    Ints columns = lanes_count_from(i), left = columns / NOISE_SPACING;
    Floats across = lanes_to_floats(columns % NOISE_SPACING) / (float)NOISE_SPACING;
    int top = row / NOISE_SPACING;
    Floats smooth = lanes_mix(lanes_mix(lattice_hash(left, top), lattice_hash(left + 1, top), across),
                              lanes_mix(lattice_hash(left, top + 1), lattice_hash(left + 1, top + 1), across),
                              splat((float)(row % NOISE_SPACING) / (float)NOISE_SPACING));
    return (0.1f + 3.0f * smooth * smooth) * (0.5f + lattice_hash(columns, row));
}

/* The cover that breaking adds in a tick. With w = max(∂η/∂t, -h·∇·u), its rate is proportional to
 *
 *     w / √(g·(h + SHORE_DEPTH)) - BREAKING_SLOPE,   held between 0 and 1
 */
LANES_INLINE Floats cover_source(const FoamStep *step, int i, int row, Floats height, Floats depth)
{
    const SweState *flow = &step->flow;
    ptrdiff_t cell = row * flow->stride + i;
    Floats convergence = lanes_load(flow->velocity_x + cell) - lanes_load(flow->velocity_x + cell + 1) +
                         lanes_load(flow->velocity_y + cell) -
                         lanes_load(flow->velocity_y + cell + flow->stride);
    Floats rise_rate = lanes_max((height - lanes_load(step->foam.old_height + cell)) * (1 / step->seconds),
                                 convergence * depth * step->per_metre);
    Floats wave_speed_squared = (float)flow->gravity * (depth + SHORE_DEPTH);
    Ints breaking = rise_rate * lanes_abs(rise_rate) > BREAKING_SLOPE * BREAKING_SLOPE * wave_speed_squared;
    if (!lanes_any(breaking)) return splat(0);
    Floats excess = lanes_saturate(rise_rate / lanes_sqrt(wave_speed_squared) - BREAKING_SLOPE);
    float rate = SOURCE_RATE * step->seconds * step->amount;
    return lanes_keep(breaking,
                      excess * lanes_saturate(depth * (1 / FILM_DEPTH)) * source_noise(i, row) * rate);
}

/* Whether any row that advection along y could reach has foam. */
static bool foam_is_near(const FoamStep *step, int row)
{
    FoamAxis axis = foam_axis(&step->flow, false);
    for (int other = row - MAX_CFL; other <= row + MAX_CFL + 1; other++) {
        bool wraps = axis.wraps && (other < 0 || other >= axis.count);
        if (step->foam.row_halfway[wraps ? wrap_int(other, axis.count) : clamp_int(other, 0, axis.count - 1)])
            return true;
    }
    return false;
}

void KERNEL(foam_finish_row)(const void *context, int row)
{
    const FoamStep step = *(const FoamStep *)context;
    bool near = foam_is_near(&step, row);
    Ints covered = splat_int(0);
    FOR_VECTORS (i, 0, step.flow.columns) {
        ptrdiff_t cell = row * step.flow.stride + i;
        Floats height = lanes_load(step.flow.height + cell), bed = lanes_load(step.flow.bed + cell);
        Floats cover = cover_source(&step, i, row, height, height - bed);
        lanes_store(step.foam.old_height + cell, height);
        if (!near && !lanes_any(cover > 0)) continue;
        if (near) {
            Floats decay =
                lanes_select(height - bed > DRY_DEPTH, splat(step.decay_wet), splat(step.decay_dry));
            cover += lanes_positive(advect_cover(&step, i, row, false) * decay - step.thinning);
        }
        Ints inside = lanes_in_row(i, step.flow.columns) & (bed < WALL_HEIGHT);
        cover = lanes_keep(inside, lanes_saturate(cover));
        lanes_store(step.foam.cover + cell, cover);
        covered |= cover > 0;
    }
    if (lanes_any(covered)) step.foam.row_covered[row] = true;
}
