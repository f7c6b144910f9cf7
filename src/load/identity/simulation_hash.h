/* What makes two scenes the same simulation: all but their annotations and the keys marked `look`.
 *
 * It takes values with their defaults filled in, so a key of the look counts wherever another key's default
 * follows it, as a side view's water follows `size`. It is never stored, so it may change with any release.
 */
#pragma once

#include "scene/scene.h"

uint64_t scene_simulation_hash(const Scene *scene);
