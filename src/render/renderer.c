#include "render/renderer.h"

#include <stdlib.h>

#include "render/core/perspective_camera.h"
#include "render/core/wrap_copies.h"
#include "render/film/bloom.h"
#include "render/film/defocus.h"
#include "render/perspective/perspective_view.h"
#include "render/post/average.h"
#include "render/post/effects/effects.h"
#include "render/post/floats.h"
#include "render/side/side_view.h"
#include "render/style/cel.h"
#include "render/top/top_view.h"
#include "scene/liquids.h"
#include "scene/motion.h"

struct Renderer {
    const Scene *scene;
    ThreadPool *pool;
    int width, height; /* as drawn */
    int supersample;
    bool opaque; /* the colour pass needs no alpha */
    Artwork artwork;
    SideView side;
    TopView top;
    PerspectiveView perspective;
    Arena arena;
};

static Viewport view_at(const Renderer *renderer, double time)
{
    return viewport_covering(camera_rect_at(&renderer->scene->camera, time), renderer->width,
                             renderer->height);
}

static Renderer *create(const Scene *scene, int width, int height, int factor, bool for_color,
                        ThreadPool *pool)
{
    Renderer *renderer = NEW(Renderer);
    *renderer = (Renderer){.scene = scene,
                           .pool = pool,
                           .width = width * factor,
                           .height = height * factor,
                           .supersample = factor};
    Viewport view = view_at(renderer, 0);
    if (scene->camera.view != VIEW_PERSPECTIVE) renderer->artwork = artwork_create(scene, &renderer->arena);
    if (scene->camera.view == VIEW_SIDE) {
        side_view_init(&renderer->side, &renderer->artwork, view, pool, &renderer->arena);
        renderer->opaque = renderer->side.background.opaque;
    } else if (scene->camera.view == VIEW_PERSPECTIVE) {
        perspective_view_init(&renderer->perspective, scene, renderer->width, renderer->height, pool,
                              &renderer->arena);
        renderer->opaque = renderer->perspective.opaque;
    } else {
        top_view_init(&renderer->top, &renderer->artwork, view, for_color, pool, &renderer->arena);
        renderer->opaque = renderer->top.background.opaque;
    }
    return renderer;
}

Renderer *renderer_create(const Scene *scene, int width, int height, int factor, ThreadPool *pool)
{
    return create(scene, width, height, factor, true, pool);
}

Renderer *renderer_create_for_data(const Scene *scene, int width, int height, int factor, ThreadPool *pool)
{
    return create(scene, width, height, factor, false, pool);
}

void renderer_free(Renderer *renderer)
{
    if (!renderer) return;
    arena_free(&renderer->arena);
    free(renderer);
}

bool renderer_has_pass(const Scene *scene, Pass pass)
{
    if (scene_is_3d(scene)) return true;
    if (pass_is_geometric(pass)) return false;
    if (pass == PASS_FLOW || pass == PASS_FOAM) return scene_has_liquid(scene);
    if (pass != PASS_HEIGHT) return pass != PASS_CAUSTICS && pass != PASS_DISPLACEMENT;
    for (int i = 0; i < scene->water.count; i++)
        if (!water_is_particles(&scene->water.items[i])) return true;
    return !scene->water.count;
}

ImageShape renderer_shape(const Renderer *renderer, Pass pass)
{
    ImageShape shape = {renderer->width / renderer->supersample, renderer->height / renderer->supersample,
                        pass_channels(pass), pass_bits(pass)};
    if (pass == PASS_COLOR) shape.channels = renderer->opaque ? 3 : 4;
    return shape;
}

/* Without effects. */
static void draw_request(const void *context, const RenderRequest *request)
{
    const Renderer *renderer = context;
    if (renderer->scene->camera.view == VIEW_SIDE)
        side_view_draw(&renderer->side, request, NULL);
    else if (renderer->scene->camera.view == VIEW_PERSPECTIVE)
        perspective_view_draw(&renderer->perspective, request);
    else
        top_view_draw(&renderer->top, request);
}

