#include "render/renderer.h"

#include <stdlib.h>

#include "render/side/side_view.h"

struct Renderer {
    SideView side;
    Arena arena;
};

Renderer *renderer_create(const Scene *scene, int width, int height, ThreadPool *pool)
{
    Renderer *renderer = NEW(Renderer);
    side_view_init(&renderer->side, scene, width, height, pool, &renderer->arena);
    return renderer;
}

void renderer_free(Renderer *renderer)
{
    if (!renderer) return;
    arena_free(&renderer->arena);
    free(renderer);
}

ImageShape renderer_shape(const Renderer *renderer, Pass pass)
{
    (void)pass;
    const Viewport *view = &renderer->side.backdrop.view;
    return (ImageShape){view->width, view->height, renderer->side.scenery.opaque ? 3 : 4, 8};
}

void renderer_draw(const Renderer *renderer, const Snapshot *snapshot, Image images[PASS_COUNT])
{
    if (images[PASS_COLOR].samples) side_view_draw(&renderer->side, snapshot, &images[PASS_COLOR]);
}
