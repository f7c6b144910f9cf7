/* Where a position stands relative to one water: its surface, floor, outline and edges. All in the simulation
 * frame. */
#pragma once

#include "sim/core/frame.h"
#include "water/solver.h"

double water_rest_y(const Water *settings);
double water_surface_y(const WaterState *water, Vector position);
double water_floor_y(const Water *settings, Vector position);

/* Whether the position is above, in or under the water's rect. */
bool water_covers(const Water *settings, Vector position);
/* Whether it is over the basin: inside the outline, on no island, and past no edge that is a wall. */
bool water_spans(const Water *settings, Vector position);
/* Whether the bed stands out of the water there. */
bool water_is_dry(const WaterState *water, Vector position);
/* Whether a water that is made of particles has some there. */
bool liquid_holds(const WaterState *water, Vector position);
/* Whether a point that came from `old_y` is in the water or its dry bed, or passed right through.
 * It does not ask whether the water reaches there. A liquid's bed is the floor of its rect, if that is a
 * wall. */
bool water_catches(const WaterState *water, Vector position, double old_y);

/* The position brought in across the edges that wrap. */
Vector water_wrap(const Water *settings, Vector position);
/* The same, and held `margin` clear of those that are walls. */
Vector water_confine(const Water *settings, Vector position, Vector margin);
/* The same, but brought to the nearest point of the rect across any other edge. */
Vector water_nearest(const Water *settings, Vector position);

/* For a water that has a `shore`: the signed distance to it, and that distance's gradient. */
double water_shore_at(const Water *settings, Vector position);
Vector water_shore_inward(const Water *settings, Vector position);
