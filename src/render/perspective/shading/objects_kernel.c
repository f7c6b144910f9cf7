#include "render/core/lanes_tile.h"
#include "render/perspective/shading/lanes_objects.h"
#include "render/perspective/shading/lanes_rough_sea.h"
#include "render/perspective/shading/lanes_shading.h"

Rgb KERNEL(primitive_color)(const ShadingJob *job, const Rays *rays, const PrimitiveHits *hits,
                            Ints in_liquid, bool entering, ShadeRows *shades, int v)
{
    const PerspectiveFrame *frame = job->frame;
    Surroundings around = KERNEL(surroundings_of)(frame, rays, hits, in_liquid);
    Receiver receiver = object_receiver(hits, &around);
    Shade shade = shades ? KERNEL(shade_in_rows)(shades, v, &receiver) : (Shade){splat(1), splat(1)};
    Rgb color = hits_unpremultiply(hits, KERNEL(objects_radiance_in)(&frame->lighting, &frame->lamps, hits,
                                                                     &rays->direction, &around, &shade));
    if (!lanes_any(in_liquid)) return color;
    Rgb seen = through_medium(job, color, rays, entering ? submerged_path(hits->distance) : hits->distance,
                              splat(1));
    if (!entering)
        seen = KERNEL(add_light_shafts)(job->frame, job->water, rays, hits->distance, in_liquid, seen);
    return rgb_select(in_liquid, seen, color);
}

bool KERNEL(trace_primitives)(const ShadingJob *job, const Rays *rays, PrimitiveHits *hits)
{
    return job->any_surface &&
           (job->primary->in_rows ? KERNEL(objects_intersect_rows)
                                  : KERNEL(objects_intersect_tile))(job->frame->objects, rays, hits);
}

/* Premultiplied, and clear where the rays miss. */
LANES_INLINE Rgba primitives_seen(const ShadingJob *job, const Rays *rays, const PrimitiveHits *hits,
                                  bool in_liquid, ShadeRows *shades, int v)
{
    Ints is_hit = job->dielectrics[v].on_surface & (hits[v].albedo.alpha > 0.0f);
    if (!lanes_any(is_hit)) return rgba_clear();
    Rgb color = KERNEL(primitive_color)(job, &rays[v], &hits[v], splat_int(-in_liquid), true, shades, v);
    return rgba_select(is_hit, rgba_premultiply(color, hits[v].albedo.alpha), rgba_clear());
}

LANES_INLINE void put_over(Rgba seen, Rgb *color)
{
    if (lanes_any(seen.alpha > 0.0f)) *color = rgb_add_scaled(seen.color, *color, 1.0f - seen.alpha);
}

void KERNEL(refract_primitives)(ShadingJob *job, const PrimitiveHits *hits)
{
    ShadeRows shades;
    shade_rows_begin(&shades, &job->frame->shadows, job->primary->in_rows);
    for (const int *v = job->vectors; v < job->vectors + job->count; v++)
        put_over(primitives_seen(job, job->liquid, hits, true, &shades, *v),
                 &job->dielectrics[*v].from_liquid);
}

static void reflect_sharply(ShadingJob *job)
{
    for (const int *v = job->vectors; v < job->vectors + job->count; v++)
        job->air[*v].limit = lanes_select(job->dielectrics[*v].is_faint, splat(-1), job->air[*v].limit);
    PrimitiveHits hits[TILE_VECTORS];
    if (!KERNEL(trace_primitives)(job, job->air, hits)) return;
    ShadeRows shades;
    shade_rows_begin(&shades, &job->frame->shadows, job->primary->in_rows);
    Rgba traced[TRACED_VECTORS];
    for (const int *v = job->vectors; v < job->vectors + job->count; v++) {
        DielectricHit *hit = &job->dielectrics[*v];
        Rgba seen = primitives_seen(job, job->air, hits, false, &shades, *v);
        RowPlace place = row_place(*v);
        if (place.down == 0) traced[place.above] = seen;
        if (lanes_any(hit->is_faint))
            seen = rgba_select(
                hit->is_faint,
                rgba_mix(traced[place.above], traced[place.above + ROW_VECTORS], splat(place.down)), seen);
        put_over(seen, &hit->from_air);
    }
}

/* Adds a sample of the sea's lobe to each vector's sum: `sample` for scattered rays, and otherwise that of
 * the column. False if all miss. */
