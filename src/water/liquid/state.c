#include "water/liquid/state.h"

#include <stdlib.h>
#include <string.h>

enum { ACTIVE_REACH = 3, ACTIVE_FIELDS = 16, SUMMED_FIELDS = 5 };

/* The fields that are zero outside the active blocks. Particles add to the first SUMMED_FIELDS. */
static void list_active_fields(Liquid *liquid, float **fields[ACTIVE_FIELDS])
{
    float **all[ACTIVE_FIELDS] = {
        &liquid->velocity[0], &liquid->velocity[1], &liquid->known[0],   &liquid->known[1],
        &liquid->density,     &liquid->before[0],   &liquid->before[1],  &liquid->slope[0],
        &liquid->slope[1],    &liquid->fraction,    &liquid->wet,        &liquid->sealed,
        &liquid->pressure,    &liquid->push,        &liquid->scratch[0], &liquid->scratch[1]};
    memcpy((void *)fields, (const void *)all, sizeof all);
}

static void allocate_grid(Liquid *liquid)
{
    Arena *arena = &liquid->arena;
    float **fields[ACTIVE_FIELDS];
    list_active_fields(liquid, fields);
    for (int i = 0; i < ACTIVE_FIELDS; i++)
        *fields[i] = field_create(arena, liquid->stride, liquid->rows);
    Openings *openings = &liquid->openings;
    float **others[] = {&liquid->expansion,         &openings->solid,           &openings->open[0],
                        &openings->open[1],         &openings->flush[0],        &openings->flush[1],
                        &liquid->solid_velocity[0], &liquid->solid_velocity[1], &liquid->cover[0],
                        &liquid->cover[1]};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        *others[i] = field_create(arena, liquid->stride, liquid->rows);
    liquid->cell_start = ARENA_ARRAY(arena, int, liquid->size + 2);
    liquid->enclosed_cells = ARENA_ARRAY(arena, int, liquid->size);
    liquid->marks = ARENA_ARRAY(arena, uint8_t, liquid->size);
    liquid->active.cells = ARENA_ARRAY(arena, int, liquid->size / MAX_LANES);
    liquid->is_active = ARENA_ARRAY(arena, uint8_t, liquid->size / MAX_LANES);
    liquid->is_occupied = ARENA_ARRAY(arena, uint8_t, liquid->size / MAX_LANES);
    poisson_create(&liquid->system, liquid->stride, liquid->rows, arena);
}

static void reserve_particles(Liquid *liquid, int capacity)
{
    liquid->capacity = capacity;
    ParticleArrays *sets[] = {&liquid->particles, &liquid->spare};
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        float **arrays[] = {&sets[i]->x, &sets[i]->y, &sets[i]->velocity[0], &sets[i]->velocity[1]};
        for (size_t k = 0; k < COUNT_OF(arrays); k++)
            *arrays[k] = memory_resize(*arrays[k], (size_t)capacity, sizeof(float));
    }
    liquid->cell_of = memory_resize(liquid->cell_of, (size_t)capacity, sizeof(int));
    liquid->order = memory_resize(liquid->order, (size_t)capacity, sizeof(int));
}

/* The grid stands on the rect's bottom, where most liquid lies, so only the top edge cuts cells. */
Liquid *liquid_state_create(const Scene *scene, const Water *water)
{
    Liquid *liquid = NEW(Liquid);
    double size = water->cell_size;
    float right = (float)(LIQUID_PAD + water->columns), bottom = (float)(LIQUID_PAD + water->rows);
    *liquid = (Liquid){
        .water = {.settings = water},
        .scene = scene,
        .cell_size = size,
        .origin_x = water->rect.x - LIQUID_PAD * size,
        .origin_y = water->rect.y + water->rect.height - bottom * size,
        .edge = {LIQUID_PAD, right, (float)(bottom - water->rect.height / size), bottom},
        .gravity = scene->gravity / size,
        .wave_speed = sqrt(fabs(scene->gravity) / size),
        .speed_limit = (float)liquid_speed_limit(scene),
        .columns = water->columns + 2 * LIQUID_PAD,
        .rows = water->rows + 2 * LIQUID_PAD,
    };
    liquid->stride = 2 * pad_to_lanes(divide_up(liquid->columns, 2));
    liquid->size = liquid->rows * liquid->stride;
    allocate_grid(liquid);
    reserve_particles(liquid, 1024);
    return liquid;
}

static void particle_arrays_free(ParticleArrays *arrays)
{
    free(arrays->x);
    free(arrays->y);
    free(arrays->velocity[0]);
    free(arrays->velocity[1]);
}

void liquid_state_free(Liquid *liquid)
{
    particle_arrays_free(&liquid->particles);
    particle_arrays_free(&liquid->spare);
    free(liquid->cell_of);
    free(liquid->order);
    free(liquid->whitewater.items);
    free(liquid->sources.items);
    free(liquid->movers);
    free(liquid->near_cells);
    free(liquid->couplings);
    free(liquid->enclosures);
    arena_free(&liquid->arena);
    free(liquid);
}

