/* Pictures and surfaces are most of what is hashed, and the library's XXH3 is built for the oldest CPUs. */
#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/hash.h"
#include "base/simd/simd.h"

struct Hasher {
    XXH3_state_t state;
};

KERNEL_DECLARE(void, hasher_add, (Hasher * hasher, const void *bytes, size_t count));
KERNEL_DECLARE(void, hasher_add_floats, (Hasher * hasher, const float *values, size_t count));
