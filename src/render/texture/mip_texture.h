/* A square texture that repeats, with its mipmap (Williams, "Pyramidal Parametrics", 1983). */
#pragma once

#include "base/os/thread_pool.h"
#include "render/core/tile.h"
#include "scene/scene.h"

/* A texel has three bytes in gamma 2: the square roots of linear values. Level n is 2^n texels a side, so
 * level 0 is the coarsest. Each row ends with a copy of its first texel, and the levels lie end to end. */
typedef struct {
    uint32_t *texels;
    int finest; /* level */
} MipTexture;

static inline size_t mip_texture_level_start(int level)
{
    size_t side = (size_t)1 << level;
    return (side * side - 1) / 3 + side - 1;
}

static inline uint32_t *mip_texture_row(const MipTexture *texture, int level, size_t row)
{
    return texture->texels + mip_texture_level_start(level) + row * (((size_t)1 << level) + 1);
}

MipTexture mip_texture_allocate(int finest, Arena *arena);
/* Box-filters the finest level into the others, and ends each row. A texel's values have 8 or 16 `bits`. */
void mip_texture_downsample(const MipTexture *texture, int bits);

/* Makes `count` texels from two rows of twice as many. */
KERNEL_DECLARE(void, texels_halve,
               (const uint32_t *upper, const uint32_t *lower, size_t count, int bits, uint32_t *halved));
