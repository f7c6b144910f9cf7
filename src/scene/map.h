/* A value for each cell of a height field: a constant, a file or a simple shape. */
#pragma once

#include <stddef.h>

#include "scene/values.h"

typedef enum { FORM_SLOPE, FORM_BEACH, FORM_STEPS, FORM_DAM, FORM_BOWL, FORM_HUMP, FORM_VALLEY } MapForm;

typedef struct {
    MapForm form;
    double from, to, roughness;
    double direction, span[2], at; /* degrees, and fractions of the way across the rect */
    int count;
    Vector center;
    double radius[2];
    double width, banks, meander; /* of a valley */
    int rocks;
    double rock_size;
} MapShape;

/* The value that marks the samples of a file that were not measured. */
typedef struct {
    double value; /* may be NaN */
    bool is_set;
} NoData;

/* A value for each cell of a height field. */
typedef struct {
    double constant;     /* where there are no `values` */
    const float *values; /* row by row, from the lowest y; NULL for a constant */
    const char *path;    /* as written */
    double range[2];     /* what a PNG's black and white stand for */
    NoData nodata;
    const float *gaps; /* of a bed: for each cell, above zero where it has no data. NULL if none lacks any */
    bool has_range, shaped;
    MapShape shape;
    double lowest, highest;
} Map;

static inline float map_at(const Map *map, size_t cell)
{
    return map->values ? map->values[cell] : (float)map->constant;
}
