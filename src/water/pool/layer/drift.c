#include "water/pool/layer/drift.h"

#include <string.h>

#include "water/common/rows.h"

static const double SLOWEST_SHIFT = 1e-5; /* cells in a step; a slower flow is still */
enum { MAX_SUBSTEPS = 32 };               /* each carries the waves a cell at most */
static const double FADE_RATE = 8;        /* a second, at the water's edge */

Drift drift_create(const WaveField *waves, Arena *arena)
{
    const WaveDomain *domain = wave_field_domain(waves);
    Drift drift = {.pass.domain = domain};
    float **arrays[] = {&drift.flow_x, &drift.flow_y, &drift.weight, &drift.pass.halfway[0],
                        &drift.pass.halfway[1]};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        *arrays[i] = domain_array(domain, arena);
    float *bed = domain_array(domain, arena);
    for (int j = 0; j < domain->y.count; j++) {
        float *line = bed + j * domain->stride;
        for (int i = 0; i < domain->x.count; i++)
            line[i] = wave_field_is_land(waves, i - domain->x.before, j - domain->y.before) ? 1 : -1;
        drift_fill_ghost_cells(line, domain->x);
    }
    drift.ponds = ponds_find(domain, bed, arena);
    drift.pass.bed = waves->bed ? bed : NULL;
    drift.pass.flow_x = drift.flow_x;
    drift.pass.flow_y = drift.flow_y;
    drift.pass.weight = drift.weight;
    drift.pass.loss = (float)(1 - portable_exp(-min_double(FADE_RATE * waves->setup.seconds, 20)));
    return drift;
}

/* A sponge takes the values of the rect's nearest cell. */
static void continue_outward(const WaveDomain *domain, const float *values, ptrdiff_t stride, float *target)
{
    const Water *grid = domain->setup->grid;
    for (int j = 0; j < domain->y.count; j++, target += domain->stride) {
        const float *line = values + clamp_int(j - domain->y.before, 0, grid->rows - 1) * stride;
        for (int i = 0; i < domain->x.before; i++)
            target[i] = line[0];
        memcpy(target + domain->x.before, line, (size_t)grid->columns * sizeof *line);
        for (int i = domain->x.before + grid->columns; i < domain->x.count; i++)
            target[i] = line[grid->columns - 1];
    }
}

void drift_step(const Drift *drift, const Carrier *carrier, ThreadPool *threads)
{
    DriftPass pass = drift->pass;
    const WaveDomain *domain = pass.domain;
    int columns = domain->x.count, rows = domain->y.count;
    double cells_per_speed = domain->setup->seconds / domain->setup->grid->cell_size;
    double shift = carrier->fastest * cells_per_speed;
    if (shift > SLOWEST_SHIFT) {
        int substeps = floor_within(shift + 1, 1, MAX_SUBSTEPS);
        pass.shift_per_speed = (float)(-cells_per_speed / substeps);
        continue_outward(domain, carrier->flow_x, carrier->stride, drift->flow_x);
        continue_outward(domain, carrier->flow_y, carrier->stride, drift->flow_y);
        for (int substep = 0; substep < substeps; substep++) {
            rows_for_each(columns, rows, KERNEL_PICK(drift_along_y_row), &pass, threads);
            rows_for_each(columns, rows, KERNEL_PICK(drift_along_x_row), &pass, threads);
        }
    }
    continue_outward(domain, carrier->weight, carrier->stride, drift->weight);
    rows_for_each(columns, rows, KERNEL_PICK(drift_fade_row), &pass, threads);
    ponds_remove_means(&drift->ponds, domain->height);
}
