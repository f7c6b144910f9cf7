/* Joins the parts of what Assimp has read into one mesh, each where its node puts it. */
#pragma once

#include "load/mesh/assimp/calls.h"
#include "load/mesh/inspect.h"
#include "scene/scene.h"

/* The mesh has its materials already. */
bool nodes_import(const Assimp *assimp, const struct aiScene *source, MeshFormat format, Mesh *mesh,
                  Arena *arena, Text *problem);
