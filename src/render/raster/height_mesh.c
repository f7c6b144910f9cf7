/* Projects the patches' triangles onto the picture. */
#include "render/raster/height_mesh.h"

#include <limits.h>
#include <stdlib.h>

#include "base/memory.h"
#include "render/raster/binning.h"
#include "render/raster/lod_budget.h"
#include "render/raster/lod_patches.h"

enum {
    GUARD_BAND = 12000, /* pixels from the centre: past any picture, and within the kernel's 32 bits */
    CHUNK_PATCHES = 16,
};

typedef struct {
    HeightMesh *mesh;
    PatchTree tree;
    Frustum guard;
    Patch *patches;
    Chunk *chunks;
    size_t patch_count, chunk_count;
} Builder;

typedef struct {
    int32_t x, y; /* in subpixels */
    float inv_depth;
} Projected;

static int32_t subpixel_snap(double from_center, int size)
{
    /* The bias makes truncation round down. */
    const int bias = GUARD_BAND * SUBPIXELS;
    double snapped = clamp_double(from_center, -GUARD_BAND, GUARD_BAND) * (double)SUBPIXELS + (bias + 0.5);
    return (int32_t)snapped - bias + size * (SUBPIXELS / 2);
}

static inline Projected point_project(const PerspectiveCamera *camera, Vector point)
{
    double inv_depth = 1 / max_double(point.z, LENS_DISTANCE), scale = camera->focal * inv_depth;
    return (Projected){subpixel_snap(point.x * scale, camera->width),
                       subpixel_snap(point.y * scale, camera->height), (float)inv_depth};
}

static void triangle_set_plane(RasterTriangle *triangle, const PerspectiveCamera *camera,
                               const Vector *const points[3])
{
    Vector normal =
        vector_cross(vector_subtract(*points[1], *points[0]), vector_subtract(*points[2], *points[0]));
    double scale = 1 / (vector_dot(normal, *points[0]) * camera->focal);
    if (!(fabs(scale) < 1e100)) scale = 0; /* edge on: the clamp to its range decides */
    triangle->per_x = normal.x * scale;
    triangle->per_y = normal.y * scale;
    triangle->at_origin =
        (normal.z * camera->focal - (normal.x * camera->width + normal.y * camera->height) / 2) * scale;
}

static inline PixelSpan pixels_touched(const int32_t corners[3], int size)
{
    return pixel_span_within(pixels_spanned(corners, SUBPIXELS / 8, SUBPIXELS * 7 / 8), 0, size);
}

static void chunk_resize(Chunk *chunk, size_t capacity)
{
    chunk->capacity = capacity;
    chunk->triangles = memory_resize(chunk->triangles, capacity, sizeof(RasterTriangle));
    chunk->boxes = memory_resize(chunk->boxes, capacity, sizeof(TriangleBox));
}

