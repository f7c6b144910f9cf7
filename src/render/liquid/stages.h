/* The stages that turn a liquid's particles into fields. Lengths are in nodes. */
#pragma once

#include "render/liquid/liquid_field.h"
#include "render/liquid/obstacles.h"

typedef struct {
    Lattice lattice;
    Obstacles obstacles;
    float *scratch[4];
    float node_pixels; /* pixels of the scene from one node to the next */
} Workshop;

/* It keeps out of obstacles, and uses the first scratch field. */
static inline void workshop_blur(const Workshop *shop, float sigma, float *field)
{
    KERNEL_PICK(lattice_blur)(&shop->lattice, &shop->obstacles.runs, sigma, field, shop->scratch[0]);
}

/* `values` are the particles' own, or NULL for 1 each. */
void particles_deposit(const Lattice *lattice, const Particles *particles, const float *values, float weight,
                       float *field);

/* The particles of one run. Each field is 1 in liquid at rest, and a half at its level surface. */
typedef struct {
    const Surface *surface;
    float weight; /* of the run, in a loop */
    float *mass;  /* as the particles leave it on the nodes */
    float *fine;  /* blurred over a particle's width, */
    float *broad; /* and over a cell's */
} Density;

/* Fills in `fine` and `broad`. */
KERNEL_DECLARE(void, density_blur, (const Workshop *shop, const Density *density));
/* Smooths `fine` along the surface, and the further the straighter that is. */
KERNEL_DECLARE(void, density_smooth, (const Workshop *shop, const Density *density));
/* Adds to `sheets` the particles that are too sparse to show in the density. */
KERNEL_DECLARE(void, sheets_add, (const Workshop *shop, const Density *density, float *sheets));
/* Joins the sheets to `fine`, and turns it into a side: from -1 in the air, through 0 at the surface, to 1.
 */
KERNEL_DECLARE(void, density_join, (const Workshop *shop, const Density *density, const float *sheets));
/* Draws that side in where its outline would hold too much. */
void area_limit(const Workshop *shop, const Density *density);
/* Turns a side into the distance inside the surface, in pixels of the scene. */
KERNEL_DECLARE(void, side_to_distance, (const Workshop *shop, float *field));
/* All of those in turn, for one run or for the two of a loop. */
void distance_find(const Workshop *shop, Density *runs, int run_count, LiquidField *field, Arena *arena);

/* The distance grows this deep, and no further. */
#define DISTANCE_LIMIT 42.0f
/* Outside, it falls to minus this many nodes. */
#define DISTANCE_REACH 1.55f

/* Carries that distance level under whatever leans over the surface. */
void overhangs_level(const Workshop *shop, float *distance);
/* Carries that distance across the bodies. `surround` is the share of liquid in a wide space round a node. */
void waterlines_add(const Workshop *shop, const float *surround, float *distance);
/* From that distance: the depth under the surface above, in pixels of the scene. `pocket` may be NULL. */
KERNEL_DECLARE(void, depth_find,
               (const Workshop *shop, const float *distance, const float *pocket, float *depth));
/* Adds one run's foam to `foam`, its foam and bubbles to `cloud`, and its spray to `mist`. */
KERNEL_DECLARE(void, froth_add,
               (const Workshop *shop, const Surface *surface, float weight, float *foam, float *cloud,
                float *mist));

/* How far the air at each node is enclosed by liquid, from 0 to 1. `pocket` must start zeroed. */
KERNEL_DECLARE(void, pockets_find, (const Workshop *shop, const float *surround, float *pocket));
/* Turns the spray that `mist` holds into an opacity. */
void mist_find(const Workshop *shop, float *mist);
/* In pixels of the scene. */
#define HALO_SIGMA 30.0f
void halo_find(const Workshop *shop, LiquidField *field, Arena *arena);
