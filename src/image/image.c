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
    ImageShape shape = image->shape;
    const int32_t head[] = {shape.width, shape.height, shape.channels, shape.depth}; /* little-endian */
    Hasher *hasher = hasher_begin();
    hasher_add(hasher, head, sizeof head);
    hasher_add(hasher, image->samples, (size_t)shape.height * image_row_bytes(shape));
    return hasher_end(hasher);
}
