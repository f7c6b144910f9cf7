#include "render/texture/slope_mipmap.h"

#include "render/texture/lanes_slope_mipmap.h"

void KERNEL(slope_mipmap_fill_band)(void *slope_mipmap_job, size_t band)
{
    const SlopeMipmapJob *job = slope_mipmap_job;
    int side = 1 << job->texture.finest;
    Viewport square = {side, side, side, 0, 0};
    bool given = job->second.field.values;
    SplineTile first, second;
    const float *along_x = given ? first.value : first.slope_x,
                *along_y = given ? second.value : first.slope_y;
    for (int y = band_top(band); y < band_bottom(band, side); y += TILE_HEIGHT)
        for (int x = 0; x < side; x += TILE_WIDTH) {
            KERNEL(spline_sample)(&job->first, &square, x, y, given ? SPLINE_VALUE : SPLINE_SLOPES, &first);
            if (given) KERNEL(spline_sample)(&job->second, &square, x, y, SPLINE_VALUE, &second);
            for (int at = 0; at < TILE_PIXELS; at += LANES) {
                int row = y + at / TILE_WIDTH;
                Ints texels = slopes_encode(lanes_load(along_x + at) * job->scale_x,
                                            lanes_load(along_y + at) * job->scale_y);
                lanes_store_ints(mip_texture_row(&job->texture, job->texture.finest, (size_t)row) + x +
                                     at % TILE_WIDTH,
                                 texels);
            }
        }
}
