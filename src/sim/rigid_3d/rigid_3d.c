#include "sim/rigid_3d/rigid_3d.h"

#include <stdlib.h>

#include "sim/bodies/bodies.h"
#include "sim/rigid_3d/contact/broad_phase.h"
#include "sim/rigid_3d/contact/impulses.h"
#include "sim/rigid_3d/course.h"
#include "sim/rigid_3d/placing.h"
#include "sim/rigid_3d/water/blocking.h"
#include "sim/rigid_3d/water/bow_spray.h"
#include "sim/rigid_3d/water/floating.h"
#include "sim/rigid_3d/water/wake.h"

enum { SUBSTEP_LIMIT = 16 };

static const double GRAVITY_STEP = 0.05; /* a substep, of √(thickness / g) */
static const double TRAVEL_STEP = 0.25;  /* of its thickness, that a body may move in one */
static const double MIN_BOUNCE = 0.2;    /* m/s */
static const double GROUND_FRICTION = 0.5;

struct Rigid3d {
    const Scene *scene;
    Bodies *bodies;
    RigidBody *items; /* the bodies, then the props, and then one that stands for the ground */
    int body_count, count;
    LIST_OF(RigidShape) shapes;
    LIST_OF(PropCover) covers;
    size_t cover_capacity;
    Contacts3d contacts;
    Arena arena;
};

/* Those that differ only in size share one. */
static const RigidShape *shape_for(Rigid3d *rigid, Shape kind, const Mesh *mesh, Vector extents, bool is_prop)
{
    for (const RigidShape *old = rigid->shapes.items; old < rigid->shapes.items + rigid->shapes.count; old++)
        if (old->kind == kind && old->mesh == mesh && (old->parcels.count == 0) == is_prop &&
            (mesh || vector_length(vector_subtract(old->extents, extents)) == 0))
            return old;
    rigid->shapes.items[rigid->shapes.count] =
        rigid_shape_create(kind, mesh, extents, is_prop, &rigid->arena);
    return &rigid->shapes.items[rigid->shapes.count++];
}

static void body_add(Rigid3d *rigid, BodyMotion *motion)
{
    const Body *body = motion->settings;
    double scale = vector_greatest(body->size);
    Vector extents = {body->size.x / scale, body->size.y / scale, body->size.z / scale};
    const RigidShape *shape = shape_for(rigid, body->shape, body->mesh.mesh, extents, false);
    rigid->items[rigid->count++] = (RigidBody){
        .shape = shape,
        .local_center = vector_add_scaled(shape->centroid, body->center_of_mass_offset, 1 / scale),
        .scale = scale,
        .drive = body_is_free(motion) ? DRIVE_FREE
                 : body->steered      ? DRIVE_STEERED
                                      : DRIVE_PATH,
        .motion = motion,
        .friction = body->friction,
        .bounce = body->bounce,
        .basin = NO_INDEX,
    };
}

static void prop_add(Rigid3d *rigid, const Prop *prop)
{
    RigidBody *body = &rigid->items[rigid->count++];
    *body = (RigidBody){
        .shape = shape_for(rigid, SHAPE_MESH, prop->mesh.mesh, prop->mesh.mesh->extents, true),
        .scale = prop->size,
        .drive = DRIVE_FIXED,
        .friction = GROUND_FRICTION,
        .center = prop->position,
        .orientation = quaternion_from_degrees(prop->angle),
    };
    rigid_find_bounds(body);
    for (int i = 0; i < rigid->scene->water.count; i++) {
        rigid->covers.items = memory_reserve(rigid->covers.items, &rigid->cover_capacity,
                                             (size_t)rigid->covers.count + 1, sizeof(PropCover));
        rigid->covers.count += prop_cover_create(&rigid->covers.items[rigid->covers.count], body,
                                                 ground_water(rigid->bodies->ground, i), &rigid->arena);
    }
}

/* Whether there is anything for a prop to stop. */
static bool props_matter(const Scene *scene, const Ground *ground, int bodies)
{
    for (int i = 0; i < scene->water.count; i++)
        if (ground_water(ground, i)->solver->add_obstacle) return true;
    return bodies > 0;
}

