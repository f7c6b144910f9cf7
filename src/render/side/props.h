/* What is drawn singly in the side view: bodies, sprite particles and bubbles. */
#pragma once

#include "render/bins.h"
#include "render/lamps.h"
#include "render/side/side_view.h"

typedef enum { PROP_BODY, PROP_IMAGE, PROP_DROP, PROP_BUBBLE } PropKind;

/* In pixels. */
typedef struct {
    Bounds bounds;
    PropKind kind;
    float x, y, half_width, half_height;
    float cosine, sine; /* of its turn */
    Paint color;        /* straight alpha; linear for a body, else sRGB */
    const Body *body;
    const Image *image;
    uint32_t seed;
} Prop;

typedef struct {
    Prop *items;
    size_t count, capacity;
    Bins bins;
} Props;

/* Behind the liquid, in the colour pass alone. */
Props props_for_bodies(const SideView *side, const Shot *shot, Arena *arena);
/* In front of it. The mask has the sprites too. */
Props props_for_particles(const SideView *side, const Shot *shot, Arena *arena);

KERNEL_DECLARE(void, prop_draw, (const Prop *prop, Lamps lamps, bool antialias, Tile *tile));
