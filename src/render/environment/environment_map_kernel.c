#include "render/environment/hdr_panorama.h"
#include "render/environment/lanes_environment_map.h"
#include "render/environment/lanes_panorama.h"
#include "render/texture/lanes_noise.h"

/* Radians. The disc is twice its true size, as glare makes it in a photograph. */
#define SUN_RADIUS 0.01f
#define HAZE_BLUR 0.03f

/* Fractions of the panorama's width and height. */
typedef struct {
    Floats u, v;
} PanoramaUv;

/* The angle of a point whose x and y are not negative: up to a quarter turn. */
LANES_INLINE Floats turns_toward(Floats x, Floats y)
{
    Floats t = (y - x) / (x + y + 1e-12f), t2 = t * t; /* the tangent of the angle past the diagonal */
    return 0.125f + t * (0.159020f - 0.051100f * t2) + t * (t2 * t2) * (0.023270f - 0.006190f * t2);
}

LANES_INLINE PanoramaUv direction_to_uv(const Vectors *direction)
{
    Floats x = lanes_abs(direction->x), y = lanes_abs(direction->y), z = lanes_positive(direction->z);
    Floats turns = turns_toward(x, y);
    turns = lanes_select(direction->x < 0, 0.5f - turns, turns);
    turns = lanes_select(direction->y < 0, 1.0f - turns, turns);
    return (PanoramaUv){lanes_positive(turns),
                        z / (z + 1e-12f + PANORAMA_SQUEEZE * lanes_sqrt(x * x + y * y))};
}

/* Green and blue stay shifted up. */
LANES_INLINE Rgb steps_of(Ints texels)
{
    return (Rgb){lanes_to_floats(texels & CHANNEL_MASK),
                 lanes_to_floats(texels & CHANNEL_MASK << CHANNEL_BITS),
                 lanes_to_floats(texels & CHANNEL_MASK << 2 * CHANNEL_BITS)};
}

LANES_INLINE Rgb hdr_radiance_of(Ints texels)
{
    Ints exponent = texels >> 3 * MANTISSA_BITS & MAX_EXPONENT;
    return rgb_scale((Rgb){lanes_to_floats(texels & MANTISSA_MASK),
                           lanes_to_floats(texels >> MANTISSA_BITS & MANTISSA_MASK),
                           lanes_to_floats(texels >> 2 * MANTISSA_BITS & MANTISSA_MASK)},
                     (Floats)((exponent + (127 - EXPONENT_BIAS)) << 23));
}

/* An HDR sky's steps are its radiance. */
LANES_INLINE Rgb pair_steps(IntPairs pair, Floats weight, Floats across, bool hdr)
{
    Floats second = weight * across;
    return rgb_add_scaled(
        rgb_scale(hdr ? hdr_radiance_of(pair.first) : steps_of(pair.first), weight - second),
        hdr ? hdr_radiance_of(pair.second) : steps_of(pair.second), second);
}

/* The blended steps of one level, times `weight`. */
LANES_INLINE Rgb level_steps(const EnvironmentMap *environment, PanoramaUv uv, Ints level, Floats weight,
                             bool hdr)
{
    Floats scale = (Floats)((127 - level) << 23), width = scale * (float)environment->width,
           height = scale * (float)environment->height;
    Floats x = uv.u * width + (width - 0.5f),
           y = lanes_min(lanes_positive(uv.v * height - 0.5f), height - 1.001f);
    Ints column = lanes_to_ints(x), row = lanes_to_ints(y);
    Ints at = (2 * environment->height - lanes_to_ints(height + height) + row) * environment->stride +
              (column & (lanes_to_ints(width) - 1));
    IntPairs lower = lanes_gather_pairs(environment->texels, at),
             upper = lanes_gather_pairs(environment->texels + environment->stride, at);
    Floats across = x - lanes_to_floats(column), above = (y - lanes_to_floats(row)) * weight,
           below = weight - above;

    return rgb_add(pair_steps(lower, below, across, hdr), pair_steps(upper, above, across, hdr));
}

/* Trilinear lookup, at the mipmap level whose texels are `blur` radians wide. */
LANES_INLINE Rgb steps_at(const EnvironmentMap *environment, PanoramaUv uv, Floats blur, bool hdr)
{
    Floats texels = blur * ((float)environment->width * (float)(1 / TAU));
    Floats level = lanes_clamp(lanes_fast_log2(texels), 0, (float)environment->coarsest - 0.001f);
    Ints finer = lanes_to_ints(level);
    Floats weight = level - lanes_to_floats(finer);
    Rgb steps = level_steps(environment, uv, finer, 1.0f - weight, hdr);
    if (lanes_any(weight > 0)) steps = rgb_add(steps, level_steps(environment, uv, finer + 1, weight, hdr));
    return steps;
}

