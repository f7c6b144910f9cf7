/* The relief of foam, as a texture that repeats. Red is its height; green and blue are its slopes along u and
 * v, about 0.5. So one lookup both places foam and lights it. */
#pragma once

#include "render/texture/mip_texture.h"

/* Red is FROTH_SCALE * height + FROTH_OFFSET. */
static const float FROTH_SCALE = 0.7f, FROTH_OFFSET = 0.15f;

/* Clean water's bubbles burst before they heap up, and leave a lace. */
typedef enum { FROTH_LACE, FROTH_HEAPS, FROTH_KINDS } FrothKind;

/* From PATTERN_FOAM, and of its size. */
MipTexture froth_texture_create(const MipTexture *foam, FrothKind kind, ThreadPool *pool, Arena *arena);

enum { FROTH_MARGIN = 3 }; /* heights that are repeated at each end of a row */

typedef struct {
    const MipTexture *foam;
    FrothKind kind;
    MipTexture froth;
    float *heights;
    int side, stride;
} FrothJob;

/* Both fit thread_pool_run. */
KERNEL_DECLARE(void, froth_heights_row, (void *froth_job, size_t row));
KERNEL_DECLARE(void, froth_texels_row, (void *froth_job, size_t row));
