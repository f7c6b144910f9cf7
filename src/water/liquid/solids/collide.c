#include "water/liquid/solids/collide.h"

#include "scene/shapes/region_shape.h"
#include "water/liquid/solids/still.h"
#include "water/liquid/solids/sweep.h"

enum { PART_CELLS = 256 };

typedef struct {
    const Liquid *liquid;
    const Mover *mover;
    const Collider *after;
} Collision;

/* The sweep runs in the mover's own frame, in cells, where it stands still. */
static double local_distance(const void *context, Vector point, Vector *normal)
{
    const Collision *collision = context;
    double size = collision->liquid->cell_size;
    return region_distance(collision->after->region, vector_scale(point, size), normal) / size;
}

static Vector to_local(const Liquid *liquid, const Collider *collider, double x, double y)
{
    return vector_scale(collider_to_local(collider, liquid_to_world(liquid, x, y)), 1 / liquid->cell_size);
}

static Vector to_world(const Liquid *liquid, const Collider *collider, Vector local)
{
    return collider_to_world(collider, vector_scale(local, liquid->cell_size));
}

static void stop_particle(const Collision *collision, int index, double clearance)
{
    const Liquid *liquid = collision->liquid;
    const Collider *after = collision->after;
    Vector from =
        to_local(liquid, &collision->mover->collider, liquid->particles.x[index], liquid->particles.y[index]);
    Vector to = to_local(liquid, after, liquid->spare.x[index], liquid->spare.y[index]), struck = {0};
    if (clearance > vector_length(vector_subtract(to, from)) + SOLID_MARGIN) return;
    to = sweep(local_distance, collision, from, to, clearance, &struck);
    if (struck.x == 0 && struck.y == 0) return;
    Vector world = to_world(liquid, after, to), end = liquid_to_grid(liquid, world);
    /* Rather than slip between the mover and a wall that it scrapes, the particle rides along. */
    if (still_distance_at(liquid, end.x, end.y) < 0 && local_distance(collision, from, NULL) > 0)
        end = liquid_to_grid(liquid, to_world(liquid, after, from));
    liquid->spare.x[index] = (float)end.x;
    liquid->spare.y[index] = (float)end.y;
    sweep_stop(&liquid->particles, index, collider_rotate(after, struck),
               vector_scale(collider_velocity_at(after, world), 1 / liquid->cell_size));
}

static void stop_part(void *context, size_t part)
{
    const Collision *collision = context;
    const Liquid *liquid = collision->liquid;
    size_t first = collision->mover->first_near + part * PART_CELLS;
    for (size_t i = first; i < first + PART_CELLS && i < collision->mover->end_near; i++) {
        const NearCell *near = &liquid->near_cells[i];
        for (int index = liquid->cell_start[near->cell]; index < liquid->cell_start[near->cell + 1];
             index++) {
            float x = liquid->particles.x[index], y = liquid->particles.y[index];
            x -= (float)(int)x + 0.5f, y -= (float)(int)y + 0.5f;
            stop_particle(collision, index, near->distance - sqrtf(x * x + y * y));
        }
    }
}

void movers_stop_particles(const Liquid *liquid, const NearColliders *colliders, ThreadPool *threads)
{
    for (const Mover *mover = liquid->movers; mover && mover < liquid->movers + liquid->mover_count;
         mover++) {
        Collision collision = {liquid, mover, &colliders->all[mover->index]};
        thread_pool_run(threads, (mover->end_near - mover->first_near + PART_CELLS - 1) / PART_CELLS,
                        stop_part, &collision);
    }
}