bool renderer_has_film(const Renderer *renderer)
{
    if (renderer->scene->camera.view != VIEW_TOP) return renderer->scene->camera.view == VIEW_PERSPECTIVE;
    const Liquids *liquids = &renderer->top.resources.liquids;
    for (int i = 0; i < liquids->count; i++)
        if (material_has_cel(liquids->items[i].material)) return false;
    return true;
}

/* One instant, and what its passes share. */
typedef struct {
    const Renderer *renderer;
    Snapshot snapshot; /* with its wrap copies */
    Viewport view;
    int64_t triangles;
    WaterMask mask; /* the first that the effects need */
    Arena arena;
} Shot;

static Shot shot_of(const Renderer *renderer, const Snapshot *snapshot)
{
    Shot shot = {.renderer = renderer, .view = view_at(renderer, snapshot->time)};
    shot.snapshot = add_wrap_copies(renderer->scene, snapshot, &shot.view, &shot.arena);
    return shot;
}

static RenderRequest request_for(const Shot *shot, Pass pass, Image *image)
{
    return (RenderRequest){.snapshot = &shot->snapshot,
                           .view = shot->view,
                           .pass = pass,
                           .only_water = NO_INDEX,
                           .image = image,
                           .under_front_layers = pass != PASS_COLOR};
}

static bool has_overlays(const Scene *scene)
{
    for (int i = 0; i < scene->layers.count; i++)
        if (scene->layers.items[i].place == PLACE_FRONT) return true;
    return scene->effects.count > 0;
}

/* The effects and the front layers; a Painter of a Shot. */
static void paint_overlays(const void *context, Image *image)
{
    const Shot *shot = context;
    const Renderer *renderer = shot->renderer;
    RenderRequest request = request_for(shot, PASS_COLOR, image);
    effects_apply(renderer->scene, &request, shot->mask, draw_request, renderer, renderer->pool);
    if (renderer->artwork.scene) artwork_draw_front(&renderer->artwork, &shot->view, image, renderer->pool);
}

static void draw_without_film(Shot *shot, Pass pass, Image *image)
{
    const Renderer *renderer = shot->renderer;
    Image fine = {0};
    if (renderer->supersample > 1)
        fine = image_create(
            (ImageShape){renderer->width, renderer->height, image->shape.channels, image->shape.depth});
    RenderRequest request = request_for(shot, pass, fine.samples ? &fine : image);
    request.triangles = &shot->triangles;
    shot->mask = (WaterMask){.water = effects_first_water(renderer->scene)};
    if (pass == PASS_COLOR && renderer->scene->camera.view == VIEW_SIDE && shot->mask.water != NO_INDEX)
        side_view_draw(&renderer->side, &request, &shot->mask);
    else
        draw_request(renderer, &request);
    if (pass == PASS_COLOR) paint_overlays(shot, request.image);
    if (fine.samples) average_downsample(&fine, pass, image, renderer->pool);
    image_free(&fine);
    if (image_holds_floats(image->shape)) floats_to_units(&renderer->scene->export, pass, image);
}

/* The mean of two depths or motions would describe neither surface, so these are never supersampled. */
static void draw_geometric(const Renderer *renderer, const Snapshot *snapshot, const Snapshot *next,
                           Pass pass, Image *image)
{
    Arena arena = {0};
    Viewport view = viewport_covering(camera_rect_at(&renderer->scene->camera, snapshot->time),
                                      image->shape.width, image->shape.height);
    Snapshot with_copies = add_wrap_copies(renderer->scene, snapshot, &view, &arena);
    draw_request(renderer, &(RenderRequest){.snapshot = &with_copies,
                                            .view = view,
                                            .pass = pass,
                                            .only_water = NO_INDEX,
                                            .image = image,
                                            .next = next});
    if (image_holds_floats(image->shape)) floats_to_units(&renderer->scene->export, pass, image);
    arena_free(&arena);
}

void renderer_draw_motion(const Renderer *renderer, const Snapshot *snapshot, const Snapshot *next,
                          Image *image)
{
    draw_geometric(renderer, snapshot, next, PASS_MOTION, image);
}

