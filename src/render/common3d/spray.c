#include "render/common3d/spray.h"

#include <stdlib.h>

static const Stretching STRETCHING = {0.7f, 3}, NO_STRETCHING = {0, 1}; /* in metres a second */
/* In pixels. A smaller droplet would blink as it crossed the lattice. */
static const float MIN_RADIUS = 0.75f;
/* In widths of its outline. Spray is fine beside a pond, and would be all line. */
static const float MIN_OUTLINED_RADIUS = 1.3f;

static const double HALF_WHITE_CLARITY = 1.5;                /* metres */
static const float DROPLET_EXPOSURE = 0.55f;                 /* of the key light */
static const float CLEAR_TRANSPARENCY = 0.6f;                /* of a drop of the clearest liquid */
static const float BARELY_CLEAR = 0.15f, FULLY_CLEAR = 0.4f; /* clarities of 0.26 m and 1 m */
static const float CLEAR_TINT = 0.8f;                        /* of white */

/* A thin drop of clear liquid is nearly white, and a thick liquid keeps its colour. */
static SprayLayer layer_of(const Material *material, const Lighting *lighting)
{
    LinearColor own = linear_from_color(material->top_color), key = lighting->key.color,
                sky = lighting->ambient;
    float clear = (float)(material->clarity / (material->clarity + HALF_WHITE_CLARITY)),
          glow = (float)material->glow;
    LinearColor body = {
        mix_float(own.red, 1, clear) * (sky.red + DROPLET_EXPOSURE * key.red) + own.red * glow,
        mix_float(own.green, 1, clear) * (sky.green + DROPLET_EXPOSURE * key.green) + own.green * glow,
        mix_float(own.blue, 1, clear) * (sky.blue + DROPLET_EXPOSURE * key.blue) + own.blue * glow,
        1 - CLEAR_TRANSPARENCY * clear};
    LinearColor light = {sky.red + DROPLET_EXPOSURE * key.red + glow,
                         sky.green + DROPLET_EXPOSURE * key.green + glow,
                         sky.blue + DROPLET_EXPOSURE * key.blue + glow, 1};
    return (SprayLayer){.body = body,
                        .light = light,
                        .tint = linear_mix(own, (LinearColor){1, 1, 1, 1}, CLEAR_TINT),
                        .gloss = (float)material->gloss,
                        .clear = smoothstep(BARELY_CLEAR, FULLY_CLEAR, clear)};
}

/* So that a drop is in focus by its own distance, and not by that of what lies behind it. */
static void write_depth(const Film *film, ProjectedParticle seen, float radius)
{
    int right = floor_within(seen.x + radius, -1, film->shape.width - 1),
        bottom = floor_within(seen.y + radius, -1, film->shape.height - 1);
    for (int y = floor_within(seen.y - radius, 0, film->shape.height); y <= bottom; y++)
        for (int x = floor_within(seen.x - radius, 0, film->shape.width); x <= right; x++) {
            float across = (float)x + 0.5f - seen.x, down = (float)y + 0.5f - seen.y;
            float *depth = film->depth + film_pixel_index(film, x, y);
            if (across * across + down * down < radius * radius) *depth = min_float(*depth, seen.depth);
        }
}

static const float DEPTH_REACH = 1.3f,
                   DEPTH_MARGIN = 1; /* radii and pixels: for its stretch and its soft edge */

static Metaball place_droplet(const RenderRequest *request, ProjectedParticle seen, float radius)
{
    if (seen.depth > 0 && request->pass == PASS_COLOR && request->film->depth)
        write_depth(request->film, seen, radius * DEPTH_REACH + DEPTH_MARGIN);
    return metaball_make(seen.x, seen.y, max_float(radius, MIN_RADIUS), seen.velocity_x, seen.velocity_y,
                         radius < MIN_RADIUS ? NO_STRETCHING : STRETCHING);
}

/* Specks far smaller than a pixel are thinned out, so that distant spray keeps its brightness. A radius
 * stays the same from frame to frame, so the choice does. */
static bool is_thinned_out(float world_radius, float radius)
{
    float fraction = radius * radius / (MIN_RADIUS * MIN_RADIUS);
    return fraction < 0.25f && wrap_double(world_radius * 1e5, 1) > 4 * fraction;
}

static const float SPECK_GAIN =
    2.5f; /* a torn drop under a pixel glints, so more show than their area would say */

/* Particles that miss the water fall on for ever, out of sight. */
static float lowest_ground(const SceneResources *resources)
{
    double lowest = INFINITY;
    for (int i = 0; i < resources->waters.count; i++) {
        const Water *water = resources->waters.items[i].settings;
        lowest =
            min_double(lowest, water->level_varies ? water->bed.lowest
                                                   : water->level - resources->waters.items[i].mean_depth);
    }
    return resources->waters.count ? (float)lowest : -INFINITY;
}

