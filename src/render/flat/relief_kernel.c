#include "render/flat/relief.h"

#include "base/lanes_maths.h"

static void add_detail(const Relief *relief, const Spline *detail, int x, int y, SplineOrder order,
                       float *slopes, float *bends)
{
    SplineTile fine;
    float strength = relief->sheet->detail_strength;
    KERNEL(spline_sample)
    (detail, &relief->view, x, y, order == SPLINE_BEND ? SPLINE_SLOPES : SPLINE_VALUE, &fine);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        lanes_store(slopes + at, lanes_load(slopes + at) + lanes_load(fine.value + at) * strength);
        if (order != SPLINE_BEND) continue;
        Floats bend =
            lanes_square(lanes_load(fine.slope_x + at)) + lanes_square(lanes_load(fine.slope_y + at));
        lanes_store(bends + at, lanes_load(bends + at) + bend * (strength * strength));
    }
}

void KERNEL(relief_sample)(const Relief *relief, int x, int y, SplineOrder order, ReliefTile *tile)
{
    KERNEL(spline_sample)(&relief->height, &relief->view, x, y, order, &tile->surface);
    KERNEL(spline_sample)
    (&relief->bed, &relief->view, x, y, order == SPLINE_BEND ? SPLINE_SLOPES : SPLINE_VALUE, &tile->bed);
    float level = (float)relief->sheet->basin->water->level;
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        lanes_store(tile->depth + at,
                    (level - lanes_load(tile->bed.value + at)) + lanes_load(tile->surface.value + at));
    if (order == SPLINE_VALUE || relief->sheet->detail_strength <= 0) return;
    add_detail(relief, &relief->detail_x, x, y, order, tile->surface.slope_x, tile->surface.bend);
    add_detail(relief, &relief->detail_y, x, y, order, tile->surface.slope_y, tile->surface.bend);
}
