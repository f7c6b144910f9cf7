#include "render/common3d/lanes_behind.h"
#include "render/perspective/shading/lanes_splashes.h"
#include "render/splash/lanes_splash.h"

/* `color` as it is seen along the `wanted` rays, through the air in the job's water. */
LANES_INLINE Rgb through_bubbles(const ShadingJob *job, const Rays *whole, Floats limit, Ints wanted,
                                 Rgb color)
{
    const PerspectiveFrame *frame = job->frame;
    for (int i = 0; i < frame->splashes.count; i++) {
        const SplashShape *splash = &frame->splashes.items[i];
        Ints near = wanted & passes_splash(splash, whole);
        if (splash->optics != job->optics || !lanes_any(near)) continue;
        Rays rays = *whole;
        rays.limit = lanes_select(near, limit, splat(-1));
        SplashHits hits;
        if (!KERNEL(bubbles_trace)(splash, &frame->lamps.all, &rays, &hits)) continue;
        Rgb seen = through_medium(job, rgba_unpremultiply(hits.color), &rays, hits.distance, splat(1));
        color = rgb_select(hits.color.alpha > 0.0f, rgb_mix(color, seen, hits.color.alpha), color);
    }
    return color;
}

static void add_sheets(ShadingJob *job, int v)
{
    const PerspectiveFrame *frame = job->frame;
    DielectricHit *dielectric = &job->dielectrics[v];
    Ints near = splat_int(0);
    for (int i = 0; i < frame->splashes.count; i++)
        near |= dielectric->on_surface & passes_splash(&frame->splashes.items[i], &job->air[v]);
    if (!lanes_any(near)) return;
    Rays rays = job->air[v];
    rays.limit = lanes_select(near, rays.limit, splat(-1));
    SplashHits hits;
    if (!KERNEL(sheets_trace)(&frame->splashes, &frame->lamps.all, frame->view->environment, &rays, &hits))
        return;
    dielectric->from_air =
        rgb_select(hits.coverage > 0.0f, rgba_over(hits.color, (Rgba){dielectric->from_air, splat(1)}).color,
                   dielectric->from_air);
}

void KERNEL(splashes_add_to_rays)(ShadingJob *job)
{
    for (const int *v = job->vectors; v < job->vectors + job->count; v++) {
        DielectricHit *hit = &job->dielectrics[*v];
        if (!lanes_any(hit->on_surface)) continue;
        hit->from_liquid =
            through_bubbles(job, &job->liquid[*v], job->liquid[*v].limit, hit->on_surface, hit->from_liquid);
        add_sheets(job, *v);
    }
}

void KERNEL(splashes_add_under_water)(ShadingJob *job, const Floats *distances, Tile *tile)
{
    job->water = &job->frame->waters[job->frame->immersed_in];
    job->optics = &job->water->placement->constants->optics;
    for (int v = 0; v < TILE_VECTORS; v++) {
        if (!job->primary->active[v]) continue;
        Rgba pixels = tile_load(tile, v * LANES);
        pixels.color = through_bubbles(job, &job->primary->rays[v], distances[v], job->primary->immersed[v],
                                       pixels.color);
        tile_store(tile, v * LANES, pixels);
    }
}

/* A sheet is clear, but its edges and ripples are what the eye focuses on. */
LANES_INLINE Ints hides_depth(const SplashHits *hits) { return hits->coverage > 0.5f; }

void KERNEL(splashes_draw)(const PerspectiveFrame *frame, PrimaryRays *scratch, Tile *tile)
{
    memset(scratch->active, false, sizeof scratch->active);
    KERNEL(primary_rays_trace)(frame, &(RasterTile){.x = tile->x, .y = tile->y}, scratch);
    const Film *film = frame->request->film;
    const float *limits = frame->sheet_limits + film_tile_start(film, tile);
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        Rays *rays = &scratch->rays[at / LANES];
        rays->limit = lanes_load(limits + at);
        SplashHits hits;
        if (!KERNEL(sheets_trace)(&frame->splashes, &frame->lamps.all, frame->view->environment, rays, &hits))
            continue;
        if (film->depth) {
            float *depths = film->depth + film_tile_start(film, tile) + at;
            Floats depth = (float)LENS_DISTANCE +
                           hits.distance * vectors_dot(rays->direction, vectors_splat(frame->camera.forward));
            lanes_store(depths, lanes_select(hides_depth(&hits), lanes_min(depth, lanes_load(depths)),
                                             lanes_load(depths)));
        }
        Floats pixels = (float)frame->camera.focal / hits.distance;
        behind_refract(&frame->behind, tile, at,
                       vectors_dot(hits.shift, vectors_splat(frame->camera.right)) * pixels,
                       vectors_dot(hits.shift, vectors_splat(frame->camera.down)) * pixels, hits.coverage);
        Rgba own = tile_load(tile, at);
        tile_store(tile, at, rgba_select(hits.coverage > 0.0f, rgba_over(hits.color, own), own));
    }
}

void KERNEL(splashes_add_to_mask)(const PerspectiveFrame *frame, const PrimaryRays *primary, Tile *tile)
{
    for (int v = 0; v < TILE_VECTORS; v++) {
        SplashHits hits;
        if (KERNEL(sheets_trace)(&frame->splashes, NULL, NULL, &primary->rays[v], &hits))
            tile_composite(tile, v * LANES, (Rgba){rgb_grey(hits.coverage), hits.coverage});
    }
}

Floats KERNEL(splashes_first_distance)(const PerspectiveFrame *frame, const Rays *rays)
{
    SplashHits hits;
    KERNEL(sheets_trace)(&frame->splashes, NULL, NULL, rays, &hits);
    return lanes_select(hides_depth(&hits), hits.distance, rays->limit);
}
