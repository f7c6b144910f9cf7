#include "render/liquid/obstacles.h"

#include <stdlib.h>
#include <string.h>

#include "scene/shapes/solid_motion.h"

/* The nodes that are further than the reach from the edge need no distance of their own. */
static void add_collider(const Lattice *lattice, const Collider *collider, float *field)
{
    Rect bounds = collider_bounds(collider);
    int left = floor_within(lattice_x(lattice, bounds.x) - OBSTACLE_REACH, 0, lattice->columns),
        right = floor_within(lattice_x(lattice, bounds.x + bounds.width) + OBSTACLE_REACH + 1, 0,
                             lattice->columns),
        top = floor_within(lattice_y(lattice, bounds.y) - OBSTACLE_REACH, 0, lattice->rows),
        bottom =
            floor_within(lattice_y(lattice, bounds.y + bounds.height) + OBSTACLE_REACH + 1, 0, lattice->rows);
    for (int row = top; row < bottom; row++)
        for (int column = left; column < right;) {
            Vector point = {lattice->left + column * lattice->step, lattice->top + row * lattice->step, 0};
            float distance = (float)(collider_distance(collider, point, NULL) / lattice->step);
            int end = column + 1 + floor_within(fabsf(distance) - OBSTACLE_REACH, 0, right - column - 1);
            distance = max_float(distance, -OBSTACLE_REACH);
            for (float *nodes = field + (ptrdiff_t)row * lattice->columns; column < end; column++)
                nodes[column] = min_float(nodes[column], distance);
        }
}

static void add_solids(const Scene *scene, double time, bool glass, const Lattice *lattice, float *field)
{
    for (const Solid *solid = scene->solids.items; solid < scene->solids.items + scene->solids.count;
         solid++) {
        if (glass != (solid->finish == FINISH_GLASS)) continue;
        Collider collider = solid_collider(scene, solid, time, 0);
        add_collider(lattice, &collider, field);
    }
}

static float *open_field(const Lattice *lattice, Arena *arena)
{
    float *field = lattice_field(lattice, arena);
    for (int node = 0; node < lattice_size(lattice); node++)
        field[node] = OBSTACLE_REACH;
    return field;
}

static bool has_glass(const Scene *scene)
{
    for (int i = 0; i < scene->solids.count; i++)
        if (scene->solids.items[i].finish == FINISH_GLASS) return true;
    return false;
}

static bool meets(const Body *body, int water)
{
    return body->rigid && (body->water.index == NO_INDEX || body->water.index == water);
}

static void add_bodies(const Scene *scene, int water, const Snapshot *snapshot, const Lattice *lattice,
                       float *field)
{
    for (int i = 0; i < snapshot->body_count; i++) {
        const Body *body = &scene->bodies.items[i % scene->bodies.count];
        const BodyState *state = &snapshot->bodies[i];
        if (!state->present || !meets(body, water)) continue;
        Collider collider = {.region = &body->region,
                             .position = state->position,
                             .cosine = cos_turns(state->angle),
                             .sine = sin_turns(state->angle)};
        add_collider(lattice, &collider, field);
    }
}

/* Liquid that leaves by an open side or floor is gone, so it runs up to those as to a wall. */
static float *distance_to_edges(const Water *water, const Lattice *lattice, Arena *arena)
{
    Rect rect = water->rect;
    float *field = lattice_field(lattice, arena);
    float left = lattice_x(lattice, rect.x), right = lattice_x(lattice, rect.x + rect.width);
    float top = water->edges[SIDE_TOP] == EDGE_WALL ? lattice_y(lattice, rect.y) : -INFINITY,
          bottom = lattice_y(lattice, rect.y + rect.height);
    for (int row = 0, node = 0; row < lattice->rows; row++) {
        float upright = min_float(min_float((float)row - top, bottom - (float)row), OBSTACLE_REACH);
        for (int column = 0; column < lattice->columns; column++, node++)
            field[node] = max_float(
                min_float(min_float((float)column - left, right - (float)column), upright), -OBSTACLE_REACH);
    }
    return field;
}

