#include "sim/rigid_3d/shape/facets.h"

#include <stdlib.h>

/* Moves a line off the edges of a regular mesh, where it would meet two triangles or none. */
static const Vector NUDGE = {3.14159e-8, 1.41421e-8, 2.71828e-8};

/* A tetrahedron has ∫ r rᵀ dV = V/20 · (Σ v vᵀ + (Σ v)(Σ v)ᵀ) over its corners v. */
void facet_add_moments(const Facet *facet, Moments *moments)
{
    double volume = vector_dot(facet->a, vector_cross(facet->b, facet->c)) / 6;
    moments_add_point(moments, facet->a, volume / 20);
    moments_add_point(moments, facet->b, volume / 20);
    moments_add_point(moments, facet->c, volume / 20);
    moments_add_point(moments, vector_scale(vector_add(facet->a, vector_add(facet->b, facet->c)), 0.25),
                      volume * 16 / 20);
    moments->volume += volume / 20;
}

Facets facets_create(const Facet *items, int count, Arena *arena)
{
    Rect *boxes = NEW_ARRAY(Rect, count);
    for (int i = 0; i < count; i++) {
        Vector x = {items[i].a.x, items[i].b.x, items[i].c.x}, y = {items[i].a.y, items[i].b.y, items[i].c.y};
        boxes[i] = (Rect){vector_least(x), vector_least(y), vector_greatest(x) - vector_least(x),
                          vector_greatest(y) - vector_least(y)};
    }
    Facets facets = {items, count, box_tree_create(boxes, count, arena)};
    free(boxes);
    return facets;
}

typedef struct {
    uint32_t cells[3];
} Corners;

static int corners_compare(const void *first, const void *second)
{
    const uint32_t *a = ((const Corners *)first)->cells, *b = ((const Corners *)second)->cells;
    int i = a[0] != b[0] ? 0 : a[1] != b[1] ? 1 : 2;
    return (a[i] > b[i]) - (a[i] < b[i]);
}

/* For each vertex, the number of its cluster. `sums` gets each cluster's x, y, z and count. */
static uint32_t *cluster_vertices(const Mesh *mesh, int cells, double (**sums)[4])
{
    size_t all = (size_t)cells * (size_t)cells * (size_t)cells;
    uint32_t *clusters = NEW_ARRAY(uint32_t, mesh->vertex_count), *numbers = NEW_ARRAY(uint32_t, all),
             count = 0;
    *sums = memory_zeroed((mesh->vertex_count < all ? mesh->vertex_count : all) + 1, sizeof **sums);
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        int cell = 0;
        for (int axis = 0; axis < 3; axis++)
            cell =
                cell * cells +
                floor_within((mesh->positions[i][axis] / vector_component(mesh->extents, axis) + 0.5) * cells,
                             0, cells - 1);
        if (!numbers[cell]) numbers[cell] = ++count;
        clusters[i] = numbers[cell];
        for (int axis = 0; axis < 3; axis++)
            (*sums)[clusters[i]][axis] += mesh->positions[i][axis];
        (*sums)[clusters[i]][3]++;
    }
    free(numbers);
    return clusters;
}

static Vector cluster_mean(const double sum[4])
{
    return vector_scale((Vector){sum[0], sum[1], sum[2]}, 1 / sum[3]);
}

/* Vertex clustering. Only the triangles that join three clusters are left, each once. */
static Facets facets_clustered(const Mesh *mesh, int cells, Arena *arena)
{
    double(*sums)[4];
    uint32_t *clusters = cluster_vertices(mesh, cells, &sums);
    Corners *kept = memory_allocate(mesh->triangle_count, sizeof *kept);
    size_t count = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        uint32_t a = clusters[mesh->triangles[i][0]], b = clusters[mesh->triangles[i][1]],
                 c = clusters[mesh->triangles[i][2]];
        if (a == b || b == c || c == a) continue;
        kept[count++] = a < b && a < c ? (Corners){{a, b, c}}
                        : b < c        ? (Corners){{b, c, a}}
                                       : (Corners){{c, a, b}};
    }
    qsort(kept, count, sizeof *kept, corners_compare);
    Facet *items = ARENA_ARRAY(arena, Facet, count);
    int distinct = 0;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || corners_compare(&kept[i - 1], &kept[i]))
            items[distinct++] =
                (Facet){cluster_mean(sums[kept[i].cells[0]]), cluster_mean(sums[kept[i].cells[1]]),
                        cluster_mean(sums[kept[i].cells[2]])};
    free(kept);
    free(clusters);
    free(sums);
    return facets_create(items, distinct, arena);
}

