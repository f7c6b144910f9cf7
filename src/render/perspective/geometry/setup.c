#include "render/perspective/geometry/setup.h"

#include "render/core/perspective_camera.h"
#include "render/perspective/geometry/tank.h"

static const float BANK_MARGIN = 0.5f; /* metres */

/* of the width plus the height: just past OPEN_SEA_FADE */
static const double OPEN_EDGE_MARGIN = 0.11;
static const double WALL_MARGIN = 0.01; /* metres */

static const double SEA_REACH = 3000; /* wave heights from the camera, where they are under a pixel */

static double sea_margin(const Camera *camera, const WaterConstants *constants)
{
    Vector corner = {constants->rect.left, constants->rect.top, constants->settings->level};
    double farthest = vector_length(vector_subtract(camera->pose.position, corner));
    for (int i = 0; i < camera->keyframes.count; i++)
        farthest = max_double(
            farthest, vector_length(vector_subtract(camera->keyframes.items[i].pose.position, corner)));
    return farthest + SEA_REACH * constants->wave_height;
}

/* How far past the rect the surface has waves. */
static double mesh_margin(const Camera *camera, const WaterPlacement *placement, Side side, bool terrain)
{
    const Water *water = placement->constants->settings;
    if (placement->constants->in_tank) return WALL_MARGIN;
    if (placement->constants->is_sea &&
        (water->edges[side] != EDGE_WALL || (terrain && placement->constants->has_open_edge)))
        return sea_margin(camera, placement->constants);
    if (water->edges[side] == EDGE_WRAP)
        return 4 * (side < SIDE_TOP ? water->rect.width : water->rect.height);
    if (water->edges[side] == EDGE_OPEN && placement->constants->is_river) return TERRAIN_REACH;
    if (water->edges[side] == EDGE_OPEN || (terrain && placement->endless))
        return OPEN_EDGE_MARGIN * (water->rect.width + water->rect.height);
    return terrain ? BANK_MARGIN : WALL_MARGIN;
}

static void set_bounds(const Camera *camera, WaterPlacement *placement, bool terrain)
{
    const Water *water = placement->constants->settings;
    placement->endless = placement->constants->has_open_edge && !placement->constants->is_river;
    double left = mesh_margin(camera, placement, SIDE_LEFT, terrain),
           top = mesh_margin(camera, placement, SIDE_TOP, terrain);
    placement->meshed =
        (Rect){water->rect.x - left, water->rect.y - top,
               left + water->rect.width + mesh_margin(camera, placement, SIDE_RIGHT, terrain),
               top + water->rect.height + mesh_margin(camera, placement, SIDE_BOTTOM, terrain)};
    placement->extent = placement->walled =
        extend_past_wraps(placement->constants, placement->constants->extent);
    /* A sea has no banks but those of its bed. */
    if (terrain && placement->endless)
        placement->extent = (Bounds){-UNBOUNDED, -UNBOUNDED, UNBOUNDED, UNBOUNDED};
    placement->endless = placement->endless ||
                         (!placement->constants->in_tank && (water_wraps_x(water) || water_wraps_y(water)));
}

static WaterPlacement placement_create(const Camera *camera, const WaterConstants *constants, bool terrain,
                                       ThreadPool *pool, Arena *arena)
{
    const Water *water = constants->settings;
    WaterPlacement placement = {.constants = constants,
                                .bed = cell_field_of(constants, water->bed.values),
                                .level = (float)water->level};
    Interval bed = placement.bed.values ? cell_field_range(placement.bed)
                                        : (Interval){(float)water->bed.constant, (float)water->bed.constant};
    placement.bed_low = bed.low;
    placement.bed_high = bed.high;
    if (placement.bed.values)
        placement.bed_slopes = slope_mipmap_of_heights(placement.bed, SPLINE_APPROXIMATING, pool, arena);
    set_bounds(camera, &placement, terrain);
    return placement;
}

static const float OUTLAND_RUN = 2; /* metres across for each that the ground sinks */

/* The bed's border would run on to the horizon. Past a wall edge it sinks to its lowest, or to the deck. A
 * river's valley does run on. */
static void set_outland(WaterPlacement *placement, float deck_z)
{
    const Water *water = placement->constants->settings;
    if (!placement->bed.values || placement->constants->is_river) return;
    float low = INFINITY, high = -INFINITY;
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (water->edges[side] != EDGE_WALL) continue;
        bool upright = side == SIDE_LEFT || side == SIDE_RIGHT;
        int first = side == SIDE_RIGHT    ? water->columns - 1
                    : side == SIDE_BOTTOM ? (water->rows - 1) * water->columns
                                          : 0;
        for (int i = 0; i < (upright ? water->rows : water->columns); i++) {
            float z = max_float(placement->bed.values[first + i * (upright ? water->columns : 1)], deck_z);
            low = min_float(low, z);
            high = max_float(high, z);
        }
    }
    if (high <= low) return;
    placement->outland_z = low;
    placement->outland_reach = OUTLAND_RUN * (high - low) + BANK_MARGIN;
}

static double sky_focal(const Camera *camera, int height)
{
    double fov = camera->pose.fov;
    for (int i = 0; i < camera->keyframes.count; i++)
        fov = min_double(fov, camera->keyframes.items[i].pose.fov);
    PerspectiveCamera pinhole =
        perspective_camera_create(camera->pose.position, camera->pose.target, fov, height, height);
    /* A sky that is only reflected is always blurred, and needs half the detail. */
    bool sees_sky = camera->keyframes.count || camera_ray(&pinhole, 0, 0).z > 0;
    return sees_sky ? pinhole.focal : pinhole.focal / 2;
}

void perspective_view_set_up(PerspectiveView *view, const Scene *scene, int height, ThreadPool *pool,
                             Arena *arena)
{
    *view = (PerspectiveView){.resources = scene_resources_create(scene, true, pool, arena),
                              .placements = ARENA_ARRAY(arena, WaterPlacement, scene->water.count),
                              .deck_z = -INFINITY,
                              .setting = scene->setting};
    const WaterSet *waters = &view->resources.waters;
    view->terrain = waters->count == 1 && !waters->paved;
    bool at_sea = false;
    for (int i = 0; i < waters->count; i++) {
        const WaterPlacement *placement = &view->placements[i];
        view->placements[i] = placement_create(&scene->camera, &waters->items[i], view->terrain, pool, arena);
        view->deck_z =
            max_float(view->deck_z, placement->level + (float)placement->constants->settings->freeboard);
        at_sea = at_sea || placement->endless;
    }
    if (view->terrain) set_outland(view->placements, view->deck_z);
    if (view->setting == SETTING_TANK) tank_build(view, arena);
    view->environment =
        environment_map_create(scene, at_sea || view->setting != SETTING_GARDEN ? SKYLINE_SEA : SKYLINE_TREES,
                               sky_focal(&scene->camera, height), pool, arena);
    LightState key = lighting_create(scene, 0, arena).key;
    view->reliefs = reliefs_create(
        waters, &key, view->terrain || view->setting == SETTING_TANK ? INFINITY : view->deck_z, arena);
    view->opaque = environment_is_opaque(view->environment);
}
