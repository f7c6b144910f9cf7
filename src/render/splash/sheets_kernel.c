/* The crown, a thin sheet that tears, and the Worthington jet. Their ripples are noise that rides with the
 * water. */
#include "render/environment/lanes_environment_map.h"
#include "render/lighting/lanes_fresnel.h"
#include "render/lighting/lanes_lights.h"
#include "render/splash/lanes_lathe.h"
#include "render/splash/lanes_splash.h"

typedef struct {
    const SplashShape *splash;
    const Lighting *lighting;
    const EnvironmentMap *environment;
    Rays rays; /* from the axis */
} SheetJob;

/* The water at a crossing. */
typedef struct {
    Vectors normal, bend;
    Floats coverage;
    Floats thick; /* 0 for a film, and 1 for a rib or a column, which is a lens */
    Floats froth; /* the opacity of the air in it */
} Sheet;

static const float SKY_BLUR = 0.05f;   /* radians */
static const float WATER_BELOW = 0.4f; /* of the light on it, times its shallow colour */

/* The sky, or below the horizon the water. */
static Rgb surroundings(const SheetJob *job, Vectors direction, Rgb light)
{
    Rgb water = rgb_scale(rgb_multiply(rgb_splat(job->splash->optics->shallow), light), splat(WATER_BELOW));
    return rgb_mix(water, KERNEL(environment_prefiltered)(job->environment, &direction, splat(SKY_BLUR)),
                   lanes_smoothstep(-0.12f, 0.02f, direction.z));
}

static const float LENS_OPACITY = 0.45f; /* how much of a rib's light comes from far aside */
static const float LENS_SPREAD = 1.6f;
static const float BEND_REACH = 0.14f;     /* in widths: what shows through is taken to lie this far behind */
static const float EDGE_DARKENING = 0.75f; /* light inside a lens is trapped near its outline */
static const float FROTH_IN_SUN = 0.5f;    /* more of the light, where it faces that */
static const float GLINT_RADIANCE = 14, FORWARD_GLINT = 1.2f; /* times the light's colour */

/* A film has two faces, and light bounces between them: R = 2 F / (1 + F). The rest goes through. */
LANES_INLINE Rgba sheet_color(const SheetJob *job, const Sheet *sheet, Floats distance)
{
    const Optics *optics = job->splash->optics;
    Vectors d = job->rays.direction, position = ray_at(&job->rays, distance);
    position = vectors_add(position, vectors_of(job->splash->x, job->splash->y, 0));
    Floats facing = vectors_dot(sheet->normal, d), cos_i = lanes_abs(facing);
    Vectors normal = vectors_scale(sheet->normal, lanes_select(facing > 0.0f, splat(-1), splat(1)));
    Floats fresnel = fresnel_schlick(cos_i),
           mirrored = lanes_saturate(2 * optics->gloss * fresnel / (1.0f + fresnel));
    LightSample key = sample_light(&job->lighting->key, position);
    Floats sunward = vectors_dot(normal, key.wi);
    Rgb light = rgb_add_scaled(rgb_splat(job->lighting->ambient), key.color, 0.62f + 0.33f * sunward);

    Vectors bent = vectors_normalize(vectors_add(d, vectors_scale(sheet->bend, splat(LENS_SPREAD))));
    Rgb lens = rgb_scale(surroundings(job, bent, light),
                         1.0f - EDGE_DARKENING * lanes_smoothstep(0.3f, 0.7f, 1.0f - cos_i));
    Rgba color = rgba_premultiply(lens, sheet->thick * LENS_OPACITY);
    /* A murky liquid shows its own colour, and glows most where it is thick. */
    Floats murk =
        lanes_saturate((0.01f + 0.1f * sheet->thick) * (job->splash->width * optics->scattering * 4));
    color = rgba_over(rgba_premultiply(rgb_multiply(rgb_splat(optics->shallow),
                                                    rgb_add(light, rgb_grey(optics->glow * cos_i * cos_i *
                                                                            (0.25f + 0.75f * sheet->thick)))),
                                       murk),
                      color);
    /* Light that has come through froth to its shaded side has the liquid's colour. */
    Rgb white = rgb_multiply(rgb_whiten(rgb_splat(optics->shallow),
                                        optics->whiteness * lanes_min(0.88f + 0.3f * sunward, splat(1))),
                             rgb_add_scaled(light, key.color, FROTH_IN_SUN * lanes_positive(sunward + 0.2f)));
    color = rgba_over(rgba_premultiply(white, sheet->froth), color);
    color = rgba_over(rgba_premultiply(surroundings(job, reflect(d, normal, cos_i), light), mirrored), color);
    Floats glint =
        blinn_phong(
            lanes_max(vectors_dot(normal, vectors_normalize(vectors_subtract(key.wi, d))), splat(0.95f)), 9) *
            GLINT_RADIANCE +
        blinn_phong(lanes_max(vectors_dot(bent, key.wi), splat(0.5f)), 4) * sheet->thick * FORWARD_GLINT;
    color.color = rgb_add_scaled(color.color, key.color, glint * optics->gloss);
    return rgba_scale(color, sheet->coverage);
}

