#include "render/side/sprites.h"

#include "base/math/random.h"
#include "render/side/whitewater.h"

enum { MAX_BUBBLES = 48 };
static const double BUBBLE_LIFE = 3;   /* seconds */
static const double ENTRY_TIME = 0.22; /* seconds in which a body loses most of its speed */

static Sprite sprite_at(SpriteKind kind, const Viewport *view, Vector position, double width, double height)
{
    return (Sprite){.kind = kind,
                    .x = viewport_x(view, position.x),
                    .y = viewport_y(view, position.y),
                    .half_width = max_float(viewport_length(view, width / 2), 1e-3f),
                    .half_height = max_float(viewport_length(view, height / 2), 1e-3f),
                    .cosine = 1};
}

static uint32_t finish_seed(const Scene *scene, int body)
{
    return (uint32_t)random_branch(random_key((uint64_t)scene->seed, "finish"), (uint64_t)body);
}

static bool is_painted_polygon(const Body *body) { return body->shape == SHAPE_POLYGON && !body->image.path; }

ShapeLook *polygon_looks_create(const Scene *scene, Arena *arena)
{
    ShapeLook *looks = ARENA_ARRAY(arena, ShapeLook, scene->bodies.count);
    for (int i = 0; i < scene->bodies.count; i++) {
        const Body *body = &scene->bodies.items[i];
        if (is_painted_polygon(body))
            looks[i] = shape_look(&body->region, body->finish, body->color, finish_seed(scene, i));
    }
    return looks;
}

ShapeList shapes_for_polygons(const SideView *side, const RenderRequest *request, Arena *arena)
{
    const Snapshot *snapshot = request->snapshot;
    ShapeList shapes = shapes_begin(side->scene, request->view, snapshot->time, arena);
    for (int i = 0; request->pass == PASS_COLOR && i < snapshot->body_count; i++) {
        int index = i % side->scene->bodies.count;
        const Body *body = &side->scene->bodies.items[index];
        const BodyState *state = &snapshot->bodies[i];
        if (!state->present || !is_painted_polygon(body)) continue;
        Collider pose = {.region = &body->region,
                         .position = state->position,
                         .cosine = cos_turns(state->angle),
                         .sine = sin_turns(state->angle)};
        shapes_add(&shapes, (PlacedShape){.pose = pose, .look = &side->polygon_looks[index]});
    }
    shapes_finish(&shapes, arena);
    return shapes;
}

Sprites sprites_for_bodies(const SideView *side, const RenderRequest *request, Arena *arena)
{
    const Snapshot *snapshot = request->snapshot;
    const Viewport *view = &request->view;
    Sprites sprites = {0};
    for (int i = 0; request->pass == PASS_COLOR && i < snapshot->body_count; i++) {
        int index = i % side->scene->bodies.count;
        const Body *body = &side->scene->bodies.items[index];
        const BodyState *state = &snapshot->bodies[i];
        if (!state->present || is_painted_polygon(body)) continue;
        Sprite sprite = sprite_at(SPRITE_BODY, view, state->position, body->size.x, body->size.y);
        sprite.cosine = (float)cos_turns(state->angle);
        sprite.sine = (float)sin_turns(state->angle);
        sprite.albedo = linear_from_color(body->color);
        sprite.body = body;
        sprite.seed = finish_seed(side->scene, index);
        if (body->finish == FINISH_STONE) sprite.stone = stone_cut(sprite.seed, arena);
        sprite.mirrored = cos_turns(state->heading) < 0;
        sprite_set_texture(&sprite,
                           flipbook_frame_at(&side->body_images[index], side->scene, body, snapshot->time),
                           side->scene->antialias);
        sprites_add(&sprites, view->width, sprite);
    }
    sprites_finish(&sprites, view->height, arena);
    return sprites;
}

/* How far a bubble lies under a lit water that one can see into; zero or less elsewhere. */
static double depth_in_clear_water(const Scene *scene, const Snapshot *snapshot, Vector point, double radius)
{
    for (int i = 0; i < scene->water.count; i++) {
        const Water *water = &scene->water.items[i];
        bool clear = water->visible && !water_is_particles(water) && water->material.shading == SHADING_LIT &&
                     water->material.top_color.alpha < 240;
        double x = point.x;
        if (water_wraps_x(water) &&
            fabs(x - clamp_double(x, water->rect.x, water->rect.x + water->rect.width)) < radius)
            x = water->rect.x + wrap_double(x - water->rect.x, water->rect.width);
        if (!clear || !rect_contains(water->rect, x, point.y)) continue;
        const Surface *surface = &snapshot->surfaces[i];
        double fraction = (x - water->rect.x) / water->rect.width;
        double height = surface->height[floor_within(fraction * surface->columns, 0, surface->columns - 1)];
        return point.y - water->rect.y + min_double(height, 0);
    }
    return 0;
}

