/* Paints the sky into the panorama a row at a time, from far to near: air, high cloud, cumulus, trees, hedge.
 */
#include "render/flat/lanes_pattern.h"
#include "render/lanes_noise.h"
#include "render/lanes_vector.h"
#include "render/perspective/dome/lanes_panorama.h"

#define HEDGE_HEIGHT 0.03f
#define TREES_END 0.27f

/* Octaves too fine for the grain's size are left out. */
static Floats octaves(Floats u, Floats v, int period, int last_period, float gain, bool folded, uint32_t seed)
{
    Floats sum = splat(0);
    for (float weight = 1; period <= last_period; period *= 2) {
        Floats noise = lanes_tiled_noise(u * (float)period + 0.37f, v * (float)period + 0.61f, period, period,
                                         seed + (uint32_t)period);
        sum += (folded ? lanes_abs(noise) - 0.26f : noise) * weight;
        weight *= gain;
    }
    return sum;
}

void KERNEL(panorama_grain_row)(void *panorama_job, size_t row)
{
    const PanoramaJob *job = panorama_job;
    int side = 1 << job->grain.finest, last = min_int(side / 2, 128);
    uint32_t *texels = pattern_row(&job->grain, job->grain.finest, row), seed = job->dome->seed;
    Floats v = splat(((float)row + 0.5f) / (float)side);
    for (int x = 0; x < side; x += LANES) {
        Floats u = (lanes_to_floats(lanes_count_from(x)) + 0.5f) / (float)side;
        lanes_store_ints(texels + x,
                         rgb_pack((Rgb){0.45f + 0.55f * octaves(u, v, 4, last, 0.6f, true, seed),
                                        0.5f + 0.3f * octaves(u, v, 32, last, 0.9f, false, seed + 1),
                                        0.5f + 0.35f * octaves(u, v, 64, last, 1.1f, false, seed + 2)}));
    }
}

typedef struct {
    const PanoramaJob *job;
    int width;
    float rise, sine, cosine; /* of the elevation */
    float texel;              /* radians */
    Vector sun;
    Paint sunlight;
    float dusk;
    Rgb air[PANORAMA_WIDEST / LANES]; /* the clear sky, which far things fade to */
    Rgb light[PANORAMA_WIDEST / LANES];
} Row;

/* Whole vectors at every width of lanes. They may lie past either end of the row. */
typedef struct {
    int first, end;
} Columns;

static Columns columns_about(const Row *row, float azimuth, float reach)
{
    int first = (int)floorf((azimuth - reach) / row->texel) & -MOST_LANES;
    int end = ((int)floorf((azimuth + reach) / row->texel) + MOST_LANES) & -MOST_LANES;
    return (Columns){first, min_int(end, first + row->width)};
}

LANES_INLINE int vector_index(const Row *row, int x) { return (x & (row->width - 1)) / LANES; }
LANES_INLINE Floats azimuths_at(const Row *row, int x)
{
    return (lanes_to_floats(lanes_count_from(x)) + 0.5f) * row->texel;
}

LANES_INLINE Vectors directions_at(const Row *row, int x)
{
    const float *sines = row->job->sines + (x & (row->width - 1));
    return (Vectors){lanes_load(sines + row->width / 4) * row->cosine, lanes_load(sines) * row->cosine,
                     splat(row->sine)};
}

/* `footprint` is in repeats. */
LANES_INLINE Ints grain_level(const Row *row, float footprint)
{
    return lanes_to_ints(pattern_level(&row->job->grain, splat(footprint)) + 0.7f);
}

/* From about -0.5 to 0.5. */
LANES_INLINE Rgb grain_at(const Row *row, Floats u, Floats v, Ints level)
{
    return rgb_add(pattern_roots(&row->job->grain, u, v, level), rgb_of(-0.5f, -0.5f, -0.5f));
}

/* 1 toward the sun and 0 away from it. */
LANES_INLINE Floats sunward(Floats cosine)
{
    Floats half = 0.5f + 0.5f * cosine;
    return lanes_square(half * half);
}

