/* Linear water waves with their true dispersion, on a grid of cells (Tessendorf, "eWave", 2014):
 *
 *     ∂η/∂t = (ω²/g)·φ        ∂φ/∂t = −g·(η + pressure head)        for each mode of the basin
 *
 * η is the height and φ the velocity potential at the surface. With no land the modes are Fourier's
 * (spectral.h). With land they are those of the water's own shape (basin.h). */
#pragma once

#include "water/common/crater.h"
#include "water/common/dispersion.h"

typedef struct {
    /* Only its rect, cells and edges are used; it must outlast the field. */
    const Water *grid;
    Dispersion dispersion;
    double friction; /* 0 for no damping */
    double seconds;  /* of a step */
    /* For each cell, row by row, whether it is a wall. NULL if none is. With land a step costs in proportion
     * to the depth in cells, up to BASIN_DEEPEST. */
    const bool *land;
} WaveFieldSetup;

/* Each array points at the rect's cell (0, 0), and cell (i, j) is at [j * stride + i]. Beyond an open edge
 * they go on into a sponge. A vector may run past the end of a row, but must not change what is there. */
typedef struct {
    WaveFieldSetup setup;
    ptrdiff_t stride;
    float *height;    /* 0 on land */
    float *potential; /* φ / potential_scale, which is about as large as the height; 0 on land */
    double potential_scale;
    const float *bed; /* WALL_HEIGHT on land and its negative under water; NULL with no land */
    /* While this is false both arrays are zero, and a step does nothing. Set it after writing to them. */
    bool moving;
    float peak; /* the largest |height| after the last step; infinite if the state is not finite */
} WaveField;

/* At rest. */
WaveField *wave_field_create(const WaveFieldSetup *setup);
/* NULL is allowed. */
void wave_field_free(WaveField *field);

/* Raises the water of a field at rest. */
void wave_field_start(WaveField *field, const Map *height);
/* Gives a field at rest the waves of another on the same grid, but for those where it has land. */
void wave_field_copy_waves(WaveField *field, const WaveField *source);
/* It digs that share of the crater. */
void wave_field_add_splash(WaveField *field, const SplashImpulse *impulse, double share);
/* Only its pressure acts: water that has a potential cannot be dragged. */
void wave_field_add_pressure(WaveField *field, const PressureSource *source);
void wave_field_step(WaveField *field, ThreadPool *threads);

typedef struct {
    double volume; /* above rest, within the rect */
    double energy; /* over the density, with that in the sponges */
} WaveTotals;

/* As the last step left them. */
WaveTotals wave_field_totals(const WaveField *field);

static inline bool wave_field_is_land(const WaveField *field, int column, int row)
{
    return field->bed && field->bed[row * field->stride + column] > 0;
}
