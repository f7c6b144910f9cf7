/* The air that a splash drives under water: first a cavity, and then a cloud of bubbles. */
#include "render/lighting/lanes_lights.h"
#include "render/splash/lanes_lathe.h"
#include "render/splash/lanes_splash.h"
#include "render/water/lanes_bubbles.h"

/* The cosine of water's critical angle, 48.6 degrees. Past it, a wall of air is a perfect mirror. */
static const float CRITICAL_COSINE = 0.66f;
static const float CLEAR_WALL = 0.3f; /* the opacity of the rest, which its ripples frost */

/* Returns the lanes that look into it from its mouth. */
static Ints add_cavity(const SplashShape *splash, const Rays *rays, Rgb light, SplashHits *hits)
{
    Floats distance = lathe_cross(splash, &splash->cavity, rays).first;
    Ints crossed = distance < NO_CROSSING;
    if (!lanes_any(crossed)) return crossed;
    LathePoint point = lathe_point(&splash->cavity, rays, lanes_keep(crossed, distance));
    Floats swell = lathe_noise(point.bearing, 11, point.along * 9.0f, splash->seed + 8);
    Floats ribs = lathe_noise(point.bearing + swell * 0.01f, 46, point.along * 4.0f, splash->seed + 9);
    Vectors normal = lathe_bump(&point, ribs * 0.5f, swell * 0.6f);
    Floats facing = vectors_dot(normal, rays->direction),
           rising = rays->direction.z - 2.0f * facing * normal.z;
    Floats mirror = 1.0f - lanes_smoothstep(CRITICAL_COSINE, CRITICAL_COSINE + 0.2f, lanes_abs(facing));
    /* It mirrors the bright surface, or the dim depths. */
    Rgb seen = rgb_mix(rgb_scale(rgb_splat(splash->optics->shallow), splat(0.45f)), rgb_of(1.3f, 1.3f, 1.3f),
                       lanes_smoothstep(-0.75f, 0.2f, rising + ribs * 0.4f));
    Floats outward = vectors_dot(point.normal, rays->direction);
    Floats opacity =
        lanes_mix(splat(CLEAR_WALL), splat(0.9f), mirror) * lanes_saturate(lanes_abs(outward) * 6.0f);
    /* From the air it is a well of dark water, streaked with what has been dragged down its wall. */
    Ints within = crossed & (outward > 0.0f);
    Rgb well = rgb_scale(
        rgb_whiten(rgb_splat(splash->optics->shallow), lanes_smoothstep(0.15f, 0.9f, ribs + swell * 0.4f)),
        0.12f + 0.4f * lanes_square(lanes_square(point.along)));
    seen = rgb_select(within, well, seen);
    opacity = lanes_select(within, splat(0.9f), opacity) * splash->open;
    hits->color = rgba_select(crossed, rgba_premultiply(rgb_multiply(seen, light), opacity), hits->color);
    hits->distance = lanes_select(crossed, distance, hits->distance);
    return within;
}

static const float CLOUD_THICKNESS = 1.3f; /* optical, through the middle of the densest */
/* Light scatters many times in a cloud, and takes on the liquid's colour. Single bubbles stay white. */
static const float CLOUD_WHITENESS = 0.4f;
static const float CLUMPS_PER_WIDTH = 11;
enum { BUBBLE_LAYERS = 3 };
static const float BUBBLES_PER_WIDTH[BUBBLE_LAYERS] = {52, 30, 15};

/* The density is 1 - r^2 in the cloud's own measure, which has an integral along a ray. Billows and single
 * bubbles lie on the upright plane through its axis that the ray faces. */
