/* The surface of a sea: the wind's waves, with wakes and ripples on them. */
#include "render/perspective/geometry/lanes_sea_hit.h"
#include "render/texture/lanes_noise.h"

/* Gusts roughen the sea in patches, which are drawn out along the wind. */
static const float GUST_LENGTH = 110, GUST_WIDTH = 55; /* metres */
static const float GUST_STRENGTH = 0.3f;               /* of the finer slopes, for each octave */
static const float WIDE_GUSTS = 6.3f; /* times the size of the others; they show only far off */

LANES_INLINE Floats gust_at(const PerspectiveWater *water, Floats x, Floats y, Floats footprint)
{
    const WaterConstants *constants = water->placement->constants;
    Floats along = along_wind(constants, x, y) * (1 / GUST_LENGTH),
           across = across_wind(constants, x, y) * (1 / GUST_WIDTH);
    Floats distance = lanes_abs(x - (float)water->viewpoint.x) + lanes_abs(y - (float)water->viewpoint.y);
    Floats near =
        lanes_smoothstep(GUST_WIDTH, 2 * GUST_WIDTH, distance); /* a nearer gust has no edge in sight */
    if (!lanes_any(near > 0.0f)) return splat(1);
    near *= lanes_tiled_noise(along, across, 0, 0, water->sea.seed) *
            lanes_positive(1.0f - footprint * (3 / GUST_WIDTH));
    Floats far = lanes_smoothstep(GUST_LENGTH, 3 * GUST_LENGTH, distance);
    if (!lanes_any(far > 0.0f)) return 1.0f + near * GUST_STRENGTH;
    Floats wide = lanes_tiled_noise(along * (1 / WIDE_GUSTS), across * (1 / WIDE_GUSTS), 0, 0, 3) * far *
                  lanes_positive(1.0f - footprint * (3 / GUST_WIDTH / WIDE_GUSTS));
    return 1.0f + (near + wide) * GUST_STRENGTH;
}

/* Far waves stand up toward the eye, so a pixel lies on them as if it came down this much more steeply. */
static const float FACING_SLOPE = 0.11f;
static const float MIN_RISE = 0.025f; /* bounds a pixel's length on the back of a wave */
static const float SHARPNESS = 0.85f; /* a mipmap's texels blur over more than their width */

/* `rise` is the sine of the angle between the ray and the surface. */
LANES_INLINE SeaFootprint footprint_of(const Vectors *direction, Floats width, Floats rise)
{
    Floats length = width / lanes_clamp(rise, MIN_RISE, 1);
    Floats offset = (length - width) * 0.27f;
    return (SeaFootprint){lanes_max(width, length * 0.36f) * SHARPNESS, direction->x * offset,
                          direction->y * offset};
}

void KERNEL(sea_hit_at)(const PerspectiveWater *water, const Vectors *position, const Vectors *direction,
                        Floats width, SeaHit *hit)
{
    const SeaSurface *sea = &water->sea;
    SeaFootprint footprint = footprint_of(direction, width, lanes_abs(direction->z) + FACING_SLOPE);
    SeaPoint *point = &hit->waves;
    KERNEL(sea_at)(sea, position->x, position->y, &footprint, true, point);
    Floats wakes = wake_fade(sea, point->x, point->y);
    if (lanes_any(wakes > 0.0f)) {
        if (sea->wakes.values)
            point->slope =
                moments_add(point->slope,
                            slope_mipmap_at(&water->waves, point->x, point->y, footprint.size * 2.0f), wakes);
        if (sea->wake_foam.values) point->foam += field_at(&sea->wake_foam, point->x, point->y) * wakes;
    }
    Floats facing = point->slope.x * direction->x + point->slope.y * direction->y - direction->z;
    footprint = footprint_of(direction, width, lanes_abs(facing) + MIN_RISE);
    Floats gust = gust_at(water, position->x, position->y, footprint.size);
    point->slope.variance *= gust * gust;
    SlopeMoments ripples = KERNEL(ripples_at)(&water->ripples, point->x, point->y, &footprint);
    SlopeMoments slope = moments_add(point->slope, ripples, gust);
    hit->slope = water->detail.texture.texels
                     ? KERNEL(add_detail_slope)(water, slope, position, footprint.size)
                     : slope;
    hit->footprint = footprint.size;
}
