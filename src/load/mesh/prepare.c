#include "load/mesh/prepare.h"

#include <stdlib.h>

#include "base/math/maths.h"
#include "base/math/random.h"
#include "base/memory.h"
#include "image/refusal.h"
#include "scene/limits.h"

static const double WELD_STEPS = 1 << 20; /* across the mesh: vertices in one step count as one */
static const double THINNEST = 1e-6;      /* of the longest side */
static const double CREASE_COSINE = 0.8;  /* faces that differ by more than 37 degrees keep their edge */
enum { MAX_SMOOTHED_FACES = 256 };        /* at one vertex, since the work grows as their square */

static Vector vector_at(const float *values) { return (Vector){values[0], values[1], values[2]}; }

static Vector corner_of(const Mesh *mesh, size_t triangle, size_t corner)
{
    return vector_at(mesh->positions[mesh->triangles[triangle][corner]]);
}

/* Twice its area long. */
static Vector face_normal(const Mesh *mesh, size_t triangle)
{
    Vector first = corner_of(mesh, triangle, 0);
    return vector_cross(vector_subtract(corner_of(mesh, triangle, 1), first),
                        vector_subtract(corner_of(mesh, triangle, 2), first));
}

/* Equal for vertices at one place, which files repeat wherever a normal or a texture has a seam. */
static uint64_t place_key(const Mesh *mesh, uint32_t vertex)
{
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++)
        key = key << 21 | (uint64_t)((mesh->positions[vertex][axis] + 0.5) * WELD_STEPS + 0.5);
    return key;
}

/* Over the vertices that triangles use. */
static bool find_bounds(Mesh *mesh)
{
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++)
        for (int axis = 0; axis < 3; axis++) {
            double value = mesh->positions[mesh->triangles[corner / 3][corner % 3]][axis];
            if (!(fabs(value) <= MAX_LENGTH / 2)) return false;
            low[axis] = min_double(low[axis], value);
            high[axis] = max_double(high[axis], value);
        }
    mesh->extents = (Vector){high[0] - low[0], high[1] - low[1], high[2] - low[2]};
    mesh->file_center = vector_add((Vector){low[0], low[1], low[2]}, vector_scale(mesh->extents, 0.5));
    mesh->file_size = vector_greatest(mesh->extents);
    return true;
}

static void normalise(Mesh *mesh)
{
    const double center[] = {mesh->file_center.x, mesh->file_center.y, mesh->file_center.z};
    for (size_t i = 0; i < mesh->vertex_count; i++)
        for (int axis = 0; axis < 3; axis++) {
            double value = (mesh->positions[i][axis] - center[axis]) / mesh->file_size;
            mesh->positions[i][axis] = (float)(value > -0.5 ? min_double(value, 0.5) : -0.5);
        }
    mesh->extents = (Vector){max_double(mesh->extents.x / mesh->file_size, THINNEST),
                             max_double(mesh->extents.y / mesh->file_size, THINNEST),
                             max_double(mesh->extents.z / mesh->file_size, THINNEST)};
}

/* Each edge adds a hash of its ends and takes away that of its reverse, so the edges of a closed mesh cancel.
 * The volume is a sum of signed tetrahedra, and is negative if the mesh is inside out. */
static void find_inside(Mesh *mesh)
{
    uint64_t unmatched = 0;
    double volume = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            uint64_t from = place_key(mesh, mesh->triangles[i][corner]),
                     to = place_key(mesh, mesh->triangles[i][(corner + 1) % 3]);
            unmatched +=
                random_branch(random_branch(0, from), to) - random_branch(random_branch(0, to), from);
        }
        volume += vector_dot(corner_of(mesh, i, 0), face_normal(mesh, i)) / 6;
    }
    mesh->closed = unmatched == 0 && fabs(volume) > THINNEST * THINNEST;
    mesh->volume = mesh->closed ? fabs(volume) : 0;
    for (size_t i = 0; mesh->closed && volume < 0 && i < mesh->triangle_count; i++) {
        uint32_t first = mesh->triangles[i][0];
        mesh->triangles[i][0] = mesh->triangles[i][2];
        mesh->triangles[i][2] = first;
    }
}

bool mesh_prepare(Mesh *mesh, Text *problem)
{
    if (!find_bounds(mesh))
        return REFUSE(problem, "has a vertex that is not a number, or is beyond %g; export it again",
                      MAX_LENGTH / 2);
    if (mesh->file_size < MIN_LENGTH)
        return REFUSE(problem, "has all its vertices at one point; scale it up");
    normalise(mesh);
    find_inside(mesh);
    return true;
}

typedef struct {
    uint64_t place;
    uint32_t vertex, triangle;
} Corner;

static int compare_corners(const void *first, const void *second)
{
    const Corner *a = first, *b = second;
    if (a->place != b->place) return a->place < b->place ? -1 : 1;
    if (a->triangle != b->triangle) return a->triangle < b->triangle ? -1 : 1;
    return (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

static void smooth_place(Mesh *mesh, const Corner *corners, size_t count)
{
    Vector faces[MAX_SMOOTHED_FACES];
    for (size_t i = 0; i < count; i++)
        faces[i] = vector_normalize(face_normal(mesh, corners[i].triangle));
    for (size_t i = 0; i < count; i++) {
        Vector sum = {0};
        for (size_t other = 0; other < count; other++)
            if (vector_dot(faces[i], faces[other]) > CREASE_COSINE) sum = vector_add(sum, faces[other]);
        sum = vector_normalize(sum);
        float *normal = mesh->normals[corners[i].vertex];
        normal[0] = (float)sum.x;
        normal[1] = (float)sum.y;
        normal[2] = (float)sum.z;
    }
}

void mesh_smooth(Mesh *mesh)
{
    Corner *corners = memory_allocate(3 * mesh->triangle_count, sizeof(Corner));
    size_t count = 0;
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        uint32_t vertex = mesh->triangles[corner / 3][corner % 3];
        if (vector_length(vector_at(mesh->normals[vertex])) == 0)
            corners[count++] = (Corner){place_key(mesh, vertex), vertex, (uint32_t)(corner / 3)};
    }
    qsort(corners, count, sizeof(Corner), compare_corners);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && corners[end].place == corners[first].place)
            end++;
        if (end - first <= MAX_SMOOTHED_FACES) smooth_place(mesh, corners + first, end - first);
    }
    free(corners);
}
