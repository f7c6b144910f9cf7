/* What the perspective view prepares once for a scene. */
#pragma once

#include "render/common3d/ground_cache.h"
#include "render/common3d/scene_resources.h"
#include "render/environment/environment_map.h"
#include "render/raster/height_mesh.h"
#include "render/shadows/relief.h"
#include "render/texture/slope_mipmap.h"
#include "render/texture/tiled_material.h"

/* Metres from the water to where open terrain ends. */
#define TERRAIN_REACH 1500.0f

/* Where a water lies in the perspective view's ground, throughout a scene. Lengths are metres. */
typedef struct {
    const WaterConstants *constants;
    Bounds extent; /* of its liquid; far past open and wrapping edges */
    Bounds walled; /* its rect, moved far past each edge that is no wall */
    bool endless;  /* it has such an edge */
    Rect meshed;   /* where the surface has waves; beyond it the sea is a plane */
    CellField bed; /* no values where it is level */
    SlopeMipmap bed_slopes;
    HeightMesh *kept_bed; /* under a still camera alone */
    float level, bed_low, bed_high;
    float steepest;                 /* of open terrain, in metres a metre */
    float outland_z, outland_reach; /* open terrain sinks to this z, within this distance of a wall edge */
} WaterPlacement;

typedef struct {
    SceneResources resources;
    WaterPlacement *placements;
    const Relief *reliefs; /* of each water */
    EnvironmentMap *environment;
    /* A lone natural water lies in open terrain. Any other lies between walls, in a deck. */
    bool terrain;
    float deck_z;
    Setting setting;
    float wall_thickness,
        ground_z; /* of a tank: its base is as thick as its walls, and stands on the ground */
    bool opaque;
    /* What a still camera keeps from frame to frame serves pictures of this size. */
    int kept_width, kept_height;
    GroundCache deck_albedos;
} PerspectiveView;

void perspective_view_set_up(PerspectiveView *view, const Scene *scene, int height, ThreadPool *pool,
                             Arena *arena);
