/* The `layer` key of the pool models. */
#pragma once

#include "water/model_keys.h"

extern const FieldType TYPE_LAYER;
extern const ObjectSchema LAYER_SCHEMA;