static bool sample_lobe(const ShadingJob *job, int sample, Rgba *sums)
{
    bool in_rows = job->primary->in_rows;
    Rays rays[TILE_VECTORS];
    memcpy(rays, job->air, sizeof rays);
    for (const int *v = job->vectors; v < job->vectors + job->count; v++) {
        Ints own = in_rows ? lanes_count_from(*v * LANES) & (SEA_LOBE_SAMPLES - 1) : splat_int(sample);
        rays[*v].direction = KERNEL(sea_lobe_direction)(job, *v, own);
    }
    PrimitiveHits hits[TILE_VECTORS];
    if (!KERNEL(trace_primitives)(job, rays, hits)) return false;
    /* The blur would hide the shadows on an object, so they are not traced. */
    for (const int *v = job->vectors; v < job->vectors + job->count; v++)
        sums[*v] = rgba_add(sums[*v], primitives_seen(job, rays, hits, false, NULL, *v));
    return true;
}

/* Scattered rays each take every sample. */
static void reflect_whole_lobe(ShadingJob *job)
{
    Rgba sums[TILE_VECTORS] = {0};
    for (int sample = 0; sample < SEA_LOBE_SAMPLES; sample++)
        sample_lobe(job, sample, sums);
    for (const int *v = job->vectors; v < job->vectors + job->count; v++)
        put_over(rgba_scale(sums[*v], splat(1.0f / (float)SEA_LOBE_SAMPLES)), &job->dielectrics[*v].from_air);
}

/* Sums each pixel's neighbours along its row, with an equal weight for each sample of the lobe. Past the
 * tile's edge, the nearest pixel with the same sample stands in. */
static void sum_along_rows(float *plane)
{
    enum { REACH = SEA_LOBE_SAMPLES / 2 };
    for (float *row = plane; row < plane + TILE_PIXELS; row += TILE_WIDTH) {
        float padded[TILE_WIDTH + 2 * REACH];
        memcpy(padded, row + REACH, REACH * sizeof *row);
        memcpy(padded + REACH, row, TILE_WIDTH * sizeof *row);
        memcpy(padded + REACH + TILE_WIDTH, row + TILE_WIDTH - SEA_LOBE_SAMPLES, REACH * sizeof *row);
        for (int x = 0; x < TILE_WIDTH; x += LANES) {
            Floats sum = (lanes_load(padded + x) + lanes_load(padded + x + SEA_LOBE_SAMPLES)) * 0.5f;
            for (int i = 1; i < SEA_LOBE_SAMPLES; i++)
                sum += lanes_load(padded + x + i);
            lanes_store(row + x, sum);
        }
    }
}

/* Interleaved sampling: each pixel takes one sample of the lobe, and shares its neighbours'. Ripples are seen
 * as level streaks, so a blur along the rows does not show. */
static void reflect_lobe_in_rows(ShadingJob *job)
{
    Rgba samples[TILE_VECTORS] = {0};
    if (!sample_lobe(job, 0, samples)) return;
    Tile sums;
    float weights[TILE_PIXELS] = {0}, *planes[] = {sums.red, sums.green, sums.blue, sums.alpha, weights};
    for (int at = 0; at < TILE_PIXELS; at += LANES)
        tile_store(&sums, at, samples[at / LANES]);
    for (const int *v = job->vectors; v < job->vectors + job->count; v++)
        lanes_store(&weights[(size_t)*v * LANES], lanes_keep(job->dielectrics[*v].on_surface, splat(1)));
    for (size_t i = 0; i < COUNT_OF(planes); i++)
        sum_along_rows(planes[i]);
    for (const int *v = job->vectors; v < job->vectors + job->count; v++) {
        DielectricHit *hit = &job->dielectrics[*v];
        Floats share = lanes_keep(hit->on_surface, 1.0f / lanes_load(&weights[(size_t)*v * LANES]));
        put_over(rgba_scale(tile_load(&sums, *v * LANES), share), &hit->from_air);
    }
}

void KERNEL(reflect_primitives)(ShadingJob *job)
{
    if (!job->any_surface || !job->frame->objects->count) return;
    if (!job->water->placement->constants->is_sea)
        reflect_sharply(job);
    else if (job->primary->in_rows)
        reflect_lobe_in_rows(job);
    else
        reflect_whole_lobe(job);
}
