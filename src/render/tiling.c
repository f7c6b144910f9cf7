#include "render/tiling.h"

/* A stretched droplet with its halo reaches this many radii, and the lattice this many pixels more. */
static const double DROPLET_REACH = 24, LATTICE_REACH = 16;
static const double SWIMMER_REACH = 2; /* lengths */

enum { MOST_SHIFTS = 9 };

typedef struct {
    Vector items[MOST_SHIFTS];
    int count;
} Shifts;

static Repeat repeat_of(Edge edge, double start, double length, double seen_start, int pixels, double scale)
{
    double before = (seen_start - start) * scale, after = length * scale - before - pixels;
    if (edge != EDGE_WRAP || before < -1 || after < -1) return (Repeat){0};
    return (Repeat){start, length, fabs(before + after) < 1};
}

Tiling tiling_of(const Scene *scene, const Viewport *view)
{
    for (int i = 0; scene->camera.view != VIEW_PERSPECTIVE && i < scene->water.count; i++) {
        const Water *water = &scene->water.items[i];
        Rect rect = water->rect;
        Tiling tiling = {.x = repeat_of(water->edges[SIDE_LEFT], rect.x, rect.width, view->left, view->width,
                                        view->scale)};
        if (scene->camera.view == VIEW_TOP)
            tiling.y =
                repeat_of(water->edges[SIDE_TOP], rect.y, rect.height, view->top, view->height, view->scale);
        if (tiling.x.length > 0 || tiling.y.length > 0) return tiling;
    }
    return (Tiling){0};
}

/* The moves that bring a place inside the repeat, or within `reach` of it. Returns how many there are. */
static int moves_along(Repeat repeat, double place, double reach, double moves[3])
{
    moves[0] = 0;
    if (repeat.length == 0) return 1;
    int count = 1;
    double inside = wrap_double(place - repeat.start, repeat.length);
    moves[0] = inside - (place - repeat.start);
    if (inside < reach) moves[count++] = moves[0] + repeat.length;
    if (repeat.length - inside < reach) moves[count++] = moves[0] - repeat.length;
    return count;
}

static Shifts shifts_of(Tiling tiling, double x, double y, double reach)
{
    double across[3], down[3];
    int columns = moves_along(tiling.x, x, reach, across), rows = moves_along(tiling.y, y, reach, down);
    Shifts shifts = {.count = columns * rows};
    for (int i = 0; i < shifts.count; i++)
        shifts.items[i] = (Vector){across[i % columns], down[i / columns], 0};
    return shifts;
}

static Shifts particle_shifts(Tiling tiling, const Particles *particles, size_t i, double pixel)
{
    return shifts_of(tiling, particles->x[i], particles->y[i],
                     DROPLET_REACH * particles->radius[i] + LATTICE_REACH * pixel);
}

static float *gathered(const float *values, const size_t *sources, size_t count, Arena *arena)
{
    if (!values) return NULL;
    float *copies = ARENA_ARRAY(arena, float, count);
    for (size_t i = 0; i < count; i++)
        copies[i] = values[sources[i]];
    return copies;
}

static Particles particles_copied(Tiling tiling, const Particles *particles, double pixel, Arena *arena)
{
    size_t count = 0;
    for (size_t i = 0; i < particles->count; i++)
        count += (size_t)particle_shifts(tiling, particles, i, pixel).count;
    size_t *sources = ARENA_ARRAY(arena, size_t, count);
    Particles copies = {.x = ARENA_ARRAY(arena, float, count),
                        .y = ARENA_ARRAY(arena, float, count),
                        .look = ARENA_ARRAY(arena, int32_t, count)};
    for (size_t i = 0; i < particles->count; i++) {
        Shifts shifts = particle_shifts(tiling, particles, i, pixel);
        for (int k = 0; k < shifts.count; k++, copies.count++) {
            sources[copies.count] = i;
            copies.x[copies.count] = (float)(particles->x[i] + shifts.items[k].x);
            copies.y[copies.count] = (float)(particles->y[i] + shifts.items[k].y);
            copies.look[copies.count] = particles->look[i];
        }
    }
    copies.z = gathered(particles->z, sources, count, arena);
    copies.velocity_x = gathered(particles->velocity_x, sources, count, arena);
    copies.velocity_y = gathered(particles->velocity_y, sources, count, arena);
    copies.velocity_z = gathered(particles->velocity_z, sources, count, arena);
    copies.radius = gathered(particles->radius, sources, count, arena);
    return copies;
}

static void copy_swimmers(Tiling tiling, const Snapshot *snapshot, Snapshot *tiled, Arena *arena)
{
    Swimmer *copies = NULL;
    size_t count = 0, capacity = 0;
    for (size_t i = 0; i < snapshot->swimmer_count; i++) {
        Swimmer swimmer = snapshot->swimmers[i];
        Shifts shifts = shifts_of(tiling, swimmer.x, swimmer.y, SWIMMER_REACH * swimmer.length);
        copies = memory_reserve(copies, &capacity, count + MOST_SHIFTS, sizeof swimmer);
        for (int k = 0; k < shifts.count; k++, count++) {
            copies[count] = swimmer;
            copies[count].x = (float)(swimmer.x + shifts.items[k].x);
            copies[count].y = (float)(swimmer.y + shifts.items[k].y);
        }
    }
    tiled->swimmers = arena_adopt(arena, copies);
    tiled->swimmer_count = count;
}

/* A body's shadow and bubbles may lie far from it, so it is copied wherever it is. */
static void copy_bodies(Tiling tiling, const Snapshot *snapshot, Snapshot *tiled, Arena *arena)
{
    int count = snapshot->body_count;
    tiled->body_count = count * shifts_of(tiling, 0, 0, INFINITY).count;
    tiled->bodies = ARENA_ARRAY(arena, BodyState, tiled->body_count);
    for (int i = 0; i < count; i++) {
        BodyState state = snapshot->bodies[i];
        Shifts shifts = shifts_of(tiling, state.position.x, state.position.y, INFINITY);
        Shifts plunges = shifts_of(tiling, state.plunge.position.x, state.plunge.position.y, INFINITY);
        for (int k = 0; k < shifts.count; k++) {
            BodyState *copy = &tiled->bodies[k * count + i];
            *copy = state;
            copy->position = vector_add(state.position, shifts.items[k]);
            copy->plunge.position = vector_add(state.plunge.position, plunges.items[k]);
        }
    }
}

Snapshot tiling_add_copies(const Scene *scene, const Snapshot *snapshot, const Viewport *view, Arena *arena)
{
    Tiling tiling = tiling_of(scene, view);
    Snapshot tiled = *snapshot;
    if (tiling.x.length == 0 && tiling.y.length == 0) return tiled;
    tiled.particles = particles_copied(tiling, &snapshot->particles, 1 / view->scale, arena);
    copy_swimmers(tiling, snapshot, &tiled, arena);
    copy_bodies(tiling, snapshot, &tiled, arena);
    return tiled;
}
