#include "water/liquid/viscosity/viscosity.h"

#include "water/liquid/grid/pressure.h"
#include "water/liquid/inflow/sources.h"
#include "water/liquid/viscosity/system.h"
#include "water/liquid/viscosity/weights_kernel.h"

/* The RMS error allowed in the velocity: these shares of what gravity adds in a substep, and of the top
 * speed. */
static const double GRAVITY_TOLERANCE = 0.05, SPEED_TOLERANCE = 2e-3;

static bool is_gripped(const ViscousSystem *system, int axis, int at)
{
    int along = axis ? system->stride : 1, across = axis ? 1 : system->stride;
    return system->normal[at - along] + system->normal[at] + system->shear[at] + system->shear[at + across] >
           0;
}

/* Like the liquid, the body is taken with the last substep's pressure on it. */
static void add_body(const Liquid *liquid, ViscousSystem *system, int index)
{
    const Mover *mover = &liquid->movers[index];
    ViscousBody body = {.mover = index, .first_face = system->face_count};
    double velocity[3];
    liquid_impulse_on(liquid, mover, liquid->pressure, velocity);
    for (int k = 0; k < 3; k++) {
        velocity[k] = mover->velocity[k] + velocity[k] * mover->inverse_mass[k];
        body.mass[k] = mover->inverse_mass[k] > 0 ? 1 / mover->inverse_mass[k] : 0;
    }
    Vector center = liquid_to_grid(liquid, mover->collider.position);
    for (size_t i = mover->first_near; i < mover->end_near; i++) {
        const NearCell *near = &liquid->near_cells[i];
        for (int axis = 0, at = near->cell, row = at / liquid->stride; axis < 2 && near->distance < 1;
             axis++) {
            if (near->open[axis] < MIN_FREE || liquid->openings.open[axis][at] >= MIN_FREE ||
                !is_gripped(system, axis, at))
                continue;
            double lever = axis ? at % liquid->stride + 0.5 - center.x : center.y - (row + 0.5);
            system->faces = memory_reserve(system->faces, &system->face_capacity, system->face_count + 1,
                                           sizeof(BodyFace));
            system->faces[system->face_count++] = (BodyFace){at, axis, (float)lever};
            system->velocity[axis][at] = (float)clamp_double(velocity[axis] + velocity[2] * lever,
                                                             -liquid->speed_limit, liquid->speed_limit);
        }
    }
    body.end_face = system->face_count;
    system->bodies =
        memory_reserve(system->bodies, &system->body_capacity, system->body_count + 1, sizeof body);
    system->bodies[system->body_count++] = body;
}

static void find_blocks(const Liquid *liquid, ViscousSystem *system)
{
    system->blocks.count = 0;
    for (int block = 0; block < liquid->active.count; block++) {
        int first = liquid->active.cells[block], at = first;
        while (at < first + MAX_LANES && system->mass[0][at] == 0 && system->mass[1][at] == 0)
            at++;
        if (at < first + MAX_LANES) system->blocks.cells[system->blocks.count++] = first;
    }
}

void liquid_apply_viscosity(Liquid *liquid, ThreadPool *threads)
{
    if (liquid_viscous_number(liquid) < 1e-9f) return;
    if (!liquid->viscous)
        liquid->viscous = viscous_system_create(liquid->stride, liquid->rows, &liquid->arena);
    ViscousSystem *system = liquid->viscous;
    for (int axis = 0; axis < 2; axis++)
        liquid->gripped[axis] = system->mass[axis];
    blocks_run(liquid->active, KERNEL_PICK(viscous_weigh_stresses), liquid, threads);
    double mass = blocks_run(liquid->active, KERNEL_PICK(viscous_weigh_faces), liquid, threads);
    sources_hold(liquid, system->velocity, system->mass);
    find_blocks(liquid, system);
    system->body_count = system->face_count = 0;
    for (size_t i = 0; i < liquid->mover_count; i++)
        if (mover_is_free(&liquid->movers[i])) add_body(liquid, system, (int)i);

    double error =
        GRAVITY_TOLERANCE * fabs(liquid->gravity) * liquid->seconds + SPEED_TOLERANCE * liquid->fastest;
    viscous_system_solve(system, error * error * mass / (1 + 6 * liquid_viscous_number(liquid)), threads);

    blocks_run(system->blocks, KERNEL_PICK(viscous_apply), liquid, threads);
    for (size_t i = 0; i < system->body_count; i++)
        for (int k = 0; k < 3; k++)
            liquid->movers[system->bodies[i].mover].velocity[k] += system->bodies[i].change[k];
    blocks_clear(liquid->active, system->normal);
    blocks_clear(liquid->active, system->shear);
}
