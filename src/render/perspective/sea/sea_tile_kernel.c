#include "render/perspective/sea/lanes_sea.h"

/* Of the shift's Jacobian. Where the surface folds over, its slope would be endless. */
static const float MIN_DETERMINANT = 0.3f;

typedef struct {
    SplineTile height, shift_x, shift_y, whitecaps;
} Sampled;

/* The slope after the shift D is J^-T grad h, where J = I + grad D. */
LANES_INLINE Ints shifted_slopes(const SeaTileJob *job, const Sampled *sampled, int at)
{
    Floats x = lanes_load(sampled->height.slope_x + at) * job->per_x,
           y = lanes_load(sampled->height.slope_y + at) * job->per_y;
    Floats xx = 1.0f + lanes_load(sampled->shift_x.slope_x + at) * job->per_x,
           xy = lanes_load(sampled->shift_x.slope_y + at) * job->per_y,
           yx = lanes_load(sampled->shift_y.slope_x + at) * job->per_x,
           yy = 1.0f + lanes_load(sampled->shift_y.slope_y + at) * job->per_y;
    Floats scale = 1.0f / lanes_max(xx * yy - xy * yx, splat(MIN_DETERMINANT));
    return slopes_encode((yy * x - yx * y) * scale, (xx * y - xy * x) * scale);
}

LANES_INLINE void store_texels(const MipTexture *texture, int x, int y, Ints texels)
{
    uint32_t *row = mip_texture_row(texture, texture->finest, (size_t)y);
    lanes_store_ints(row + x, texels);
    if (x == 0) row[1 << texture->finest] = row[0];
}

void KERNEL(sea_tile_fill_band)(void *sea_tile_job, size_t band)
{
    const SeaTileJob *job = sea_tile_job;
    int side = 1 << job->slopes.finest;
    Viewport square = {side, side, side, 0, 0};
    float per_metre = 1 / job->metres;
    Sampled sampled = {0};
    for (int y = band_top(band); y < band_bottom(band, side); y += TILE_HEIGHT)
        for (int x = 0; x < side; x += TILE_WIDTH) {
            KERNEL(spline_sample)(&job->height, &square, x, y, SPLINE_SLOPES, &sampled.height);
            if (job->shift_x.field.values) {
                KERNEL(spline_sample)(&job->shift_x, &square, x, y, SPLINE_SLOPES, &sampled.shift_x);
                KERNEL(spline_sample)(&job->shift_y, &square, x, y, SPLINE_SLOPES, &sampled.shift_y);
            }
            if (job->whitecaps.field.values)
                KERNEL(spline_sample)(&job->whitecaps, &square, x, y, SPLINE_VALUE, &sampled.whitecaps);
            for (int at = 0; at < TILE_PIXELS; at += LANES) {
                int column = x + at % TILE_WIDTH, row = y + at / TILE_WIDTH;
                store_texels(&job->slopes, column, row, shifted_slopes(job, &sampled, at));
                store_texels(&job->heights, column, row,
                             slopes_encode(lanes_load(sampled.height.value + at) * per_metre,
                                           lanes_load(sampled.whitecaps.value + at)));
                store_texels(&job->forward_shifts, column, row,
                             slopes_encode(lanes_load(sampled.shift_x.value + at) * per_metre,
                                           lanes_load(sampled.shift_y.value + at) * per_metre));
            }
        }
}

/* The water at x came from q = x - D(q), which a fixed-point iteration finds. */
void KERNEL(sea_tile_invert_band)(void *sea_tile_job, size_t band)
{
    const SeaTileJob *job = sea_tile_job;
    int side = 1 << job->shifts.finest;
    SlopeMipmap forward = {.texture = job->forward_shifts};
    Ints level = splat_int(forward.texture.finest);
    float to_u = job->metres * job->per_x, to_v = job->metres * job->per_y;
    for (int row = band_top(band); row < band_bottom(band, side); row++)
        for (int column = 0; column < side; column += LANES) {
            Floats u = (lanes_to_floats(lanes_count_from(column)) + 0.5f) / (float)side,
                   v = splat(((float)row + 0.5f) / (float)side), x = splat(0), y = splat(0);
            for (int step = 0; step < SHIFT_ITERATIONS; step++) {
                SlopeMoments shift = pair_at(&forward, u - x * to_u, v - y * to_v, level);
                x = shift.x;
                y = shift.y;
            }
            store_texels(&job->shifts, column, row, slopes_encode(x, y));
        }
}
