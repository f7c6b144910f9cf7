/* The heights that the meshes take. */
#include "render/perspective/geometry/lanes_trace.h"
#include "render/perspective/sea/lanes_sea.h"
#include "render/texture/lanes_cubic.h"

/* The bed's mesh lies this many metres low, so that a film of water is never lost under it. */
static const float BED_SINK = 0.015f;

LANES_INLINE LatticeSpan spline_span(Floats coordinate, double start, double length, int count, bool wraps)
{
    coordinate = (coordinate - (float)start) * (float)(count / length) - 0.5f;
    return wraps ? lattice_span(coordinate, count)
                 : lattice_span(lanes_clamp(coordinate, -0.5f, (float)count - 0.5f), 0);
}

static Floats spline_at(const Spline *spline, Floats x, Floats y)
{
    const CellField *field = &spline->field;
    LatticeSpan u = spline_span(x, field->rect.x, field->rect.width, field->columns, field->wraps_x);
    LatticeSpan v = spline_span(y, field->rect.y, field->rect.height, field->rows, field->wraps_y);
    Floats rows[4];
    for (int i = 0; i < 4; i++) {
        Ints cell = (v.before + (i - 1)) * spline->stride + u.before;
        IntPairs left = lanes_gather_pairs(field->values, cell - 1),
                 right = lanes_gather_pairs(field->values, cell + 1);
        rows[i] = cubic_value(
            cubic_bspline((Floats)left.first, (Floats)left.second, (Floats)right.first, (Floats)right.second),
            u.fraction);
    }
    return cubic_value(cubic_bspline(rows[0], rows[1], rows[2], rows[3]), v.fraction);
}

static const float REPEAT_FADE = 0.15f; /* of the mesh's size */

/* Repeated waves die down before the mesh ends, where the level sea takes over. */
LANES_INLINE Floats repeat_fade(Floats coordinate, double start, double length)
{
    return lanes_smoothstep(0, REPEAT_FADE,
                            0.5f - lanes_abs((coordinate - (float)start) * (float)(1 / length) - 0.5f));
}

/* Waves shorter than the mesh's cells are left out, so that they cannot make it shiver. */
static Floats sea_height_at(const PerspectiveWater *water, Floats x, Floats y)
{
    float above = (float)water->viewpoint.z - water->placement->level;
    Floats distance = lanes_sqrt(lanes_square(x - (float)water->viewpoint.x) +
                                 lanes_square(y - (float)water->viewpoint.y) + above * above);
    SeaFootprint footprint = round_footprint(distance * water->mesh_footprint);
    SeaPoint point;
    KERNEL(sea_at)(&water->sea, x, y, &footprint, false, &point);
    if (!water->sea.wakes.values) return point.height;
    return point.height +
           spline_at(&water->height, point.x, point.y) * wake_fade(&water->sea, point.x, point.y);
}

/* Dry land below the level has the bed's own height, and the mesh would show through it. So it drops by the
 * river's depth, or to just under the channel. */
static Floats sink_under_land(const PerspectiveWater *water, Floats height, Floats x, Floats y)
{
    static const float DRY_START = 0.005f, DRY_FULL = 0.018f, CLEARANCE = 0.05f; /* metres */
    const WaterConstants *constants = water->placement->constants;
    Floats bed = ground_z(water, x, y) - water->placement->level;
    Floats lowest = field_at(&constants->flood_line, x, y) -
                    (constants->mean_depth + CLEARANCE + water->placement->level);
    Floats dry = lanes_smoothstep(DRY_START, DRY_FULL, -field_at(&water->fields.depth, x, y));
    return lanes_mix(height, lanes_min(height, lanes_max(lowest, bed - constants->mean_depth)), dry);
}

static Floats height_at(const PerspectiveWater *water, Floats x, Floats y)
{
    const WaterPlacement *placement = water->placement;
    Floats height = spline_at(&water->height, x, y);
    if (placement->constants->is_river) return sink_under_land(water, height, x, y);
    height *= open_edge_fade(placement->constants, x, y);
    if (water->height.field.wraps_x) height *= repeat_fade(x, placement->meshed.x, placement->meshed.width);
    if (water->height.field.wraps_y) height *= repeat_fade(y, placement->meshed.y, placement->meshed.height);
    return height;
}

void KERNEL(surface_mesh_heights)(const void *context, const float *x, const float *y, int count, float *z)
{
    const PerspectiveWater *water = context;
    const WaterPlacement *placement = water->placement;
    for (int i = 0; i < count; i += LANES) {
        Floats across = lanes_load(x + i), down = lanes_load(y + i);
        Floats height = placement->constants->is_sea ? sea_height_at(water, across, down)
                                                     : height_at(water, across, down);
        lanes_store(z + i, lanes_clamp(height + placement->level, water->low, water->high));
    }
}

void KERNEL(bed_mesh_heights)(const void *context, const float *x, const float *y, int count, float *z)
{
    for (int i = 0; i < count; i += LANES)
        lanes_store(z + i, ground_z(context, lanes_load(x + i), lanes_load(y + i)) - BED_SINK);
}