/* The air that a body drags under. It follows from its entry alone, so it needs no state of its own. */
static void add_bubbles(Sprites *sprites, const Scene *scene, const Snapshot *snapshot, int copy,
                        const Viewport *view)
{
    const BodyState *state = &snapshot->bodies[copy];
    int index = copy % scene->bodies.count;
    double pixel = 1 / scene->pixels_per_unit, width = scene->bodies.items[index].size.x;
    double since = snapshot->time - state->entry.time;
    if (!state->present || since > BUBBLE_LIFE + 3 * ENTRY_TIME) return;
    int count = floor_within(state->entry.speed * width / (pixel * pixel) / 800, 0, MAX_BUBBLES);
    RandomKey body_key = random_branch(random_key((uint64_t)scene->seed, "bubbles"), (uint64_t)index);
    for (int i = 0; i < count; i++) {
        RandomKey key = random_branch(body_key, (uint64_t)i);
        double born = random_between(key, 0, 0.3, 3) * ENTRY_TIME, age = since - born,
               size = random_unit(key, 1);
        if (age <= 0) continue;
        double radius = (1.1 + 3.4 * size * size * size) * pixel, rise = (22 + 60 * size) * pixel;
        double sunk = state->entry.speed * ENTRY_TIME * 0.8 * (1 - portable_exp(-born / ENTRY_TIME));
        Vector position = state->entry.position;
        position.x += random_between(key, 2, -0.5, 0.5) * width * (0.7 + 0.5 * sqrt(age)) +
                      sin_turns(age * 1.6 + random_unit(key, 3)) * 2 * pixel;
        position.y = min_double(position.y + sunk, state->position.y) - rise * age * age / (age + 0.3);
        double room = depth_in_clear_water(scene, snapshot, position, radius) / radius - 1;
        double strength = min_double(min_double(age * 8, BUBBLE_LIFE - age), min_double(room / 2, 1));
        if (strength <= 0) continue;
        Sprite sprite = sprite_at(SPRITE_BUBBLE, view, position, 2 * radius, 2 * radius);
        sprite.color = (SrgbColor){0.92f, 0.98f, 1, (float)strength};
        sprites_add(sprites, view->width, sprite);
    }
}

static Sprite sprite_of_particle(const SideView *side, const RenderRequest *request, size_t i)
{
    const Particles *particles = &request->snapshot->particles;
    const Viewport *view = &request->view;
    int material_id = particles->material_id[i];
    float size = particle_size(side->scene, particles, i);
    Sprite sprite = particle_sprite(
        viewport_x(view, particles->x[i]), viewport_y(view, particles->y[i]),
        viewport_length(view, particles->radius[i] * size),
        (Vector){particles->velocity_x[i], particles->velocity_y[i], 0}, &side->emitter_images[material_id],
        sprite_color(&side->liquids, material_id, request->pass), side->scene->antialias);
    sprite_set_tint(&sprite, sprite_tint(side->scene, particles, i, request->pass));
    return sprite;
}

Sprites sprites_for_particles(const SideView *side, const RenderRequest *request, Arena *arena)
{
    const Snapshot *snapshot = request->snapshot;
    const Viewport *view = &request->view;
    Sprites sprites = {0};
    for (int i = 0; request->pass == PASS_COLOR && i < snapshot->body_count; i++)
        add_bubbles(&sprites, side->scene, snapshot, i, view);
    whitewater_add_sprites(side->scene, request, &sprites);
    const Particles *particles = &snapshot->particles;
    bool has_sprites = request->pass == PASS_COLOR || request->pass == PASS_MASK;
    for (size_t i = 0; has_sprites && i < particles->count; i++) {
        int material_id = particles->material_id[i];
        if (is_sprite(side->scene, material_id) && particle_size(side->scene, particles, i) > 0 &&
            request_shows(request, water_of_material(&side->liquids, material_id)))
            sprites_add(&sprites, view->width, sprite_of_particle(side, request, i));
    }
    sprites_finish(&sprites, view->height, arena);
    return sprites;
}