static void add_sheet(const SheetJob *job, const Sheet *sheet, Floats distance, SplashHits *hits)
{
    Ints there = sheet->coverage > 0.0f, in_front = there & (distance <= hits->distance);
    Rgba color = job->lighting ? sheet_color(job, sheet, distance) : rgba_clear();
    hits->color = rgba_select(in_front, rgba_over(color, hits->color),
                              rgba_select(there, rgba_over(hits->color, color), hits->color));
    hits->shift = vectors_select(
        there,
        vectors_add(hits->shift,
                    vectors_scale(sheet->bend, sheet->coverage * (BEND_REACH * job->splash->width))),
        hits->shift);
    hits->coverage = lanes_select(there, lanes_max(hits->coverage, sheet->coverage), hits->coverage);
    hits->distance = lanes_select(in_front, distance, hits->distance);
}

/* A pixel's footprint, in widths of the impact. */
LANES_INLINE Floats pixel_in_widths(const SheetJob *job, Floats distance)
{
    return (job->rays.width + job->rays.spread * distance) * (1 / job->splash->width) + 1e-6f;
}

/* Thins the last few centimetres before whatever the ray ends on, so that no line shows where a sheet joins
 * it. */
LANES_INLINE Floats joining(const SheetJob *job, Floats distance)
{
    return lanes_saturate((job->rays.limit - distance) * (12 / job->splash->width));
}

/* Noise that fades out as `shown` falls from 1 to 0, before a pixel grows too wide for it. */
LANES_INLINE Floats faded_noise(Floats bearing, int count, Floats up, uint32_t seed, Floats shown)
{
    return lanes_any(shown > 0.0f) ? lathe_noise(bearing, count, up, seed) * lanes_positive(shown) : splat(0);
}

static const float SCALLOP = 0.09f;    /* of the height, by which the rim sags between two fingers */
static const float RIM_WIDTH = 0.016f; /* in widths: surface tension rolls every edge up into a rim */

/* As a fraction of the crown's height. */
LANES_INLINE Floats rim_at(const SplashShape *splash, Floats bearing)
{
    Floats fingers = lanes_clamp(bearing * (float)FINGERS, 0, FINGERS - 0.001f);
    Ints finger = lanes_to_ints(fingers);
    Floats t = fingers - lanes_to_floats(finger);
    IntPairs ends = lanes_gather_pairs(splash->rim, finger);
    return lanes_mix(lanes_from_bits(ends.first), lanes_from_bits(ends.second), t) -
           4 * SCALLOP * t * (1.0f - t);
}

static void add_crown(const SheetJob *job, Floats distance, SplashHits *hits)
{
    Ints crossed = distance < NO_CROSSING;
    if (!lanes_any(crossed)) return;
    const SplashShape *splash = job->splash;
    distance = lanes_keep(crossed, distance);
    LathePoint point = lathe_point(&splash->crown, &job->rays, distance);
    Floats rim = rim_at(splash, point.bearing), up = point.along / rim,
           pixel = pixel_in_widths(job, distance);
    crossed &= up < 1.0f;
    if (!lanes_any(crossed)) return;
    float height = (splash->crown.top - splash->crown.bottom) / splash->width, drift = splash->torn;
    Floats swell = lathe_noise(point.bearing, 13, up * 3.5f - drift, splash->seed);
    Floats bearing = point.bearing + swell * 0.009f, sharp = lanes_saturate(1.3f - pixel * 45.0f);
    Floats ribs = lathe_noise(bearing, 52, up * 1.7f, splash->seed + 1);
    Floats lace = lathe_noise(bearing, 37, up * 7.0f + ribs * 0.5f, splash->seed + 2);
    Floats fine = faded_noise(bearing, 150, up * 15.0f - drift * 3, splash->seed + 3, sharp);

    /* The sheet thins as it stretches, and holes open from the top down. */
    Floats whole = 1.25f - (0.35f + 0.95f * up) * (0.3f + 1.35f * drift) + lace * 0.6f + swell * 0.3f +
                   fine * 0.3f - lanes_abs(ribs) * 0.45f;
    Floats to_rim = (rim - point.along) * (0.5f * height) + (fine - 0.5f) * 0.02f,
           inside = lanes_min(to_rim, whole * 0.075f);
    crossed &= inside > 0.0f;
    if (!lanes_any(crossed)) return;
    Floats specks =
        faded_noise(bearing, 330, up * 58.0f - drift * 9 + fine, splash->seed + 4, 2.0f * sharp - 1.0f);
    Floats edge = lanes_saturate(1.0f - inside * (1 / RIM_WIDTH));
    Floats rib = lanes_square(lanes_positive(1.0f - lanes_abs(ribs) * 4.5f)) * (0.25f + 0.75f * up);
    Floats rough = 0.25f + 0.45f * up + edge;
    Floats round = swell * 0.35f + ribs * 0.75f + fine * rough,
           upward = lace * 0.45f + specks * rough * 0.8f + edge * edge * 0.7f;
    Sheet sheet = {
        .normal = lathe_bump(&point, round, upward),
        .bend = vectors_scale(vectors_add(vectors_scale(point.round, round), vectors_scale(point.up, upward)),
                              0.3f + 0.5f * edge),
        .coverage = lanes_keep(crossed, lanes_saturate(inside / pixel) * (1 - smoothstep(0.8f, 1, drift)) *
                                            joining(job, distance)),
        .thick = lanes_saturate(0.12f + edge + rib + 0.7f * lanes_square(lanes_square(1.0f - up)))};
    /* Air is beaten into the rim, the ribs, and the foot where it shears against the pool. */
    Floats foot = lanes_positive(1.0f - lanes_abs(point.along * height - 0.1f + swell * 0.1f) * 7.0f);
    sheet.froth = 0.9f * lanes_smoothstep(0.15f, 1.1f,
                                          edge * 0.6f + rib * 0.5f + 0.25f * up * up + foot * 0.3f +
                                              fine * 0.3f + specks * 0.55f);
    if (lanes_any(sheet.coverage > 0.0f)) add_sheet(job, &sheet, distance, hits);
}

