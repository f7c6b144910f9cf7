#include "render/perspective/geometry/waters.h"

#include "render/perspective/geometry/splashes.h"
#include "render/raster/lod_budget.h"

enum { MIN_TRIANGLES = 4000, MAX_TRIANGLES = 1000000 };
/* One of several waters needs no more triangles than it has pixels, down to this many. */
enum { MIN_WATER_TRIANGLES = 64 };
/* Pixels for each triangle. Terrain, and a river that climbs its rocks, have sharper bends than other water.
 * A sea's crests make the outlines, out to the horizon. */
static const double SURFACE_PIXELS = 40, TERRAIN_PIXELS = 24, SEA_PIXELS = 20, FLOOR_PIXELS = 48;
/* Caustics are worked out for this many metres around what the camera faces, and mirrored beyond. */
static const double CAUSTICS_SPAN = 36;
/* A small picture gets more texels a pixel, as long as they stay this cheap. */
static const double CAUSTICS_TEXELS_PER_PIXEL = 0.4, MAX_TEXELS_PER_PIXEL = 4, CHEAP_TEXELS = 6e5;

/* The most pixels that a water can cover, which bounds the work on each of many small ones. */
static double most_pixels(const PerspectiveCamera *camera, const WaterPlacement *placement)
{
    Rect rect = placement->meshed;
    Vector middle = {rect.x + rect.width / 2, rect.y + rect.height / 2, placement->level};
    double depth = placement->level - placement->bed_low,
           radius = vector_length((Vector){rect.width, rect.height, 0}) / 2 + max_double(depth, 0);
    double nearest = vector_length(vector_subtract(middle, camera->position)) - radius;
    return nearest > 0 ? rect.width * rect.height * camera->focal * camera->focal / (nearest * nearest)
                       : INFINITY;
}

static int triangle_budget(const PerspectiveView *view, const WaterPlacement *placement,
                           const PerspectiveCamera *camera, double pixels_each)
{
    int count = view->resources.waters.count;
    int least = count > 1 ? floor_within(most_pixels(camera, placement), MIN_WATER_TRIANGLES, MIN_TRIANGLES)
                          : MIN_TRIANGLES;
    return floor_within((double)camera->width * camera->height / pixels_each / count, least, MAX_TRIANGLES);
}

/* the allowance for it, as a fraction of the heights' range */
static const float SPLINE_OVERSHOOT = 0.2f;

/* Returns the range of the heights that it gives. */
static Interval fit_heights(PerspectiveWater *water, CellField field, ThreadPool *pool, Arena *arena)
{
    if (!field.values) return (Interval){0, 0};
    water->height = spline_create(field, SPLINE_INTERPOLATING, 0, arena);
    water->waves = slope_mipmap_of_heights(field, SPLINE_INTERPOLATING, pool, arena);
    Interval heights = cell_field_range(field);
    float overshoot = SPLINE_OVERSHOOT * (heights.high - heights.low);
    return (Interval){min_float(heights.low - overshoot, 0), max_float(heights.high + overshoot, 0)};
}

static const double SEA_MESH_FOOTPRINT = 0.45; /* of a cell of the mesh */

static void build_surface(const PerspectiveFrame *frame, PerspectiveWater *water, const Surface *state,
                          Arena *arena)
{
    const WaterPlacement *placement = water->placement;
    const WaterConstants *constants = placement->constants;
    ThreadPool *pool = frame->view->resources.pool;
    int triangles = triangle_budget(frame->view, placement, &frame->camera,
                                    constants->is_sea     ? SEA_PIXELS
                                    : constants->is_river ? TERRAIN_PIXELS
                                                          : SURFACE_PIXELS);
    if (constants->is_sea)
        water->sea = sea_surface_create(frame->view->resources.scene, &water->fields, state, pool, arena);
    Interval heights = fit_heights(
        water, constants->is_sea ? water->sea.wakes : perspective_heights_with_cavities(frame, water, arena),
        pool, arena);
    water->low = placement->level + (heights.low + water->sea.heights.low);
    water->high = placement->level + (heights.high + water->sea.heights.high);
    water->ripples = ripple_maps_create(&water->fields.ripples, pool, arena);
    if (water->fields.detail_strength > 0)
        water->detail =
            slope_mipmap_of_slopes(water->fields.detail.slope_x, water->fields.detail.slope_y, pool, arena);
    HeightField surface = {placement->meshed,
                           water->low,
                           water->high,
                           KERNEL_PICK(surface_mesh_heights),
                           water,
                           constants->is_sea ? constants->wave_height : 0,
                           placement->level};
    /* A river follows its bed, wherever its level is. */
    if (constants->is_river) {
        surface.heave = (placement->bed_high - placement->bed_low) / 2 + constants->mean_depth;
        surface.rest = (placement->bed_high + placement->bed_low) / 2;
    }
    if (constants->is_sea)
        water->mesh_footprint =
            (float)(SEA_MESH_FOOTPRINT / patch_tree_fitted(&surface, &frame->camera, triangles).detail);
    water->surface = height_mesh_create(&surface, &frame->camera, triangles, pool, arena);
}

/* The least that a pixel can cover of a water, in metres. */
static double finest_pixel(const PerspectiveCamera *camera, const WaterPlacement *placement)
{
    double clearance = fabs(camera->position.z - placement->level) - placement->constants->wave_height;
    return max_double(clearance, 1) / camera->focal;
}

