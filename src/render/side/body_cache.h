/* Draws the side view's bodies, and keeps the tiles in which they stand still. A tile is found again by a
 * hash of the lights and of the bodies that touch it, so frames may come in any order and from any thread. */
#pragma once

#include "render/particles/sprites.h"
#include "render/solids/shapes.h"

typedef struct BodyCache BodyCache;

/* For pictures of the size of `view`. It holds at most 16 MB. */
BodyCache *body_cache_create(const Scene *scene, Viewport view, Arena *arena);

/* The bodies of one frame. */
typedef struct {
    BodyCache *cache;
    const ShapeList *polygons;
    const Sprites *sprites;
    uint64_t lights_key;
} BodyFrame;

/* The sprites share the polygons' view and lights. */
BodyFrame body_frame_create(BodyCache *cache, const ShapeList *polygons, const Sprites *sprites);
/* The tile must be clear. */
void bodies_draw(const BodyFrame *frame, Tile *tile);
