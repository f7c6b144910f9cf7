#pragma once

#include "scene/scene.h"

/* What the camera shows unless told otherwise, and what a background is fixed to: the picture in the side
 * view, and otherwise the box around all water, grown to the picture's shape. */
Rect scene_default_rect(const Scene *scene);
/* The box around all flat water. */
Rect scene_water_box(const Scene *scene);
