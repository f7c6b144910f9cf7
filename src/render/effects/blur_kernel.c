/* A bell-shaped blur whose radius follows drifting noise: one sweep across, then one down. */
#include "render/effects/lanes_pattern.h"

enum { MOST_TAPS = 32 }; /* on each side; a wider blur skips pixels */

LANES_INLINE Rgba shade_blur(const Stage *stage, const Spot *spot)
{
    Floats calm =
        lanes_smoothstep(-0.5f, 0.5f, pattern_noise(stage, spot, NOISE_CELLS / 2, NOISE_CELLS / 2).x);
    Floats radius = stage->radius * spot->fade * (1.0f - calm * (float)stage->effect->variation);
    Floats narrowness = 1.0f / (radius + 1.0f), total = splat(1);
    int reach = floor_within(ceilf(stage->radius), 0, IMAGE_SIDE_LIMIT),
        stride = max_int(divide_up(reach, MOST_TAPS), 1);
    Rgba sum = spot->color;
    for (int distance = stride; distance <= reach; distance += stride) {
        Floats bell = lanes_square(lanes_positive(1.0f - lanes_square(narrowness * (float)distance)));
        if (!lanes_any(bell > 0)) break;
        for (int offset = -distance; offset <= distance; offset += 2 * distance) {
            Ints x = index_around(lanes_count_from(spot->column + (stage->sweep ? 0 : offset)),
                                  stage->image->shape.width, stage->tiling.x);
            Ints y = index_around(splat_int(spot->row + (stage->sweep ? offset : 0)),
                                  stage->image->shape.height, stage->tiling.y);
            Floats weight = stage->mask ? lanes_keep(mask_bytes(stage->mask, x, y) == 255, bell) : bell;
            sum = rgba_add(sum, rgba_scale(image_texels(stage->before, x, y), weight));
            total += weight;
        }
    }
    return rgba_mix(spot->color, rgba_scale(sum, 1.0f / total), spot->water);
}

void KERNEL(blur_rows)(const Stage *stage, int top, int bottom)
{
    stage_shade(stage, top, bottom, shade_blur);
}
