/* Writes one frame's state as NumPy files. */
#pragma once

#include "base/diagnostics.h"
#include "scene/scene.h"
#include "snapshot/snapshot.h"

Status dump_write(const Scene *scene, const Snapshot *snapshot, int frame, const char *folder,
                  Diagnostics *diagnostics);
