/* The perspective view: height-field water and its surroundings, from above or below. */
#pragma once

#include "render/core/request.h"
#include "render/perspective/geometry/setup.h"

/* Pictures of this size are the quickest to draw. */
void perspective_view_init(PerspectiveView *view, const Scene *scene, int width, int height, ThreadPool *pool,
                           Arena *arena);
void perspective_view_draw(const PerspectiveView *view, const RenderRequest *request);
