/* How the points of the world move from one frame to the next, for the motion pass. */
#pragma once

#include "render/common3d/scene_resources.h"
#include "render/core/request.h"
#include "render/objects/gather.h"
#include "render/water/water_fields.h"

typedef struct {
    const Primitives *objects;
    Primitives later;        /* the same ones, at the next frame */
    WaterFields *now, *next; /* for each of the scene's waters */
    float seconds;
} Movement;

/* `scale_at` and `camera` are those with which `objects` were gathered. */
Movement movement_create(const SceneResources *resources, const RenderRequest *request,
                         const Primitives *objects, ScaleAt scale_at, const void *camera, Arena *arena);

/* Metres by which a point on one of the primitives moves. */
Vector movement_of_primitive(const Movement *movement, size_t index, Vector point);
