/* The files that a mesh names: its materials, textures and buffers. Each is read as one of the scene's
 * inputs, and any error is reported at the scene's `mesh` key. */
#pragma once

#include "load/mesh/inspect.h"
#include "schema/types/types.h"

typedef struct {
    const FieldCursor *cursor;
    MeshFormat format;
    const char *own_name;   /* by which the library knows the mesh's own file */
    const Text *contents;   /* of the mesh's own file */
    char *material_library; /* the last one read, from the scene's folder; NULL if none was */
    char *missing;          /* the first file that it named and that is not there */
    bool refused;           /* an error has been reported */
    StringMap opened;       /* of Text */
    Arena arena;
} MeshReferences;

/* NULL if it cannot be read. Only a file that is simply missing is left for the caller to report. */
const Text *references_read(MeshReferences *references, const char *name);
/* These two give pixels that last as long as the scene. */
bool references_read_texture(MeshReferences *references, const char *name, Image *image);
bool references_decode_texture(MeshReferences *references, const void *bytes, size_t count, Image *image);
void references_free(MeshReferences *references);
