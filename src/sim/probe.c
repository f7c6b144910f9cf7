#include "sim/probe.h"

#include "sim/water.h"

float probe_height(const Scene *scene, const Probe *probe, const Snapshot *snapshot)
{
    const Water *water = &scene->water.items[probe->water.index];
    const float *height = snapshot->surfaces[probe->water.index].height;
    return (float)water_model(water)->height_at(water, height, probe->x, probe->y);
}
