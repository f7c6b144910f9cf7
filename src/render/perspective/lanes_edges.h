/* Adaptive anti-aliasing: more samples wherever neighbours differ in id or depth. */
#pragma once

#include "render/perspective/geometry/lanes_trace.h"

/* A pixel's four samples are two pairs: one that lies up and down it, and one that lies across. */
enum { PAIR_UPRIGHT, PAIR_LEVEL, SAMPLE_PAIRS };

typedef struct {
    uint32_t rows[SAMPLE_PAIRS][TILE_HEIGHT]; /* a bit for each pixel of a tile that needs the pair */
} EdgePixels;

/* Returns whether the tile has any. */
bool KERNEL(edges_find)(const PerspectiveFrame *frame, const Tile *tile, EdgePixels *edges);
/* Draws them again. */
void KERNEL(edges_smooth)(const PerspectiveFrame *frame, const EdgePixels *edges, PrimaryRays *scratch,
                          Tile *tile);
