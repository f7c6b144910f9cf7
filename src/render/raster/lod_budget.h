/* Fits the mesh's level of detail to a number of triangles. */
#pragma once

#include "render/raster/lod_patches.h"

/* With the detail that puts about `triangles` triangles in view. */
PatchTree patch_tree_fitted(const HeightField *field, const PerspectiveCamera *camera, int triangles);
