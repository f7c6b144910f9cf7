#include "water/liquid/particles/particles_kernel.h"

#include "base/simd/lanes_maths.h"
#include "water/common/lanes_totals.h"
#include "water/liquid/grid/velocity.h"
#include "water/liquid/solids/still.h"

/* Cells a second. Slower than this is at rest, so that no speed decays into subnormal floats. */
#define AT_REST 1e-9f
/* The farthest that a point lies from the nearest sample of `still_distance`. */
#define SAMPLE_RADIUS 0.36f

CellRange KERNEL(liquid_find_cells)(const Liquid *liquid, int first, int end)
{
    const float *edge = liquid->edge;
    float left = edge[SIDE_LEFT], right = edge[SIDE_RIGHT], bottom = edge[SIDE_BOTTOM];
    Ints lowest = splat_int(INT32_MAX), highest = splat_int(-1);
    for (int i = first; i < end; i += LANES) {
        Floats x = lanes_load(liquid->particles.x + i), y = lanes_load(liquid->particles.y + i);
        Ints cell = lanes_to_ints(lanes_clamp(y, 0, bottom)) * liquid->stride +
                    lanes_to_ints(lanes_clamp(x, 0, right));
        cell = lanes_select_ints(y < GRID_TOP, splat_int(liquid->size), cell);
        cell =
            lanes_select_ints((x >= left) & (x <= right) & (y <= bottom), cell, splat_int(liquid->size + 1));
        lanes_store_ints(liquid->cell_of + i, cell);
        lowest = lanes_select_ints(lanes_in_row(i, end) & (cell < lowest), cell, lowest);
        highest = lanes_select_ints(lanes_in_row(i, end) & (cell > highest), cell, highest);
    }
    CellRange range = {INT32_MAX, -1};
    for (int lane = 0; lane < LANES; lane++)
        range = (CellRange){min_int(range.lowest, lowest[lane]), max_int(range.highest, highest[lane])};
    return range;
}

void KERNEL(liquid_scale)(const float *values, int count, float scale, float offset, float *scaled)
{
    for (int i = 0; i < count; i += LANES)
        lanes_store(scaled + i, offset + scale * lanes_load(values + i));
}

double KERNEL(liquid_sum_squares)(const float *values, int count)
{
    enum { RUN = 1024 }; /* so few that floats can add them up */
    double total = 0;
    for (int first = 0; first < count; first += RUN) {
        RowSum sum = {0};
        for (int i = first; i < min_int(first + RUN, count); i += LANES)
            row_sum_add(&sum, i, count, lanes_square(lanes_load(values + i)));
        total = row_sum_onto(total, sum);
    }
    return total;
}

/* Where a coordinate lies between two samples. */
typedef struct {
    Ints index;
    Floats share;
} Between;

/* A point among the lines of the grid and among the cells' centres. The indices of y count whole rows. */
typedef struct {
    Between line_x, center_x, line_y, center_y;
} Place;

LANES_INLINE Between between(Floats position, int step)
{
    Ints whole = lanes_to_ints(position);
    return (Between){whole * step, position - lanes_to_floats(whole)};
}

LANES_INLINE Place place_of(const Liquid *liquid, Floats x, Floats y)
{
    x = lanes_clamp(x, 1, (float)(liquid->columns - 2));
    y = lanes_clamp(y, GRID_TOP, (float)(liquid->rows - 2));
    return (Place){between(x, 1), between(x - 0.5f, 1), between(y, liquid->stride),
                   between(y - 0.5f, liquid->stride)};
}

/* The four samples round each particle, and what it adds to each. */
typedef struct {
    int32_t at[LANES];
    float weight[4][LANES], momentum[4][LANES];
} Stencil;

LANES_INLINE void stencil_set(Stencil *stencil, Between x, Between y, float mass, const float *velocity)
{
    Floats lower = y.share * mass, upper = mass - lower, left = 1.0f - x.share;
    const Floats weights[4] = {upper * left, upper * x.share, lower * left, lower * x.share};
    lanes_spill(stencil->at, x.index + y.index);
#pragma GCC unroll 4
    for (int corner = 0; corner < 4; corner++) {
        lanes_store(stencil->weight[corner], weights[corner]);
        if (velocity) lanes_store(stencil->momentum[corner], weights[corner] * lanes_load(velocity));
    }
}

LANES_INLINE void add_corners(float *upper, ptrdiff_t stride, float values[4][LANES], int lane)
{
    upper[0] += values[0][lane];
    upper[stride] += values[2][lane];
    upper[1] += values[1][lane];
    upper[stride + 1] += values[3][lane];
}

/* Particles add one by one, so each sum has the same order at any width. */
void KERNEL(liquid_splat)(const Liquid *liquid, int first, int end)
{
    const ParticleArrays particles = liquid->particles;
    float *u = liquid->velocity[0], *v = liquid->velocity[1], *density = liquid->density;
    float *weight_u = liquid->known[0], *weight_v = liquid->known[1];
    ptrdiff_t stride = liquid->stride;
    for (int i = first; i < end; i += LANES) {
        Place place = place_of(liquid, lanes_load(particles.x + i), lanes_load(particles.y + i));
        Stencil left, upper, center;
        stencil_set(&left, place.line_x, place.center_y, 1, particles.velocity[0] + i);
        stencil_set(&upper, place.center_x, place.line_y, 1, particles.velocity[1] + i);
        stencil_set(&center, place.center_x, place.center_y, 1.0f / PARTICLES_PER_CELL, NULL);
        for (int lane = 0, lanes = min_int(LANES, end - i); lane < lanes; lane++) {
            add_corners(u + left.at[lane], stride, left.momentum, lane);
            add_corners(weight_u + left.at[lane], stride, left.weight, lane);
            add_corners(v + upper.at[lane], stride, upper.momentum, lane);
            add_corners(weight_v + upper.at[lane], stride, upper.weight, lane);
            add_corners(density + center.at[lane], stride, center.weight, lane);
        }
    }
}

