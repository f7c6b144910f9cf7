#include "render/texture/procedural.h"

#include "render/texture/image_texture.h"

/* Painting fills whole vectors, so no pattern is smaller than one. */
enum { MIN_LEVEL = 3, SOFT_LEVEL = 9, MAX_LEVEL = 11 };

static MipTexture paint_levels(PatternJob job, ThreadPool *pool)
{
    thread_pool_run(pool, (size_t)1 << job.texture.finest, KERNEL_PICK(pattern_paint_row), &job);
    mip_texture_downsample(&job.texture, 8);
    return job.texture;
}

MipTexture pattern_paint(PatternKind kind, ThreadPool *pool, Arena *arena)
{
    int finest = kind == PATTERN_PLAIN ? MIN_LEVEL : kind >= PATTERN_LAWN ? SOFT_LEVEL : PATTERN_LEVEL;
    return paint_levels((PatternJob){mip_texture_allocate(finest, arena), kind, NULL}, pool);
}

static Image without_alpha(const Image *image, Arena *arena)
{
    size_t bytes = image_row_bytes(image->shape) * (size_t)image->shape.height;
    Image opaque = {image->shape, ARENA_ARRAY(arena, uint8_t, bytes)};
    for (size_t i = 0; i < bytes; i++)
        opaque.samples[i] = i % 4 == 3 ? 255 : image->samples[i];
    return opaque;
}

MipTexture mip_texture_from_image(const Image *image, ThreadPool *pool, Arena *arena)
{
    int finest = MIN_LEVEL;
    while (finest < MAX_LEVEL && 1 << finest < max_int(image->shape.width, image->shape.height))
        finest++;
    Arena scratch = {0};
    Image opaque = without_alpha(image, &scratch);
    ImageTexture source = image_texture_create(&opaque, &scratch);
    const Image *level = image_texture_level(&source, min_int(image->shape.width, 1 << finest),
                                             min_int(image->shape.height, 1 << finest));
    MipTexture texture =
        paint_levels((PatternJob){mip_texture_allocate(finest, arena), PATTERN_PLAIN, level}, pool);
    arena_free(&scratch);
    return texture;
}
