#include "water/liquid/inflow/births.h"

#include "water/liquid/particles/tracking.h"

bool liquid_is_open(const Liquid *liquid, Vector point)
{
    const float *edge = liquid->edge;
    return point.x >= edge[SIDE_LEFT] && point.x <= edge[SIDE_RIGHT] && point.y >= edge[SIDE_TOP] &&
           point.y <= edge[SIDE_BOTTOM] &&
           liquid_cell_field_at(liquid, liquid->openings.solid, point.x, point.y) < 0.5f;
}

bool liquid_has_room(const Liquid *liquid, Vector point)
{
    return liquid->sealed[liquid_cell_at(liquid, point)] == 0 &&
           liquid->count < PARTICLES_PER_CELL * liquid->size && !liquid->water.error.what;
}

void liquid_add_newborn(Liquid *liquid, Vector point, Vector velocity, double age)
{
    int index = liquid->count;
    liquid_add_particle(liquid, (float)point.x, (float)point.y, (float)velocity.x, (float)velocity.y);
    if (liquid->count > index) tracking_note_birth(liquid, age);
}
