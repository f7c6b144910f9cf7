#include "sim/rigid/rigid_bodies.h"

#include <stdlib.h>

#include "scene/shapes/solid_motion.h"
#include "sim/bodies/bodies.h"
#include "sim/rigid/contacts.h"
#include "sim/rigid/crush.h"
#include "sim/rigid/floating.h"
#include "sim/rigid/placing.h"

/* The longest substep, as a fraction of sqrt(thickness / gravity), and as the thicknesses moved in it. */
static const double GRAVITY_STEP = 0.03, TRAVEL_STEP = 0.25;
/* Speeds, as fractions of what gravity adds in a substep. */
static const double TOLERANCE = 1e-6, STILL_SPEED = 1e-4;

enum { GRAVITY_SUBSTEP_LIMIT = 16, SUBSTEP_LIMIT = 64, ITERATIONS = 16 };

static void solids_place(RigidWorld *world, double ticks, double seconds)
{
    const Scene *scene = world->scene;
    double time = tick_time(world->bodies->clock) + ticks / scene->tick_rate;
    for (int i = 0; i < scene->solids.count; i++)
        if (!world->colliders.items[i].still)
            world->colliders.items[i] = solid_collider(scene, &scene->solids.items[i], time, seconds);
}

static bool has_bodies(const RigidWorld *world)
{
    return world->colliders.count > world->scene->solids.count;
}

RigidBodies rigid_bodies_create(Bodies *bodies)
{
    const Scene *scene = bodies->clock->scene;
    int count = scene->solids.count;
    for (int i = 0; i < scene->bodies.count; i++)
        count += scene->bodies.items[i].rigid;
    if (count == 0 || scene_is_3d(scene)) return (RigidBodies){0};
    RigidWorld *world = NEW(RigidWorld);
    *world = (RigidWorld){
        .scene = scene, .bodies = bodies, .colliders.count = scene->solids.count, .walls = count};
    world->colliders.items = ARENA_ARRAY(&world->arena, Collider, count);
    world->fixtures = ARENA_ARRAY(&world->arena, Fixture, count);
    world->solver_bodies = ARENA_ARRAY(&world->arena, SolverBody, count + 1);
    world->pushed = ARENA_ARRAY(&world->arena, SolverBody, count + 1);
    world->boxes = ARENA_ARRAY(&world->arena, Rect, count + scene->water.count);
    for (int i = 0; count > scene->solids.count && i < scene->solids.count; i++)
        world->fixtures[i] = fixture_of_solid(&scene->solids.items[i], &world->arena);
    RigidBodies rigid = {world->colliders, world};
    rigid_bodies_start(&rigid);
    return rigid;
}

void rigid_bodies_free(RigidBodies *rigid)
{
    RigidWorld *world = rigid->world;
    if (!world) return;
    free(world->contacts.items);
    free(world->spare.items);
    arena_free(&world->tree_arena);
    arena_free(&world->arena);
    free(world);
}

static void body_add(RigidWorld *world, BodyMotion *motion)
{
    const Scene *scene = world->scene;
    Fixture *fixture = &world->fixtures[world->colliders.count++];
    *fixture = fixture_of_body(motion, &world->arena);
    if (!body_is_free(motion)) return;
    double needed = sqrt(fabs(scene->gravity) / fixture->shape.thickness) / (GRAVITY_STEP * scene->tick_rate);
    world->gravity_substeps =
        max_int(world->gravity_substeps, floor_within(needed + 1, 1, GRAVITY_SUBSTEP_LIMIT));
}

void rigid_bodies_start(RigidBodies *rigid)
{
    RigidWorld *world = rigid->world;
    if (!world) return;
    const Scene *scene = world->scene;
    solids_place(world, 0, 1 / scene->tick_rate);
    for (int i = 0; i < scene->bodies.count; i++) {
        BodyMotion *motion = &world->bodies->items[i];
        if (motion->settings->rigid && motion->started && !motion->restarted) body_add(world, motion);
    }
    for (int i = scene->solids.count; i < world->colliders.count; i++) {
        const BodyMotion *motion = world->fixtures[i].motion;
        if (motion->started) placing_start(world, i);
        if (!body_is_free(motion)) placing_follow_path(world, i, 0, 1);
    }
    rigid->colliders = world->colliders;
}

