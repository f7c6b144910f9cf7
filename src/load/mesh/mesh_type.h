/* A key that names a mesh file. */
#pragma once

#include "schema/field.h"

extern const FieldType TYPE_MESH; /* MeshFile */
