/* Metaballs (Blinn, 1982): each droplet adds a bump to a field, and the liquid is where the sum passes a
 * threshold. The field is smooth, so it is summed on a coarse lattice, a band at a time, and interpolated
 * only in the tiles that show an outline. */
#pragma once

#include "render/core/bins.h"
#include "render/particles/look.h"

/* A droplet's field, in pixels: FIELD_PEAK * (1 - u^2 - v^2)^4, with u along its velocity. Unlike Blinn's
 * Gaussian, it ends at a finite reach. */
typedef struct {
    Bounds bounds;
    float x, y;
    float along_x, along_y;              /* unit vector */
    float per_head, per_tail, per_width; /* 1 / reach ahead, behind and to the sides */
} Metaball;

/* Makes the field the default threshold at a third of the reach: 175/255 / (8/9)^4. */
#define FIELD_PEAK 1.0992818f

/* A moving droplet grows longer by up to the fraction `max`, and by half of that at `half_speed`. */
typedef struct {
    float max, half_speed;
} Stretching;

/* The velocity is in the unit of `half_speed`. */
Metaball metaball_make(float x, float y, float radius, float velocity_x, float velocity_y,
                       Stretching stretching);

typedef struct {
    Metaball *items;
    size_t count, capacity;
    Tint *tints; /* one for each item, or NULL if none has any */
    size_t tint_capacity;
    int step_shift; /* the lattice has a node every 2^step_shift pixels */
    Bins bins;
} MetaballSet;

/* Drops it if it lies beside a picture of that width. */
static inline void metaballs_add(MetaballSet *set, int width, Metaball ball)
{
    if (ball.bounds.right <= -TILE_WIDTH || ball.bounds.left >= (float)(width + TILE_WIDTH)) return;
    if (set->count == set->capacity)
        set->items = memory_reserve(set->items, &set->capacity, set->count + 1, sizeof ball);
    set->items[set->count++] = ball;
}

/* A set takes all its items from this, or none. */
void metaballs_add_tinted(MetaballSet *set, int width, Metaball ball, Tint tint);

/* Hands the set to `arena`, ready to draw on a lattice fine enough for a radius of `smallest` pixels. */
void metaballs_finish(MetaballSet *set, float smallest, int height, Arena *arena);

/* Node (column, row) lies on the centre of pixel ((column - 1) * step, top + (row - 1) * step). */
typedef struct {
    float *nodes; /* NULL where the band has no droplet; else for the caller to free() */
    int stride, top, step_shift;
    /* For each column of tiles, a bit for each row in which a node may be above 0. The nodes of a column with
     * no bit are undefined. It is freed with `nodes`. */
    uint8_t *touched;
} MetaballBand;

/* The field and its change per pixel. */
typedef struct {
    alignas(64) float value[TILE_PIXELS], slope_x[TILE_PIXELS], slope_y[TILE_PIXELS];
} MetaballTile;

/* The mean Tint of the droplets at each pixel. The colour and its alpha are multiplied by `weight`. */
typedef struct {
    alignas(64) float red[TILE_PIXELS], green[TILE_PIXELS], blue[TILE_PIXELS], alpha[TILE_PIXELS];
    alignas(64) float weight[TILE_PIXELS], fade[TILE_PIXELS];
} TintTile;

/* For a set that has tints. `strength`, unless NULL, scales each pixel's. */
KERNEL_DECLARE(void, metaballs_tint,
               (const MetaballSet *set, const float *strength, const Tile *tile, TintTile *tints));
KERNEL_DECLARE(MetaballBand, metaballs_sum_band, (const MetaballSet *set, int band, int width));
/* Of the nodes in and around the tile. */
KERNEL_DECLARE(Interval, metaballs_range, (const MetaballBand *band, const Tile *tile));
KERNEL_DECLARE(void, metaballs_interpolate,
               (const MetaballBand *band, const Tile *tile, MetaballTile *field));