int rigid_bodies_begin_tick(RigidBodies *rigid, int for_liquid)
{
    RigidWorld *world = rigid->world;
    if (!world || !has_bodies(world)) return max_int(for_liquid, world != NULL);
    for (int i = world->scene->solids.count; i < world->colliders.count; i++)
        if (fixture_is_free(&world->fixtures[i])) placing_find_water(world, i);
    double travel = contacts_fastest_travel(world, 1 / world->scene->tick_rate);
    /* A liquid's substep is dear, so beside one a stack takes more iterations in place of more substeps. */
    return max_int(floor_within(travel / TRAVEL_STEP + 1, 1, SUBSTEP_LIMIT),
                   for_liquid > 0 ? for_liquid : world->gravity_substeps);
}

/* With the colliders' present velocities. */
static Solver solver_of(RigidWorld *world, Substep step)
{
    for (int i = 0; i < world->colliders.count; i++) {
        const Collider *collider = &world->colliders.items[i];
        world->solver_bodies[i] = (SolverBody){collider->velocity, collider->spin, collider->inverse_mass,
                                               collider->inverse_inertia};
    }
    int iterations =
        ITERATIONS * floor_within(ceil(world->gravity_substeps * step.length), 1, GRAVITY_SUBSTEP_LIMIT);
    return (Solver){&world->contacts, world->solver_bodies, step.seconds, iterations,
                    TOLERANCE * fabs(world->scene->gravity) * step.seconds};
}

static void velocities_store(RigidWorld *world)
{
    for (int i = world->scene->solids.count; i < world->colliders.count; i++) {
        world->colliders.items[i].velocity = world->solver_bodies[i].velocity;
        world->colliders.items[i].spin = world->solver_bodies[i].spin;
    }
}

static void body_accelerate(const RigidWorld *world, int index, double seconds)
{
    const Fixture *fixture = &world->fixtures[index];
    Collider *collider = &world->colliders.items[index];
    if (fixture->motion->water != NO_INDEX && floating_accelerate(world->scene, fixture, collider, seconds))
        return;
    placing_set_mass(world, index);
    collider->velocity.y += world->scene->gravity * seconds;
}

void rigid_bodies_accelerate(RigidBodies *rigid, Substep step)
{
    RigidWorld *world = rigid->world;
    if (!world) return;
    solids_place(world, step.start, step.seconds);
    if (!has_bodies(world)) return;
    for (int i = world->scene->solids.count; i < world->colliders.count; i++)
        if (fixture_is_free(&world->fixtures[i]))
            body_accelerate(world, i, step.seconds);
        else
            placing_follow_path(world, i, step.start, step.length);
    crush_note_speeds(world);
    contacts_find(world, step.seconds);
    Solver solver = solver_of(world, step);
    solver_begin(&solver);
    velocities_store(world);
}

static void body_integrate(RigidWorld *world, int index, Substep step)
{
    const Fixture *fixture = &world->fixtures[index];
    Collider *collider = &world->colliders.items[index];
    SolverBody *body = &world->solver_bodies[index];
    const SolverBody *pushed = &world->pushed[index];
    double speed = vector_length(body->velocity) + fabs(body->spin) * fixture->shape.thickness;
    if (fixture_is_free(fixture) && speed < STILL_SPEED * fabs(world->scene->gravity) * step.seconds) {
        body->velocity = (Vector){0};
        body->spin = 0;
    }
    collider->position =
        plane_add_scaled(collider->position, vector_add(body->velocity, pushed->velocity), step.seconds);
    placing_turn(world, index,
                 fixture->motion->state.angle + (body->spin + pushed->spin) * step.seconds / TAU);
}

void rigid_bodies_move(RigidBodies *rigid, Substep step)
{
    RigidWorld *world = rigid->world;
    if (!world) return;
    if (has_bodies(world)) {
        Solver solver = solver_of(world, step);
        solver_solve(&solver);
        crush_limit_speeds(world);
        for (int i = 0; i < world->colliders.count; i++)
            world->pushed[i] = (SolverBody){.inverse_mass = solver.bodies[i].inverse_mass,
                                            .inverse_inertia = solver.bodies[i].inverse_inertia};
        solver_push(&solver, world->pushed, &world->spare);
        for (int i = world->scene->solids.count; i < world->colliders.count; i++)
            body_integrate(world, i, step);
        solver_bounce(&solver, &world->spare);
        crush_limit_speeds(world);
        velocities_store(world);
    }
    solids_place(world, step.start + step.length, step.seconds);
}

void rigid_bodies_end_tick(RigidBodies *rigid)
{
    if (!rigid->world) return;
    for (int i = rigid->world->scene->solids.count; i < rigid->colliders.count; i++)
        placing_end_tick(rigid->world, i);
}
