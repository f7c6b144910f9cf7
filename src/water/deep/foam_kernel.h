/* Foam on deep water fades where it lies: waves move the water to and fro, and carry it nowhere. */
#pragma once

#include <stddef.h>

#include "base/simd/simd.h"

/* cover' = decay·cover − thinning, which reaches exactly zero. Returns whether any is left. */
KERNEL_DECLARE(bool, deep_foam_fade, (float *cover, size_t cells, float decay, float thinning));
