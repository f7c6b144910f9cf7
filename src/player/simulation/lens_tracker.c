#include "player/simulation/lens_tracker.h"

#include "base/hash.h"
#include "base/math/maths.h"
#include "render/core/perspective_camera.h"
#include "scene/motion.h"
#include "scene/timing.h"

static const Clearance IN_THE_AIR = {1, 0, 0};
static const double MIN_GRAVITY_FRACTION =
    0.3; /* drops creep even on a lens that faces straight up or down */

/* As with a loop's water, a second lens runs one period behind, and so ends in the state of frame 0. It takes
 * over at the tick with the fewest drops. */
struct LensTracker {
    const Scene *scene;
    WetLens leading, following;
    int64_t loop_ticks, handover;
    int64_t emptiest_tick; /* so far in this period */
    int fewest_drops;
    Clearance last_period[]; /* for each tick of a loop */
};

static Vector lens_point(const PerspectiveCamera *camera, double x, double y)
{
    Vector ray = camera_ray(camera, x + 0.5, y + 0.5);
    return to_sim_frame(true, vector_add(camera->position, vector_scale(ray, LENS_DISTANCE)));
}

static float height_over(const WaterState *water, Vector point)
{
    return (float)(water_surface_y(water, point) - point.y);
}

static PerspectiveCamera camera_at(const Scene *scene, double time)
{
    Pose pose = camera_pose_at(&scene->camera, time);
    return perspective_camera_create(pose.position, pose.target, pose.fov, 1, 1);
}

static Clearance clearance_of(const World *world, const PerspectiveCamera *camera)
{
    Vector center = lens_point(camera, 0, 0);
    Clearance lowest = IN_THE_AIR;
    for (int i = 0; i < world->scene->water.count; i++) {
        const WaterState *water = world->waters[i];
        if (!water->settings->visible || !water_covers(water->settings, center)) continue;
        float height = height_over(water, center);
        if (height >= lowest.center || water_is_dry(water, center) ||
            center.y > water_floor_y(water->settings, center))
            continue;
        lowest = (Clearance){
            height,
            height_over(water, lens_point(camera, 0.5, 0)) - height_over(water, lens_point(camera, -0.5, 0)),
            height_over(water, lens_point(camera, 0, 0.5)) - height_over(water, lens_point(camera, 0, -0.5))};
    }
    return lowest;
}

static void follow(LensTracker *tracker, const World *world, LensTick tick)
{
    int64_t ticks_run = ticks_elapsed(&world->clock);
    if (ticks_run < 0) return;
    if (ticks_run == 0) tracker->following = tracker->leading;
    tick.clearance = tracker->last_period[world->clock.tick];
    tracker->last_period[world->clock.tick] = tracker->leading.clearance;
    if (ticks_run > tracker->loop_ticks) wet_lens_advance(&tracker->following, &tick);

    int64_t period_tick = world->clock.tick > 0 ? world->clock.tick : tracker->loop_ticks;
    if (period_tick == 1 || tracker->leading.drop_count <= tracker->fewest_drops) {
        tracker->fewest_drops = tracker->leading.drop_count;
        tracker->emptiest_tick = period_tick;
    }
    if (period_tick == tracker->loop_ticks) tracker->handover = tracker->emptiest_tick;
}

void lens_tracker_advance(LensTracker *tracker, const World *world)
{
    PerspectiveCamera camera = camera_at(world->scene, tick_time(&world->clock));
    LensTick tick = {tick_time(&world->clock), (float)(1 / world->scene->tick_rate),
                     clearance_of(world, &camera),
                     (float)max_double(fabs(camera.down.z), MIN_GRAVITY_FRACTION),
                     tick_random_key(&world->clock, "lens", NULL, 0)};
    wet_lens_advance(&tracker->leading, &tick);
    if (tracker->loop_ticks) follow(tracker, world, tick);
}

LensTracker *lens_tracker_create(const Scene *scene)
{
    int64_t loop_ticks = scene_loop_ticks(scene);
    LensTracker *tracker = memory_zeroed(1, sizeof *tracker + (size_t)loop_ticks * sizeof(Clearance));
    tracker->scene = scene;
    tracker->loop_ticks = loop_ticks;
    return tracker;
}

WetLens *lens_tracker_copy(const LensTracker *tracker, double time)
{
    if (!tracker) return NULL;
    int64_t tick = ceil_count(time * tracker->scene->tick_rate);
    const WetLens *lens =
        tracker->loop_ticks && tick >= tracker->handover ? &tracker->following : &tracker->leading;
    if (wet_lens_is_clear(lens)) return NULL;
    WetLens *copy = memory_copy(lens, 1, sizeof *lens);
    /* The world's time is back at 0 on the tick that ends a loop. */
    if (tick == tracker->loop_ticks) copy->time = (double)tick / tracker->scene->tick_rate;
    return copy;
}

uint64_t lens_hash(const Scene *scene)
{
    const Camera *camera = &scene->camera;
    Hasher *hasher = hasher_begin();
    hasher_add(hasher, &camera->pose, sizeof camera->pose);
    for (int i = 0; i < camera->keyframes.count; i++) {
        hasher_add_double(hasher, camera->keyframes.items[i].time);
        hasher_add(hasher, &camera->keyframes.items[i].pose, sizeof camera->pose);
    }
    for (int i = 0; i < scene->water.count; i++)
        hasher_add_u32(hasher, scene->water.items[i].visible);
    return hasher_end(hasher);
}

/* A clear lens stays so while center > LENS_HALF_WIDTH·|along_x| + |along_y|/2. Waves of height h take up to
 * h from the first, and add up to 2h to each of the others. */
static double safe_waves_at(const Scene *scene, double time)
{
    static const double ROUNDING = 1e-3; /* metres */
    PerspectiveCamera camera = camera_at(scene, time);
    Vector center = lens_point(&camera, 0, 0);
    double dip = ROUNDING + LENS_HALF_WIDTH * fabs(lens_point(&camera, 1, 0).y - center.y) +
                 fabs(lens_point(&camera, 0, 1).y - center.y) / 2;
    double headroom = INFINITY;
    for (const Water *water = scene->water.items; water < scene->water.items + scene->water.count; water++)
        if (water->visible && water_covers(water, center))
            headroom = min_double(headroom, water_rest_y(water) - center.y - dip);
    return headroom / (2 + 2 * LENS_HALF_WIDTH);
}

double lens_safe_waves(const Scene *scene)
{
    enum { MAX_TICKS = 1000000 }; /* a longer path is not followed */
    if (!scene->camera.keyframes.count) return safe_waves_at(scene, 0);
    int64_t first = scene->loop ? 0 : scene_first_tick(scene);
    int64_t last = ceil_count(scene_frame_time(scene, scene_frame_count(scene)) * scene->tick_rate);
    if (last - first > MAX_TICKS) return 0;
    double safe = INFINITY;
    for (int64_t tick = first; tick <= last; tick++)
        safe = min_double(safe, safe_waves_at(scene, (double)tick / scene->tick_rate));
    return safe;
}

/* Not every solver has a peak before its first step. */
double lens_waves(const World *world)
{
    double waves = 0;
    for (int i = 0; i < world->scene->water.count; i++) {
        const Map *initial = &world->scene->water.items[i].initial.height;
        waves = max_double(max_double(waves, world->waters[i]->peak),
                           max_double(initial->highest, -initial->lowest));
    }
    return waves;
}
