#include "render/perspective/perspective_view.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "render/objects/gather.h"
#include "render/perspective/geometry/splashes.h"
#include "render/perspective/geometry/waterline.h"
#include "render/perspective/geometry/waters.h"
#include "scene/motion.h"

/* The id and depth buffer is all the depth that is kept, and is coarse, so a droplet is hidden only when
 * well behind something. */
static bool is_hidden(const PerspectiveFrame *frame, float x, float y, float distance)
{
    if (frame->request->pass != PASS_COLOR) return frame->immersed_in != NO_INDEX && !frame->split;
    int32_t bits, id_depth = frame->id_depth_buffer[(ptrdiff_t)floor_within(y, 0, frame->camera.height - 1) *
                                                        frame->id_depth_stride +
                                                    floor_within(x, 0, frame->camera.width - 1)];
    memcpy(&bits, &distance, sizeof bits);
    return (id_depth >> 8 & ID_IMMERSED) || LOG_DEPTH(bits) > (id_depth & 0xFF) + 1;
}

static ProjectedParticle project_in_perspective(const void *context, Vector position, Vector velocity)
{
    const PerspectiveFrame *frame = context;
    const PerspectiveCamera *camera = &frame->camera;
    Vector seen = to_camera_space(camera, position);
    if (seen.z < 4 * LENS_DISTANCE) return (ProjectedParticle){0};
    double scale = camera->focal / seen.z;
    ProjectedParticle projected = {pixels_within_reach(seen.x * scale + camera->width / 2.0),
                                   pixels_within_reach(seen.y * scale + camera->height / 2.0),
                                   (float)scale,
                                   pixels_within_reach(vector_dot(velocity, camera->right)),
                                   pixels_within_reach(vector_dot(velocity, camera->down)),
                                   (float)seen.z};
    return is_hidden(frame, projected.x, projected.y, pixels_within_reach(vector_length(seen)))
               ? (ProjectedParticle){0}
               : projected;
}

/* Fits ScaleAt. */
static double scale_in_perspective(const void *context, Vector position, double reach)
{
    const PerspectiveCamera *camera = context;
    Vector seen = to_camera_space(camera, position);
    double metres_per_pixel = (seen.z + reach) / camera->focal;
    bool shows = seen.z + reach >= LENS_DISTANCE &&
                 fabs(seen.x) - reach < metres_per_pixel * camera->width / 2 &&
                 fabs(seen.y) - reach < metres_per_pixel * camera->height / 2;
    return shows ? camera->focal / max_double(seen.z, reach) : 0;
}

static const double KEY_FRONT_BIAS = 0.3; /* toward the viewer */
static const float SPLASH_DROPLET_SCALE = 0.36f;

static Spray gather_spray(const PerspectiveFrame *frame, Arena *arena)
{
    const PerspectiveCamera *camera = &frame->camera;
    Vector key = to_camera_space(
        camera, vector_add(camera->position, key_light_direction(&frame->lighting, camera->position)));
    /* Drops glint from any side, so the light is drawn as if it stood in front of them. */
    SprayView view = {.project = project_in_perspective,
                      .camera = frame,
                      .width = camera->width,
                      .height = camera->height,
                      .key_direction = vector_normalize((Vector){key.x, key.y, fabs(key.z) + KEY_FRONT_BIAS}),
                      .splash_size = SPLASH_DROPLET_SCALE,
                      .drops = perspective_splash_drops(frame)};
    Spray spray = spray_create(&frame->view->resources, frame->request, &frame->lamps.all, &view, arena);
    free(view.drops.items);
    return spray;
}

static void keep_behind(PerspectiveFrame *frame)
{
    frame->behind = behind_create(frame->request->film);
    if (frame->sheet_limits) behind_keep(&frame->behind, frame->sheet_bounds);
    spray_keep_behind(&frame->spray, &frame->behind);
}

static void look_ahead(PerspectiveFrame *frame, Movement *movement, Arena *arena)
{
    const SceneResources *resources = &frame->view->resources;
    const Snapshot *next = frame->request->next;
    Pose pose = camera_pose_at(&resources->scene->camera, next->time);
    frame->next_camera = perspective_camera_create(pose.position, pose.target, pose.fov, frame->camera.width,
                                                   frame->camera.height);
    *movement = movement_create(resources, frame->request, frame->objects, scale_in_perspective,
                                &frame->camera, arena);
    frame->movement = movement;
    frame->next_seas = ARENA_ARRAY(arena, SeaSurface, frame->water_count);
    for (int i = 0; i < frame->water_count; i++)
        if (frame->waters[i].shown && resources->waters.items[i].is_sea)
            frame->next_seas[i] = sea_surface_create(resources->scene, &movement->next[i], &next->surfaces[i],
                                                     resources->pool, arena);
}

