/* One frame of the top view, laid out for its kernels. */
#pragma once

#include "render/common3d/movement.h"
#include "render/common3d/spray.h"
#include "render/shadows/lamps.h"
#include "render/shadows/shadows.h"
#include "render/solids/stencil.h"
#include "render/style/cel.h"
#include "render/top/top_view.h"
#include "render/water/caustics.h"

typedef struct {
    WaterFields fields;
    SurfaceSampler sampler;
    Caustics caustics;
    Spline foam, flow_x, flow_y, wetness;
    Spline shift_x, shift_y; /* for the normal and displacement passes */
    Bounds extent;           /* to its walls, in metres */
    Bounds bounds;           /* what is drawn of it, in pixels */
    Cel *cel;                /* of its liquid, or NULL */
    /* For toon shading. */
    Spline crests;
    Bounds banks; /* in metres */
    Vector toward_light;
} TopWater;

static inline bool top_water_may_be_dry(const TopWater *water)
{
    return water->fields.constants->settings->bed.values || water->fields.depth.values;
}

typedef struct {
    const SceneResources *resources;
    const RenderRequest *request;
    const Backdrop *backdrop;
    const GroundCache *ground; /* or NULL */
    PictureStack layers;       /* those behind, which lie on the floor and the ground */
    Stencil stencil;
    Lighting lighting; /* without the lamps */
    Lamps lamps;
    Shadows shadows;
    float deck_z;
    TopWater *waters; /* those that show, the lowest first, after their repeats past wrapped edges */
    int water_count;
    const Primitives *objects;
    double objects_margin;    /* metres by which ripples may shift one on the picture */
    const Movement *movement; /* for the motion pass */
    Spray spray;
    Cel **cels; /* of the waters */
    int cel_count;
    Vector creep;   /* of lava's crust */
    float ceiling;  /* a z above every primitive */
    float gain;     /* of the exposure */
    bool has_walls; /* the scene shows the ground around its waters, so their walls cast shadows */
} TopFrame;

static inline bool top_water_hides_ground(const TopFrame *frame)
{
    return !frame->stencil.active && !frame->cel_count;
}

/* False if no object can show in the tile. */
static inline bool top_objects_near(const TopFrame *frame, const Tile *tile)
{
    const Viewport *view = &frame->request->view;
    double x = view->left + tile->x / view->scale, y = view->top + tile->y / view->scale,
           margin = frame->objects_margin;
    Aabb column = {{(float)(x - margin), (float)(y - margin), -INFINITY},
                   {(float)(x + (double)TILE_WIDTH / view->scale + margin),
                    (float)(y + (double)TILE_HEIGHT / view->scale + margin), INFINITY}};
    return bvh_touches(&frame->objects->bvh, &column);
}

/* For the colour pass, once the frame has its waters and spray. */
void top_cels_create(TopFrame *frame, Arena *arena);
void top_cels_free(TopFrame *frame);
KERNEL_DECLARE(void, top_store_cels, (void *top_frame, size_t band));

/* Each draws a band of a TopFrame; they fit thread_pool_run. */
KERNEL_DECLARE(void, top_draw_color, (void *top_frame, size_t band));
KERNEL_DECLARE(void, top_draw_data, (void *top_frame, size_t band));

/* A tile of the z_depth or motion pass. */
KERNEL_DECLARE(void, top_depth_tile, (const TopFrame *frame, Tile *tile));
/* Takes what stands above the water out of a tile of the mask. */
KERNEL_DECLARE(void, top_hold_out_objects, (const TopFrame *frame, Tile *tile));

/* The z of what each pixel of a tile shows, which hides any primitive below it. */
typedef struct {
    alignas(64) float z[TILE_PIXELS];
} Elevation;

/* Paints linear light over the tile. `elevation` is NULL if no object is near, and only then. */
KERNEL_DECLARE(void, top_paint_water,
               (const TopFrame *frame, const TopWater *water, Tile *tile, Elevation *elevation));
