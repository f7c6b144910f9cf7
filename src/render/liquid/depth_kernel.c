/* Depth is handed down from row to row as light would be. It spreads sideways as it goes, so that neither a
 * wave nor a drop draws a streak to the floor, and under a solid it is that of the liquid beside. */
#include "render/liquid/lanes_lattice.h"
#include "render/liquid/stages.h"

/* The variance of the sideways spread for each pixel of descent, in pixels of the scene. */
static const float SPREAD = 14;
/* Pixels of air that leave 1/e of the depth: a bubble hardly lights what lies under it. */
static const float AIR_LENGTH = 5;
static const float PALE_DEPTH = 38;     /* pixels of the scene */
static const float POCKET_SHADE = 0.6f; /* how much of that paleness enclosed air lacks */

/* An exponential blur each way, of the variance 2 keep / (1 - keep)^2, which ends at obstacles. */
static void spread_row(const int32_t *runs, int columns, float keep, float *row)
{
    float last = row[0];
    for (int i = 1; i < columns; i++)
        row[i] = last = runs[i] == runs[i - 1] ? row[i] * (1 - keep) + last * keep : row[i];
    for (int i = columns - 2; i >= 0; i--)
        row[i] = last = runs[i] == runs[i + 1] ? row[i] * (1 - keep) + last * keep : row[i];
}

void KERNEL(depth_find)(const Workshop *shop, const float *distance, const float *pocket, float *depth)
{
    const Lattice *lattice = &shop->lattice;
    int columns = lattice->columns;
    float step = shop->node_pixels, variance = SPREAD / step;
    float keep = variance / (1 + variance + sqrtf(1 + 2 * variance)),
          in_air = AIR_LENGTH / (AIR_LENGTH + step);
    const float LEAST = 1e-3f; /* keeps the air's depth from turning subnormal */
    for (int first = columns; first < lattice_size(lattice); first += columns) {
        const int32_t *runs = shop->obstacles.runs.along[0] + first;
        Ints deep = {0};
        for (int node = first; node < first + columns; node += LANES) {
            Floats wet = lanes_saturate(0.5f + lanes_load(distance + node) / step);
            if (pocket) wet = lanes_max(wet, lanes_load(pocket + node));
            Floats own =
                lanes_load(depth + node - columns) * lanes_mix(splat(in_air), splat(1), wet) + wet * step;
            lanes_store(depth + node, lanes_max(own, splat(LEAST)));
            deep |= own > 2 * LEAST;
        }
        if (!lanes_any(deep)) continue;
        spread_row(runs, columns, keep, depth + first);
        obstacles_bridge_row(runs, columns, depth + first);
    }
    /* Liquid that is near open air, at any slope, is as pale as that under a level surface. */
    for (int node = 0; node < lattice_size(lattice); node += LANES) {
        Floats kept = smoothstep_each(-12, PALE_DEPTH, lanes_load(distance + node));
        if (pocket) kept = lanes_mix(kept, splat(1), POCKET_SHADE * lanes_load(pocket + node));
        lanes_store(depth + node, lanes_load(depth + node) * kept);
    }
}
