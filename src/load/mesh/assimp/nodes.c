#ifdef HAVE_ASSIMP

#include "load/mesh/assimp/nodes.h"

#include <stdlib.h>

#include "image/refusal.h"
#include "image/srgb.h"
#include "image/stored_number.h"
#include "load/mesh/assimp/materials.h"

/* An affine map: where the three axes and the origin go. */
typedef struct {
    Vector x, y, z, origin;
} Transform;

/* The file's (x, y, z) is the world's (x, z, y). */
static const Transform FILE_TO_WORLD = {.x = {1, 0, 0}, .y = {0, 0, 1}, .z = {0, 1, 0}};

typedef struct {
    const struct aiMesh *mesh;
    Transform transform;
} Part;

typedef struct {
    Part *items;
    size_t count, capacity;
    double faces, vertices;
    bool has_uvs, has_colors;
} Parts;

static Vector transform_direction(const Transform *transform, Vector v)
{
    return vector_add(vector_add(vector_scale(transform->x, v.x), vector_scale(transform->y, v.y)),
                      vector_scale(transform->z, v.z));
}

static Vector transform_point(const Transform *transform, Vector v)
{
    return vector_add(transform_direction(transform, v), transform->origin);
}

static Vector vector_from(struct aiVector3D v) { return (Vector){v.x, v.y, v.z}; }