void perspective_view_init(PerspectiveView *view, const Scene *scene, int width, int height, ThreadPool *pool,
                           Arena *arena)
{
    perspective_view_set_up(view, scene, height, pool, arena);
    if (view->terrain) perspective_terrain_survey(view);
    if (scene->camera.keyframes.count) return;
    Pose pose = scene->camera.pose;
    PerspectiveCamera camera = perspective_camera_create(pose.position, pose.target, pose.fov, width, height);
    perspective_beds_keep(view, &camera, arena);
    if (!view->terrain && view->setting != SETTING_TANK)
        view->deck_albedos = ground_cache_create((Viewport){.width = width, .height = height}, arena);
}

void perspective_view_draw(const PerspectiveView *view, const RenderRequest *request)
{
    const SceneResources *resources = &view->resources;
    ImageShape picture = request->image->shape;
    double time = request->snapshot->time;
    Pose pose = camera_pose_at(&resources->scene->camera, time);
    Arena arena = {0};
    PerspectiveFrame frame = {.view = view,
                              .request = request,
                              .camera = perspective_camera_create(pose.position, pose.target, pose.fov,
                                                                  picture.width, picture.height),
                              .lighting = lighting_of_snapshot(resources->scene, request->snapshot, &arena),
                              .waters = ARENA_ARRAY(&arena, PerspectiveWater, resources->waters.count),
                              .water_count = resources->waters.count,
                              .creep = crust_creep(resources->scene, time)};
    Primitives primitives =
        primitives_gather(resources->scene, request->snapshot, resources->body_images, &resources->meshes,
                          scale_in_perspective, &frame.camera, &arena);
    frame.objects = &primitives;
    perspective_waters_build(&frame, &arena);
    waterline_find(&frame, &arena);
    frame.lamps = lamps_create(&frame.lighting, &primitives, &arena);
    perspective_splashes_build(&frame, &arena);

    Movement movement;
    if (request->pass == PASS_MOTION) look_ahead(&frame, &movement, &arena);
    size_t bands = (size_t)band_count(picture.height);
    if (request->pass == PASS_COLOR) {
        for (const PerspectiveWater *water = frame.waters; water < frame.waters + frame.water_count; water++)
            if (water->shown)
                lamps_take(&frame.lamps, &frame.lighting, &water->fields, &water->caustics, &arena);
        frame.shadows =
            shadows_create(&frame.lighting, &primitives, &resources->waters, view->reliefs, &arena);
        frame.id_depth_stride = pad_to_tiles(picture.width);
        size_t pixels =
            (size_t)frame.id_depth_stride * (size_t)(divide_up(picture.height, TILE_HEIGHT) * TILE_HEIGHT);
        /* A pixel reads its neighbours', even past the ends. */
        int32_t *id_depths = arena_adopt(&arena, memory_allocate(pixels + 2, sizeof *id_depths));
        id_depths[0] = id_depths[pixels + 1] = 0;
        frame.id_depth_buffer = id_depths + 1;
        if (frame.sheet_bounds.left <= frame.sheet_bounds.right)
            frame.sheet_limits = arena_adopt(
                &arena, memory_allocate((size_t)frame.id_depth_stride * bands * BAND_HEIGHT, sizeof(float)));
        thread_pool_run(resources->pool, bands, KERNEL_PICK_WIDE(perspective_shade_band), &frame);
    }
    if (request->pass == PASS_COLOR || request->pass == PASS_MASK) frame.spray = gather_spray(&frame, &arena);
    if (request->pass == PASS_COLOR) keep_behind(&frame);
    thread_pool_run(resources->pool, bands,
                    request->pass == PASS_COLOR ? KERNEL_PICK_WIDE(perspective_finish_band)
                                                : KERNEL_PICK(perspective_data_band),
                    &frame);
    behind_free(&frame.behind);
    arena_free(&arena);
}
