#include "render/perspective/geometry/splashes.h"

enum { FOOT_SAMPLES = WIDE_LANES };

/* The crown stands on the mesh's own heights around its foot. */
static void stand_on_water(SplashShape *splash, const PerspectiveWater *water)
{
    float x[FOOT_SAMPLES], y[FOOT_SAMPLES], z[FOOT_SAMPLES];
    double radius = crown_foot(splash);
    for (int i = 0; i < FOOT_SAMPLES; i++) {
        double out = i ? radius : 0;
        x[i] = (float)(splash->impact->x + out * cos_turns((double)i / (FOOT_SAMPLES - 1)));
        y[i] = (float)(splash->impact->y + out * sin_turns((double)i / (FOOT_SAMPLES - 1)));
    }
    KERNEL_PICK(surface_mesh_heights)(water, x, y, FOOT_SAMPLES, z);
    double sum = 0, lowest = INFINITY;
    for (int i = 1; i < FOOT_SAMPLES; i++) {
        sum += z[i];
        lowest = min_double(lowest, z[i]);
    }
    splash_shape(splash, sum / (FOOT_SAMPLES - 1), lowest, min_double(lowest, z[0]));
}

static double depth_at(const PerspectiveWater *water, const Impact *impact)
{
    float x[WIDE_LANES] = {(float)impact->x}, y[WIDE_LANES] = {(float)impact->y}, bed[WIDE_LANES];
    KERNEL_PICK(bed_mesh_heights)(water, x, y, 1, bed);
    return water_level_near(&water->fields, (Vector){impact->x, impact->y, 0}) - bed[0];
}

/* Of the box around it; everywhere, if that reaches behind the lens. */
static Bounds lathe_bounds(const PerspectiveCamera *camera, const SplashShape *splash, const Lathe *lathe)
{
    Bounds bounds = NO_BOUNDS;
    if (!(lathe->top > lathe->bottom)) return bounds;
    float reach = lathe_reach(lathe);
    int behind = 0;
    for (int corner = 0; corner < 8; corner++) {
        Vector seen = to_camera_space(camera, (Vector){splash->x + (corner & 1 ? reach : -reach),
                                                       splash->y + (corner & 2 ? reach : -reach),
                                                       corner & 4 ? lathe->top : lathe->bottom});
        behind += seen.z < LENS_DISTANCE;
        double scale = camera->focal / max_double(seen.z, LENS_DISTANCE);
        float x = pixels_within_reach(seen.x * scale + camera->width / 2.0),
              y = pixels_within_reach(seen.y * scale + camera->height / 2.0);
        bounds = bounds_union(bounds, (Bounds){x, y, x, y});
    }
    return behind == 8 ? NO_BOUNDS
           : behind    ? (Bounds){0, 0, (float)camera->width, (float)camera->height}
                       : bounds;
}

static const double SHALLOWEST = 0.05; /* of the impact's width; less water makes no splash */

/* Fills in all that splash_shape needs. False if the impact shows no splash. */
static bool splash_begin(const PerspectiveFrame *frame, const Impact *impact, SplashShape *splash)
{
    const Scene *scene = frame->view->resources.scene;
    const PerspectiveWater *water = &frame->waters[impact->water];
    Pass pass = frame->request->pass;
    if (pass != PASS_COLOR && pass != PASS_MASK && pass != PASS_Z_DEPTH) return false;
    if (!water->shown || !request_shows(frame->request, impact->water)) return false;
    double depth = depth_at(water, impact);
    *splash = (SplashShape){.impact = impact,
                            .laws = splash_laws(impact, scene->gravity, depth),
                            .optics = &water->placement->constants->optics,
                            .age = impact->age / scene->tick_rate,
                            .gravity = scene->gravity};
    return splash->age > 0 && splash->age < splash->laws.life && depth > SHALLOWEST * impact->width &&
           splash->laws.crown_life > 0;
}

static const double MOUTH_DEPTH = 0.7; /* in widths; the cavity's lathe goes on below it */

/* A bowl within the crown's foot, which leaves at least half of the water under it. */
static void dig_mouth(const SplashShape *splash, const WaterFields *fields, float *heights)
{
    const CellField *field = &fields->height;
    double cell = field->rect.width / field->columns, radius = crown_foot(splash) / cell;
    double x = (splash->impact->x - field->rect.x) / cell - 0.5,
           y = (splash->impact->y - field->rect.y) / cell - 0.5;
    double depth =
        cavity_openness(splash) * min_double(cavity_reach(splash), MOUTH_DEPTH * splash->impact->width);
    for (int row = floor_within(y - radius, 0, field->rows);
         row <= floor_within(y + radius, -1, field->rows - 1); row++)
        for (int column = floor_within(x - radius, 0, field->columns);
             column <= floor_within(x + radius, -1, field->columns - 1); column++) {
            ptrdiff_t at = (ptrdiff_t)row * field->columns + column;
            double inside =
                max_double(1 - ((column - x) * (column - x) + (row - y) * (row - y)) / (radius * radius), 0);
            float under = fields->depth.values ? fields->depth.values[at] + (heights[at] - field->values[at])
                                               : fields->mean_depth + heights[at];
            heights[at] -= min_float((float)(depth * inside * inside), max_float(under / 2, 0));
        }
}

CellField perspective_heights_with_cavities(const PerspectiveFrame *frame, const PerspectiveWater *water,
                                            Arena *arena)
{
    const Snapshot *snapshot = frame->request->snapshot;
    CellField field = water->fields.height;
    float *heights = NULL;
    for (size_t i = 0; i < snapshot->impact_count; i++) {
        SplashShape splash;
        if (&frame->waters[snapshot->impacts[i].water] != water ||
            !splash_begin(frame, &snapshot->impacts[i], &splash) || splash.impact->plugged ||
            cavity_openness(&splash) == 0)
            continue;
        if (!heights)
            field.values = heights = arena_adopt(
                arena, memory_copy(field.values, (size_t)field.columns * (size_t)field.rows, sizeof(float)));
        dig_mouth(&splash, &water->fields, heights);
    }
    return field;
}

void perspective_splashes_build(PerspectiveFrame *frame, Arena *arena)
{
    const Snapshot *snapshot = frame->request->snapshot;
    frame->sheet_bounds = NO_BOUNDS;
    frame->splashes.items = ARENA_ARRAY(arena, SplashShape, snapshot->impact_count);
    for (size_t i = 0; i < snapshot->impact_count; i++) {
        SplashShape splash;
        if (!splash_begin(frame, &snapshot->impacts[i], &splash)) continue;
        stand_on_water(&splash, &frame->waters[splash.impact->water]);
        frame->splashes.items[frame->splashes.count++] = splash;
        frame->sheet_bounds = bounds_union(frame->sheet_bounds,
                                           bounds_union(lathe_bounds(&frame->camera, &splash, &splash.crown),
                                                        lathe_bounds(&frame->camera, &splash, &splash.jet)));
    }
}

static const double SMALLEST_DROP = 0.3; /* pixels of radius */

Drops perspective_splash_drops(const PerspectiveFrame *frame)
{
    Drops drops = {0};
    for (int i = 0; i < frame->splashes.count; i++) {
        const SplashShape *splash = &frame->splashes.items[i];
        double distance =
            vector_length(vector_subtract((Vector){splash->x, splash->y, splash->z}, frame->camera.position));
        drops_add_splash(&drops, splash, SMALLEST_DROP * distance / frame->camera.focal);
    }
    return drops;
}