Facets facets_of_mesh(const Mesh *mesh, int cells, Arena *arena)
{
    /* That many are about what clustering leaves of a ball. */
    if (mesh->triangle_count > 8 * (size_t)cells * (size_t)cells) return facets_clustered(mesh, cells, arena);
    Facet *items = ARENA_ARRAY(arena, Facet, mesh->triangle_count);
    for (size_t i = 0; i < mesh->triangle_count; i++)
        items[i] = mesh_facet(mesh, i);
    return facets_create(items, (int)mesh->triangle_count, arena);
}

static double square_distance(Vector a, Vector b)
{
    return vector_dot(vector_subtract(a, b), vector_subtract(a, b));
}

static Vector facet_nearest(const Facet *facet, Vector point)
{
    const Vector corners[] = {facet->a, facet->b, facet->c, facet->a};
    Vector normal = facet_normal(facet), nearest = facet->a;
    bool inside = true;
    for (int i = 0; i < 3; i++) {
        Vector edge = vector_subtract(corners[i + 1], corners[i]),
               offset = vector_subtract(point, corners[i]);
        if (vector_dot(vector_cross(edge, offset), normal) > 0) continue;
        inside = false;
        Vector on_edge = vector_add_scaled(
            corners[i], edge, clamp_double(vector_dot(offset, edge) / vector_dot(edge, edge), 0, 1));
        if (square_distance(on_edge, point) < square_distance(nearest, point)) nearest = on_edge;
    }
    if (!inside) return nearest;
    return vector_add_scaled(
        point, normal, vector_dot(vector_subtract(facet->a, point), normal) / vector_dot(normal, normal));
}

static double square_distance_to_facet(const void *facets, int item, Vector point)
{
    return square_distance(facet_nearest(&((const Facets *)facets)->items[item], point), point);
}

const Facet *facets_nearest(const Facets *facets, Vector point, double reach, Vector *nearest)
{
    int item = box_tree_nearest(&facets->tree, point, reach, square_distance_to_facet, facets);
    if (item < 0) return NULL;
    *nearest = facet_nearest(&facets->items[item], point);
    return &facets->items[item];
}

int facets_cross(const Facets *facets, Vector point, Vector direction, double reach,
                 FacetCrossing crossings[FACET_CROSSING_LIMIT])
{
    point = vector_add(point, NUDGE);
    double half_x = fabs(direction.x) * reach, half_y = fabs(direction.y) * reach;
    Rect box = {point.x - half_x, point.y - half_y, 2 * half_x, 2 * half_y};
    int count = 0;
    for (int cursor = 0, item;
         count < FACET_CROSSING_LIMIT && (item = box_tree_next(&facets->tree, box, &cursor)) >= 0;) {
        const Facet *facet = &facets->items[item];
        Vector a = vector_subtract(facet->a, point), b = vector_subtract(facet->b, point),
               c = vector_subtract(facet->c, point);
        /* Barycentric weights, which all have one sign inside it. */
        Vector weights = {vector_dot(vector_cross(b, c), direction),
                          vector_dot(vector_cross(c, a), direction),
                          vector_dot(vector_cross(a, b), direction)};
        if (!(vector_least(weights) > 0 || vector_greatest(weights) < 0)) continue;
        Vector along = {vector_dot(a, direction), vector_dot(b, direction), vector_dot(c, direction)};
        FacetCrossing crossing = {vector_dot(weights, along) / (weights.x + weights.y + weights.z),
                                  weights.x < 0 ? 1 : -1, facet};
        int at = count++;
        for (; at > 0 && crossings[at - 1].distance > crossing.distance; at--)
            crossings[at] = crossings[at - 1];
        crossings[at] = crossing;
    }
    return count;
}
