#include "water/pool/forcing/wave_machine.h"

#include <stdlib.h>

#include "scene/timing.h"
#include "water/pool/swe/scheme.h"

WavePump wave_pump_create(const WaveMachine *settings, const Water *water, const SweState *flow, double start)
{
    WavePump pump = {.settings = settings,
                     .water = water,
                     .start = start,
                     .across = coverage_along(cells_along_x(water), settings->rect.x, settings->rect.width),
                     .down = coverage_along(cells_along_y(water), settings->rect.y, settings->rect.height)};
    for (int j = pump.down.first; j < pump.down.end; j++)
        for (int i = pump.across.first; i < pump.across.end; i++)
            if (flow->bed[j * flow->stride + i] < WALL_HEIGHT)
                pump.cells += coverage_of(pump.across, i) * coverage_of(pump.down, j);
    return pump;
}

/* The depth that it should have added by `time`. */
static double wave_pump_depth(const WavePump *pump, double time)
{
    const WaveMachine *settings = pump->settings;
    double eased = clamp_double((time - pump->start) / settings->period, 0, 1);
    double turns = cycle_phase(time, 1 / settings->period) + settings->phase / 360;
    return settings->stroke * eased * eased * (3 - 2 * eased) * sin_turns(turns);
}

/* Returns the change that was made, which rounding or the bed may have cut. */
static double cell_raise(SweState *flow, ptrdiff_t cell, double change)
{
    float before = flow->height[cell];
    flow->height[cell] = max_float((float)(before + change), flow->bed[cell]);
    return (double)flow->height[cell] - before;
}

/* Takes `wanted` from all the water that is joined to the pump's, a like fraction of every cell's depth.
 * Returns the change. */
static double draw_down(const WavePump *pump, SweState *flow, TileCache *cache, double wanted)
{
    CellSpan across = {0, flow->columns}, down = {0, flow->rows};
    tile_cache_edit(cache, across, down);
    Bathymetry water = swe_bathymetry(flow, pump->water);
    Rect rect = pump->settings->rect;
    bool *cut_off = cut_off_cells(&water, across, down, rect.x + rect.width / 2, rect.y + rect.height / 2);
    double depths = 0, change = 0;
    for (ptrdiff_t j = 0, index = 0; j < flow->rows; j++)
        for (ptrdiff_t cell = j * flow->stride; cell < j * flow->stride + flow->columns; cell++, index++)
            if (!cut_off || !cut_off[index]) depths += flow->height[cell] - flow->bed[cell];
    double fraction = depths > 0 ? min_double(wanted / depths, 1) : 0;
    for (ptrdiff_t j = 0, index = 0; j < flow->rows; j++)
        for (ptrdiff_t cell = j * flow->stride; cell < j * flow->stride + flow->columns; cell++, index++)
            if (!cut_off || !cut_off[index])
                change += cell_raise(flow, cell, fraction * (flow->bed[cell] - flow->height[cell]));
    free(cut_off);
    return change;
}

void wave_pump_run(WavePump *pump, SweState *flow, TileCache *cache, double time)
{
    if (pump->cells == 0 || time <= pump->start) return;
    tile_cache_edit(cache, (CellSpan){pump->across.first, pump->across.end - pump->across.first},
                    (CellSpan){pump->down.first, pump->down.end - pump->down.first});
    double change = wave_pump_depth(pump, time) - pump->added / pump->cells, missing = 0;
    for (int j = pump->down.first; j < pump->down.end; j++) {
        double row_change = change * coverage_of(pump->down, j);
        for (int i = pump->across.first; i < pump->across.end; i++) {
            ptrdiff_t cell = j * flow->stride + i;
            if (flow->bed[cell] >= WALL_HEIGHT) continue;
            double own = row_change * coverage_of(pump->across, i);
            missing += max_double(flow->bed[cell] - flow->height[cell] - own, 0);
            pump->added += cell_raise(flow, cell, own);
        }
    }
    /* A machine that has sucked its own rect dry would otherwise fill the pool. */
    if (missing > 0) pump->added += draw_down(pump, flow, cache, missing);
}
