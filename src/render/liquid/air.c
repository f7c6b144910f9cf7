/* What shows in the air round a liquid. */
#include <string.h>

#include "render/liquid/stages.h"

/* A picture carries the lattice's border on to its own, so that must be clear. */
static void fade_at_border(const Lattice *lattice, float *field)
{
    enum { CLEAR = 3, FADE = 8 };
    for (int row = 0; row < lattice->rows; row++) {
        int upright = min_int(row, lattice->rows - 1 - row);
        for (int column = 0; column < lattice->columns; column++) {
            int border = min_int(min_int(column, lattice->columns - 1 - column), upright);
            if (border < CLEAR + FADE)
                field[row * lattice->columns + column] *= (float)max_int(border - CLEAR, 0) / FADE;
        }
    }
}

static const float MIST_OPACITY = 0.45f, HALF_MIST = 0.14f, MIN_MIST = 0.004f;
static const float MIST_SIGMA = 5; /* nodes */

void mist_find(const Workshop *shop, float *mist)
{
    workshop_blur(shop, MIST_SIGMA, mist);
    for (int node = 0; node < lattice_size(&shop->lattice); node++) {
        float density = max_float(mist[node] - MIN_MIST, 0);
        mist[node] = MIST_OPACITY * density / (density + HALF_MIST);
    }
    obstacles_extend(&shop->obstacles, &shop->lattice, 0, mist);
    fade_at_border(&shop->lattice, mist);
}

static const float NEAR_HALO_SIGMA = 8; /* pixels of the scene */
/* Over a level surface it is as bright as a spring row's. */
static const float WIDE_HALO = 4.2f, NEAR_HALO = 2.4f;

void halo_find(const Workshop *shop, LiquidField *field, Arena *arena)
{
    const Lattice *lattice = &shop->lattice;
    float *near = field->halo = lattice_field(lattice, arena), *wide = shop->scratch[1];
    for (int node = 0; node < lattice_size(lattice); node++)
        near[node] =
            shop->obstacles.walls[node] > 0 ? clamp_float(field->distance[node] / field->reach + 1, 0, 1) : 0;
    KERNEL_PICK(lattice_blur)(lattice, NULL, NEAR_HALO_SIGMA / shop->node_pixels, near, shop->scratch[0]);
    memcpy(wide, near, (size_t)lattice_size(lattice) * sizeof *wide);
    KERNEL_PICK(lattice_blur)(lattice, NULL, HALO_SIGMA / shop->node_pixels, wide, shop->scratch[0]);
    for (int node = 0; node < lattice_size(lattice); node++)
        near[node] = NEAR_HALO * near[node] + WIDE_HALO * wide[node];
    fade_at_border(lattice, near);
}
