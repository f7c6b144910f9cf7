/* The `wind` key and its rules, for the models that take it. */
#pragma once

#include "water/model_keys.h"

extern const ObjectSchema WIND_SCHEMA;
extern const ObjectSchema LAYER_WIND_SCHEMA; /* the same, with a fetch that suits a pool */
extern const FieldType TYPE_WIND;            /* Wind; one with no speed is not written */

/* The start of the row. */
#define WIND_ROW MEMBER(Water, wind, TYPE_WIND), .table = &WIND_SCHEMA, .default_help = "none"

/* Warns where a water's rect, its cells or the loop cannot hold its wind's waves. For `check_in_scene`. */
void sea_warn_of_scale(const FieldCursor *object);