/* The jet's lathe only bounds it. It is solid at its core and its foot, and noise eats into the rest, more
 * with height and age, which leaves ligaments and then lumps. */
static void add_jet(const SheetJob *job, Floats distance, SplashHits *hits)
{
    Ints crossed = distance < NO_CROSSING;
    if (!lanes_any(crossed)) return;
    const SplashShape *splash = job->splash;
    const Lathe *jet = &splash->jet;
    Vectors d = job->rays.direction;
    distance = lanes_keep(crossed, distance);
    LathePoint point = lathe_point(jet, &job->rays, distance);
    Floats up = point.along * ((jet->top - jet->bottom) / splash->width) - jet->rise;
    Floats pixel = pixel_in_widths(job, distance), sharp = lanes_saturate(1.3f - pixel * 45.0f);
    Floats facing = lanes_square(vectors_dot(point.normal, d)),
           core = facing / (facing + lanes_square(vectors_dot(point.round, d)) + 1e-9f);
    Floats swell = lathe_noise(point.bearing, 7, up * 4.0f, splash->seed + 5),
           bearing = point.bearing + swell * 0.014f;
    Floats ribs = lathe_noise(bearing, 15, up * 2.8f, splash->seed + 6);
    Floats fine = faded_noise(bearing, 38, up * 14.0f, splash->seed + 7, sharp);
    Floats frayed = point.along * (0.55f + splash->jet_torn) + 0.3f * lanes_smoothstep(0.88f, 1, point.along);
    Floats solid =
        core * (1.35f - frayed) - 0.45f +
        (0.4f + 0.7f * point.along) * (swell * 0.6f + 0.22f - lanes_abs(ribs) * 0.9f + fine * 0.55f);
    solid = lanes_min(solid, core * 2.2f - 0.7f + fine * 0.5f); /* so that the lathe's outline never shows */
    Floats coverage = lanes_saturate(solid * 0.1f / pixel + 0.5f);
    crossed &= coverage > 0.0f;
    if (!lanes_any(crossed)) return;
    Floats specks = faded_noise(bearing, 120, up * 66.0f + fine, splash->seed + 8, 2.0f * sharp - 1.0f);
    Sheet sheet = {.normal = lathe_bump(&point, ribs * 0.9f + fine * 0.7f + specks * 0.5f,
                                        swell * 0.9f - fine * 0.6f + specks * 0.6f),
                   .coverage = lanes_keep(crossed, joining(job, distance) * coverage),
                   .thick = splat(1)};
    sheet.bend = vectors_scale(vectors_subtract(vectors_scale(d, vectors_dot(sheet.normal, d)), sheet.normal),
                               splat(0.6f));
    /* The air of the cavity comes up in it, in streaks. Its thin edges are clear. */
    sheet.froth = 0.85f * lanes_smoothstep(0, 0.95f,
                                           0.2f + lanes_min(solid, splat(0.3f)) - lanes_abs(ribs) * 0.9f +
                                               fine * 0.35f + specks * 0.6f + swell * 0.5f);
    add_sheet(job, &sheet, distance, hits);
}

bool KERNEL(sheets_trace)(const SplashShapes *splashes, const Lighting *lighting,
                          const EnvironmentMap *environment, const Rays *rays, SplashHits *hits)
{
    *hits = (SplashHits){.distance = rays->limit};
    for (const SplashShape *splash = splashes->items; splash < splashes->items + splashes->count; splash++) {
        SheetJob job = {splash, lighting, environment, rays_from_axis(splash, rays)};
        Crossings crown = lathe_cross(splash, &splash->crown, &job.rays);
        Crossings jet = lathe_cross(splash, &splash->jet, &job.rays);
        add_crown(&job, crown.last, hits);
        add_jet(&job, jet.last, hits);
        add_jet(&job, jet.first, hits);
        add_crown(&job, crown.first, hits);
    }
    return lanes_any(hits->coverage > 0.0f);
}
