#include "render/backdrop/sky.h"

#include "base/memory.h"
#include "render/core/lanes_color.h"
#include "render/texture/lanes_noise.h"

/* Coordinates are fractions of the picture's width and height. */
static const float HORIZON = 0.52f;

typedef struct {
    int banks;        /* clouds across a picture of the default shape */
    float base, rise; /* where their flat undersides lie, and how far the tallest climb */
    float gaps, haze;
    uint32_t seed;
} CloudLayer;

static const CloudLayer CLOUD_LAYERS[] = {
    {9, 0.47f, 0.10f, 0.02f, 0.55f, 31},
    {5, 0.36f, 0.17f, -0.16f, 0.28f, 12},
    {3, 0.19f, 0.20f, -0.24f, 0.05f, 58},
};

static Rgb clear_sky(Floats y)
{
    Floats height = lanes_saturate(1.0f - y * (1 / HORIZON));
    Rgb low = rgb_mix(rgb_of(0.84f, 0.93f, 0.98f), rgb_of(0.53f, 0.77f, 0.97f),
                      lanes_smoothstep(-0.1f, 0.55f, height));
    return rgb_mix(low, rgb_of(0.25f, 0.54f, 0.90f), lanes_smoothstep(0.15f, 1.3f, height));
}

/* Above zero inside a cloud. `x` counts banks, and `lift` is the height over the base in rises. */
static Floats cloud_density(const CloudLayer *layer, int banks, Floats x, Floats lift)
{
    Floats bulk = lanes_tiled_noise(x, splat(0.5f), banks, 0, layer->seed) * 0.9f + layer->gaps + 0.3f;
    Floats billows = lanes_fractal_noise(x * 3.0f, lift * 2.0f, banks * 3, 0, 5, layer->seed);
    return bulk + billows * 0.26f - lanes_positive(lift) * 0.9f -
           lanes_square(lanes_positive(0.1f - lift)) * 9.0f;
}

static const float CLOUD_EDGE = -0.03f; /* the density at which a cloud starts to show */

static Rgb add_clouds(Rgb sky, const CloudLayer *layer, float aspect, Floats x, Floats y)
{
    Floats lift = (layer->base - y) / layer->rise;
    if (lift[0] < -0.4f || lift[0] > 1.6f) return sky;
    int banks = floor_within((float)layer->banks * aspect * 0.6f + 0.5f, 1, 4096);
    x *= (float)banks;
    Floats density = cloud_density(layer, banks, x, lift);
    if (!lanes_any(density > CLOUD_EDGE)) return sky;
    Floats toward_sun = cloud_density(layer, banks, x - 0.03f, lift + 0.09f);
    Floats lit = lanes_saturate(0.42f + (density - toward_sun) * 3.2f + lift * 0.55f);
    Rgb cloud = rgb_mix(rgb_of(0.74f, 0.82f, 0.93f), rgb_of(1, 0.995f, 0.98f), lit);
    return rgb_mix(sky, cloud, lanes_smoothstep(CLOUD_EDGE, 0.17f, density) * (1 - layer->haze));
}

void KERNEL(sky_paint_row)(void *image, size_t row)
{
    const Image *sky = image;
    float width = (float)sky->shape.width, height = (float)sky->shape.height;
    Floats y = splat(((float)row + 0.5f) / height);
    Rgb clear = clear_sky(y);
    for (int column = 0; column < sky->shape.width; column += LANES) {
        Floats x = (lanes_to_floats(lanes_count_from(column)) + 0.5f) / width;
        Rgb color = clear;
        for (size_t i = 0; i < COUNT_OF(CLOUD_LAYERS); i++)
            color = add_clouds(color, &CLOUD_LAYERS[i], width / height, x, y);
        Ints pixels = rgb_pack(color);
        memcpy(image_row(sky, (int)row) + 4 * (size_t)column, &pixels,
               4 * (size_t)min_int(LANES, sky->shape.width - column));
    }
}
