/* The side view: spring rows and their droplets as one body of liquid, over bodies and the background. */
#pragma once

#include "render/backdrop/backdrop.h"
#include "render/core/request.h"
#include "render/core/water_mask.h"
#include "render/particles/liquids.h"
#include "render/side/body_cache.h"
#include "render/solids/solid_layer.h"
#include "render/texture/flipbook.h"

typedef struct {
    const Scene *scene;
    ThreadPool *pool;
    BackdropSource background;
    Backdrop backdrop;
    Liquids liquids;
    Flipbook *body_images;
    ImageTexture *emitter_images;
    SolidLayer solids;
    ShapeLook *polygon_looks; /* one a body */
    BodyCache *body_cache;
} SideView;

void side_view_init(SideView *side, const Artwork *artwork, Viewport view, ThreadPool *pool, Arena *arena);
/* Unless `mask` is NULL, the colour pass also draws that if it can on its way. The caller frees it. */
void side_view_draw(const SideView *side, const RenderRequest *request, WaterMask *mask);
