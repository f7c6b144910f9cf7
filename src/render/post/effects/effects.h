/* The scene's effects, applied in order to the finished colour picture of any view. */
#pragma once

#include "base/os/thread_pool.h"
#include "render/core/request.h"
#include "render/core/water_mask.h"

/* Draws a RenderRequest. Effects ask it for the mask of each water that they cover. */
typedef void (*DrawFunction)(const void *context, const RenderRequest *request);

/* The first water that an effect covers, or NO_INDEX. */
int effects_first_water(const Scene *scene);
/* `mask` may be drawn already. This frees it. */
void effects_apply(const Scene *scene, const RenderRequest *request, WaterMask mask, DrawFunction draw,
                   const void *context, ThreadPool *pool);