static void paint_air(Row *row)
{
    const Daylight *daylight = &row->job->daylight;
    Rgb zenith = rgb_splat(daylight->zenith), horizon = rgb_splat(daylight->horizon);
    Floats low = lanes_exp(splat(-8 * row->sine)), middle = lanes_exp(splat(-3.2f * row->sine));
    Floats bright = splat(daylight->brightness);
    Rgb day =
        rgb_mix(rgb_mix(zenith, rgb_multiply(horizon, rgb_of(0.3f, 0.6f, 0.98f)), middle), horizon, low);
    Rgb cool = rgb_mix(rgb_mix(zenith, rgb_scale(rgb_of(0.12f, 0.2f, 0.38f), bright), middle),
                       rgb_scale(rgb_of(0.5f, 0.26f, 0.3f), bright), low);
    Rgb warm = rgb_mix(rgb_mix(zenith, rgb_scale(rgb_of(0.3f, 0.42f, 0.44f), bright), middle),
                       rgb_multiply(horizon, rgb_of(1.15f, 0.55f, 0.08f)), low);
    Floats dusk = splat(row->dusk * row->dusk);
    cool = rgb_mix(day, cool, dusk);
    warm = rgb_mix(day, warm, dusk);
    Floats wide = 0.12f + 0.65f * dusk * low;
    for (int x = 0; x < row->width; x += LANES) {
        Floats cosine = vectors_dot(directions_at(row, x), vectors_splat(row->sun)),
               away = lanes_positive(1.0f - cosine);
        Floats glow = wide * 0.03f / (0.03f + away) + 0.0005f / (0.0003f + away);
        row->light[x / LANES] = row->air[x / LANES] =
            rgb_add_scaled(rgb_mix(cool, warm, sunward(cosine)), rgb_splat(row->sunlight), glow);
    }
}

/* What the sun lends a cloud. At dusk that is gold toward the sun and rose away from it. */
LANES_INLINE Rgb cloud_sunlight(const Row *row, Floats cosine)
{
    Floats toward = sunward(cosine);
    Rgb evening = rgb_mix(rgb_of(0.66f, 0.48f, 0.7f), rgb_of(1.6f, 1, 0.45f), toward * toward);
    return rgb_multiply(rgb_splat(row->sunlight),
                        rgb_mix(rgb_of(1.02f, 1.04f, 1.1f), evening, splat(row->dusk)));
}

LANES_INLINE Rgb cloud_shade(const Row *row)
{
    return rgb_scale(rgb_mix(rgb_of(0.29f, 0.38f, 0.53f), rgb_of(0.075f, 0.065f, 0.115f), splat(row->dusk)),
                     splat(row->job->daylight.brightness));
}

/* Thin streaks on a level sheet: faint by day, and ablaze at dusk. */
static void paint_high_cloud(Row *row)
{
    float scale = 0.11f / (row->sine + 0.09f);
    Ints level = grain_level(row, row->texel * scale);
    float strength = smoothstep(0.015f, 0.14f, row->sine) * mix_float(0.2f, 0.9f, row->dusk);
    for (int x = 0; x < row->width; x += LANES) {
        Vectors direction = directions_at(row, x);
        Floats u = (direction.x * 0.8f + direction.y * 0.6f) * scale,
               v = (direction.y * 0.8f - direction.x * 0.6f) * scale;
        Floats bank = grain_at(row, u * 0.7f + 0.3f, v * 1.1f, level).red;
        Rgb fine = grain_at(row, u * 1.3f + bank * 0.06f, v * 2.6f + bank * 0.1f, level);
        Floats density = bank + fine.red * 0.55f + fine.green * 0.22f;
        Rgb color = rgb_add_scaled(cloud_shade(row),
                                   cloud_sunlight(row, vectors_dot(direction, vectors_splat(row->sun))),
                                   1.0f - row->dusk * 0.7f * lanes_smoothstep(0.1f, 0.45f, density));
        row->light[x / LANES] =
            rgb_mix(row->light[x / LANES], color, lanes_smoothstep(-0.1f, 0.3f, density) * strength);
    }
}

/* Above 0 inside the cloud. `billow` is the grain there. */
LANES_INLINE Floats cloud_depth(const Cloud *cloud, Floats x, Floats y, Floats billow)
{
    Floats up = y * lanes_select(y > 0, splat(1 / cloud->top), splat(1 / cloud->base)),
           square = x * x + up * up;
    return 0.6f - 0.6f * square + billow * 1.5f - lanes_square(lanes_positive(square - 1.0f));
}