Rigid3d *rigid_3d_create(Bodies *bodies)
{
    const Scene *scene = bodies->clock->scene;
    int body_count = 0;
    for (int i = 0; i < scene->bodies.count; i++)
        body_count += scene->bodies.items[i].rigid;
    int prop_count = props_matter(scene, bodies->ground, body_count) ? scene->props.count : 0;
    if (!scene_is_3d(scene) || body_count + prop_count == 0) return NULL;
    Rigid3d *rigid = NEW(Rigid3d);
    *rigid = (Rigid3d){.scene = scene, .bodies = bodies, .body_count = body_count};
    rigid->items = ARENA_ARRAY(&rigid->arena, RigidBody, body_count + prop_count + 1);
    rigid->shapes.items = ARENA_ARRAY(&rigid->arena, RigidShape, body_count + prop_count);
    for (int i = 0; i < scene->bodies.count; i++)
        if (scene->bodies.items[i].rigid) body_add(rigid, &bodies->items[i]);
    for (int i = 0; i < prop_count; i++)
        if (scene->props.items[i].solid) prop_add(rigid, &scene->props.items[i]);
    rigid->items[rigid->count] = (RigidBody){.drive = DRIVE_FIXED, .friction = GROUND_FRICTION};
    rigid_3d_start(rigid);
    return rigid;
}

void rigid_3d_free(Rigid3d *rigid)
{
    if (!rigid) return;
    free(rigid->contacts.items);
    free(rigid->contacts.cache);
    free(rigid->covers.items);
    arena_free(&rigid->arena);
    free(rigid);
}

void rigid_3d_start(Rigid3d *rigid)
{
    for (int i = 0; rigid && i < rigid->body_count; i++)
        if (rigid->items[i].motion->started) rigid_begin(rigid->bodies, &rigid->items[i]);
}

static int count_substeps(const Rigid3d *rigid)
{
    double rate = 0; /* a second */
    for (const RigidBody *body = rigid->items; body < rigid->items + rigid->body_count; body++) {
        if (!rigid_is_present(body) || !rigid_yields(body)) continue;
        double thickness = rigid_thickness(body);
        rate = max_double(rate, sqrt(fabs(rigid->scene->gravity) / thickness) / GRAVITY_STEP);
        rate = max_double(rate, rigid_top_speed(body) / thickness / TRAVEL_STEP);
    }
    return floor_within(rate / rigid->scene->tick_rate + 1, 1, SUBSTEP_LIMIT);
}

/* Between two fractions of the tick. */
static void substep(Rigid3d *rigid, double from, double to)
{
    const TickClock *clock = rigid->bodies->clock;
    double seconds = (to - from) / rigid->scene->tick_rate;
    RigidBody *end = rigid->items + rigid->body_count;
    for (RigidBody *body = rigid->items; body < end; body++) {
        if (!rigid_is_present(body)) continue;
        if (body->drive != DRIVE_FREE) course_aim(clock, body, from, to);
        body->before = body->velocity;
        body->pushed = (Spatial){0};
        if (rigid_yields(body)) rigid_accelerate(rigid->scene, body, from / rigid->scene->tick_rate, seconds);
    }
    contacts_3d_find(&rigid->contacts, rigid->items, rigid->count, rigid->bodies->ground, seconds);
    impulses_solve(&rigid->contacts, seconds);
    for (RigidBody *body = rigid->items; body < end; body++) {
        if (!rigid_is_present(body)) continue;
        if (rigid_yields(body)) rigid_advance(body, seconds);
        if (body->drive != DRIVE_FREE) course_arrive(clock, body, from, to);
    }
    impulses_bounce(&rigid->contacts, MIN_BOUNCE);
}

void rigid_3d_step(Rigid3d *rigid, ParticleSystem *particles)
{
    if (!rigid) return;
    const Ground *ground = rigid->bodies->ground;
    RigidBody *end = rigid->items + rigid->body_count;
    for (RigidBody *body = rigid->items; body < end; body++)
        if (rigid_is_present(body)) rigid_find_water(rigid->scene, ground, body);
    for (int i = 0, count = count_substeps(rigid); rigid->body_count > 0 && i < count; i++)
        substep(rigid, (double)i / count, (i + 1.0) / count);
    double seconds = 1 / rigid->scene->tick_rate;
    for (RigidBody *body = rigid->items; body < end; body++) {
        if (!rigid_is_present(body)) continue;
        Vector start = to_world_frame(true, body->motion->state.position);
        rigid_make_wake(rigid->bodies, body, vector_subtract(rigid_position(body), start));
        rigid_throw_spray(rigid->bodies, body, particles);
        rigid_end_tick(rigid->bodies, body);
        rigid_block_flow(ground, body, seconds);
    }
    for (int i = 0; i < rigid->covers.count; i++)
        prop_block_flow(&rigid->covers.items[i], seconds);
}
