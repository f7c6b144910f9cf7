#include "render/side/side_view.h"

#include "base/random.h"
#include "render/side/frame.h"
#include "render/tiling.h"
#include "scene/clock.h"

static const Stretching STRETCHING = {0.85f, 380}; /* in pixels of the scene a second */
/* In pixels of the scene: how fast lava crawls with no current, and how much wider a droplet's halo is. */
static const double CRAWL_SPEED = 4, HALO_WIDENING = 11;
/* A `glow` up to this lights the liquid alone. */
static const double FAINTEST_HALO = 0.1;
/* Cycles a second. */
static const double SLOW_RATE = 1.0 / 9, QUICK_RATE = 2, RISE_RATE = 1.0 / 48;

static double closest_scale(const Camera *camera, Viewport view)
{
    double scale = view.scale;
    for (int i = 0; i < camera->keyframes.count; i++)
        scale = max_double(scale,
                           viewport_covering(camera->keyframes.items[i].rect, view.width, view.height).scale);
    return scale;
}

void side_view_init(SideView *side, const Scene *scene, Viewport view, ThreadPool *pool, Arena *arena)
{
    Rect home = {0, 0, scene->size[0] / scene->pixels_per_unit, scene->size[1] / scene->pixels_per_unit};
    Repeat repeat = tiling_of(scene, &view).x;
    if (repeat.length > 0 && scene->background.kind == BACKGROUND_SKY)
        home = (Rect){repeat.start, home.y, repeat.length, home.height};
    *side =
        (SideView){.scene = scene,
                   .pool = pool,
                   .backing = backing_create(scene, home, closest_scale(&scene->camera, view), pool, arena),
                   .liquids = liquids_create(scene, arena),
                   .body_images = textures_of_bodies(scene, arena),
                   .emitter_images = textures_of_emitters(scene, arena)};
    side->backdrop = backdrop_create(&side->backing, view, pool, arena);
}

static float drift_of(const Scene *scene, const Water *water, double time)
{
    bool crawls = water->current == 0 && water->material.preset == PRESET_LAVA;
    double speed = crawls ? CRAWL_SPEED / scene->pixels_per_unit : water->current;
    return (float)clock_phase(scene, time, speed / water->rect.width);
}

static void gather_waters(const SideView *side, const Shot *shot, int liquid, Layer *layer, Arena *arena)
{
    const Scene *scene = side->scene;
    layer->waters = ARENA_ARRAY(arena, Profile, scene->water.count);
    for (int i = 0; i < scene->water.count; i++) {
        const Water *water = &scene->water.items[i];
        if (!water->visible || side->liquids.of_water[i] != liquid || !shot_shows(shot, i)) continue;
        Profile *profile = &layer->waters[layer->water_count++];
        *profile = KERNEL_PICK(profile_create)(water, &shot->snapshot->surfaces[i], &shot->view,
                                               scene->pixels_per_unit, arena);
        profile->drift = drift_of(scene, water, shot->snapshot->time);
    }
}

/* A spark gets less than the whole widening, or its halo would be a smudge. */
static double widened(double radius, double widening) { return radius + min_double(widening, 2.5 * radius); }

static void gather_droplets(const SideView *side, const Shot *shot, int liquid, double widening,
                            MetaballSet *set, Arena *arena)
{
    const Particles *particles = &shot->snapshot->particles;
    const Viewport *view = &shot->view;
    for (size_t i = 0; shot->pass != PASS_HEIGHT && i < particles->count; i++) {
        int look = particles->look[i];
        if (liquid_of_look(&side->liquids, look) != liquid || is_sprite(side->scene, look)) continue;
        if (!shot_shows(shot, water_of_look(&side->liquids, look))) continue;
        float velocity_x = pixels_within_reach(particles->velocity_x[i] * side->scene->pixels_per_unit);
        float velocity_y = pixels_within_reach(particles->velocity_y[i] * side->scene->pixels_per_unit);
        float radius = viewport_length(view, widened(particles->radius[i], widening));
        metaballs_add(set, view->width,
                      metaball_make(viewport_x(view, particles->x[i]), viewport_y(view, particles->y[i]),
                                    radius, velocity_x, velocity_y, STRETCHING));
    }
    metaballs_finish(set,
                     viewport_length(view, widened(side->liquids.items[liquid].smallest_radius, widening)),
                     view->height, arena);
}

static Paint vivid_between(Paint top, Paint bottom)
{
    Paint mixed = paint_mix(bottom, top, 0.3f);
    return paint_scale(mixed, paint_brightest(top) / max_float(paint_brightest(mixed), 1e-3f));
}

static Layer layer_create(const SideView *side, const Shot *shot, int liquid, Arena *arena)
{
    const Material *material = side->liquids.items[liquid].material;
    Layer layer = {.material = material,
                   .top = paint_from_color(material->top_color),
                   .bottom = paint_from_color(material->bottom_color)};
    layer.vivid = vivid_between(layer.top, layer.bottom);
    gather_waters(side, shot, liquid, &layer, arena);
    gather_droplets(side, shot, liquid, 0, &layer.droplets, arena);
    if (shot->pass == PASS_COLOR && material->shading == SHADING_LIT && material->glow > FAINTEST_HALO) {
        layer.halo_strength = (float)min_double(material->glow - FAINTEST_HALO, 2);
        gather_droplets(side, shot, liquid, HALO_WIDENING / side->scene->pixels_per_unit, &layer.halo, arena);
    }
    return layer;
}

static Cycles cycles_at(const Scene *scene, double time)
{
    return (Cycles){(float)clock_phase(scene, time, SLOW_RATE), (float)clock_phase(scene, time, QUICK_RATE),
                    (float)clock_phase(scene, time, RISE_RATE)};
}

void side_view_draw(const SideView *side, const Shot *shot)
{
    const Scene *scene = side->scene;
    const Viewport *view = &shot->view;
    Arena arena = {0};
    Backdrop backdrop = shot->pass == PASS_COLOR ? backdrop_follow(&side->backdrop, *view, side->pool, &arena)
                                                 : side->backdrop;
    backdrop.tiles = tiling_of(scene, view).x.fills;
    SideFrame frame = {.pass = shot->pass,
                       .export = &scene->export,
                       .backdrop = &backdrop,
                       .lamps = lamps_create(scene, view, shot->snapshot->time, &arena),
                       .layers = ARENA_ARRAY(&arena, Layer, side->liquids.count),
                       .layer_count = side->liquids.count,
                       .behind = props_for_bodies(side, shot, &arena),
                       .in_front = props_for_particles(side, shot, &arena),
                       .pixel = viewport_length(view, 1 / scene->pixels_per_unit),
                       .threshold = (float)scene->metaballs.threshold,
                       .fuse = viewport_length(view, scene->metaballs.fuse),
                       .cycles = cycles_at(scene, shot->snapshot->time),
                       .seed = (uint32_t)random_key((uint64_t)scene->seed, "presets"),
                       .antialias = scene->antialias,
                       .image = shot->image};
    for (int i = 0; i < frame.layer_count; i++)
        frame.layers[i] = layer_create(side, shot, i, &arena);
    thread_pool_run(side->pool, (size_t)band_count(view->height), KERNEL_PICK_WIDE(side_draw_band), &frame);
    arena_free(&arena);
}
