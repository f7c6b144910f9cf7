/* The base colours and textures of what Assimp has read. */
#pragma once

#include "load/mesh/assimp/calls.h"
#include "load/mesh/references.h"

/* On failure, `references` has reported why. */
bool materials_import(const Assimp *assimp, const struct aiScene *source, MeshReferences *references,
                      Mesh *mesh, Arena *arena);
/* Which of a mesh's sets of texture coordinates the material's texture takes. */
unsigned material_uv_set(const Assimp *assimp, const struct aiMaterial *material);