static void paint_cloud(Row *row, const Cloud *cloud, Columns columns)
{
    float repeats = min_float(0.17f + 0.9f * cloud->size + 0.06f * row->dusk, 0.4f);
    float footprint = row->texel / cloud->size * repeats;
    Ints sharp = grain_level(row, footprint), soft = grain_level(row, 3 * footprint);
    float stretch = 1.25f + 0.9f * row->dusk * (float)cloud->up.z;
    float sun_x = (float)vector_dot(row->sun, cloud->right),
          sun_y = (float)vector_dot(row->sun, cloud->up) - 0.3f * row->dusk;
    float step = 0.085f / sqrtf(sun_x * sun_x + sun_y * sun_y + 0.02f);
    Floats cosine = splat((float)vector_dot(row->sun, cloud->middle));
    Floats backlit = lanes_smoothstep(0.2f, 1, cosine);
    Rgb sunlight = cloud_sunlight(row, cosine);
    for (int column = columns.first; column < columns.end; column += LANES) {
        Vectors direction = directions_at(row, column);
        Floats scale = 1.0f / (lanes_max(vectors_dot(direction, vectors_splat(cloud->middle)), splat(0.1f)) *
                               cloud->size);
        Floats x = vectors_dot(direction, vectors_splat(cloud->right)) * scale,
               y = vectors_dot(direction, vectors_splat(cloud->up)) * scale;
        Floats u = x * repeats + cloud->grain_x, v = y * (repeats * stretch) + cloud->grain_y;
        Floats billow = grain_at(row, u, v, sharp).red, depth = cloud_depth(cloud, x, y, billow);
        Ints inside = (depth > 0) & (scale * cloud->size < 5);
        if (!lanes_any(inside)) continue;
        Floats next =
            grain_at(row, u + sun_x * step * repeats, v + sun_y * step * repeats * stretch, soft).red;
        Floats under = 1.0f - lanes_smoothstep(-0.6f, 1.1f,
                                               (y + billow * 0.35f - cloud->base * 0.45f) /
                                                   (cloud->base + 0.3f * cloud->top));
        Floats thick = lanes_smoothstep(0, 0.75f, depth);
        Floats by_day = 0.85f - under * (0.52f + 0.36f * thick),
               by_dusk = 0.06f + 0.7f * lanes_smoothstep(0.6f, -1, y / cloud->base);
        Floats lit = lanes_mix(by_day, by_dusk, splat(row->dusk)) + (billow - next) * (1.5f - 0.9f * under) +
                     x * sun_x * 0.2f + backlit * (0.2f - 0.35f * thick);
        int index = vector_index(row, column);
        Rgb color = rgb_mix(rgb_add_scaled(cloud_shade(row), sunlight, lanes_clamp(lit, 0.02f, 1.3f)),
                            row->air[index], splat(cloud->haze));
        Floats alpha = lanes_smoothstep(0, 1, depth / (0.27f + 0.3f * under));
        row->light[index] = rgb_mix(row->light[index], color, lanes_keep(inside, alpha));
    }
}

static void paint_clouds(Row *row)
{
    const Scenery *scenery = &row->job->scenery;
    float elevation = (float)(atan2_turns(row->rise, 1) * TAU);
    for (int i = 0; i < scenery->cloud_count; i++) {
        const Cloud *cloud = &scenery->clouds[i];
        float reach = 1.45f * cloud->size, above = elevation - cloud->elevation;
        if (above > reach * cloud->top || -above > reach * (cloud->base + cloud->size)) continue;
        paint_cloud(row, cloud,
                    columns_about(row, cloud->azimuth, min_float(reach / row->cosine * 1.1f, (float)PI)));
    }
}

LANES_INLINE Rgb foliage(const Row *row, Paint color, Floats sky_share, Floats sun_share)
{
    Rgb light = rgb_add_scaled(rgb_scale(rgb_splat(row->job->daylight.ambient), sky_share),
                               rgb_splat(row->sunlight), sun_share);
    return rgb_multiply(rgb_splat(color), light);
}

