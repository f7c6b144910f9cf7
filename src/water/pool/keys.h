/* The keys and rules that the pool models share. */
#pragma once

#include "water/model_keys.h"

extern const KeyGroup POOL_KEYS;
extern const ObjectSchema POOL_FOAM_SCHEMA;

#define POOL_CAPABILITIES                                                                                    \
    {                                                                                                        \
        GEOMETRY_HEIGHT_FIELD, .flow = true, .outline = true, .open_edges = true, .wave_machines = true,     \
                               .sources = true                                                               \
    }

/* These fit WaterModel's rules. They refuse numbers that the solvers could not hold; gravity that no pool can
 * have; and waves that need too many steps in a tick. */
void pool_check_scale(const FieldCursor *object);
void pool_check_in_scene(const FieldCursor *object);
void pool_check_stroke(const FieldCursor *stroke, const Water *water, double depth);
/* The part of pool_check_in_scene that is about gravity. False unless it is valid. */
bool pool_check_gravity(const FieldCursor *object);

/* The steps a tick that the fastest wave in the initial state needs, were the pool deeper by so much. */
double pool_steps_needed(const Scene *scene, const Water *water, double added_depth);
