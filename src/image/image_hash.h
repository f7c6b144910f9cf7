/* Pictures are most of what is hashed, and the library's XXH3 is built for the oldest CPUs. */
#pragma once

#include "base/simd/simd.h"
#include "image/image.h"

KERNEL_DECLARE(uint64_t, image_hash, (const Image *image));