static void add_to_spans(Obstacles *obstacles, size_t *capacity, int node)
{
    size_t count = obstacles->span_count;
    if (count && obstacles->spans[count - 1].end == node) {
        obstacles->spans[count - 1].end++;
        return;
    }
    obstacles->spans = memory_reserve(obstacles->spans, capacity, ++obstacles->span_count, sizeof(NodeSpan));
    obstacles->spans[count] = (NodeSpan){node, node + 1};
}

static void find_runs(const Lattice *lattice, Obstacles *obstacles, Arena *arena)
{
    int32_t *along[2], run = 0;
    for (int axis = 0; axis < 2; axis++)
        obstacles->runs.along[axis] = along[axis] =
            ARENA_ARRAY(arena, int32_t, lattice_size(lattice) + 2 * LATTICE_GUARD) + LATTICE_GUARD;
    int32_t *downward = ARENA_ARRAY(arena, int32_t, lattice->columns);
    size_t capacity = 0, span_capacity = 0;
    for (int row = 0, node = 0; row < lattice->rows; row++) {
        run++;
        for (int column = 0; column < lattice->columns; column++, node++) {
            along[0][node] = run;
            along[1][node] = downward[column];
            if (obstacles->room[node] > 0) continue;
            along[0][node] = along[1][node] = BLOCKED;
            run++;
            downward[column]++;
            add_to_spans(obstacles, &span_capacity, node);
            if (obstacles->room[node] <= -OBSTACLE_REACH ||
                !lattice_holds(lattice, (float)column, (float)row, 1))
                continue;
            obstacles->shell =
                memory_reserve(obstacles->shell, &capacity, obstacles->shell_count + 1, sizeof node);
            obstacles->shell[obstacles->shell_count++] = node;
        }
    }
    arena_adopt(arena, obstacles->shell);
    arena_adopt(arena, obstacles->spans);
}

static void find_extensions(const Lattice *lattice, Obstacles *obstacles, Arena *arena)
{
    enum { RINGS = 3 };
    const int offsets[] = {-1, 1, -lattice->columns, lattice->columns};
    uint8_t *ring_of = NEW_ARRAY(uint8_t, lattice_size(lattice));
    obstacles->extensions = ARENA_ARRAY(arena, Extension, obstacles->shell_count);
    for (int ring = 1; ring <= RINGS; ring++)
        for (size_t i = 0; i < obstacles->shell_count; i++) {
            Extension extension = {.node = obstacles->shell[i]};
            if (ring_of[extension.node]) continue;
            bool any = false;
            for (int k = 0; k < 4; k++) {
                int next = extension.node + offsets[k];
                any |= extension.known[k] =
                    obstacles->room[next] > 0 || (ring_of[next] && ring_of[next] < ring);
            }
            if (!any) continue;
            ring_of[extension.node] = (uint8_t)ring;
            obstacles->extensions[obstacles->extension_count++] = extension;
        }
    free(ring_of);
}

static bool has_bodies(const Scene *scene, int water)
{
    for (int i = 0; i < scene->bodies.count; i++)
        if (meets(&scene->bodies.items[i], water)) return true;
    return false;
}

