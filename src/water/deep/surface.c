#include "water/deep/surface.h"

#include <string.h>

#include "water/deep/state.h"
#include "water/dispersion/flow.h"

static float bed_at(const Water *settings, int column, int row)
{
    size_t cell = (size_t)row * (size_t)settings->columns + (size_t)column;
    return (float)(map_at(&settings->bed, cell) - settings->level);
}

static bool is_land(const Deep *deep, int column, int row)
{
    return wave_field_is_land(deep->waves, column, row) && !walls_hold(deep->walls, column, row);
}

/* Bilinear between the cells of water around the position. */
WaterSample deep_sample(const WaterState *water, double x, double y)
{
    const Deep *deep = (const Deep *)water;
    const WaveField *waves = deep->waves;
    const Water *settings = water->settings;
    CellCorners corners = cells_corners(cells_along_x(settings), cells_along_y(settings), x, y);
    WaterSample sum = {0};
    float wet = 0;
    for (int corner = 0; corner < CELL_CORNERS; corner++) {
        int column = corners.column[corner], row = corners.row[corner];
        if (is_land(deep, column, row)) continue;
        float weight = corners.weight[corner], height = waves->height[row * waves->stride + column],
              flow_x = 0, flow_y = 0;
        if (!walls_hold(deep->walls, column, row)) wave_field_cell_flow(waves, column, row, &flow_x, &flow_y);
        wet += weight;
        sum.height += weight * height;
        sum.depth += weight * max_float(height - bed_at(settings, column, row), 0);
        sum.flow_x += weight * flow_x;
        sum.flow_y += weight * flow_y;
    }
    if (wet < 0.5f) return (WaterSample){0};
    return (WaterSample){sum.height / wet, sum.depth / wet, sum.flow_x / wet, sum.flow_y / wet};
}

/* A trough that reaches the bed bares it. */
static void read_depths(const Deep *deep, const Surface *surface)
{
    size_t cell = 0;
    for (int j = 0; j < surface->rows; j++)
        for (int i = 0; i < surface->columns; i++, cell++) {
            if (is_land(deep, i, j)) continue;
            float bed = bed_at(deep->water.settings, i, j);
            surface->height[cell] = max_float(surface->height[cell], bed);
            surface->depth[cell] = surface->height[cell] - bed;
        }
}

/* No wave runs up the land, so it stays dry. */
static void read_wetness(const WaveField *waves, const Surface *surface)
{
    size_t cell = 0;
    for (int j = 0; j < surface->rows; j++)
        for (int i = 0; i < surface->columns; i++, cell++)
            surface->wetness[cell] = bed_at(waves->setup.grid, i, j) < 0;
}

/* Only water with land has a depth channel. Pages that stay zero are never touched. */
Surface deep_read_back(const WaterState *water, Arena *arena)
{
    const Deep *deep = (const Deep *)water;
    const WaveField *waves = deep->waves;
    WaveTotals totals = wave_field_totals(waves);
    Surface surface = {.columns = water->settings->columns,
                       .rows = water->settings->rows,
                       .volume = deep->resting_volume + totals.volume,
                       .energy = totals.energy,
                       .peak = waves->peak};
    if (water->detail == DETAIL_FIGURES) return surface;
    size_t cells = surface_size(&surface);
    surface.height = ARENA_ARRAY(arena, float, cells);
    for (ptrdiff_t j = 0; waves->moving && j < surface.rows; j++)
        memcpy(surface.height + j * surface.columns, waves->height + j * waves->stride,
               (size_t)surface.columns * sizeof(float));
    walls_blend(deep->walls, surface.height, surface.columns);
    if (deep->has_land) {
        surface.depth = ARENA_ARRAY(arena, float, cells);
        read_depths(deep, &surface);
    }
    if (water->detail != DETAIL_ALL) return surface;
    for (int channel = CHANNEL_FLOW_X; channel <= CHANNEL_FOAM; channel++)
        surface.channels[channel] = ARENA_ARRAY(arena, float, cells);
    if (waves->moving) wave_field_read_flow(waves, surface.flow_x, surface.flow_y, surface.columns);
    if (water->settings->bed.highest >= water->settings->level) {
        surface.wetness = ARENA_ARRAY(arena, float, cells);
        read_wetness(waves, &surface);
    }
    if (deep->foamy) memcpy(surface.foam, deep->foam, cells * sizeof(float));
    return surface;
}
