/* The endless sea is a patchwork of copies of the tile, each moved by its own random offset, with the rect
 * itself as one patch. In the seams between patches the copies are summed with weights whose squares add up
 * to 1. The waves are Gaussian, so that keeps their height and their spectrum (Heitz and Neyret,
 * "High-Performance By-Example Noise using a Histogram-Preserving Blending Operator", 2018). */
#include "render/perspective/sea/lanes_sea.h"
#include "render/texture/lanes_noise.h"

/* In tiles. A patch and both its seams fit in one tile, so that nothing in it repeats. Only the patches in
 * line with the rect are longer. */
static const float PATCH = 0.58f, SEAM = 0.21f;

/* Along one axis: a patch, and the weights of that and the next. */
typedef struct {
    Ints patch;
    Floats weights[2];
} PatchSpan;

LANES_INLINE PatchSpan patch_span(Floats coordinate, double start, double length)
{
    Floats tiles = lanes_clamp((coordinate - (float)start) * (float)(1 / length), -1e9f, 1e9f);
    Floats patches = (tiles - lanes_saturate(tiles) * (1 - PATCH)) * (1 / (PATCH + SEAM));
    Ints patch = lanes_floor(patches);
    Floats next = lanes_smoothstep(PATCH / (PATCH + SEAM), 1, patches - lanes_to_floats(patch)),
           own = 1.0f - next;
    if (!lanes_any(next > 0.0f)) return (PatchSpan){patch, {own, next}};
    Floats scale = 1.0f / lanes_sqrt(own * own + next * next);
    return (PatchSpan){patch, {own * scale, next * scale}};
}

/* `sum` gathers the shift in its x and y. */
LANES_INLINE void add_copy(SeaPoint *sum, const SeaTile *tile, Floats x, Floats y, Floats weight,
                           const SeaFootprint *footprint, bool with_slope)
{
    if (tile->shifts.texture.texels) {
        SlopeMoments shift =
            moments_scale(smooth_pair_at(&tile->shifts, x, y, footprint->size), splat(tile->metres));
        x -= shift.x;
        y -= shift.y;
        sum->x += shift.x * weight;
        sum->y += shift.y * weight;
    }
    SlopeMoments pair = with_slope ? smooth_pair_at(&tile->heights, x, y, footprint->size)
                                   : slope_mipmap_at(&tile->heights, x, y, footprint->size);
    sum->height += pair.x * tile->metres * weight;
    sum->foam += pair.y * weight * weight;
    if (with_slope)
        sum->slope = moments_add(sum->slope, KERNEL(slope_over)(&tile->slopes, x, y, footprint), weight);
}

void KERNEL(sea_at)(const SeaSurface *sea, Floats x, Floats y, const SeaFootprint *footprint, bool with_slope,
                    SeaPoint *point)
{
    Rect rect = sea->tile.heights.rect;
    PatchSpan across = patch_span(x, rect.x, rect.width), down = patch_span(y, rect.y, rect.height);
    point->x = point->y = point->height = point->foam = splat(0);
    point->slope = (SlopeMoments){splat(0), splat(0), splat(0)};
    for (int corner = 0; corner < 4; corner++) {
        Floats weight = across.weights[corner & 1] * down.weights[corner >> 1];
        if (!lanes_any(weight > 0.0f)) continue;
        Ints column = across.patch + (corner & 1), row = down.patch + (corner >> 1);
        Words bits = lanes_hash(column, row, sea->seed) & lanes_unsigned((column | row) != 0);
        add_copy(point, &sea->tile, x + lanes_hash_slice(bits, 0) * sea->scatter_x,
                 y + lanes_hash_slice(bits, 1) * sea->scatter_y, weight, footprint, with_slope);
    }
    point->x = x - point->x;
    point->y = y - point->y;
}
