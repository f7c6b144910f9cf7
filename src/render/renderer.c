#include "render/renderer.h"

#include <stdlib.h>

#include "render/core/wrap_copies.h"
#include "render/perspective/perspective_view.h"
#include "render/post/average.h"
#include "render/post/effects/effects.h"
#include "render/side/side_view.h"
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
        perspective_view_init(&renderer->perspective, scene, renderer->height, pool, &renderer->arena);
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
        side_view_draw(&renderer->side, request);
    else if (renderer->scene->camera.view == VIEW_PERSPECTIVE)
        perspective_view_draw(&renderer->perspective, request);
    else
        top_view_draw(&renderer->top, request);
}

int64_t renderer_draw(const Renderer *renderer, const Snapshot *snapshot, Image images[PASS_COUNT])
{
    Viewport view = view_at(renderer, snapshot->time);
    int64_t triangles = 0;
    Arena arena = {0};
    Snapshot with_copies = add_wrap_copies(renderer->scene, snapshot, &view, &arena);
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        if (!images[pass].samples) continue;
        ImageShape shape = images[pass].shape;
        Image fine = {0};
        if (renderer->supersample > 1)
            fine = image_create((ImageShape){renderer->width, renderer->height, shape.channels, shape.depth});
        RenderRequest request = {
            &with_copies,      view, (Pass)pass, NO_INDEX, fine.samples ? &fine : &images[pass], &triangles,
            pass != PASS_COLOR};
        draw_request(renderer, &request);
        if (pass == PASS_COLOR)
            effects_apply(renderer->scene, &request, draw_request, renderer, renderer->pool);
        if (pass == PASS_COLOR && renderer->artwork.scene)
            artwork_draw_front(&renderer->artwork, &view, request.image, renderer->pool);
        if (fine.samples) average_downsample(&fine, (Pass)pass, &images[pass], renderer->pool);
        image_free(&fine);
    }
    arena_free(&arena);
    return triangles;
}
