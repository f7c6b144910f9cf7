/* Fills a MipTexture with a built-in pattern, or with an image. */
#pragma once

#include "render/texture/mip_texture.h"
#include "scene/scene.h"

typedef enum {
    PATTERN_TILES = FLOOR_TILES,
    PATTERN_SAND = FLOOR_SAND,
    PATTERN_PEBBLES = FLOOR_PEBBLES,
    PATTERN_PLAIN = FLOOR_PLAIN,
    PATTERN_PAVING = FLOOR_PAVING,
    PATTERN_LAWN = FLOOR_LAWN,
    PATTERN_FOAM, /* for foam and lava. Red: cell walls; green: soft patches; blue: fine cell walls */
    PATTERN_COUNT
} PatternKind;

enum { PATTERN_LEVEL = 10 }; /* the finest that any has */

MipTexture pattern_paint(PatternKind kind, ThreadPool *pool, Arena *arena);

/* The image is stretched to the square, and its alpha is ignored. */
MipTexture mip_texture_from_image(const Image *image, ThreadPool *pool, Arena *arena);

typedef struct {
    MipTexture texture;
    PatternKind kind;
    const Image *image; /* replaces `kind` */
} PatternJob;

/* Fills a row of a PatternJob's finest level; fits thread_pool_run. */
KERNEL_DECLARE(void, pattern_paint_row, (void *pattern_job, size_t row));
