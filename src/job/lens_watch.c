#include "job/lens_watch.h"

#include "base/maths.h"
#include "render/perspective/eye.h"
#include "scene/motion.h"

static const Clearance IN_THE_AIR = {1, 0, 0};
static const double LEAST_PULL = 0.3; /* drops creep even on a lens that faces straight up or down */

static Vector lens_place(const Eye *eye, double x, double y)
{
    Vector ray = eye_ray(eye, x + 0.5, y + 0.5);
    return section_from_world(true, vector_add(eye->position, vector_scale(ray, LENS_DISTANCE)));
}

static float height_over(const WaterState *water, Vector place)
{
    return (float)(water_surface_y(water, place) - place.y);
}

static Clearance clearance_of(const World *world, const Eye *eye)
{
    Vector centre = lens_place(eye, 0, 0);
    Clearance least = IN_THE_AIR;
    for (int i = 0; i < world->scene->water.count; i++) {
        const WaterState *water = world->waters[i];
        if (!water->settings->visible || !water_covers(water->settings, centre)) continue;
        float height = height_over(water, centre);
        if (height >= least.centre || water_is_dry(water, centre) ||
            centre.y > water_floor_y(water->settings, centre))
            continue;
        least = (Clearance){
            height,
            height_over(water, lens_place(eye, 0.5, 0)) - height_over(water, lens_place(eye, -0.5, 0)),
            height_over(water, lens_place(eye, 0, 0.5)) - height_over(water, lens_place(eye, 0, -0.5))};
    }
    return least;
}

static void advance(void *lens, const World *world)
{
    Pose pose = camera_pose_at(&world->scene->camera, world_time(world));
    Eye eye = eye_create(pose.position, pose.target, pose.fov, 1, 1);
    wet_lens_advance(lens,
                     &(LensTick){world_time(world), (float)(1 / world->scene->tick_rate),
                                 clearance_of(world, &eye), (float)max_double(fabs(eye.down.z), LEAST_PULL),
                                 world_random_key(world, "lens", NULL, 0)});
}

WetLens *lens_watch(const Scene *scene, Playback *playback)
{
    if (scene->camera.view != VIEW_PERSPECTIVE || !scene->camera.lens_drops) return NULL;
    WetLens *lens = NEW(WetLens);
    playback_watch(playback, advance, lens);
    return lens;
}

WetLens *lens_keep(const WetLens *lens)
{
    return lens && !wet_lens_is_clear(lens) ? memory_copy(lens, 1, sizeof *lens) : NULL;
}
