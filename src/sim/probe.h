/* What a probe reads. */
#pragma once

#include "scene/scene.h"
#include "snapshot/snapshot.h"

float probe_height(const Scene *scene, const Probe *probe, const Snapshot *snapshot);