static void defocus(const Renderer *renderer, double time, Film *film)
{
    const Camera *camera = &renderer->scene->camera;
    Pose pose = camera_pose_at(camera, time);
    PerspectiveCamera pinhole =
        perspective_camera_create(pose.position, pose.target, pose.fov, renderer->width, renderer->height);
    double focus = camera->focus_distance > 0 ? camera->focus_distance
                                              : vector_length(vector_subtract(pose.target, pose.position));
    film_defocus(film, camera->aperture, max_double(focus, LENS_DISTANCE), pinhole.focal, renderer->pool);
}

/* Returns the film at the size that is drawn, without overlays. */
static Film expose(Shot *shot)
{
    const Renderer *renderer = shot->renderer;
    const Camera *camera = &renderer->scene->camera;
    Film film = film_create(renderer->width, renderer->height, renderer->opaque ? 3 : 4, camera_gain(camera));
    if (camera->view == VIEW_PERSPECTIVE && camera->aperture > 0)
        film.depth = NEW_ARRAY(float, (ptrdiff_t)film.columns *film.rows *TILE_PIXELS);
    Image shape_alone = {.shape = film.shape};
    RenderRequest request = request_for(shot, PASS_COLOR, &shape_alone);
    request.triangles = &shot->triangles;
    request.film = &film;
    draw_request(renderer, &request);
    if (film.depth) defocus(renderer, shot->snapshot.time, &film);
    film_bloom(&film, (float)camera->bloom, renderer->pool);
    return film;
}

static void add_exposure(Shot *shot, int instant, int count, bool floats, Film *sum)
{
    const Renderer *renderer = shot->renderer;
    Film fine = expose(shot);
    if (has_overlays(renderer->scene)) film_paint(&fine, paint_overlays, shot, renderer->pool);
    if (count == 1 && renderer->supersample == 1) {
        *sum = fine;
        return;
    }
    ImageShape shape = renderer_shape(renderer, PASS_COLOR);
    if (instant == 0) *sum = film_create(shape.width, shape.height, shape.channels, fine.gain);
    film_accumulate(sum, &fine, instant, count, !floats, renderer->pool);
    film_free(&fine);
}

int64_t renderer_expose(const Renderer *renderer, const Snapshot *snapshot, int instant, int count,
                        bool floats, Film *sum)
{
    Shot shot = shot_of(renderer, snapshot);
    add_exposure(&shot, instant, count, floats, sum);
    arena_free(&shot.arena);
    return shot.triangles;
}

static void draw_color(Shot *shot, Image *image)
{
    const Renderer *renderer = shot->renderer;
    const Camera *camera = &renderer->scene->camera;
    bool floats = image_holds_floats(image->shape), last_step = !floats && renderer->supersample == 1;
    /* No pixel of a plain top view needs another's radiance, so a tile of film at a time is enough. */
    if (!renderer_has_film(renderer) || (last_step && camera->view == VIEW_TOP && camera->bloom == 0)) {
        draw_without_film(shot, PASS_COLOR, image);
        return;
    }
    Film film;
    if (last_step)
        film = expose(shot);
    else
        add_exposure(shot, 0, 1, floats, &film);
    film_develop(&film, image, renderer->pool);
    film_free(&film);
    if (last_step) paint_overlays(shot, image);
}

int64_t renderer_draw(const Renderer *renderer, const Snapshot *snapshot, Image images[PASS_COUNT])
{
    Shot shot = shot_of(renderer, snapshot);
    if (images[PASS_COLOR].samples) draw_color(&shot, &images[PASS_COLOR]);
    for (int pass = PASS_COLOR + 1; pass < PASS_COUNT; pass++)
        if (images[pass].samples && pass_is_geometric((Pass)pass))
            draw_geometric(renderer, snapshot, snapshot, (Pass)pass, &images[pass]);
        else if (images[pass].samples)
            draw_without_film(&shot, (Pass)pass, &images[pass]);
    arena_free(&shot.arena);
    return shot.triangles;
}
