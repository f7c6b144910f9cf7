/* Reads OBJ and glTF with Assimp. */
#pragma once

#include "load/mesh/references.h"

/* Fills in the arrays and materials, in the world's axes and the file's units. On failure, either
 * `references` has reported why, or `problem` has a phrase that can follow the file's name. */
bool mesh_import(MeshReferences *references, Mesh *mesh, Arena *arena, Text *problem);
