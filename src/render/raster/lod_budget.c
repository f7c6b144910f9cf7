#include "render/raster/lod_budget.h"

#include <stdlib.h>

enum { MAX_WORK = 12 }; /* the triangles of all patches that may be in view, in budgets */

static const double MEAN_DENSITY = 1.44; /* triangles in a square of side distance / detail: from 1 to 2 */
static const double MAX_DETAIL = 1e7;

/* Integrals over the ground plan of what is in view. */
typedef struct {
    double by_distance, by_distance_squared;
} Coverage;

static void coverage_add(Coverage *coverage, const PatchTree *tree, const ConvexPolygon *polygon)
{
    Vector up = {tree->camera->right.z, tree->camera->down.z, tree->camera->forward.z};
    for (int i = 2; i < polygon->count; i++) {
        Vector u = vector_subtract(polygon->corners[i - 1], polygon->corners[0]);
        Vector v = vector_subtract(polygon->corners[i], polygon->corners[0]);
        Vector center = vector_add(polygon->corners[0], vector_scale(vector_add(u, v), 1.0 / 3));
        Vector level = vector_cross(center, up);
        double area = fabs(vector_dot(vector_cross(u, v), up)) / 2;
        double squared = vector_dot(level, level) + tree->clearance * tree->clearance;
        coverage->by_distance += area / sqrt(squared);
        coverage->by_distance_squared += area / squared;
    }
}

/* Clipping exactly makes this continuous in the camera, which a count of triangles would not be. */
static Coverage coverage_measure(const PatchTree *tree)
{
    Coverage coverage = {0};
    size_t count;
    Patch *patches = patch_tree_select(tree, SIZE_MAX, &count);
    for (size_t patch = 0; patch < count; patch++) {
        PatchSurface surface;
        patch_surface(tree, patches[patch], &surface);
        for (int i = 0; i < surface.triangle_count; i++) {
            const uint8_t *corners = surface.triangles[i];
            ConvexPolygon polygon;
            frustum_clip(&tree->view, surface.points[corners[0]], surface.points[corners[1]],
                         surface.points[corners[2]], &polygon);
            coverage_add(&coverage, tree, &polygon);
        }
    }
    free(patches);
    return coverage;
}

static bool selection_fits(const PatchTree *tree, size_t limit)
{
    size_t count;
    free(patch_tree_select(tree, limit, &count));
    return count <= limit;
}

/* Culling knows only the field's range of heights, so far more may be selected than proves to be in view. */
static void patch_tree_limit(PatchTree *tree, size_t limit)
{
    if (selection_fits(tree, limit)) return;
    double low = MIN_DETAIL, high = tree->detail;
    while (high > low * 1.001) {
        tree->detail = sqrt(low * high);
        *(selection_fits(tree, limit) ? &low : &high) = tree->detail;
    }
    tree->detail = low;
}

static void patch_tree_fit(PatchTree *tree, int triangles)
{
    Coverage coverage = coverage_measure(tree);
    if (!(coverage.by_distance_squared > 0)) return;
    /* triangles = a detail^2 + b detail, where b is for the cells cut short: it matters in a narrow area. */
    double a = MEAN_DENSITY * coverage.by_distance_squared;
    double b =
        MEAN_DENSITY * coverage.by_distance / min_double(tree->field->area.width, tree->field->area.height);
    tree->detail =
        clamp_double(2.0 * triangles / (b + sqrt(b * b + 4 * a * triangles)), MIN_DETAIL, MAX_DETAIL);
    patch_tree_limit(tree, (size_t)max_int(triangles, 0) * MAX_WORK / PATCH_TRIANGLES);
}

static void plane_heights(const void *context, const float *x, const float *y, int count, float *z)
{
    (void)x, (void)y;
    for (int i = 0; i < count; i++)
        z[i] = (float)*(const double *)context;
}

PatchTree patch_tree_fitted(const HeightField *field, const PerspectiveCamera *camera, int triangles)
{
    /* The plane keeps its distance from a camera among the waves, as they do on average. */
    double above = camera->position.z - field->rest;
    double z = camera->position.z - copysign(sqrt(above * above + field->heave * field->heave), above);
    HeightField plane = {.area = field->area, .low = z, .high = z, .heights = plane_heights, .context = &z};
    PatchTree tree = patch_tree_create(field->heave > 0 ? &plane : field, camera);
    patch_tree_fit(&tree, triangles);
    tree.field = field;
    return tree;
}