/* NOLINTNEXTLINE(misc-no-recursion): mesh_inspect has bounded the depth. */
static void gather(const struct aiScene *source, const struct aiNode *node, const Transform *parent,
                   Parts *parts)
{
    struct aiMatrix4x4 m = node->mTransformation;
    Transform transform = {transform_direction(parent, (Vector){m.a1, m.b1, m.c1}),
                           transform_direction(parent, (Vector){m.a2, m.b2, m.c2}),
                           transform_direction(parent, (Vector){m.a3, m.b3, m.c3}),
                           transform_point(parent, (Vector){m.a4, m.b4, m.c4})};
    for (unsigned i = 0; i < node->mNumMeshes && parts->faces <= MESH_TRIANGLE_LIMIT; i++) {
        const struct aiMesh *mesh = source->mMeshes[node->mMeshes[i]];
        if (!(mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE)) continue;
        parts->items = memory_reserve(parts->items, &parts->capacity, parts->count + 1, sizeof(Part));
        parts->items[parts->count++] = (Part){mesh, transform};
        parts->faces += mesh->mNumFaces;
        parts->vertices += mesh->mNumVertices;
        parts->has_uvs = parts->has_uvs || mesh->mTextureCoords[0];
        parts->has_colors = parts->has_colors || mesh->mColors[0];
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        gather(source, node->mChildren[i], &transform, parts);
}

static bool mirrors(const Transform *transform)
{
    return vector_dot(transform->x, vector_cross(transform->y, transform->z)) < 0;
}

static void store(float *into, Vector v)
{
    into[0] = narrow_to_float(v.x);
    into[1] = narrow_to_float(v.y);
    into[2] = narrow_to_float(v.z);
}

/* Normals go by the inverse transpose, which is the cofactor matrix over the determinant. */
static void add_geometry(const Part *part, Mesh *mesh)
{
    const Transform *map = &part->transform;
    Transform cofactors = {.x = vector_cross(map->y, map->z),
                           .y = vector_cross(map->z, map->x),
                           .z = vector_cross(map->x, map->y)};
    for (size_t i = 0, at = mesh->vertex_count; i < part->mesh->mNumVertices; i++, at++) {
        store(mesh->positions[at], transform_point(map, vector_from(part->mesh->mVertices[i])));
        if (!part->mesh->mNormals) continue;
        Vector normal = transform_direction(&cofactors, vector_from(part->mesh->mNormals[i]));
        if (isfinite(vector_length(normal)))
            store(mesh->normals[at], vector_scale(vector_normalize(normal), mirrors(map) ? -1 : 1));
    }
}

/* Assimp's v runs up the image in every format. */
static void add_uvs(const struct aiVector3D *uvs, size_t count, Mesh *mesh)
{
    for (size_t i = 0; uvs && mesh->uvs && i < count; i++) {
        if (!isfinite(uvs[i].x) || !isfinite(uvs[i].y)) continue;
        mesh->uvs[mesh->vertex_count + i][0] = uvs[i].x;
        mesh->uvs[mesh->vertex_count + i][1] = 1 - uvs[i].y;
    }
}

/* Vertex colours are linear in glTF, and by custom sRGB in OBJ. */
static void add_colors(const struct aiMesh *part, MeshFormat format, Mesh *mesh)
{
    if (part->mColors[0]) mesh->materials.items[part->mMaterialIndex].is_given = true;
    for (size_t i = 0; mesh->colors && i < part->mNumVertices; i++) {
        struct aiColor4D color = part->mColors[0] ? part->mColors[0][i] : (struct aiColor4D){1, 1, 1, 1};
        const float channels[] = {color.r, color.g, color.b};
        float *into = mesh->colors[mesh->vertex_count + i];
        for (size_t c = 0; c < COUNT_OF(channels); c++) {
            float value = channels[c] > 0 ? min_float(channels[c], 1) : 0;
            into[c] = format == MESH_FORMAT_OBJ ? srgb_to_linear(value) : value;
        }
        into[3] = 1;
    }
}

static void add_triangles(const Part *part, Mesh *mesh)
{
    bool reversed = mirrors(&part->transform);
    for (const struct aiFace *face = part->mesh->mFaces; face < part->mesh->mFaces + part->mesh->mNumFaces;
         face++) {
        if (face->mNumIndices != 3) continue;
        for (int corner = 0; corner < 3; corner++)
            mesh->triangles[mesh->triangle_count][reversed ? 2 - corner : corner] =
                (uint32_t)mesh->vertex_count + face->mIndices[corner];
        mesh->triangle_materials[mesh->triangle_count++] = part->mesh->mMaterialIndex;
    }
}

static void allocate(const Parts *parts, Mesh *mesh, Arena *arena)
{
    size_t vertices = (size_t)parts->vertices, faces = (size_t)parts->faces;
    mesh->positions = arena_zeroed(arena, vertices, sizeof *mesh->positions);
    mesh->normals = arena_zeroed(arena, vertices, sizeof *mesh->normals);
    if (parts->has_uvs) mesh->uvs = arena_zeroed(arena, vertices, sizeof *mesh->uvs);
    if (parts->has_colors) mesh->colors = arena_zeroed(arena, vertices, sizeof *mesh->colors);
    mesh->triangles = arena_zeroed(arena, faces, sizeof *mesh->triangles);
    mesh->triangle_materials = ARENA_ARRAY(arena, uint32_t, faces);
}

bool nodes_import(const Assimp *assimp, const struct aiScene *source, MeshFormat format, Mesh *mesh,
                  Arena *arena, Text *problem)
{
    Parts parts = {0};
    if (source->mRootNode) gather(source, source->mRootNode, &FILE_TO_WORLD, &parts);
    bool valid = mesh_require_triangles(parts.faces > 0 ? fmax(parts.faces, parts.vertices / 3) : 0, problem);
    if (valid) allocate(&parts, mesh, arena);
    for (size_t i = 0; valid && i < parts.count; i++) {
        const struct aiMesh *part = parts.items[i].mesh;
        add_geometry(&parts.items[i], mesh);
        add_uvs(part->mTextureCoords[material_uv_set(assimp, source->mMaterials[part->mMaterialIndex])],
                part->mNumVertices, mesh);
        add_colors(part, format, mesh);
        add_triangles(&parts.items[i], mesh);
        mesh->vertex_count += part->mNumVertices;
    }
    free(parts.items);
    return valid;
}

#endif
