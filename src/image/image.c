#include "image/image.h"

#include <stdlib.h>

#include "base/memory.h"
#include "image/image_hash.h"

Image image_create(ImageShape shape)
{
    return (Image){shape, memory_allocate((size_t)shape.height, image_row_bytes(shape))};
}

void image_free(Image *image)
{
    free(image->samples);
    *image = (Image){0};
}

uint64_t image_hash(const Image *image) { return KERNEL_PICK(image_hash)(image); }
