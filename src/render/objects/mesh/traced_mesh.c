#include "render/objects/mesh/traced_mesh.h"

#include <stdlib.h>
#include <string.h>

enum { LEAF_TRIANGLES = 4 };

/* Of the mesh's size. It covers the rounding of a ray's box test, so that no ray slips between leaves. */
static const float BOX_MARGIN = 4e-6f;

static Bvh tree_of(const Mesh *mesh, ThreadPool *pool, Arena *arena)
{
    Aabb *boxes = NEW_ARRAY(Aabb, mesh->triangle_count);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        boxes[i] = EMPTY_AABB;
        for (int corner = 0; corner < 3; corner++) {
            const float *position = mesh->positions[mesh->triangles[i][corner]];
            aabb_include(&boxes[i], position, position);
        }
        for (int axis = 0; axis < 3; axis++) {
            boxes[i].low[axis] -= BOX_MARGIN;
            boxes[i].high[axis] += BOX_MARGIN;
        }
    }
    Bvh bvh = bvh_create(boxes, mesh->triangle_count, LEAF_TRIANGLES, pool, arena);
    free(boxes);
    return bvh;
}

/* Materials that share an image share its mipmap. */
static const ImageTexture *textures_of(const Mesh *mesh, Arena *arena)
{
    ImageTexture *textures = ARENA_ARRAY(arena, ImageTexture, mesh->materials.count);
    for (int i = 0; i < mesh->materials.count; i++) {
        const Image *image = &mesh->materials.items[i].image;
        if (!image->samples) continue;
        int first = 0;
        while (mesh->materials.items[first].image.samples != image->samples)
            first++;
        textures[i] = first < i ? textures[first] : image_texture_create(image, arena);
    }
    return textures;
}

TracedMesh traced_mesh_create(const Mesh *mesh, ThreadPool *pool, Arena *arena)
{
    TracedMesh traced = {
        .source = mesh, .bvh = tree_of(mesh, pool, arena), .textures = textures_of(mesh, arena)};
    traced.corners = arena_zeroed(arena, mesh->triangle_count, sizeof *traced.corners);
    for (size_t slot = 0; slot < mesh->triangle_count; slot++)
        for (int corner = 0; corner < 3; corner++)
            memcpy(traced.corners[slot][corner],
                   mesh->positions[mesh->triangles[traced.bvh.order[slot]][corner]], sizeof *mesh->positions);
    for (int i = 0; i < mesh->materials.count; i++)
        traced.has_cut_outs |= mesh->materials.items[i].alpha_mode == ALPHA_CUT_OUT;
    return traced;
}

const TracedMesh *traced_meshes_find(const TracedMeshes *meshes, const Mesh *mesh)
{
    for (int i = 0; i < meshes->count; i++)
        if (meshes->items[i].source == mesh) return &meshes->items[i];
    return NULL;
}

TracedMeshes traced_meshes_create(const Scene *scene, ThreadPool *pool, Arena *arena)
{
    int bodies = scene->bodies.count, users = bodies + scene->props.count;
    TracedMeshes meshes = {ARENA_ARRAY(arena, TracedMesh, users), 0};
    for (int i = 0; i < users; i++) {
        const Mesh *mesh =
            i < bodies ? scene->bodies.items[i].mesh.mesh : scene->props.items[i - bodies].mesh.mesh;
        if (!mesh || traced_meshes_find(&meshes, mesh)) continue;
        meshes.items[meshes.count++] = traced_mesh_create(mesh, pool, arena);
    }
    return meshes;
}
