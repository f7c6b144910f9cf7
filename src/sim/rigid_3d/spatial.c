#include "sim/rigid_3d/spatial.h"

void spatial_add_inertia(SpatialMatrix *matrix, const Moments *moments, double density)
{
    for (int i = 0; i < DOF_COUNT; i++) {
        Spatial unit = {0};
        unit.at[i] = 1;
        Spatial momentum = spatial_momentum(moments, &unit);
        spatial_add(&matrix->rows[i], &momentum, density);
    }
}

/* Gauss-Jordan elimination, which for such a matrix needs no pivoting. */
SpatialMatrix spatial_inverse(SpatialMatrix matrix, unsigned held)
{
    SpatialMatrix inverse = {0};
    for (int i = 0; i < DOF_COUNT; i++)
        inverse.rows[i].at[i] = !(held >> i & 1);
    for (int i = 0; i < DOF_COUNT; i++) {
        double pivot = matrix.rows[i].at[i];
        if (held >> i & 1 || !(pivot > 0)) continue;
        for (int j = 0; j < DOF_COUNT; j++) {
            matrix.rows[i].at[j] /= pivot;
            inverse.rows[i].at[j] /= pivot;
        }
        for (int j = 0; j < DOF_COUNT; j++) {
            if (j == i || held >> j & 1) continue;
            double times = -matrix.rows[j].at[i];
            spatial_add(&matrix.rows[j], &matrix.rows[i], times);
            spatial_add(&inverse.rows[j], &inverse.rows[i], times);
        }
    }
    return inverse;
}
