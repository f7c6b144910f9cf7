#include "water/liquid/measure.h"

#include "water/liquid/particles/particles_kernel.h"
#include "water/liquid/whitewater/whitewater.h"

/* Half the side of a particle's share of a cell. */
#define PARTICLE_RADIUS 0.25f

float liquid_top(const Liquid *liquid)
{
    const float *y = liquid->particles.y;
    float top = liquid->edge[SIDE_BOTTOM];
    int on_grid = liquid->cell_start[liquid->size];
    for (int i = 0; i < on_grid && y[i] < y[0] + 1; i++)
        top = min_float(top, y[i] - PARTICLE_RADIUS);
    for (int i = on_grid; i < liquid->count; i++)
        top = min_float(top, y[i] - PARTICLE_RADIUS);
    return top;
}

LiquidSample liquid_sample(const WaterState *water, double x, double y)
{
    const Liquid *liquid = (const Liquid *)water;
    Vector at = liquid_to_grid(liquid, (Vector){x, y, 0});
    if (!rect_contains((Rect){0, 0, liquid->columns, liquid->rows}, at.x, at.y)) return (LiquidSample){0};
    float size = (float)liquid->cell_size;
    return (LiquidSample){min_float(liquid_cell_field_at(liquid, liquid->fraction, at.x, at.y), 1),
                          size * liquid_face_field_at(liquid, liquid->velocity, 0, at.x, at.y),
                          size * liquid_face_field_at(liquid, liquid->velocity, 1, at.x, at.y)};
}

WaterSample liquid_sample_top(const WaterState *water, double x, double y)
{
    const Liquid *liquid = (const Liquid *)water;
    double column = clamp_double(liquid_to_grid(liquid, (Vector){x, y, 0}).x - 0.5, liquid->edge[SIDE_LEFT],
                                 liquid->edge[SIDE_RIGHT] - 1);
    double top = liquid->edge[SIDE_BOTTOM], above = 0;
    for (int row = 0; row < liquid->rows - LIQUID_PAD; row++) {
        double here = liquid_field_at(liquid, liquid->fraction, column, row);
        if (here > SURFACE_FRACTION) {
            top = row + 0.5 - (here - SURFACE_FRACTION) / (here - above);
            break;
        }
        above = here;
    }
    return (WaterSample){.height = (liquid->edge[SIDE_TOP] - top) * liquid->cell_size};
}

static float *in_world(const Liquid *liquid, const float *values, double origin, Arena *arena)
{
    float *scaled = arena_adopt(arena, memory_allocate((size_t)liquid->count, sizeof *scaled));
    KERNEL_PICK(liquid_scale)(values, liquid->count, (float)liquid->cell_size, (float)origin, scaled);
    return scaled;
}

Surface liquid_read_back(const WaterState *water, Arena *arena)
{
    const Liquid *liquid = (const Liquid *)water;
    const ParticleArrays *particles = &liquid->particles;
    double area = liquid->cell_size * liquid->cell_size, each = area / PARTICLES_PER_CELL, squares = 0;
    for (int axis = 0; axis < 2; axis++)
        squares += KERNEL_PICK(liquid_sum_squares)(particles->velocity[axis], liquid->count);
    return (Surface){.particles = {.count = (size_t)liquid->count,
                                   .x = in_world(liquid, particles->x, liquid->origin_x, arena),
                                   .y = in_world(liquid, particles->y, liquid->origin_y, arena),
                                   .velocity_x = in_world(liquid, particles->velocity[0], 0, arena),
                                   .velocity_y = in_world(liquid, particles->velocity[1], 0, arena)},
                     .whitewater = whitewater_read_back(liquid, arena),
                     .volume = liquid->count * each,
                     .energy = each * squares * area / 2,
                     .peak = water->peak};
}

/* Particles count under a tent two cells to each side, which is mirrored in a wall. */
double liquid_probe(const Water *water, const Surface *surface, double x, double y)
{
    (void)y;
    double reach = 2 * water->cell_size, left = water->rect.x, right = left + water->rect.width, sum = 0;
    const double centers[3] = {x, water->edges[SIDE_LEFT] == EDGE_WALL ? 2 * left - x : INFINITY,
                               water->edges[SIDE_RIGHT] == EDGE_WALL ? 2 * right - x : INFINITY};
    for (size_t i = 0; i < surface->particles.count; i++) {
        if (!(fabs(surface->particles.x[i] - x) < reach)) continue;
        for (int k = 0; k < 3; k++)
            sum += max_double(1 - fabs(surface->particles.x[i] - centers[k]) / reach, 0);
    }
    return sum * water->cell_size * water->cell_size / PARTICLES_PER_CELL / reach;
}
