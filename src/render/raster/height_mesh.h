/* A height field as triangles, finer near the camera, and ready to be rasterised a tile at a time. */
#pragma once

#include "base/os/thread_pool.h"
#include "render/core/perspective_camera.h"
#include "render/core/tile.h"

typedef struct {
    Rect area;
    double low, high; /* every z lies between these; the closer they are, the more is culled */
    /* Sets z[i] for each (x[i], y[i]), which lies in `area`; `count` is a multiple of MAX_LANES. z is a
     * function of x and y alone. Any thread may call it. */
    void (*heights)(const void *context, const float *x, const float *y, int count, float *z);
    const void *context;
    /* If above 0, the field heaves by about this much round `rest`. The level of detail is then fitted to the
     * plane at `rest`, so that vertices stay where they are while the camera does. */
    double heave, rest;
} HeightField;

typedef struct HeightMesh HeightMesh;

/* Has about `triangles` triangles in view, wherever the camera is, unless none of the field is in view.
 * What lies nearer than the lens is clipped. Both sides of a triangle show. */
HeightMesh *height_mesh_create(const HeightField *field, const PerspectiveCamera *camera, int triangles,
                               ThreadPool *pool, Arena *arena);
size_t height_mesh_triangle_count(const HeightMesh *mesh);

/* A visibility buffer: the nearest surface at one sample in each pixel of a tile. A zeroed one has
 * nothing. */
typedef struct {
    alignas(64) float inv_depth[TILE_PIXELS]; /* 1 / metres forward of the camera; 0 for nothing */
    alignas(64) int32_t tag[TILE_PIXELS];
    alignas(64) float from_edge[TILE_PIXELS]; /* pixels to the nearest edge of the triangle; wireframe only */
} VisibilityBuffer;

typedef struct {
    int x, y;                 /* the tile's corner */
    float offset_x, offset_y; /* of the sample from each pixel's centre: multiples of 1/8, from -3/8 to 3/8 */
    bool wireframe;
    const uint32_t *wanted; /* for each row, a bit for each pixel that must be drawn; NULL for all */
} RasterTile;

/* Writes `tag` wherever the mesh is nearer than what `visibility` holds. */
KERNEL_DECLARE(void, height_mesh_rasterise,
               (const HeightMesh *mesh, const RasterTile *tile, int32_t tag, VisibilityBuffer *visibility));
