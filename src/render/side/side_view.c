#include "render/side/side_view.h"

#include "render/side/frame.h"

/* A droplet at STRETCH_SPEED, in pixels of the scene a second, has half of the most stretch. */
static const float STRETCH_SPEED = 380, MOST_STRETCH = 0.85f;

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
    *side =
        (SideView){.scene = scene,
                   .pool = pool,
                   .scenery = scenery_create(scene, home, closest_scale(&scene->camera, view), pool, arena),
                   .liquids = liquids_create(scene, arena),
                   .body_images = textures_of_bodies(scene, arena),
                   .emitter_images = textures_of_emitters(scene, arena)};
    side->backdrop = backdrop_create(&side->scenery, view, pool, arena);
}

static void gather_waters(const SideView *side, const Shot *shot, int liquid, Layer *layer, Arena *arena)
{
    const Scene *scene = side->scene;
    layer->waters = ARENA_ARRAY(arena, Profile, scene->water.count);
    for (int i = 0; i < scene->water.count; i++)
        if (scene->water.items[i].visible && side->liquids.of_water[i] == liquid && shot_shows(shot, i))
            layer->waters[layer->water_count++] =
                profile_create(&scene->water.items[i], &shot->snapshot->surfaces[i], &shot->view,
                               scene->pixels_per_unit, arena);
}

static void gather_droplets(const SideView *side, const Shot *shot, int liquid, MetaballSet *set,
                            Arena *arena)
{
    const Particles *particles = &shot->snapshot->particles;
    const Viewport *view = &shot->view;
    set->items = arena_adopt(arena, memory_allocate(particles->count, sizeof *set->items));
    for (size_t i = 0; shot->pass != PASS_HEIGHT && i < particles->count; i++) {
        int look = particles->look[i];
        if (liquid_of_look(&side->liquids, look) != liquid || is_sprite(side->scene, look)) continue;
        if (!shot_shows(shot, water_of_look(&side->liquids, look))) continue;
        float velocity_x = pixels_within_reach(particles->velocity_x[i] * side->scene->pixels_per_unit);
        float velocity_y = pixels_within_reach(particles->velocity_y[i] * side->scene->pixels_per_unit);
        float speed = sqrtf(velocity_x * velocity_x + velocity_y * velocity_y);
        Metaball ball = metaball_make(viewport_x(view, particles->x[i]), viewport_y(view, particles->y[i]),
                                      viewport_length(view, particles->radius[i]), velocity_x, velocity_y,
                                      1 + MOST_STRETCH * speed / (speed + STRETCH_SPEED));
        if (ball.bounds.right > -TILE_WIDTH && ball.bounds.left < (float)(view->width + TILE_WIDTH))
            set->items[set->count++] = ball;
    }
    metaballs_prepare(set, viewport_length(view, side->liquids.items[liquid].smallest_radius), view->height,
                      arena);
}

void side_view_draw(const SideView *side, const Shot *shot)
{
    const Scene *scene = side->scene;
    const Viewport *view = &shot->view;
    Arena arena = {0};
    Backdrop backdrop = shot->pass == PASS_COLOR ? backdrop_follow(&side->backdrop, *view, side->pool, &arena)
                                                 : side->backdrop;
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
                       .antialias = scene->antialias,
                       .image = shot->image};
    for (int i = 0; i < frame.layer_count; i++) {
        const Material *material = side->liquids.items[i].material;
        Layer *layer = &frame.layers[i];
        *layer = (Layer){.material = material,
                         .top = paint_from_color(material->top_color),
                         .bottom = paint_from_color(material->bottom_color)};
        gather_waters(side, shot, i, layer, &arena);
        gather_droplets(side, shot, i, &layer->droplets, &arena);
    }
    thread_pool_run(side->pool, (size_t)band_count(view->height), KERNEL_PICK(side_draw_band), &frame);
    arena_free(&arena);
}
