/* Turns a scene's props, and a snapshot's bodies and swimmers, into primitives. */
#pragma once

#include "render/objects/primitives.h"
#include "render/texture/flipbook.h"

/* The pixels a metre at a point, or 0 if nothing within `reach` of it can show. */
typedef double (*ScaleAt)(const void *camera, Vector position, double reach);

/* `images` has a texture for each body. */
Primitives primitives_gather(const Scene *scene, const Snapshot *snapshot, const Flipbook *images,
                             const TracedMeshes *meshes, ScaleAt scale_at, const void *camera, Arena *arena);