Obstacles obstacles_create(const Scene *scene, int water, const Snapshot *snapshot, const Lattice *lattice,
                           Arena *arena)
{
    Obstacles obstacles = {.walls = distance_to_edges(&scene->water.items[water], lattice, arena)};
    add_solids(scene, snapshot->time, false, lattice, obstacles.walls);
    if (has_glass(scene)) {
        obstacles.glass = open_field(lattice, arena);
        add_solids(scene, snapshot->time, true, lattice, obstacles.glass);
        for (int node = 0; node < lattice_size(lattice); node++)
            obstacles.walls[node] = min_float(obstacles.walls[node], obstacles.glass[node]);
    }
    obstacles.room = obstacles.walls;
    if (has_bodies(scene, water)) {
        obstacles.room = lattice_field(lattice, arena);
        memcpy(obstacles.room, obstacles.walls, (size_t)lattice_size(lattice) * sizeof(float));
        add_bodies(scene, water, snapshot, lattice, obstacles.room);
    }
    find_runs(lattice, &obstacles, arena);
    find_extensions(lattice, &obstacles, arena);
    return obstacles;
}

float *obstacles_cut(const Obstacles *obstacles, const Scene *scene, int water, const Snapshot *snapshot,
                     bool at_bodies, const Lattice *lattice, Arena *arena)
{
    at_bodies = at_bodies && has_bodies(scene, water);
    if (!at_bodies && !obstacles->glass) return NULL;
    float *distance = open_field(lattice, arena);
    if (obstacles->glass) memcpy(distance, obstacles->glass, (size_t)lattice_size(lattice) * sizeof(float));
    if (at_bodies) add_bodies(scene, water, snapshot, lattice, distance);
    return distance;
}

void obstacles_bridge_row(const int32_t *runs, int columns, float *row)
{
    for (int column = 0; column < columns; column++) {
        if (runs[column] != BLOCKED) continue;
        int first = column;
        while (column < columns && runs[column] == BLOCKED)
            column++;
        if (first == 0 && column == columns) return;
        float left = row[first > 0 ? first - 1 : column], right = row[column < columns ? column : first - 1];
        float slope = (right - left) / (float)(column - first + 1);
        for (int i = first; i < column; i++)
            row[i] = left + slope * (float)(i - first + 1);
    }
}

/* How much more a neighbour in the row counts, which carries a level surface on level into a slope. */
static const float LEVEL_WEIGHT = 6;

/* The mean of the neighbours that have a value. Midway through a thin wall it is the lesser side's, so that
 * no liquid shows on the dry one. */
static float from_neighbours(const float *node, const int offsets[4], const bool known[4])
{
    float sum = 0, weights = 0;
    for (int k = 0; k < 4; k++) {
        if (!known[k]) continue;
        if (known[k ^ 1]) return min_float(node[offsets[k]], node[offsets[k ^ 1]]);
        float weight = k < 2 ? LEVEL_WEIGHT : 1;
        sum += weight * node[offsets[k]];
        weights += weight;
    }
    return sum / weights;
}

static void fill_obstacles(const Obstacles *obstacles, float value, float *field)
{
    for (size_t i = 0; i < obstacles->span_count; i++)
        for (int node = obstacles->spans[i].first; node < obstacles->spans[i].end; node++)
            field[node] = value;
}

void obstacles_expel(const Obstacles *obstacles, const Lattice *lattice, float *field)
{
    const int offsets[] = {-1, 1, -lattice->columns, lattice->columns};
    for (size_t i = 0; i < obstacles->shell_count; i++) {
        int node = obstacles->shell[i], open = 0;
        if (field[node] == 0) continue;
        for (int k = 0; k < 4; k++)
            open += obstacles->room[node + offsets[k]] > 0;
        for (int k = 0; k < 4; k++)
            if (obstacles->room[node + offsets[k]] > 0) field[node + offsets[k]] += field[node] / (float)open;
    }
    fill_obstacles(obstacles, 0, field);
}

void obstacles_extend(const Obstacles *obstacles, const Lattice *lattice, float beyond, float *field)
{
    fill_obstacles(obstacles, beyond, field);
    const int offsets[] = {-1, 1, -lattice->columns, lattice->columns};
    for (size_t i = 0; i < obstacles->extension_count; i++) {
        const Extension *extension = &obstacles->extensions[i];
        field[extension->node] = from_neighbours(field + extension->node, offsets, extension->known);
    }
}
