/* Makes what was read into what scene/mesh.h promises. */
#pragma once

#include "base/text/text.h"
#include "scene/mesh.h"

/* Centres and scales it, and finds whether it is closed. On failure `problem` has a phrase that can follow
 * the file's name. */
bool mesh_prepare(Mesh *mesh, Text *problem);
/* Gives a normal to each vertex that has none: the mean over the faces that meet there without a crease. */
void mesh_smooth(Mesh *mesh);
