#include "sim/probe.h"

#include "sim/pool/pool.h"

float probe_height(const Scene *scene, const Probe *probe, const Snapshot *snapshot)
{
    const Water *water = &scene->water.items[probe->water.index];
    const Surface *surface = &snapshot->surfaces[probe->water.index];
    if (water_is_pool(water)) return (float)pool_probe(water, surface, probe->x, probe->y);
    return (float)water_model(water)->height_at(water, surface->height, probe->x, probe->y);
}
