/* One frame of the perspective view, laid out for its kernels. */
#pragma once

#include "render/common3d/movement.h"
#include "render/common3d/spray.h"
#include "render/perspective/geometry/setup.h"
#include "render/perspective/sea/sea_surface.h"
#include "render/raster/height_mesh.h"
#include "render/shadows/lamps.h"
#include "render/shadows/shadows.h"
#include "render/water/caustics.h"

/* One water in one frame: its fields, and the meshes, slopes and caustics made from them. */
typedef struct {
    const PerspectiveView *view;
    const WaterPlacement *placement;
    bool shown; /* false: only its bed and walls are there */
    Vector viewpoint;
    WaterFields fields;
    Spline height;
    float low, high; /* of its surface's z */
    SlopeMipmap waves, detail;
    RippleMaps ripples;
    /* Of a sea alone, whose `height` and `waves` are only its wakes'. */
    SeaSurface sea;
    float mesh_footprint; /* what the mesh's heights are averaged over, for each metre from the viewpoint */
    Caustics caustics;
    HeightMesh *surface, *bed; /* either may be NULL */
} PerspectiveWater;

/* Metres under the lowest of a bed, which its mesh does not reach. */
#define BED_MARGIN 0.1

typedef struct {
    const PerspectiveView *view;
    const RenderRequest *request;
    PerspectiveCamera camera;
    Lighting lighting; /* without the lamps */
    Lamps lamps;
    Shadows shadows;
    PerspectiveWater *waters;
    int water_count;
    int immersed_in;     /* the water that the lens touches or is in, or NO_INDEX */
    CellField waterline; /* over the picture: metres by which the lens stands above that water's surface */
    bool split;          /* the surface crosses the lens */
    const Primitives *objects;
    Vector creep;
    int32_t *id_depth_buffer; /* for each pixel: its brightness and an id, above a low byte of depth */
    int id_depth_stride;
    Spray spray;
    SplashShapes splashes;
    Bounds sheet_bounds; /* of their crowns and jets */
    float *sheet_limits; /* within those, as a plane of the film: how far each pixel sees through air */
    Behind behind;
    /* For the motion pass. */
    const Movement *movement;
    PerspectiveCamera next_camera;
    SeaSurface *next_seas; /* for each water that is a sea */
} PerspectiveFrame;

/* An id is the SurfaceId of the primary hit, and these flags. */
enum { ID_IMMERSED = 8, ID_REFLECTS_GROUND = 16, ID_SEES_WALL = 32 };
/* On a tank's side, the id of what shows through it lies this many bits up in the id and depth. */
enum { ID_INNER_SHIFT = 19 };
/* The pixel's brightness, from 0 to MAX_BRIGHTNESS, lies above all of that. */
enum { BRIGHTNESS_SHIFT = 26, MAX_BRIGHTNESS = 63 };

/* Logarithmic depth: eight steps for each doubling of the distance, from 2^-10 metres. */
#define LOG_DEPTH(float_bits) (((float_bits) >> 20) - ((127 - 10) << 3))

/* These two fit HeightField, with a PerspectiveWater as the context. */
KERNEL_DECLARE(void, surface_mesh_heights,
               (const void *context, const float *x, const float *y, int count, float *z));
KERNEL_DECLARE(void, bed_mesh_heights,
               (const void *context, const float *x, const float *y, int count, float *z));

/* Each draws a band of a PerspectiveFrame; they fit thread_pool_run. The second finishes what the first drew
 * on the whole picture: it smooths edges, and adds the meniscus and spray. */
KERNEL_DECLARE(void, perspective_shade_band, (void *perspective_frame, size_t band));
KERNEL_DECLARE(void, perspective_finish_band, (void *perspective_frame, size_t band));
KERNEL_DECLARE(void, perspective_data_band, (void *perspective_frame, size_t band));
