#include "sim/rigid_3d/water/surface_patch.h"

#include "water/common/cells.h"

static PatchNode node_mix(const PatchNode *a, const PatchNode *b, double t)
{
    return (PatchNode){mix_double(a->z, b->z, t), vector_mix(a->flow, b->flow, t)};
}

PatchSample patch_sample(const SurfacePatch *patch, double x, double y)
{
    double u = clamp_double((x - patch->x) / patch->step_x, 0, patch->columns - 1),
           v = clamp_double((y - patch->y) / patch->step_y, 0, patch->rows - 1);
    int i = min_int((int)u, patch->columns - 2), j = min_int((int)v, patch->rows - 2);
    const PatchNode *near = &patch->nodes[j * patch->columns + i], *far = near + patch->columns;
    PatchNode first = node_mix(near, near + 1, u - i), second = node_mix(far, far + 1, u - i),
              node = node_mix(&first, &second, v - j);
    double own = 1 - patch->calm_share;
    node.flow.z *= own;
    return (PatchSample){mix_double(node.z, patch->calm_z, patch->calm_share),
                         own * mix_double(near[1].z - near->z, far[1].z - far->z, v - j) / patch->step_x,
                         own * (second.z - first.z) / patch->step_y, node.flow};
}

static Vector node_position(const SurfacePatch *patch, int node)
{
    int column = node % patch->columns, row = node / patch->columns;
    return (Vector){patch->x + column * patch->step_x, patch->y + row * patch->step_y, 0};
}

/* Its z is NaN on dry land. */
static PatchNode node_read(const WaterState *water, Vector position)
{
    const Water *settings = water->settings;
    Vector place = to_sim_frame(true, position);
    WaterSample sample = water_sample(water, position.x, position.y);
    bool is_dry = water_has_flow(settings) ? sample.depth <= DRY_DEPTH : water_is_dry(water, place);
    if (is_dry || !water_spans(settings, place)) return (PatchNode){.z = NAN};
    return (PatchNode){water_covers(settings, place) ? settings->level + sample.height
                                                     : -water_surface_y(water, place),
                       {sample.flow_x, sample.flow_y, 0}};
}

/* A dry node takes the mean level of the wet ones. False if there are none. */
static bool patch_read(SurfacePatch *patch)
{
    int count = patch->columns * patch->rows, wet = 0;
    double sum = 0;
    patch->highest = -INFINITY;
    for (int i = 0; i < count; i++) {
        patch->nodes[i] = node_read(patch->water, node_position(patch, i));
        if (isnan(patch->nodes[i].z)) continue;
        wet++;
        sum += patch->nodes[i].z;
        patch->highest = max_double(patch->highest, patch->nodes[i].z);
    }
    for (int i = 0; wet > 0 && i < count; i++)
        if (isnan(patch->nodes[i].z)) patch->nodes[i].z = sum / wet;
    return wet > 0;
}

void patch_move(SurfacePatch *patch, const WaterState *water, Rect area, double seconds, double fastest)
{
    /* How fast the surface rises is measured where the nodes were, so that a body's own travel is no part of
     * it. */
    SurfacePatch rates = *patch;
    rates.calm_share = 0;
    bool has_rates = water && patch->water == water && patch_read(&rates);
    for (int i = 0; has_rates && i < rates.columns * rates.rows; i++)
        rates.nodes[i].z = (rates.nodes[i].z - patch->nodes[i].z) / seconds;
    patch->water = water;
    patch->calm_share = 0;
    if (!water) return;
    double cell = cells_finest_size(water->settings);
    patch->columns = floor_within(area.width / cell + 2, 3, PATCH_NODES);
    patch->rows = floor_within(area.height / cell + 2, 3, PATCH_NODES);
    patch->x = area.x;
    patch->y = area.y;
    patch->step_x = area.width / (patch->columns - 1);
    patch->step_y = area.height / (patch->rows - 1);
    if (!patch_read(patch)) {
        patch->water = NULL;
        return;
    }
    for (int i = 0; has_rates && i < patch->columns * patch->rows; i++) {
        Vector position = node_position(patch, i);
        patch->nodes[i].flow.z =
            clamp_double(patch_sample(&rates, position.x, position.y).z, -fastest, fastest);
    }
}

void patch_look_ahead(SurfacePatch *patch, Vector center, Vector velocity, double reach, double gravity)
{
    static const double HALF_FROUDE = 0.5; /* the speed, in √(g·reach), at which the share is a half */
    velocity.z = 0;
    if (!patch->water || vector_length(velocity) == 0) return;
    PatchNode ahead = node_read(patch->water, vector_add_scaled(center, vector_normalize(velocity), reach));
    if (isnan(ahead.z)) return;
    double speed = min_double(vector_length(velocity), vector_length(vector_subtract(velocity, ahead.flow)));
    patch->calm_z = ahead.z;
    patch->calm_share =
        speed * speed / (speed * speed + HALF_FROUDE * HALF_FROUDE * fabs(gravity) * reach + DRY_DEPTH);
}
