#include "water/pool/tracers/foam.h"

#include <stdlib.h>

#include "water/pool/settings.h"
#include "water/pool/swe/scheme.h"

static const double SMALLEST_RADIUS = 1.5; /* cells */
static const double DRY_FADING = 4;        /* times as fast, on land that the water has left */
static const double THINNING = 0.01;       /* lost outright in each lifetime, so that it ends at zero */

Foam foam_create(const Water *settings, const SweState *flow, Backend *backend)
{
    Foam foam = {.settings = settings, .flow = flow, .arrays.cover = swe_array(flow, backend)};
    foam.arrays.halfway = swe_array(flow, backend);
    foam.arrays.old_height = swe_array(flow, backend);
    foam.arrays.row_covered = backend_allocate(backend, (size_t)flow->rows, 1, 0);
    foam.arrays.row_halfway = backend_allocate(backend, (size_t)flow->rows, 1, 0);
    return foam;
}

void foam_add(Foam *foam, TileCache *cache, double x, double y, double radius, double amount)
{
    const SweState *flow = foam->flow;
    double cells = radius / flow->cell_size, reach = max_double(cells, SMALLEST_RADIUS);
    double per_square = 1 / (reach * reach);
    amount *= pool_settings(foam->settings)->foam_amount * cells * cells * per_square;
    if (!(amount > 0)) return;
    CellAxis along_x = cells_along_x(foam->settings), along_y = cells_along_y(foam->settings);
    double center_x = cells_coordinate(along_x, x), center_y = cells_coordinate(along_y, y);
    CellSpan across = cells_near(along_x, center_x, reach), down = cells_near(along_y, center_y, reach);
    Bathymetry water = swe_bathymetry(flow, foam->settings);
    tile_cache_edit(cache, across, down);
    foam->added = true;
    float *cover = foam->arrays.cover;
    bool *cut_off = cut_off_cells(&water, across, down, x, y);
    for (int j = down.first; j < down.first + down.count; j++) {
        int row = cells_within(along_y, j);
        double row_weight = 1 - (j - center_y) * (j - center_y) * per_square;
        foam->arrays.row_covered[row] = true;
        for (int i = across.first; i < across.first + across.count; i++) {
            ptrdiff_t cell = row * flow->stride + cells_within(along_x, i);
            double weight = row_weight - (i - center_x) * (i - center_x) * per_square;
            if (cut_off && cut_off[(j - down.first) * across.count + i - across.first]) continue;
            if (weight > 0 && flow->height[cell] > flow->bed[cell])
                cover[cell] = (float)min_double(cover[cell] + amount * weight * weight, 1);
        }
    }
    free(cut_off);
}

void foam_step(Foam *foam, double seconds, Backend *backend)
{
    const PoolSettings *settings = pool_settings(foam->settings);
    const SweState *flow = foam->flow;
    if (settings->foam_amount == 0) return;
    if (!foam->started) backend_copy(backend, foam->arrays.old_height, flow->height, swe_array_bytes(flow));
    foam->started = true;
    double lives = min_double(seconds / settings->foam_life, 100);
    FoamStep step = {.foam = foam->arrays,
                     .flow = *flow,
                     .carrier = foam->carrier ? *foam->carrier : (SweState){0},
                     .every_row =
                         foam->added && backend->for_device, /* foam_add marks only the host's rows */
                     .amount = (float)settings->foam_amount,
                     .shift_per_speed = (float)(-(float)seconds / flow->cell_size),
                     .per_metre = (float)(1 / flow->cell_size),
                     .seconds = (float)seconds,
                     .decay_wet = (float)portable_exp(-lives),
                     .decay_dry = (float)portable_exp(-DRY_FADING * lives),
                     .thinning = (float)(THINNING * lives)};
    foam->added = false;
    backend_sweep(backend, SWEEP(foam_advect_x_row), &step, flow->columns, flow->rows);
    backend_sweep(backend, SWEEP(foam_finish_row), &step, flow->columns, flow->rows);
}
