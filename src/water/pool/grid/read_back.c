/* Turns a pool's arrays into a Surface. */
#include "water/pool/grid/copy_out_kernel.h"
#include "water/pool/grid/grid.h"
#include "water/pool/grid/measure_kernel.h"

void pool_grid_fetch(const PoolGrid *grid, SurfaceDetail detail)
{
    const SweState *flow = &grid->flow;
    float *fields[] = {flow->height, flow->velocity_x, flow->velocity_y, grid->foam.arrays.cover};
    for (size_t i = 0; i < (detail == DETAIL_ALL ? COUNT_OF(fields) : 1); i++)
        backend_fetch(grid->backend, fields[i], swe_array_bytes(flow));
}

Surface pool_grid_measure(const PoolGrid *grid)
{
    const SweState *flow = &grid->flow;
    tile_cache_flush(grid->cache);
    PoolSums sums = {*flow, grid->rises, grid->energies};
    float peak =
        backend_sweep_for_peak(grid->backend, SWEEP(pool_grid_sum_row), &sums, flow->columns, flow->rows);
    double area = flow->cell_size * flow->cell_size;
    return (Surface){.columns = flow->columns,
                     .rows = flow->rows,
                     .volume =
                         (grid->resting_depths + backend_total(grid->backend, sums.rises, flow->rows)) * area,
                     .energy = backend_total(grid->backend, sums.energies, flow->rows) * area,
                     .peak = peak};
}

void pool_surface_allocate(Surface *surface, SurfaceDetail detail, Arena *arena)
{
    Channel last = detail == DETAIL_ALL ? CHANNEL_FOAM : CHANNEL_DEPTH;
    for (int channel = 0; channel <= (int)last; channel++)
        surface->channels[channel] =
            arena_adopt(arena, memory_allocate(surface_size(surface), sizeof(float)));
}

Surface pool_grid_read_back(const PoolGrid *pool, SurfaceDetail detail, Arena *arena)
{
    Surface surface = pool_grid_measure(pool);
    if (detail == DETAIL_FIGURES) return surface;
    pool_surface_allocate(&surface, detail, arena);
    pool_grid_fetch(pool, detail);
    KERNEL_PICK(pool_grid_copy_out)(&pool->flow, pool->foam.arrays.cover, &surface);
    if (detail == DETAIL_ALL) wetness_read_back(&pool->wetness, pool->backend, &surface, arena);
    return surface;
}
