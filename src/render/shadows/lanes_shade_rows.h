/* Shade varies slowly over most of a picture, so rows share it wherever they lie close together. */
#pragma once

#include "render/objects/lanes_rows.h"
#include "render/shadows/lanes_shadows.h"

typedef struct {
    Ints known;
    Vectors position;
    Shade shade;
} TracedShade;

typedef struct {
    const Shadows *shadows;
    bool in_rows; /* false: the vectors are scattered, and each is traced */
    TracedShade traced[TRACED_VECTORS];
} ShadeRows;

LANES_INLINE void shade_rows_begin(ShadeRows *rows, const Shadows *shadows, bool in_rows)
{
    rows->shadows = shadows;
    rows->in_rows = in_rows;
    for (int i = 0; i < TRACED_VECTORS; i++)
        rows->traced[i].known = splat_int(0);
}

/* As shade_at, for the tile's vector `v`. Take them in shade_rows_order. */
Shade KERNEL(shade_in_rows)(ShadeRows *rows, int v, const Receiver *receiver);
