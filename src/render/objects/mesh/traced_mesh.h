/* A mesh made ready for rays, once for a scene. */
#pragma once

#include "render/objects/bvh.h"
#include "render/texture/image_texture.h"

typedef struct {
    const Mesh *source;
    Bvh bvh;
    float (*corners)[3][3];       /* of each triangle, in the tree's order. A place in it is a slot */
    const ImageTexture *textures; /* for each material; perhaps empty */
    bool has_cut_outs;
} TracedMesh;

TracedMesh traced_mesh_create(const Mesh *mesh, ThreadPool *pool, Arena *arena);

/* One for each mesh that a scene's bodies and props use. */
typedef struct {
    TracedMesh *items;
    int count;
} TracedMeshes;

TracedMeshes traced_meshes_create(const Scene *scene, ThreadPool *pool, Arena *arena);
/* NULL if `mesh` is not among them. */
const TracedMesh *traced_meshes_find(const TracedMeshes *meshes, const Mesh *mesh);