static void paint_bough(Row *row, const Bough *bough, float up)
{
    float repeats = 1.9f * bough->fineness, through = 0.3f * max_float(-bough->sun_near, 0);
    Ints level = grain_level(row, row->texel * repeats * 0.7f);
    Columns columns = columns_about(row, bough->azimuth, bough->half_width * sqrtf(1.96f - up * up));
    for (int column = columns.first; column < columns.end; column += LANES) {
        Floats offset = azimuths_at(row, column) - bough->azimuth, right = offset * (1 / bough->half_width);
        Rgb leaves = grain_at(row, offset * repeats + bough->grain_x,
                              splat(row->rise * repeats * 1.2f + bough->grain_y), level);
        Floats square = right * right + up * up;
        Floats alpha = lanes_saturate((0.85f - square + leaves.green * 3.2f) * 1.5f + 0.5f) *
                       lanes_saturate((1.96f - square) * 3.0f);
        if (!lanes_any(alpha > 0)) continue;
        Floats facing = right * bough->sun_right + up * bough->sun_up +
                        lanes_positive(1.0f - square) * bough->sun_near * 0.7f;
        Floats sun_share =
            lanes_smoothstep(-0.5f, 1.1f, facing * 0.7f + leaves.blue * 3.2f + leaves.green + through) *
            (1.55f * bough->exposure);
        Floats sky_share = lanes_positive(0.7f + 0.25f * up + leaves.blue * 1.8f) * bough->openness;
        int index = vector_index(row, column);
        Rgb color = rgb_mix(foliage(row, bough->color, sky_share, sun_share),
                            rgb_multiply(row->air[index], rgb_of(0.7f, 0.8f, 0.85f)), splat(bough->haze));
        row->light[index] = rgb_mix(row->light[index], color, alpha);
    }
}

static void paint_trees(Row *row)
{
    const Scenery *scenery = &row->job->scenery;
    for (int i = 0; i < scenery->bough_count; i++) {
        const Bough *bough = &scenery->boughs[i];
        float above = row->rise - bough->height;
        if (fabsf(above) < 1.39f * bough->half_height) paint_bough(row, bough, above / bough->half_height);
    }
}

/* Its grain repeats a whole number of times in a turn, so it has no seam. */
static void paint_hedge(Row *row)
{
    const float repeats = (float)(21 / TAU), broad = (float)(5 / TAU);
    const Paint color = {0.085f, 0.145f, 0.035f, 1};
    float up = row->rise / HEDGE_HEIGHT;
    Ints level = grain_level(row, row->texel * repeats * 0.7f);
    for (int x = 0; x < row->width; x += LANES) {
        Floats azimuth = azimuths_at(row, x);
        Rgb leaves = grain_at(row, azimuth * repeats, splat(row->rise * repeats), level);
        Floats patch = grain_at(row, azimuth * broad, splat(row->rise * broad), level).red;
        Floats below_top = 1.0f - up + patch * 0.13f + leaves.green * 0.13f;
        Vectors direction = directions_at(row, x);
        Floats facing = -(direction.x * (float)row->sun.x + direction.y * (float)row->sun.y);
        Floats sun_share = lanes_positive(facing + 0.2f) * 0.7f + 0.06f +
                           lanes_smoothstep(0.2f, 0.02f, below_top) * max_float((float)row->sun.z, 0.2f);
        Floats texture = lanes_positive(1.0f + leaves.blue * 1.7f + leaves.green * 0.7f + patch * 1.2f) *
                         (0.4f + 0.6f * smoothstep(0, 0.45f, up));
        Rgb lit = rgb_mix(foliage(row, color, texture * 0.8f, sun_share * texture), row->air[x / LANES],
                          splat(0.005f));
        row->light[x / LANES] = rgb_mix(row->light[x / LANES], lit, lanes_saturate(below_top * 22.0f + 0.5f));
    }
}

void KERNEL(panorama_sky_row)(void *panorama_job, size_t index)
{
    const PanoramaJob *job = panorama_job;
    const Daylight *daylight = &job->daylight;
    Row row;
    row.job = job;
    row.width = job->dome->width;
    row.rise = panorama_rise(job->dome, index);
    row.cosine = 1 / sqrtf(1 + row.rise * row.rise);
    row.sine = row.rise * row.cosine;
    row.texel = (float)TAU / (float)row.width;
    row.sun = daylight->key.is_point ? (Vector){0, 0, 1} : daylight->key.place;
    row.sunlight = scenery_sunlight(daylight);
    row.dusk = daylight->dusk;

    paint_air(&row);
    bool has_hedge = job->scenery.has_hedge;
    if (!has_hedge || row.rise > 0.85f * HEDGE_HEIGHT) {
        paint_high_cloud(&row);
        paint_clouds(&row);
        if (row.rise < TREES_END) paint_trees(&row);
    }
    if (has_hedge && row.rise < 1.2f * HEDGE_HEIGHT) paint_hedge(&row);

    uint32_t *texels = panorama_row(job->dome, 0, index);
    for (int x = 0; x < row.width; x += LANES)
        lanes_store_ints(texels + x, panorama_pack(row.light[x / LANES]));
    texels[row.width] = texels[0];
}