/* `points` are the corners of the whole triangle, of which this may be a clipped part. */
static void chunk_add(Chunk *chunk, const PerspectiveCamera *camera, const Vector *const points[3],
                      const Projected *a, const Projected *b, const Projected *c, unsigned inner_edges)
{
    int64_t area = (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(b->y - a->y) * (c->x - a->x);
    if (area == 0) return;
    if (area < 0) {
        const Projected *second = c;
        c = b;
        b = second;
        inner_edges = (inner_edges & 2) | (inner_edges & 1) << 2 | inner_edges >> 2;
    }
    if (chunk->count == chunk->capacity) chunk_resize(chunk, 2 * chunk->capacity);
    RasterTriangle *triangle = &chunk->triangles[chunk->count];
    *triangle =
        (RasterTriangle){.x = {a->x, b->x, c->x},
                         .y = {a->y, b->y, c->y},
                         .min_inv_depth = min_float(a->inv_depth, min_float(b->inv_depth, c->inv_depth)),
                         .max_inv_depth = max_float(a->inv_depth, max_float(b->inv_depth, c->inv_depth)),
                         .inner_edges = inner_edges};
    PixelSpan columns = pixels_touched(triangle->x, camera->width),
              rows = pixels_touched(triangle->y, camera->height);
    if (columns.first > columns.last || rows.first > rows.last) return;
    triangle_set_plane(triangle, camera, points);
    chunk->boxes[chunk->count++] = (TriangleBox){(uint16_t)columns.first, (uint16_t)rows.first,
                                                 (uint16_t)columns.last, (uint16_t)rows.last};
    chunk->rows = (PixelSpan){min_int(chunk->rows.first, rows.first), max_int(chunk->rows.last, rows.last)};
}

static void chunk_add_clipped(Chunk *chunk, const Builder *builder, const Vector *const points[3])
{
    ConvexPolygon polygon;
    frustum_clip(&builder->guard, *points[0], *points[1], *points[2], &polygon);
    Projected corners[POLYGON_MAX_CORNERS];
    for (int i = 0; i < polygon.count; i++)
        corners[i] = point_project(builder->tree.camera, polygon.corners[i]);
    for (int i = 2; i < polygon.count; i++)
        chunk_add(chunk, builder->tree.camera, points, &corners[0], &corners[i - 1], &corners[i],
                  (i > 2 ? 1U : 0) | (i < polygon.count - 1 ? 4U : 0));
}

static void chunk_add_patch(Chunk *chunk, const Builder *builder, Patch patch)
{
    PatchSurface surface;
    patch_surface(&builder->tree, patch, &surface);
    if (surface.triangle_count == 0) return;
    Projected projected[PATCH_VERTICES];
    bool clipped[PATCH_VERTICES];
    for (int i = 0; i < PATCH_VERTICES; i++) {
        projected[i] = point_project(builder->tree.camera, surface.points[i]);
        clipped[i] = surface.outside[i] && frustum_outside(&builder->guard, surface.points[i]);
    }
    chunk->in_view += (size_t)surface.triangle_count;
    for (int i = 0; i < surface.triangle_count; i++) {
        int a = surface.triangles[i][0], b = surface.triangles[i][1], c = surface.triangles[i][2];
        const Vector *const points[3] = {&surface.points[a], &surface.points[b], &surface.points[c]};
        if (clipped[a] || clipped[b] || clipped[c])
            chunk_add_clipped(chunk, builder, points);
        else
            chunk_add(chunk, builder->tree.camera, points, &projected[a], &projected[b], &projected[c], 0);
    }
}

static void chunk_build(void *context, size_t index)
{
    const Builder *builder = context;
    Chunk chunk = {.rows = {INT_MAX, INT_MIN}};
    chunk_resize(&chunk, (size_t)CHUNK_PATCHES * PATCH_TRIANGLES);
    for (size_t i = index * CHUNK_PATCHES; i < (index + 1) * CHUNK_PATCHES && i < builder->patch_count; i++)
        chunk_add_patch(&chunk, builder, builder->patches[i]);
    chunk_resize(&chunk, chunk.count);
    builder->chunks[index] = chunk;
}

static void band_bin(void *context, size_t band)
{
    const Builder *builder = context;
    builder->mesh->bands[band] =
        bin_triangles(builder->chunks, builder->chunk_count, band, builder->mesh->tile_columns);
}

static bool can_be_meshed(const HeightField *field, const PerspectiveCamera *camera)
{
    Rect area = field->area;
    double size = fabs(area.x) + fabs(area.y) + area.width + area.height + fabs(field->low) +
                  fabs(field->high) + vector_length(camera->position) + vector_length(camera->forward) +
                  camera->focal;
    return size < 1e12 && area.width > 0 && area.height > 0 && camera->focal > 0;
}

HeightMesh *height_mesh_create(const HeightField *field, const PerspectiveCamera *camera, int triangles,
                               ThreadPool *pool, Arena *arena)
{
    HeightMesh *mesh = ARENA_ARRAY(arena, HeightMesh, 1);
    if (!can_be_meshed(field, camera)) return mesh;
    size_t bands = (size_t)band_count(camera->height);
    *mesh = (HeightMesh){camera->width, camera->height, divide_up(camera->width, TILE_WIDTH), 0,
                         ARENA_ARRAY(arena, TriangleBins, bands)};

    Builder builder = {.mesh = mesh,
                       .tree = patch_tree_fitted(field, camera, triangles),
                       .guard = frustum_create(camera->focal, GUARD_BAND, GUARD_BAND)};
    builder.patches = patch_tree_select(&builder.tree, SIZE_MAX, &builder.patch_count);
    builder.chunk_count = (builder.patch_count + CHUNK_PATCHES - 1) / CHUNK_PATCHES;
    builder.chunks = NEW_ARRAY(Chunk, builder.chunk_count);
    thread_pool_run(pool, builder.chunk_count, chunk_build, &builder);
    thread_pool_run(pool, bands, band_bin, &builder);

    for (size_t i = 0; i < builder.chunk_count; i++) {
        mesh->triangle_count += builder.chunks[i].in_view;
        arena_adopt(arena, builder.chunks[i].triangles);
        free(builder.chunks[i].boxes);
    }
    for (size_t band = 0; band < bands; band++) {
        arena_adopt(arena, mesh->bands[band].starts);
        arena_adopt(arena, (void *)mesh->bands[band].triangles);
    }
    free(builder.chunks);
    free(builder.patches);
    return mesh;
}

size_t height_mesh_triangle_count(const HeightMesh *mesh) { return mesh->triangle_count; }
