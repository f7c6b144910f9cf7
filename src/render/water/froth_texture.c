#include "render/water/froth_texture.h"

#include <stdlib.h>

MipTexture froth_texture_create(const MipTexture *foam, FrothKind kind, ThreadPool *pool, Arena *arena)
{
    int side = 1 << foam->finest, stride = side + 2 * FROTH_MARGIN;
    FrothJob job = {foam,
                    kind,
                    mip_texture_allocate(foam->finest, arena),
                    memory_allocate((size_t)side * (size_t)stride, sizeof(float)),
                    side,
                    stride};
    thread_pool_run(pool, (size_t)side, KERNEL_PICK(froth_heights_row), &job);
    thread_pool_run(pool, (size_t)side, KERNEL_PICK(froth_texels_row), &job);
    free(job.heights);
    mip_texture_downsample(&job.froth, 8);
    return job.froth;
}
