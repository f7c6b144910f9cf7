/* What the top and perspective views both prepare once for a scene. */
#pragma once

#include "render/flat/basin.h"
#include "render/liquids.h"
#include "render/texture.h"

typedef struct {
    const Scene *scene;
    ThreadPool *pool;
    Basins basins;
    Liquids liquids;
    Texture *body_images, *emitter_images;
} Setting;

Setting setting_create(const Scene *scene, ThreadPool *pool, Arena *arena);
