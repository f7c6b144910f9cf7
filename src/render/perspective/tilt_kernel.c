/* The slope of a pond's surface: its waves, and its material's detail. */
#include "render/perspective/lanes_sight.h"

/* Wider and finer copies of the built-in detail hide its repeats on a lake, and its texels from close by. */
static const float SWELL_SCALE = 5.3f, CLOSE_SCALE = 3.7f;
/* Metres. A wider water counts as a lake. */
static const float LAKE_WIDTH = 60;

LANES_INLINE Tilt tilt_add(Tilt sum, Tilt more, Floats strength)
{
    more = tilt_scale(more, strength);
    return (Tilt){sum.x + more.x, sum.y + more.y, sum.variance + more.variance};
}

/* A copy at another scale is turned a quarter, so that the two never line up. */
static Tilt turned_detail(const Pond *pond, const Vectors *place, Floats footprint, float scale)
{
    Tilt tilt = slopes_at(&pond->detail, place->y * scale, place->x * -scale, footprint * scale);
    return (Tilt){-tilt.y, tilt.x, tilt.variance};
}

Tilt KERNEL(pond_tilt)(const Pond *pond, const Vectors *place, Floats footprint)
{
    const Basin *basin = pond->site->basin;
    Tilt tilt = slopes_at(&pond->waves, place->x, place->y, footprint);
    if (basin->has_open_edge) tilt = tilt_scale(tilt, basin_waviness(basin, place->x, place->y));
    if (!pond->detail.pattern.texels) return tilt;
    float strength = pond->sheet.detail_strength;
    tilt = tilt_add(tilt, slopes_at(&pond->detail, place->x, place->y, footprint), splat(strength));
    if (basin->water->material.detail.image.path) return tilt;
    if (pond->site->endless || basin->rect.right - basin->rect.left > LAKE_WIDTH)
        tilt = tilt_add(tilt, turned_detail(pond, place, footprint, 1 / SWELL_SCALE), splat(0.8f * strength));
    Floats close = lanes_positive(1.0f - footprint * (float)(700 / pond->detail.rect.width));
    if (lanes_any(close > 0.0f))
        tilt = tilt_add(tilt, turned_detail(pond, place, footprint, CLOSE_SCALE), close * (0.4f * strength));
    return tilt;
}