static void add_cloud(const SplashShape *splash, const Rays *rays, Rgb light, Floats shown, SplashHits *hits)
{
    const BubbleCloud *cloud = &splash->cloud;
    Vectors o = rays->origin, d = rays->direction;
    float per_radius = 1 / cloud->radius, per_height = 1 / cloud->half_height, per_width = 1 / splash->width;
    Vectors from = {o.x * per_radius, o.y * per_radius, (o.z - cloud->z) * per_height};
    Vectors along = {d.x * per_radius, d.y * per_radius, d.z * per_height};
    Floats pace_squared = vectors_dot(along, along), middle = -vectors_dot(from, along) / pace_squared;
    Vectors nearest = vectors_add(from, vectors_scale(along, middle));
    Floats peak = 1.0f - vectors_dot(nearest, nearest);
    Ints within = (peak > 0.0f) & (rays->limit > 0.0f);
    if (!lanes_any(within)) return;
    peak = lanes_positive(peak);
    Floats pace = lanes_sqrt(pace_squared), half = lanes_sqrt(peak);
    Floats enter = lanes_min(lanes_max(-middle * pace, -half), half),
           leave = lanes_max(lanes_min((rays->limit - middle) * pace, half), enter);
    within &= leave > enter;
    if (!lanes_any(within)) return;
    Floats amount =
        0.75f * (peak * (leave - enter) - (leave * leave * leave - enter * enter * enter) * (1.0f / 3));

    Floats level = lanes_sqrt(d.x * d.x + d.y * d.y + 1e-12f);
    Floats side = lanes_clamp((o.x * d.y - o.y * d.x) / level * per_width, -99, 99);
    Floats up =
        lanes_clamp(((o.z - splash->z) * level - (o.x * d.x + o.y * d.y) * d.z / level) * per_width, -99, 99);
    Floats billow =
        lanes_fractal_noise(side * 2.6f, (up - cloud->rise * 0.7f) * 2.0f, 0, 0, 4, splash->seed + 10);
    Floats thickness = lanes_positive(amount * (0.85f + 1.3f * billow) +
                                      billow * 0.4f * lanes_saturate(amount * 8.0f) - 0.1f);
    Floats distance = lanes_positive(middle + 0.5f * enter / pace),
           pixel = (rays->width + rays->spread * distance) * per_width + 1e-6f;
    Floats clumps =
        lanes_fractal_noise(side * CLUMPS_PER_WIDTH, (up - cloud->rise) * CLUMPS_PER_WIDTH, 0, 0, 2,
                            splash->seed + 11) *
        lanes_saturate(1.5f - pixel * (2 * CLUMPS_PER_WIDTH)); /* they fade before they can flicker */
    thickness *= lanes_positive(1.0f + 1.6f * clumps);
    Floats opacity = 1.0f - lanes_exp(thickness * (-CLOUD_THICKNESS * cloud->density * cloud->density));
    Rgb tint =
        rgb_whiten(rgb_splat(splash->optics->shallow), lanes_saturate(CLOUD_WHITENESS + 0.7f * clumps));
    Rgba color = rgba_premultiply(
        rgb_scale(rgb_multiply(light, tint), 1.15f + 0.45f * nearest.z + 0.7f * billow), opacity);
    Floats crowding = lanes_sqrt(lanes_positive(amount) * cloud->density) * (0.9f + billow);
    for (int i = 0; i < BUBBLE_LAYERS; i++) { /* the larger rise faster */
        float count = BUBBLES_PER_WIDTH[i];
        Bubble bubble =
            bubble_at((side + billow * 0.015f) * count, (up - cloud->rise * (0.7f + 0.5f * (float)i)) * count,
                      crowding, pixel * count, splash->seed + (uint32_t)i);
        Floats glint = bubble_glint(bubble, splat(0), splat(1));
        color = rgba_over(
            rgba_premultiply(rgb_scale(light, 1.6f + 0.9f * bubble.y + 2.0f * glint),
                             bubble.coverage * lanes_saturate(0.2f + 0.75f * bubble_rim(bubble) + glint)),
            color);
    }
    color = rgba_scale(color, shown);
    within &= color.alpha > 0.0f;
    hits->color = rgba_select(within, rgba_over(color, hits->color), hits->color);
    hits->distance = lanes_select(within, lanes_min(distance, hits->distance), hits->distance);
}

bool KERNEL(bubbles_trace)(const SplashShape *splash, const Lighting *lighting, const Rays *rays,
                           SplashHits *hits)
{
    *hits = (SplashHits){.distance = rays->limit};
    Rays local = rays_from_axis(splash, rays);
    Rgb light =
        surface_light(lighting, vectors_of(splash->x, splash->y, splash->z), vectors_of(0, 0, 1), splat(1));
    Ints in_cavity = add_cavity(splash, &local, light, hits);
    add_cloud(splash, &local, light, 1.0f - lanes_keep(in_cavity, splat(splash->open)), hits);
    return lanes_any(hits->color.alpha > 0.0f);
}