/* NULL where planes serve. */
static HeightMesh *bed_mesh(const PerspectiveView *view, const WaterPlacement *placement,
                            const PerspectiveCamera *camera, Arena *arena)
{
    if ((!placement->bed.values && !view->terrain) || placement->constants->bottomless) return NULL;
    PerspectiveWater water = {.view = view, .placement = placement};
    Rect area = placement->meshed;
    if (view->terrain)
        area = (Rect){area.x - TERRAIN_REACH, area.y - TERRAIN_REACH, area.width + 2 * TERRAIN_REACH,
                      area.height + 2 * TERRAIN_REACH};
    HeightField bed = {area,
                       min_float(placement->bed_low, view->deck_z) - BED_MARGIN,
                       max_float(placement->bed_high, view->deck_z),
                       KERNEL_PICK(bed_mesh_heights),
                       &water,
                       0,
                       0};
    return height_mesh_create(
        &bed, camera, triangle_budget(view, placement, camera, view->terrain ? TERRAIN_PIXELS : FLOOR_PIXELS),
        view->resources.pool, arena);
}

enum { MAX_SURVEY_SIDE = 1024 };

void perspective_terrain_survey(PerspectiveView *view)
{
    WaterPlacement *placement = view->placements;
    const Water *settings = placement->constants->settings;
    Rect rect = settings->rect;
    double step = max_double(settings->cell_size, max_double(rect.width, rect.height) / MAX_SURVEY_SIDE);
    int columns = floor_within(rect.width / step, 1, MAX_SURVEY_SIDE),
        rows = floor_within(rect.height / step, 1, MAX_SURVEY_SIDE);
    float x[MAX_SURVEY_SIDE + MAX_LANES] = {0}, y[MAX_SURVEY_SIDE + MAX_LANES] = {0},
                              z[2][MAX_SURVEY_SIDE + MAX_LANES], steepest = 0;
    PerspectiveWater water = {.view = view, .placement = placement};
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            x[column] = (float)(rect.x + column * step);
            y[column] = (float)(rect.y + row * step);
        }
        float *own = z[row % 2], *above = z[(row + 1) % 2];
        KERNEL_PICK(bed_mesh_heights)(&water, x, y, columns + 1, own);
        for (int column = 1; row && column <= columns; column++) {
            float across = own[column] - own[column - 1], down = own[column] - above[column];
            steepest = max_float(steepest, across * across + down * down);
        }
    }
    placement->steepest = sqrtf(steepest) / (float)step;
}

void perspective_beds_keep(PerspectiveView *view, const PerspectiveCamera *camera, Arena *arena)
{
    view->kept_width = camera->width;
    view->kept_height = camera->height;
    for (int i = 0; i < view->resources.waters.count; i++)
        view->placements[i].kept_bed = bed_mesh(view, &view->placements[i], camera, arena);
}

static void build_caustics(const PerspectiveFrame *frame, PerspectiveWater *water, Arena *arena)
{
    const PerspectiveCamera *camera = &frame->camera;
    const Water *settings = water->placement->constants->settings;
    Rect rect = settings->rect, area = {.width = min_double(rect.width, CAUSTICS_SPAN),
                                        .height = min_double(rect.height, CAUSTICS_SPAN)};
    Vector ahead = vector_add(camera->position, vector_scale(camera->forward, CAUSTICS_SPAN / 3));
    area.x = clamp_double(ahead.x - area.width / 2, rect.x, rect.x + rect.width - area.width);
    area.y = clamp_double(ahead.y - area.height / 2, rect.y, rect.y + rect.height - area.height);
    /* A little more than the rect tells a wrapped water to repeat. */
    area = (Rect){area.x - 1e-6, area.y - 1e-6, area.width + 2e-6, area.height + 2e-6};
    double max_texels =
        max_double(CAUSTICS_TEXELS_PER_PIXEL * camera->width * camera->height,
                   min_double(MAX_TEXELS_PER_PIXEL * camera->width * camera->height, CHEAP_TEXELS));
    if (!water->placement->endless)
        max_texels = min_double(max_texels,
                                MAX_TEXELS_PER_PIXEL * max_double(most_pixels(camera, water->placement), 1));
    water->caustics =
        caustics_create(&water->fields, area, 0, max_texels, frame->view->resources.pool, arena);
}

void perspective_waters_build(PerspectiveFrame *frame, Arena *arena)
{
    const RenderRequest *request = frame->request;
    size_t triangles = 0;
    bool is_kept =
        frame->view->kept_width == frame->camera.width && frame->view->kept_height == frame->camera.height;
    for (int i = 0; i < frame->water_count; i++) {
        PerspectiveWater *water = &frame->waters[i];
        const WaterPlacement *placement = &frame->view->placements[i];
        *water = (PerspectiveWater){.view = frame->view,
                                    .placement = placement,
                                    .viewpoint = frame->camera.position,
                                    .shown = placement->constants->settings->visible};
        water->bed = is_kept ? placement->kept_bed : bed_mesh(frame->view, placement, &frame->camera, arena);
        if (!water->shown) continue;
        water->fields = water_fields_create(frame->view->resources.scene, placement->constants,
                                            &request->snapshot->surfaces[i], request->snapshot->time, arena);
        if (request->pass == PASS_COLOR)
            water->fields.ripples =
                ripples_create(&placement->constants->ripples, request->snapshot->time,
                               finest_pixel(&frame->camera, placement), frame->view->resources.pool, arena);
        build_surface(frame, water, &request->snapshot->surfaces[i], arena);
        /* With no floor in sight, only the shafts of light under water need them. */
        bool shows_caustics = !placement->constants->bottomless || frame->camera.position.z < water->high;
        if ((request->pass == PASS_COLOR && shows_caustics) || request->pass == PASS_CAUSTICS)
            build_caustics(frame, water, arena);
        triangles += height_mesh_triangle_count(water->surface);
    }
    if (request->triangles) *request->triangles = (int64_t)triangles;
}
