#ifdef HAVE_ASSIMP

#include "load/mesh/assimp/materials.h"

#include <stdlib.h>
#include <string.h>

#include "base/math/maths.h"

unsigned material_uv_set(const Assimp *assimp, const struct aiMaterial *material)
{
    int set = 0;
    assimp->aiGetMaterialIntegerArray(material, AI_MATKEY_UVWSRC(aiTextureType_DIFFUSE, 0), &set, NULL);
    return set > 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? (unsigned)set : 0;
}

/* Empty if the material has no such string. */
static struct aiString string_of(const Assimp *assimp, const struct aiMaterial *material, const char *key,
                                 unsigned type, unsigned index)
{
    struct aiString string = {0};
    assimp->aiGetMaterialString(material, key, type, index, &string);
    return string;
}

/* Assimp names a texture inside the file "*N". `inside` keeps those already decoded. */
static bool import_texture(const struct aiScene *source, MeshReferences *references, const char *name,
                           Image *inside, Image *image)
{
    unsigned long index = name[0] == '*' ? strtoul(name + 1, NULL, 10) : source->mNumTextures;
    if (index >= source->mNumTextures) return references_read_texture(references, name, image);
    const struct aiTexture *texture = source->mTextures[index];
    if (!inside[index].samples &&
        !references_decode_texture(references, texture->pcData, texture->mWidth, &inside[index]))
        return false;
    *image = inside[index];
    return true;
}

static bool has_holes(const Image *image)
{
    size_t bytes = image_row_bytes(image->shape) * (size_t)image->shape.height;
    for (size_t alpha = 3; alpha < bytes; alpha += 4)
        if (image->samples[alpha] <= UINT8_MAX / 2) return true;
    return false;
}

/* Assimp adds a material for faces that have none: last in glTF, and by name in OBJ. */
static bool is_given(const Assimp *assimp, const struct aiScene *source, const MeshReferences *references,
                     unsigned index)
{
    if (references->format != MESH_FORMAT_OBJ) return index + 1 < source->mNumMaterials;
    return references->material_library &&
           strcmp(string_of(assimp, source->mMaterials[index], AI_MATKEY_NAME).data,
                  AI_DEFAULT_MATERIAL_NAME) != 0;
}

static void import_color(const Assimp *assimp, const struct aiMaterial *from, MeshFormat format,
                         MeshMaterial *material)
{
    struct aiColor4D color = {1, 1, 1, 1};
    /* In an OBJ file a texture takes the colour's place. */
    if (material->is_given && !(format == MESH_FORMAT_OBJ && material->image.samples))
        assimp->aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &color);
    const float parts[] = {color.r, color.g, color.b, color.a};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        material->color[i] = parts[i] > 0 ? min_float(parts[i], 1) : 0;
    struct aiString mode = string_of(assimp, from, "$mat.gltf.alphaMode", 0, 0);
    if (strcmp(mode.data, "OPAQUE") != 0 && has_holes(&material->image)) material->alpha_mode = ALPHA_CUT_OUT;
}

bool materials_import(const Assimp *assimp, const struct aiScene *source, MeshReferences *references,
                      Mesh *mesh, Arena *arena)
{
    mesh->materials.count = (int)source->mNumMaterials;
    mesh->materials.items = ARENA_ARRAY(arena, MeshMaterial, source->mNumMaterials);
    Image *inside = ARENA_ARRAY(&references->arena, Image, source->mNumTextures);
    for (unsigned i = 0; i < source->mNumMaterials; i++) {
        MeshMaterial *material = &mesh->materials.items[i];
        struct aiString texture = string_of(assimp, source->mMaterials[i], AI_MATKEY_TEXTURE_DIFFUSE(0));
        if (texture.length && !import_texture(source, references, texture.data, inside, &material->image))
            return false;
        material->is_given = is_given(assimp, source, references, i);
        import_color(assimp, source->mMaterials[i], references->format, material);
    }
    return true;
}

#endif