static void add_drops(Spray *spray, const RenderRequest *request, const Liquids *liquids,
                      const SprayView *view)
{
    for (size_t i = 0; i < view->drops.count; i++) {
        const Drop *drop = &view->drops.items[i];
        ProjectedParticle seen = view->project(view->camera, drop->position, drop->velocity);
        float radius = pixels_within_reach(drop->radius * seen.scale),
              area = radius * radius / (MIN_RADIUS * MIN_RADIUS);
        if (seen.scale <= 0 || wrap_double((double)drop->id * GOLDEN_TURN, 1) > SPECK_GAIN * area) continue;
        metaballs_add_tinted(&spray->layers[liquids->of_water[drop->water]].droplets, view->width,
                             place_droplet(request, seen, radius), (Tint){.weight = 0});
    }
}

static float mean_radius(const MetaballSet *droplets)
{
    double sum = 0;
    for (size_t i = 0; i < droplets->count; i++)
        sum += 1 / (3 * droplets->items[i].per_width);
    return droplets->count ? (float)(sum / (double)droplets->count) : 0;
}

Spray spray_create(const SceneResources *resources, const RenderRequest *request, const Lighting *lighting,
                   const SprayView *view, Arena *arena)
{
    const Scene *scene = resources->scene;
    const Liquids *liquids = &resources->liquids;
    const Particles *particles = &request->snapshot->particles;
    Spray spray = {.layers = ARENA_ARRAY(arena, SprayLayer, liquids->count),
                   .layer_count = liquids->count,
                   .key_direction = view->key_direction,
                   .key_color = lighting->key.color,
                   .threshold = (float)scene->metaballs.threshold,
                   .antialias = scene->antialias,
                   .width = view->width};
    float ground = lowest_ground(resources);
    for (int i = 0; i < liquids->count; i++)
        spray.layers[i] = layer_of(liquids->items[i].material, lighting);

    for (size_t i = 0; i < particles->count; i++) {
        int material_id = particles->material_id[i], liquid = liquid_of_material(liquids, material_id);
        ProjectedParticle seen = view->project(
            view->camera, (Vector){particles->x[i], particles->y[i], particles->z[i]},
            (Vector){particles->velocity_x[i], particles->velocity_y[i], particles->velocity_z[i]});
        float radius = pixels_within_reach(particles->radius[i] * seen.scale *
                                           (material_id < 0 ? view->splash_size : 1));
        if (seen.scale <= 0 || particles->z[i] < ground ||
            !request_shows(request, water_of_material(liquids, material_id)))
            continue;
        Tint tint = particle_tint(scene, particles, i);
        float size = particle_size(scene, particles, i), stroke = 0;
        if (!is_sprite(scene, material_id)) {
            const Material *material = liquids->items[liquid].material;
            size *= cel_shrink_faded(material, &tint);
            stroke = (float)(material->outline.width * seen.scale);
            radius = max_float(radius, MIN_OUTLINED_RADIUS * stroke);
        }
        float shown = pixels_within_reach(radius * size);
        /* Nothing is drawn smaller than MIN_RADIUS, so what shrinks well below it must go. */
        if (shown < min_float(radius, MIN_RADIUS) / 2 || shown < INK_DOT * stroke) continue;
        if (is_sprite(scene, material_id)) {
            Color color = sprite_color(liquids, material_id, request->pass);
            Sprite sprite =
                particle_sprite(seen.x, seen.y, shown, (Vector){seen.velocity_x, seen.velocity_y, 0},
                                &resources->emitter_images[material_id], color, scene->antialias);
            sprite_set_tint(&sprite, sprite_tint(scene, particles, i, request->pass));
            sprites_add(&spray.sprites, view->width, sprite);
        } else if (material_id >= 0 || !is_thinned_out(particles->radius[i], radius)) {
            metaballs_add_tinted(&spray.layers[liquid].droplets, view->width,
                                 place_droplet(request, seen, shown), tint);
        }
    }
    add_drops(&spray, request, liquids, view);
    for (int i = 0; i < liquids->count; i++)
        spray.layers[i].mean_radius = mean_radius(&spray.layers[i].droplets);
    for (int i = 0; i < liquids->count; i++)
        metaballs_finish(&spray.layers[i].droplets,
                         pixels_within_reach(liquids->items[i].smallest_radius * view->usual_scale),
                         view->height, arena);
    sprites_finish(&spray.sprites, view->height, arena);
    return spray;
}

void spray_keep_behind(Spray *spray, Behind *behind)
{
    for (int i = 0; i < spray->layer_count; i++) {
        SprayLayer *layer = &spray->layers[i];
        if (layer->clear == 0 || layer->mean_radius <= MIN_LENS_RADIUS) continue;
        layer->behind = behind;
        for (size_t k = 0; k < layer->droplets.count; k++)
            behind_keep(behind, layer->droplets.items[k].bounds);
    }
}

void spray_end_band(const Spray *spray, MetaballBand *bands)
{
    for (int i = 0; i < spray->layer_count; i++)
        free(bands[i].nodes);
    free(bands);
}
