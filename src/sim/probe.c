#include "sim/probe.h"

#include "water/common/cells.h"
#include "water/model.h"

float probe_height(const Scene *scene, const Probe *probe, const Snapshot *snapshot)
{
    const Water *water = &scene->water.items[probe->water.index];
    const Surface *surface = &snapshot->surfaces[probe->water.index];
    double x = probe->x, y = probe->y;
    cells_undo_shift(water, surface->shift_x, surface->shift_y, &x, &y);
    return (float)water->model->probe(water, surface, x, y);
}
