/* How others see a deep layer. */
#include <string.h>

#include "water/dispersion/flow.h"
#include "water/pool/layer/deep_layer.h"

/* Bilinear between the wet cells around the position. */
WaterSample deep_layer_sample(const Layer *layer, double x, double y)
{
    const DeepLayer *self = (const DeepLayer *)layer;
    const WaveField *waves = self->waves;
    CellCorners corners = cells_corners(cells_along_x(self->settings), cells_along_y(self->settings), x, y);
    WaterSample sum = {0};
    float wet = 0;
    for (int corner = 0; corner < CELL_CORNERS; corner++) {
        ptrdiff_t column = corners.column[corner], row = corners.row[corner];
        float share = self->carrier.weight[row * self->carrier.stride + column];
        if (share == 0) continue;
        float height = waves->height[row * waves->stride + column], flow_x = 0, flow_y = 0;
        if (self->sea) height += self->wind_height[row * self->settings->columns + column];
        if (!wave_field_is_land(waves, (int)column, (int)row))
            wave_field_cell_flow(waves, (int)column, (int)row, &flow_x, &flow_y);
        wet += corners.weight[corner];
        share *= corners.weight[corner];
        sum.height += share * height;
        sum.flow_x += share * flow_x;
        sum.flow_y += share * flow_y;
    }
    return wet > 0 ? (WaterSample){sum.height / wet, 0, sum.flow_x / wet, sum.flow_y / wet} : sum;
}

Surface deep_layer_read_back(Layer *layer, SurfaceDetail detail, Arena *arena)
{
    DeepLayer *self = (DeepLayer *)layer;
    const WaveField *waves = self->waves;
    const SweState *ripples = &self->ripples.flow;
    double wind_squares = 0;
    for (ptrdiff_t j = 0; j < ripples->rows; j++) {
        float *heights = ripples->height + j * ripples->stride;
        memcpy(heights, waves->height + j * waves->stride, (size_t)ripples->columns * sizeof(float));
        for (int i = 0; self->sea && i < ripples->columns; i++) {
            float rise = self->wind_height[j * ripples->columns + i],
                  shown = rise * self->carrier.weight[j * ripples->stride + i];
            heights[i] += rise;
            wind_squares += shown * shown;
        }
    }
    walls_blend(self->walls, ripples->height, ripples->stride);
    if (detail == DETAIL_ALL)
        wave_field_read_flow(waves, ripples->velocity_x, ripples->velocity_y, ripples->stride);
    WaveTotals totals = wave_field_totals(waves);
    /* Half of a wave's energy is in its height. */
    totals.energy += ripples->gravity * wind_squares * ripples->cell_size * ripples->cell_size;
    Surface surface = {
        .columns = ripples->columns, .rows = ripples->rows, .volume = totals.volume, .energy = totals.energy};
    upsample_read_back(layer->pool, &self->ripples, detail, &surface, arena);
    return surface;
}
