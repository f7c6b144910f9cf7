/* What can be checked of a mesh file before a library is trusted with it. */
#pragma once

#include <stdbool.h>

#include "base/text/text.h"

typedef enum { MESH_FORMAT_NONE, MESH_FORMAT_OBJ, MESH_FORMAT_GLTF, MESH_FORMAT_GLB } MeshFormat;

/* By the end of its name, in either case. */
MeshFormat mesh_format_of(const char *name);

/* Assimp drops a line that begins with a byte order mark or a space, and a vertex with a number like ".5". */
void mesh_text_tidy(Text *text);

/* On failure these say why in `problem`, as a phrase that can follow the file's name. */
bool mesh_inspect(MeshFormat format, const Text *contents, Text *problem);
bool mesh_require_triangles(double count, Text *problem);
