#include "render/perspective/geometry/setup.h"

#include "render/core/perspective_camera.h"
#include "render/texture/procedural.h"

/* Metres. */
static const float PATIO_WIDTH = 3.5f, BANK_MARGIN = 0.5f, LAWN_SCALE = 5;
static const Color LAWN_COLOR = {0x7e, 0x93, 0x56, 0xff};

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
    placement->extent = placement->constants->extent;
    /* A sea has no banks but those of its bed. */
    if (terrain && placement->endless)
        placement->extent = (Bounds){-UNBOUNDED, -UNBOUNDED, UNBOUNDED, UNBOUNDED};
    placement->extent = extend_past_wraps(placement->constants, placement->extent);
    placement->endless = placement->endless || water_wraps_x(water) || water_wraps_y(water);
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

void perspective_view_init(PerspectiveView *view, const Scene *scene, int height, ThreadPool *pool,
                           Arena *arena)
{
    *view = (PerspectiveView){.resources = scene_resources_create(scene, true, pool, arena),
                              .placements = ARENA_ARRAY(arena, WaterPlacement, scene->water.count),
                              .deck_z = -INFINITY,
                              .patio = NO_BOUNDS};
    const WaterSet *waters = &view->resources.waters;
    view->terrain = waters->count == 1 && waters->items[0].natural;
    bool at_sea = false;
    for (int i = 0; i < waters->count; i++) {
        const WaterPlacement *placement = &view->placements[i];
        view->placements[i] = placement_create(&scene->camera, &waters->items[i], view->terrain, pool, arena);
        view->deck_z =
            max_float(view->deck_z, placement->level + (float)placement->constants->settings->freeboard);
        Bounds extent = placement->extent;
        view->patio =
            bounds_union(view->patio, (Bounds){extent.left - PATIO_WIDTH, extent.top - PATIO_WIDTH,
                                               extent.right + PATIO_WIDTH, extent.bottom + PATIO_WIDTH});
        at_sea = at_sea || placement->endless;
    }
    if (!view->terrain || !at_sea)
        view->lawn =
            (TiledMaterial){pattern_paint(waters->all_sea ? PATTERN_PLAIN : PATTERN_LAWN, pool, arena),
                            linear_from_color(LAWN_COLOR), 1 / LAWN_SCALE, 1 / LAWN_SCALE};
    view->environment = environment_map_create(scene, at_sea ? SKYLINE_SEA : SKYLINE_TREES,
                                               sky_focal(&scene->camera, height), pool, arena);
    LightState key = lighting_create(scene, 0, arena).key;
    view->reliefs = reliefs_create(waters, &key, view->terrain ? INFINITY : view->deck_z, arena);
    view->opaque = environment_is_opaque(view->environment);
}