/* Kernels read whole vectors, so the lanes past the last particle must hold numbers. */
static void clear_lanes(const ParticleArrays *arrays, int first)
{
    float *const all[] = {arrays->x, arrays->y, arrays->velocity[0], arrays->velocity[1]};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        memset(all[i] + first, 0, MAX_LANES * sizeof(float));
}

void liquid_add_particle(Liquid *liquid, float x, float y, float velocity_x, float velocity_y)
{
    if (liquid->count == LIQUID_PARTICLE_LIMIT) {
        liquid->water.error = (SolverError){"the limit of 16,777,216 particles of liquid is passed",
                                            "set fewer cells, or lower the rate of what fills it"};
        return;
    }
    if (liquid->count == liquid->capacity) reserve_particles(liquid, 2 * liquid->capacity);
    int index = liquid->count++;
    if (index % MAX_LANES == 0) {
        clear_lanes(&liquid->particles, index);
        clear_lanes(&liquid->spare, index);
    }
    float limit = liquid->speed_limit;
    liquid->particles.x[index] = x;
    liquid->particles.y[index] = y;
    liquid->particles.velocity[0][index] = velocity_x = clamp_float(velocity_x, -limit, limit);
    liquid->particles.velocity[1][index] = velocity_y = clamp_float(velocity_y, -limit, limit);
    liquid->fastest = max_float(liquid->fastest, sqrtf(velocity_x * velocity_x + velocity_y * velocity_y));
    liquid->sorted = false;
}

/* Sets bit k of a block's entry if a particle lies beside it, k rows above. */
static void mark_occupied(Liquid *liquid)
{
    int across = liquid->stride / MAX_LANES;
    for (int row = 0, block = 0; row < liquid->rows; row++) {
        const int *start = liquid->cell_start + (ptrdiff_t)row * liquid->stride;
        for (int column = 0; column < liquid->stride; column += MAX_LANES, block++) {
            bool here = start[min_int(column + MAX_LANES + ACTIVE_REACH, liquid->stride)] >
                        start[max_int(column - ACTIVE_REACH, 0)];
            liquid->is_occupied[block] =
                (uint8_t)((row ? liquid->is_occupied[block - across] << 1 : 0) | here);
        }
    }
}

/* Liquid seeps under the whole of a body, however far that is from a particle. */
static void mark_body(Liquid *liquid, Rect bounds)
{
    Vector low = liquid_to_grid(liquid, (Vector){bounds.x, bounds.y, 0}),
           high = liquid_to_grid(liquid, (Vector){bounds.x + bounds.width, bounds.y + bounds.height, 0});
    int across = liquid->stride / MAX_LANES, top = floor_within(low.y + 1, 0, liquid->rows),
        bottom = floor_within(high.y + 3 + ACTIVE_REACH, 0, liquid->rows);
    int left = floor_within((low.x - 2) / MAX_LANES, 0, across),
        right = floor_within((high.x + 2) / MAX_LANES + 1, 0, across);
    bool near = false;
    for (int row = top; row < bottom; row++)
        for (int block = left; block < right; block++)
            near = near || liquid->is_occupied[row * across + block];
    for (int row = top; near && row < bottom; row++)
        for (int block = left; block < right; block++)
            liquid->is_occupied[row * across + block] |= 1;
}

static double clear_sums(const void *context, Blocks blocks)
{
    const Liquid *liquid = context;
    float *const sums[SUMMED_FIELDS] = {liquid->velocity[0], liquid->velocity[1], liquid->known[0],
                                        liquid->known[1], liquid->density};
    for (int i = 0; i < SUMMED_FIELDS; i++)
        blocks_clear(blocks, sums[i]);
    return 0;
}

void liquid_activate(Liquid *liquid, const NearColliders *colliders, ThreadPool *threads)
{
    float **fields[ACTIVE_FIELDS];
    list_active_fields(liquid, fields);
    blocks_run(liquid->active, clear_sums, liquid, threads);
    mark_occupied(liquid);
    for (int i = 0; i < colliders->count; i++) {
        const Collider *collider = near_collider(colliders, i);
        if (collider->inverse_mass > 0) mark_body(liquid, collider_bounds(collider));
    }
    int across = liquid->stride / MAX_LANES, count = 0;
    for (int row = 0, block = 0; row < liquid->rows; row++) {
        int ahead = min_int(ACTIVE_REACH, liquid->rows - 1 - row), within = (2 << (ahead + ACTIVE_REACH)) - 1;
        for (int end = block + across; block < end; block++) {
            bool active = liquid->is_occupied[block + ahead * across] & within;
            int cell = block * MAX_LANES;
            if (active)
                liquid->active.cells[count++] = cell;
            else if (liquid->is_active[block])
                for (int i = SUMMED_FIELDS; i < ACTIVE_FIELDS; i++)
                    memset(*fields[i] + cell, 0, MAX_LANES * sizeof(float));
            liquid->is_active[block] = active;
        }
    }
    liquid->active.count = count;
}
