/* The top view: height-field water seen from straight above, with its floor refracted through it. */
#pragma once

#include "render/backdrop/backdrop.h"
#include "render/common3d/ground_cache.h"
#include "render/common3d/scene_resources.h"
#include "render/core/request.h"
#include "render/shadows/relief.h"

typedef struct {
    SceneResources resources;
    const Artwork *artwork;
    BackdropSource background;
    Backdrop backdrop; /* has no source under the default sky, where ground lies around the water */
    bool has_walls;
    const Relief *reliefs; /* of each water, for the colour pass */
    GroundCache ground;
} TopView;

void top_view_init(TopView *top, const Artwork *artwork, Viewport view, bool for_color, ThreadPool *pool,
                   Arena *arena);
void top_view_draw(const TopView *top, const RenderRequest *request);
