/* What the top and perspective views both prepare once for a scene. */
#pragma once

#include "render/objects/mesh/traced_mesh.h"
#include "render/particles/liquids.h"
#include "render/texture/flipbook.h"
#include "render/water/water_constants.h"

typedef struct {
    const Scene *scene;
    ThreadPool *pool;
    WaterSet waters;
    Liquids liquids;
    Flipbook *body_images;
    TracedMeshes meshes;
    ImageTexture *emitter_images;
} SceneResources;

SceneResources scene_resources_create(const Scene *scene, bool for_color, ThreadPool *pool, Arena *arena);
