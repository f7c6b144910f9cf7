#include "water/dispersion/domain.h"

#include "base/simd/simd.h"

/* A sponge takes waves up to about its own width. That is a share of the rect's longer side, in cells. */
enum { NARROWEST_SPONGE = 32, WIDEST_SPONGE = 96, SPONGES_A_SIDE = 5 };
/* Its rate at the far end, over the frequency of a wave as long as it is wide. */
static const double SPONGE_STRENGTH = 1.2;
/* For each unit of friction: the share of its amplitude that a wave of 2π cells loses in a radian. */
static const double VISCOUS_LOSS = 0.1;

/* The next count whose transform is quick. */
static int smooth_count(int count)
{
    for (;; count++) {
        int rest = count;
        for (int factor = 2; factor <= 5; factor++)
            while (rest % factor == 0)
                rest /= factor;
        if (rest == 1) return count;
    }
}

static DomainAxis axis_create(const WaveFieldSetup *setup, int cells, const Edge ends[2], Arena *arena)
{
    DomainAxis axis = {.count = cells, .wraps = ends[0] == EDGE_WRAP};
    bool open_before = ends[0] != EDGE_WALL, open_after = ends[1] != EDGE_WALL;
    if (axis.wraps || !(open_before || open_after)) return axis;
    const Water *grid = setup->grid;
    int width =
        clamp_int(max_int(grid->columns, grid->rows) / SPONGES_A_SIDE, NARROWEST_SPONGE, WIDEST_SPONGE);
    axis.count = smooth_count(cells + (open_before + open_after) * width);
    axis.before = open_before ? (axis.count - cells) / (1 + open_after) : 0;
    double rate = SPONGE_STRENGTH * dispersion_frequency(&setup->dispersion, TAU / (width * grid->cell_size));
    float *sponge = ARENA_ARRAY(arena, float, axis.count);
    for (int i = 0; i < axis.count; i++) {
        int beyond = max_int(axis.before - i, i + 1 - axis.before - cells);
        double inside = clamp_double((double)beyond / width, 0, 1);
        sponge[i] =
            beyond > 0 ? (float)portable_exp(-min_double(rate * setup->seconds * inside * inside, 20)) : 1;
    }
    axis.sponge = sponge;
    return axis;
}

WaveDomain domain_create(const WaveFieldSetup *setup, Arena *arena)
{
    const Water *grid = setup->grid;
    WaveDomain domain = {.setup = setup,
                         .x = axis_create(setup, grid->columns, grid->edges + SIDE_LEFT, arena)};
    domain.y = axis_create(setup, grid->rows, grid->edges + SIDE_TOP, arena);
    domain.stride = pad_to_lanes(domain.x.count) + MAX_LANES;
    domain.height = domain_array(&domain, arena);
    domain.potential = domain_array(&domain, arena);
    domain.frequency = dispersion_frequency(&setup->dispersion, 0.5 / grid->cell_size);
    domain.kinetic = domain_sums(&domain, arena);
    return domain;
}

float *domain_array(const WaveDomain *domain, Arena *arena)
{
    return ARENA_ARRAY(arena, float, domain->stride *(domain->y.count + 2)) + domain->stride;
}

RowSums domain_sums(const WaveDomain *domain, Arena *arena)
{
    return (RowSums){.strands = ARENA_ARRAY(arena, float, (size_t)domain->y.count *MAX_LANES)};
}

double domain_total(const WaveDomain *domain, RowSums sums)
{
    double total = 0;
    for (int row = 0; row < domain->y.count; row++)
        total = row_sums_onto(total, sums, row);
    return total;
}

WaveDamping domain_damping(const WaveDomain *domain)
{
    const WaveFieldSetup *setup = domain->setup;
    double frequency = dispersion_frequency(&setup->dispersion, 1 / setup->grid->cell_size);
    return (WaveDamping){setup->friction / 2, setup->friction * VISCOUS_LOSS * frequency};
}
