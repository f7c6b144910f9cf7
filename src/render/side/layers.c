#include "render/side/layers.h"

#include "render/side/whitewater.h"
#include "scene/clock.h"

static const Stretching STRETCHING = {0.85f, 380}; /* in pixels of the scene a second */
/* In pixels of the scene: how fast lava crawls with no current, and how much wider a droplet's halo is. */
static const double CRAWL_SPEED = 4, HALO_WIDENING = 11;
/* A `glow` up to this lights the liquid alone. */
static const double MIN_HALO_GLOW = 0.1;

static float drift_of(const Scene *scene, const Water *water, double time)
{
    bool crawls = water->current == 0 && water->material.preset == PRESET_LAVA;
    double speed = crawls ? CRAWL_SPEED / scene->pixels_per_unit : water->current;
    return (float)clock_phase(scene, time, speed / water->rect.width);
}

static void add_field(const Scene *scene, int water, const RenderRequest *request, Layer *layer, Arena *arena)
{
    if (layer->patterns.right == layer->patterns.left)
        layer->patterns = viewport_bounds(&request->view, scene->water.items[water].rect);
    if (request->pass != PASS_HEIGHT && liquid_field_create(scene, water, request, layer->halo_strength > 0,
                                                            &layer->fields[layer->field_count], arena))
        layer->field_count++;
    whitewater_add_specks(scene, water, request, &layer->specks);
}

static void gather_waters(const SideView *side, const RenderRequest *request, Layer *layers, Arena *arena)
{
    const Scene *scene = side->scene;
    int *counts = ARENA_ARRAY(arena, int, side->liquids.count);
    for (int i = 0; i < scene->water.count; i++)
        counts[side->liquids.of_water[i]]++;
    for (int i = 0; i < side->liquids.count; i++) {
        layers[i].waters = ARENA_ARRAY(arena, Profile, counts[i]);
        layers[i].fields = ARENA_ARRAY(arena, LiquidField, counts[i]);
        layers[i].spills = ARENA_ARRAY(arena, Bounds, counts[i]);
    }
    for (int i = 0; i < scene->water.count; i++) {
        const Water *water = &scene->water.items[i];
        if (!water->visible || !request_shows(request, i)) continue;
        Layer *layer = &layers[side->liquids.of_water[i]];
        if (water_is_particles(water)) {
            add_field(scene, i, request, layer, arena);
            continue;
        }
        Profile *profile = &layer->waters[layer->water_count++];
        *profile = KERNEL_PICK(profile_create)(water, &request->snapshot->surfaces[i], &request->view,
                                               scene->pixels_per_unit, arena);
        profile->drift = drift_of(scene, water, request->snapshot->time);
    }
    for (Layer *layer = layers; layer < layers + side->liquids.count; layer++)
        layer->field_bins = bins_create(layer->fields, sizeof(LiquidField), (size_t)layer->field_count, 1,
                                        request->view.height, arena);
}

/* A spark gets less than the whole widening, or its halo would be a smudge. */
static double widened(double radius, double widening) { return radius + min_double(widening, 2.5 * radius); }

/* For one water, the bounds of its droplets that reach under its floor: from above, and from below. */
typedef struct {
    Bounds water;
    Bounds from_above, from_below;
} Spill;

static void spill_add(Spill *spill, const Metaball *ball)
{
    Bounds water = spill->water;
    if (ball->bounds.bottom <= water.bottom || ball->x < water.left || ball->x > water.right) return;
    Bounds *side = ball->y <= water.bottom ? &spill->from_above : &spill->from_below;
    *side = bounds_union(*side, ball->bounds);
}

/* A floor hides what spills from above it, unless that would cut a stream that falls beneath. */
static void spill_keep(const Spill *spill, Layer *layer)
{
    Bounds water = spill->water, above = spill->from_above, below = spill->from_below;
    if (above.left > above.right ||
        (below.left < above.right && below.right > above.left && below.top < above.bottom))
        return;
    layer->spills[layer->spill_count++] = (Bounds){max_float(above.left, water.left), water.bottom,
                                                   min_float(above.right, water.right), above.bottom};
}

