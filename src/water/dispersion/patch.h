/* A soft disc on a wave field's cells, which reaches nothing behind a wall. */
#pragma once

#include "water/dispersion/wave_field.h"

typedef struct {
    double x, y, radius;
    double amount;   /* at the centre; at a distance r it is (1 − r² / radius²)² of this */
    double smallest; /* cells of radius; a smaller one is widened to this, and weakened to match */
    float ceiling;   /* no value is raised past it */
} Patch;

/* Adds it to values whose rows are `stride` apart. */
void patch_add(const WaveField *field, Patch patch, float *values, ptrdiff_t stride);
