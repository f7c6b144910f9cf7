#include "water/liquid/particles/transfer.h"

#include "water/liquid/particles/particles_kernel.h"
#include "water/liquid/particles/parts.h"
#include "water/liquid/particles/sort.h"
#include "water/liquid/solids/collide.h"

/* A particle reaches the rows beside its own, so bands this far apart never add to the same cell. */
enum { MIN_BAND_ROWS = 2, MAX_BANDS = 2 * MAX_PARTICLE_PARTS };

typedef struct {
    const Liquid *liquid;
    int start[MAX_BANDS + 1]; /* each band's first particle */
    int count;
    size_t parity;
} Bands;

static void splat_band(void *context, size_t index)
{
    const Bands *bands = context;
    const int *start = bands->start + 2 * index + bands->parity;
    KERNEL_PICK(liquid_splat)(bands->liquid, start[0], start[1]);
}

/* Whole rows, with about as many particles in each band. */
static void cut_bands(Bands *bands)
{
    const Liquid *liquid = bands->liquid;
    int total = liquid->cell_start[liquid->size], parts = particle_parts(total);
    int wanted = parts == 1 ? 1 : 2 * parts;
    for (int row = 1, top = 0; row < liquid->rows && bands->count + 1 < wanted; row++) {
        int start = liquid->cell_start[(ptrdiff_t)row * liquid->stride];
        if (row - top < MIN_BAND_ROWS || start < total / wanted * (bands->count + 1)) continue;
        bands->start[++bands->count] = start;
        top = row;
    }
    bands->start[++bands->count] = total;
}

void liquid_particles_to_grid(Liquid *liquid, const NearColliders *colliders, ThreadPool *threads)
{
    liquid_sort(liquid, threads);
    liquid_activate(liquid, colliders, threads);
    Bands bands = {.liquid = liquid};
    cut_bands(&bands);
    for (; bands.parity < 2; bands.parity++)
        thread_pool_run(threads, ((size_t)bands.count + 1 - bands.parity) / 2, splat_band, &bands);
}

static float carry_and_arrive(const Liquid *liquid, int first, int end)
{
    KERNEL_PICK(liquid_carry)(liquid, first, end);
    return KERNEL_PICK(liquid_arrive)(liquid, first, end);
}

void liquid_move_particles(Liquid *liquid, const NearColliders *colliders, ThreadPool *threads)
{
    if (liquid->mover_count) {
        particles_run(liquid, liquid->count, KERNEL_PICK(liquid_carry), threads);
        movers_stop_particles(liquid, colliders, threads);
    }
    ParticleFunction last = liquid->mover_count ? KERNEL_PICK(liquid_arrive) : carry_and_arrive;
    liquid->fastest = sqrtf(particles_run(liquid, liquid->count, last, threads));
    liquid->sorted = false;
}
