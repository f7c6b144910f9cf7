#include "water/liquid/viscosity/system.h"

#include <stdlib.h>

#include "water/liquid/viscosity/system_kernel.h"

enum { MAX_ITERATIONS = 300 };
static const double MAX_RESIDUAL = 0.05; /* of the first residual, however small that is */

ViscousSystem *viscous_system_create(int stride, int rows, Arena *arena)
{
    ViscousSystem *system = ARENA_ARRAY(arena, ViscousSystem, 1);
    system->stride = stride;
    system->blocks.cells = ARENA_ARRAY(arena, int, stride / MAX_LANES * rows);
    float **pairs[] = {system->velocity, system->mass,      system->change, system->inverse_diagonal,
                       system->residual, system->direction, system->product};
    for (size_t i = 0; i < 2 * COUNT_OF(pairs); i++)
        pairs[i / 2][i % 2] = field_create(arena, stride, rows);
    system->normal = field_create(arena, stride, rows);
    system->shear = field_create(arena, stride, rows);
    return system;
}

void viscous_system_free(ViscousSystem *system)
{
    if (!system) return;
    free(system->bodies);
    free(system->faces);
}

static double sweep(ViscousSystem *system, BlockFunction function, double scalar, ThreadPool *threads)
{
    system->scalar = (float)scalar;
    return blocks_run(system->blocks, function, system, threads);
}

/* Each function for the bodies does what the sweep of the same name does for the faces. */
static double bodies_prepare(const ViscousSystem *system)
{
    double sum = 0;
    for (size_t i = 0; i < system->body_count; i++) {
        ViscousBody *body = &system->bodies[i];
        double grip[3], drag[3];
        KERNEL_PICK(viscous_body_grip)(system, body, grip);
        KERNEL_PICK(viscous_body_drag)(system, body, system->velocity, drag);
        for (int k = 0; k < 3; k++) {
            body->inverse_diagonal[k] = body->mass[k] > 0 ? 1 / (body->mass[k] + grip[k]) : 0;
            body->residual[k] = -drag[k];
            sum += drag[k] * drag[k] * body->inverse_diagonal[k];
        }
    }
    return sum;
}

static void bodies_turn(const ViscousSystem *system, double beta)
{
    for (size_t i = 0; i < system->body_count; i++) {
        ViscousBody *body = &system->bodies[i];
        for (int k = 0; k < 3; k++)
            body->direction[k] = body->residual[k] * body->inverse_diagonal[k] + beta * body->direction[k];
        for (const BodyFace *face = system->faces + body->first_face; face < system->faces + body->end_face;
             face++)
            system->direction[face->axis][face->cell] =
                (float)(body->direction[face->axis] + body->direction[2] * face->lever);
    }
}

static double bodies_multiply(const ViscousSystem *system)
{
    double sum = 0;
    for (size_t i = 0; i < system->body_count; i++) {
        ViscousBody *body = &system->bodies[i];
        KERNEL_PICK(viscous_body_drag)(system, body, system->direction, body->product);
        for (int k = 0; k < 3; k++) {
            body->product[k] += body->mass[k] * body->direction[k];
            sum += body->product[k] * body->direction[k];
        }
    }
    return sum;
}

static double bodies_move(const ViscousSystem *system, double alpha)
{
    double sum = 0;
    for (size_t i = 0; i < system->body_count; i++) {
        ViscousBody *body = &system->bodies[i];
        for (int k = 0; k < 3; k++) {
            body->change[k] += alpha * body->direction[k];
            body->residual[k] -= alpha * body->product[k];
            sum += body->residual[k] * body->residual[k] * body->inverse_diagonal[k];
        }
    }
    return sum;
}

/* Goes along the direction p to the lowest point, given r·p. Returns r·z there. */
static double descend(ViscousSystem *system, double slope, ThreadPool *threads)
{
    double curvature = sweep(system, KERNEL_PICK(viscous_multiply), 0, threads) + bodies_multiply(system);
    double alpha = curvature > 1e-20 ? slope / curvature : 0;
    return sweep(system, KERNEL_PICK(viscous_move), alpha, threads) + bodies_move(system, alpha);
}

void viscous_system_solve(ViscousSystem *system, double goal, ThreadPool *threads)
{
    double first = sweep(system, KERNEL_PICK(viscous_prepare), 0, threads) + bodies_prepare(system);
    goal = max_double(min_double(goal, MAX_RESIDUAL * MAX_RESIDUAL * first), 1e-16);
    double residual = descend(system, sweep(system, KERNEL_PICK(viscous_recall), 0, threads), threads);
    double beta = 0;
    for (int i = 0; i < MAX_ITERATIONS && residual > goal; i++) {
        sweep(system, KERNEL_PICK(viscous_turn), beta, threads);
        bodies_turn(system, beta);
        double next = descend(system, residual, threads);
        beta = next / residual;
        residual = next;
    }
    for (int axis = 0; axis < 2; axis++)
        blocks_clear(system->blocks, system->direction[axis]);
    for (size_t i = 0; i < system->face_count; i++)
        system->direction[system->faces[i].axis][system->faces[i].cell] = 0;
}
