/* One picture for a view to draw. */
#pragma once

#include "render/core/pass.h"
#include "render/core/viewport.h"
#include "scene/scene.h"
#include "snapshot/snapshot.h"

typedef struct {
    const Snapshot *snapshot;
    Viewport view; /* at the snapshot's time */
    Pass pass;
    int only_water;          /* for PASS_MASK: that water and its droplets alone, or NO_INDEX for all */
    Image *image;            /* of the pass's shape */
    int64_t *triangles;      /* unless NULL, a view that draws triangles puts their number there */
    bool under_front_layers; /* for a data pass: they hide the water */
    /* For the colour of a 3D view, which then leaves `image` alone but for its shape. Without one, the top
     * view tone maps each tile as it goes. */
    struct Film *film;
    const Snapshot *next; /* for PASS_MOTION: the next frame, without wrap copies */
} RenderRequest;

static inline bool request_shows(const RenderRequest *request, int water)
{
    return request->only_water == NO_INDEX || request->only_water == water;
}