static Metaball droplet_of(const Scene *scene, const RenderRequest *request, size_t i, double radius)
{
    const Particles *particles = &request->snapshot->particles;
    const Viewport *view = &request->view;
    return metaball_make(viewport_x(view, particles->x[i]), viewport_y(view, particles->y[i]),
                         viewport_length(view, radius),
                         pixels_within_reach(particles->velocity_x[i] * scene->pixels_per_unit),
                         pixels_within_reach(particles->velocity_y[i] * scene->pixels_per_unit), STRETCHING);
}

static void gather_droplets(const SideView *side, const RenderRequest *request, Layer *layers, Arena *arena)
{
    const Scene *scene = side->scene;
    const Particles *particles = &request->snapshot->particles;
    const Viewport *view = &request->view;
    double halo_widening = HALO_WIDENING / scene->pixels_per_unit;
    Spill *spills = ARENA_ARRAY(arena, Spill, scene->water.count);
    for (int i = 0; i < scene->water.count; i++)
        spills[i] = (Spill){viewport_bounds(view, scene->water.items[i].rect), NO_BOUNDS, NO_BOUNDS};

    for (size_t i = 0; request->pass != PASS_HEIGHT && i < particles->count; i++) {
        int material_id = particles->material_id[i], water = water_of_material(&side->liquids, material_id);
        if (is_sprite(scene, material_id) || !request_shows(request, water)) continue;
        Layer *layer = &layers[liquid_of_material(&side->liquids, material_id)];
        double radius = particles->radius[i] * particle_size(scene, particles, i);
        Tint tint = particle_tint(scene, particles, i);
        radius *= cel_shrink_faded(layer->material, &tint);
        if (radius == 0 ||
            radius < min_double(particles->radius[i], INK_DOT * layer->material->outline.width))
            continue;
        Metaball ball = droplet_of(scene, request, i, radius);
        metaballs_add_tinted(&layer->droplets, view->width, ball, tint);
        if (layer->halo_strength > 0)
            metaballs_add(&layer->halo, view->width,
                          droplet_of(scene, request, i, widened(radius, halo_widening) * (1 - tint.fade)));
        if (water != NO_INDEX) spill_add(&spills[water], &ball);
    }

    for (int i = 0; i < scene->water.count; i++)
        if (scene->water.items[i].visible && !water_is_particles(&scene->water.items[i]))
            spill_keep(&spills[i], &layers[side->liquids.of_water[i]]);
    for (int i = 0; i < side->liquids.count; i++) {
        double smallest = side->liquids.items[i].smallest_radius;
        metaballs_finish(&layers[i].droplets, viewport_length(view, smallest), view->height, arena);
        if (layers[i].specks.count) metaballs_finish(&layers[i].specks, 0, view->height, arena);
        if (layers[i].halo_strength > 0)
            metaballs_finish(&layers[i].halo, viewport_length(view, widened(smallest, halo_widening)),
                             view->height, arena);
    }
}

static const float VIVID_TOP_WEIGHT = 0.3f; /* of the top colour, in the mix */

static SrgbColor vivid_between(SrgbColor top, SrgbColor bottom)
{
    SrgbColor mixed = srgb_mix(bottom, top, VIVID_TOP_WEIGHT);
    return srgb_scale(mixed, srgb_max_channel(top) / max_float(srgb_max_channel(mixed), 1e-3f));
}

static Layer layer_of(const Material *material, Pass pass)
{
    Layer layer = {.material = material,
                   .top = srgb_from_color(material->top_color),
                   .bottom = srgb_from_color(material->bottom_color),
                   .foam = foam_color(material)};
    layer.vivid = vivid_between(layer.top, layer.bottom);
    if (pass == PASS_COLOR && material->shading == SHADING_LIT && material->glow > MIN_HALO_GLOW)
        layer.halo_strength = (float)min_double(material->glow - MIN_HALO_GLOW, 2);
    return layer;
}

Layer *layers_create(const SideView *side, const RenderRequest *request, Arena *arena)
{
    Layer *layers = ARENA_ARRAY(arena, Layer, side->liquids.count);
    for (int i = 0; i < side->liquids.count; i++)
        layers[i] = layer_of(side->liquids.items[i].material, request->pass);
    gather_waters(side, request, layers, arena);
    gather_droplets(side, request, layers, arena);
    return layers;
}
