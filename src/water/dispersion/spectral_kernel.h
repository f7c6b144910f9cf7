/* Turns the modes of a transformed wave field. */
#pragma once

#include "water/dispersion/domain.h"

/* For each mode: η' = cosine·η + lift·φ, and φ' = cosine·φ − pull·η. Its kinetic energy is inertia·|φ'|². */
typedef struct {
    const WaveDomain *domain;
    float *cosine, *lift, *pull, *inertia;
} ModeTurns;

/* Does the row, and the one that mirrors it. */
KERNEL_DECLARE(void, modes_turn_row, (const void *context, int row));
