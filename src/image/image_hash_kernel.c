#include "image/image_hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/simd/lanes.h"

uint64_t KERNEL(image_hash)(const Image *image)
{
    ImageShape shape = image->shape;
    const int32_t head[] = {shape.width, shape.height, shape.channels, shape.depth}; /* little-endian */
    XXH3_state_t state = {0};
    XXH3_64bits_reset(&state);
    XXH3_64bits_update(&state, head, sizeof head);
    XXH3_64bits_update(&state, image->samples, (size_t)shape.height * image_row_bytes(shape));
    return XXH3_64bits_digest(&state);
}