LANES_INLINE Floats interpolate(const float *field, int stride, Between x, Between y)
{
    Ints at = x.index + y.index;
    IntPairs upper = lanes_gather_pairs(field, at), lower = lanes_gather_pairs(field + stride, at);
    return lanes_mix(lanes_mix((Floats)upper.first, (Floats)upper.second, x.share),
                     lanes_mix((Floats)lower.first, (Floats)lower.second, x.share), y.share);
}

LANES_INLINE Floats face_value(float *const fields[2], int axis, int stride, const Place *place)
{
    return axis ? interpolate(fields[1], stride, place->center_x, place->line_y)
                : interpolate(fields[0], stride, place->line_x, place->center_y);
}

/* The midpoint rule. Above the grid a particle flies on a parabola. */
float KERNEL(liquid_carry)(const Liquid *liquid, int first, int end)
{
    const ParticleArrays particles = liquid->particles, target = liquid->spare;
    float *const travel[2] = {liquid->scratch[0], liquid->scratch[1]}, *const change[2] = {liquid->before[0],
                                                                                           liquid->before[1]};
    float seconds = liquid->seconds, kept = liquid_flip_share(liquid), limit = liquid->speed_limit;
    const float fall[2] = {0, (float)liquid->gravity * seconds};
    int stride = liquid->stride;
    for (int i = first; i < end; i += LANES) {
        const Floats position[2] = {lanes_load(particles.x + i), lanes_load(particles.y + i)};
        Place start = place_of(liquid, position[0], position[1]);
        Place middle = place_of(liquid, position[0] + 0.5f * face_value(travel, 0, stride, &start),
                                position[1] + 0.5f * face_value(travel, 1, stride, &start));
        Ints flying = position[1] < GRID_TOP;
#pragma GCC unroll 2
        for (int axis = 0; axis < 2; axis++) {
            Floats own = lanes_load(particles.velocity[axis] + i);
            Floats velocity =
                lanes_select(flying, own + fall[axis], kept * own + face_value(change, axis, stride, &start));
            velocity = lanes_snap_tiny(lanes_clamp(velocity, -limit, limit), AT_REST);
            lanes_store(particles.velocity[axis] + i, velocity);
            lanes_store((axis ? target.y : target.x) + i,
                        position[axis] + lanes_select(flying, velocity * seconds,
                                                      face_value(travel, axis, stride, &middle)));
        }
    }
    return 0;
}

/* Only a particle whose move is longer than its distance from the solids needs a closer look. */
LANES_INLINE void meet_still_solids(const Liquid *liquid, int at, int end)
{
    Floats x = lanes_load(liquid->particles.x + at), y = lanes_load(liquid->particles.y + at);
    Floats move = lanes_sqrt(lanes_square(lanes_load(liquid->spare.x + at) - x) +
                             lanes_square(lanes_load(liquid->spare.y + at) - y));
    Ints column = lanes_to_ints(2.0f * lanes_clamp(x, 0, (float)liquid->columns) + 0.5f);
    Ints row = lanes_to_ints(2.0f * lanes_clamp(y, 0, (float)liquid->rows) + 0.5f);
    Floats clearance =
        lanes_gather(liquid->still_distance, row * still_stride(liquid) + column) - SAMPLE_RADIUS;
    Ints close = (clearance < move + SOLID_MARGIN) & lanes_in_row(at, end);
    if (!lanes_any(close)) return;
    int32_t is_close[LANES];
    lanes_spill(is_close, close);
    for (int lane = 0; lane < LANES; lane++)
        if (is_close[lane]) still_solids_stop(liquid, at + lane, clearance[lane]);
}

/* As sweep_stop, for the two walls across an axis. */
LANES_INLINE Floats meet_walls(Floats position, float low, float high, Floats *across, Floats *along)
{
    Ints struck = ((position < low) & (*across < 0)) | ((position > high) & (*across > 0));
    Floats lost = lanes_keep(struck, STRAY_FRICTION * lanes_abs(*across));
    *along -= lanes_min(lanes_max(*along, -lost), lost);
    *across = lanes_keep(~struck, *across);
    return lanes_clamp(position, low, high);
}

float KERNEL(liquid_arrive)(const Liquid *liquid, int first, int end)
{
    const ParticleArrays particles = liquid->particles, target = liquid->spare;
    float bound[SIDE_COUNT];
    for (int side = 0; side < SIDE_COUNT; side++) {
        float inward = side % 2 ? -1 : 1;
        bound[side] = liquid_has_wall(liquid, (Side)side) ? liquid->edge[side] + inward * SOLID_MARGIN
                                                          : -inward * 1e12f;
    }
    Floats fastest = {0};
    for (int i = first; i < end; i += LANES) {
        if (liquid->still_distance) meet_still_solids(liquid, i, end);
        Floats u = lanes_load(particles.velocity[0] + i), v = lanes_load(particles.velocity[1] + i);
        Floats x = meet_walls(lanes_load(target.x + i), bound[SIDE_LEFT], bound[SIDE_RIGHT], &u, &v);
        Floats y = meet_walls(lanes_load(target.y + i), bound[SIDE_TOP], bound[SIDE_BOTTOM], &v, &u);
        lanes_store(particles.x + i, x);
        lanes_store(particles.y + i, y);
        lanes_store(particles.velocity[0] + i, u);
        lanes_store(particles.velocity[1] + i, v);
        fastest = peaks_raise(fastest, lanes_in_row(i, end) & (y >= GRID_TOP), u * u + v * v);
    }
    return peaks_highest(fastest);
}
