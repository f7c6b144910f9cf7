#include "image/image.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/memory.h"

Image image_create(ImageShape shape)
{
    return (Image){shape, memory_allocate((size_t)shape.height, image_row_bytes(shape))};
}

void image_free(Image *image)
{
    free(image->samples);
    *image = (Image){0};
}

uint64_t image_hash(const Image *image)
{
    Hasher *hasher = hasher_begin();
    hasher_add_u32(hasher, (uint32_t)image->shape.width);
    hasher_add_u32(hasher, (uint32_t)image->shape.height);
    hasher_add_u32(hasher, (uint32_t)image->shape.channels);
    hasher_add_u32(hasher, (uint32_t)image->shape.depth);
    hasher_add(hasher, image->samples, (size_t)image->shape.height * image_row_bytes(image->shape));
    return hasher_end(hasher);
}
