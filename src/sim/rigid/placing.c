#include "sim/rigid/placing.h"

#include "scene/shapes/region_shape.h"
#include "sim/bodies/bodies.h"

static Vector body_pivot(const Fixture *fixture)
{
    return body_is_free(fixture->motion) ? fixture->shape.moments.centroid : (Vector){0};
}

static double farthest_point(const Vector *points, int count, Vector from)
{
    double farthest = 0;
    for (int i = 0; i < count; i++)
        farthest = max_double(farthest, vector_length(vector_subtract(points[i], from)));
    return farthest;
}

Fixture fixture_of_body(BodyMotion *motion, Arena *arena)
{
    Fixture fixture = {.shape = shape_of_body(motion->settings, arena), .motion = motion};
    fixture.reach =
        farthest_point(fixture.shape.outline.items, fixture.shape.outline.count, body_pivot(&fixture));
    return fixture;
}

Fixture fixture_of_solid(const Solid *solid, Arena *arena)
{
    Fixture fixture = {.shape = shape_of_solid(&solid->region, arena)};
    Rect box = solid->region.bounds;
    Vector off_center =
        vector_subtract(solid->pivot, (Vector){box.x + box.width / 2, box.y + box.height / 2, 0});
    fixture.reach =
        vector_length((Vector){fabs(off_center.x) + box.width / 2, fabs(off_center.y) + box.height / 2, 0});
    return fixture;
}

void placing_set_mass(const RigidWorld *world, int index)
{
    const Fixture *fixture = &world->fixtures[index];
    Collider *collider = &world->colliders.items[index];
    collider->inverse_mass = 1 / (fixture->motion->settings->density * fixture->shape.moments.area);
    collider->inverse_inertia = collider->inverse_mass / fixture->shape.moments.gyration;
}

void placing_turn(const RigidWorld *world, int index, double turns)
{
    world->fixtures[index].motion->state.angle = turns;
    world->colliders.items[index].cosine = cos_turns(turns);
    world->colliders.items[index].sine = sin_turns(turns);
}

/* The spring rows know a body by its bounds. */
static void bounds_update(const Fixture *fixture, const Collider *collider)
{
    Polygon outline = fixture->shape.outline;
    if (outline.count == 0) return;
    Vector corners[BODY_CORNER_LIMIT];
    for (int i = 0; i < outline.count; i++)
        corners[i] = collider_rotate(collider, outline.items[i]);
    Rect box = points_bounds(corners, outline.count);
    fixture->motion->size = (Vector){box.width, box.height, 0};
    fixture->motion->anchor = (Vector){-(box.x + box.width / 2), -(box.y + box.height / 2), 0};
}

static bool may_meet(const Collider *collider, int water)
{
    return collider->water == NO_INDEX || collider->water == water;
}

static bool starts_in_liquid(const Scene *scene, const BodyMotion *motion, const Collider *collider)
{
    Vector keel = body_center(motion, motion->state.position);
    keel.y += motion->size.y / 2;
    for (int i = 0; i < scene->water.count; i++)
        for (int k = 0; may_meet(collider, i) && k < scene->water.items[i].fill.count; k++)
            if (region_distance(&scene->water.items[i].fill.items[k], keel, NULL) <= 0) return true;
    return false;
}

void placing_start(const RigidWorld *world, int index)
{
    Fixture *fixture = &world->fixtures[index];
    Collider *collider = &world->colliders.items[index];
    BodyMotion *motion = fixture->motion;
    const Body *body = motion->settings;
    *collider = (Collider){.region = &body->region,
                           .pivot = body_pivot(fixture),
                           .velocity = motion->state.velocity,
                           .spin = body->spin.z / 360 * TAU,
                           .friction = body->friction,
                           .water = body->water.index};
    placing_turn(world, index, body->angle.z / 360);
    collider->position = vector_add(motion->state.position, collider_rotate(collider, collider->pivot));
    if (body_is_free(motion)) placing_set_mass(world, index);
    fixture->basin = NO_INDEX;
    fixture->contact_count = 0;
    bounds_update(fixture, collider);
    body_start_in_water(world->bodies, motion,
                        world->scene->loop && starts_in_liquid(world->scene, motion, collider));
}

void placing_follow_path(const RigidWorld *world, int index, double ticks, double length)
{
    const BodyMotion *motion = world->fixtures[index].motion;
    Collider *collider = &world->colliders.items[index];
    BodyState now, next;
    body_follow_path(world->bodies->clock, motion, ticks, &now);
    body_follow_path(world->bodies->clock, motion, ticks + length, &next);
    collider->position = now.position;
    collider->velocity =
        vector_scale(vector_subtract(next.position, now.position), world->scene->tick_rate / length);
}

/* Liquid that is thrown over the top falls back in, and so does a body. */
static bool stays_in_liquid(const Water *water, Vector center)
{
    Rect rect = water->rect;
    return water_is_particles(water) && (center.x >= rect.x || water->edges[SIDE_LEFT] == EDGE_WALL) &&
           (center.x <= rect.x + rect.width || water->edges[SIDE_RIGHT] == EDGE_WALL) &&
           (center.y <= rect.y + rect.height || water->edges[SIDE_BOTTOM] == EDGE_WALL);
}

typedef struct {
    const Scene *scene;
    const Collider *collider;
    int found;
} LiquidSearch;

static void offer_liquid(void *context, int index)
{
    LiquidSearch *search = context;
    const Water *water = &search->scene->water.items[index];
    Vector center = search->collider->position;
    if (water_is_particles(water) && may_meet(search->collider, index) &&
        rect_contains(water->rect, center.x, center.y))
        search->found = max_int(search->found, index);
}

void placing_find_water(const RigidWorld *world, int index)
{
    Fixture *fixture = &world->fixtures[index];
    BodyMotion *motion = fixture->motion;
    const Collider *collider = &world->colliders.items[index];
    if (fixture->basin != NO_INDEX &&
        !stays_in_liquid(&world->scene->water.items[fixture->basin], collider->position))
        fixture->basin = NO_INDEX;
    LiquidSearch search = {world->scene, collider, NO_INDEX};
    water_tree_visit(&world->bodies->ground->tree,
                     (VerticalLine){collider->position.x, 0, -INFINITY, INFINITY}, offer_liquid, &search);
    if (search.found != NO_INDEX) fixture->basin = search.found;
    if (motion->water == NO_INDEX) return;
    if (!motion->airborne) fixture->basin = motion->water;
    fixture->row.x = motion->state.position.x - motion->anchor.x;
    fixture->row.around = body_surroundings(world->bodies, motion, &fixture->row.slope);
}

void placing_end_tick(const RigidWorld *world, int index)
{
    const Fixture *fixture = &world->fixtures[index];
    Collider *collider = &world->colliders.items[index];
    BodyMotion *motion = fixture->motion;
    Vector start = motion->state.position;
    if (body_is_free(motion)) {
        motion->state.position = collider_to_world(collider, (Vector){0});
        motion->state.velocity = collider_velocity_at(collider, motion->state.position);
    } else {
        body_follow_path(world->bodies->clock, motion, 1, &motion->state);
    }
    bounds_update(fixture, collider);
    body_end_rigid_move(world->bodies, motion, start);
    collider->position = vector_add(collider->position, motion->wrapped);
}
