/* What a step does to each row of a wave field, whichever way it moves the waves. */
#pragma once

#include "water/dispersion/domain.h"

/* Takes a WaveDomain. */
KERNEL_DECLARE(void, domain_absorb_row, (const void *context, int row));

typedef struct {
    const WaveDomain *domain;
    RowSums rises, squares; /* of the heights: within the rect, and everywhere */
    float *activity;        /* for each row, its largest |height| or |potential| */
} DomainMeasure;

/* Returns the largest |height| within the rect. */
KERNEL_DECLARE(float, domain_measure_row, (const void *context, int row));