LANES_INLINE Rgb radiance_at(const EnvironmentMap *environment, PanoramaUv uv, Floats blur)
{
    if (environment->hdr) return steps_at(environment, uv, blur, true);
    Rgb steps = steps_at(environment, uv, blur, false);
    Rgb gamma2 = rgb_multiply(steps, rgb_of(PANORAMA_STEP, PANORAMA_STEP / (1 << CHANNEL_BITS),
                                            PANORAMA_STEP / (1 << 2 * CHANNEL_BITS)));
    return rgb_multiply(gamma2, gamma2);
}

/* Some cells of a lattice in space have a star, which is seen if its cell lies on the sphere. */
static Floats starlight(const EnvironmentMap *environment, Vectors direction, float spread)
{
    Vectors position = vectors_scale(direction, splat(24));
    Ints x = lanes_floor(lanes_clamp(position.x, -99, 99)), y = lanes_floor(lanes_clamp(position.y, -99, 99)),
         z = lanes_floor(lanes_clamp(position.z, -99, 99));
    Words bits = lanes_hash(x, y + z * 256, environment->seed);
    Vectors star = {lanes_to_floats(x) + 0.2f + 0.6f * lanes_hash_slice(bits, 0),
                    lanes_to_floats(y) + 0.2f + 0.6f * lanes_hash_slice(bits, 1),
                    lanes_to_floats(z) + 0.2f + 0.6f * lanes_hash_slice(bits, 2)};
    Vectors miss = vectors_subtract(direction, vectors_normalize(star));
    float radius = max_float(1.3f * spread, 0.001f), per_area = 1 / (radius * radius);
    Floats rank = lanes_square(lanes_square(lanes_hash_slice(bits * 0x2C1B3C6DU >> 10, 1)));
    return lanes_square(lanes_positive(1.0f - vectors_dot(miss, miss) * per_area)) * (0.03f + rank * rank) *
           (0.8e-6f * per_area);
}

static const float SUN_EDGE_BLUR = 0.003f; /* radians */
/* Times its light's colour: enough to be white, and far below the truth. */
static const float SUN_RADIANCE = 12.0f;
static const LinearColor STAR_COLOR = {0.9f, 0.95f, 1, 1};

/* An even disc with the sun's irradiance. One that is narrower than a pixel is spread over it. */
static Rgb hdr_sun_radiance(const SkySun *sun, Vectors direction, float spread)
{
    float radius = max_float(sun->radius, spread);
    Vectors miss = vectors_subtract(direction, vectors_splat(sun->direction));
    Floats disc = lanes_saturate((radius - vectors_length(miss)) / spread + 0.5f);
    return rgb_scale(rgb_splat(linear_from_sky(sun->irradiance)), disc / (radius * radius));
}

/* Foliage is darker than the sky, so the light already there tells whether the sun or a star is hidden. */
Rgb KERNEL(environment_radiance)(const EnvironmentMap *environment, const Lighting *lighting,
                                 const Vectors *direction, float spread)
{
    Rgb light = radiance_at(environment, direction_to_uv(direction), splat(spread));
    if (environment->hdr) return rgb_add(light, hdr_sun_radiance(&environment->hdr->sun, *direction, spread));
    if (!environment->is_sky) return light;
    float night = 1 - smoothstep(0.05f, 0.15f, lighting->brightness);
    if (night > 0) {
        Floats open = lanes_smoothstep(0.5f, 0.9f, light.blue / lighting->zenith.blue) *
                      lanes_smoothstep(0.03f, 0.3f, direction->z);
        light = rgb_add_scaled(light, rgb_splat(STAR_COLOR),
                               starlight(environment, *direction, spread) * open * night);
    }
    if (lighting->key.is_point) return light;
    Vectors miss = vectors_subtract(*direction, vectors_splat(lighting->key.direction));
    Floats disc = lanes_saturate((SUN_RADIUS - vectors_length(miss)) / (spread + SUN_EDGE_BLUR) + 0.5f);
    Floats open = lanes_keep(direction->z >= 0, lanes_smoothstep(0.4f, 1, light.red / lighting->horizon.red));
    return rgb_add_scaled(light, rgb_splat(scenery_sunlight(lighting)), disc * disc * open * SUN_RADIANCE);
}

Rgb KERNEL(environment_prefiltered)(const EnvironmentMap *environment, const Vectors *direction, Floats blur)
{
    return radiance_at(environment, direction_to_uv(direction), blur);
}

Rgb KERNEL(environment_horizon)(const EnvironmentMap *environment, const Vectors *direction)
{
    return radiance_at(environment, (PanoramaUv){direction_to_uv(direction).u, splat(0)}, splat(HAZE_BLUR));
}

Floats KERNEL(environment_alpha)(const EnvironmentMap *environment, const Vectors *direction)
{
    Floats level = lanes_sqrt(lanes_square(direction->x) + lanes_square(direction->y));
    Floats climb = lanes_saturate(4.0f * turns_toward(level, lanes_positive(direction->z)));
    return background_at(environment, direction_to_uv(direction).u, climb).alpha;
}
