#include "sim/substeps.h"

#include "base/math/maths.h"

static const LiquidSolver *solver_of(const LiquidEntry *liquid) { return liquid->water->solver->liquid; }

void liquids_fill(World *world)
{
    LiquidSet *set = &world->liquids;
    liquid_set_find_near(set, world->rigid.colliders, true, 0);
    for (const LiquidEntry *liquid = set->items; liquid < set->items + set->count; liquid++)
        solver_of(liquid)->fill(liquid->water, &liquid->near);
}

/* 0 if there is no liquid. */
static int liquid_substeps(World *world)
{
    LiquidSet *set = &world->liquids;
    liquid_set_find_near(set, world->rigid.colliders, false, 1 / world->scene->tick_rate);
    int count = 0;
    for (const LiquidEntry *liquid = set->items; liquid < set->items + set->count; liquid++)
        count = max_int(count, max_int(solver_of(liquid)->substeps(liquid->water, &liquid->near), 1));
    return count;
}

void substeps_run(World *world)
{
    RigidBodies *rigid = &world->rigid;
    LiquidSet *set = &world->liquids;
    int count = rigid_bodies_begin_tick(rigid, liquid_substeps(world));
    for (int index = 0; index < count; index++) {
        Substep step = {(double)index / count, 1.0 / count, 1 / world->scene->tick_rate / count};
        rigid_bodies_accelerate(rigid, step);
        liquid_set_find_near(set, rigid->colliders, false, 0);
        for (const LiquidEntry *liquid = set->items; liquid < set->items + set->count; liquid++)
            solver_of(liquid)->project(liquid->water, &liquid->near, step.seconds, world->threads);
        rigid_bodies_move(rigid, step);
        for (const LiquidEntry *liquid = set->items; liquid < set->items + set->count; liquid++)
            solver_of(liquid)->advect(liquid->water, &liquid->near, step.seconds, world->threads);
    }
    rigid_bodies_end_tick(rigid);
}
