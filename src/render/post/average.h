/* Averages of pictures: a box filter over space for supersampling, and an accumulation buffer over time
 * for motion blur (Haeberli and Akeley, 1990). Colour is averaged in linear light, weighted by its alpha;
 * normals stay unit vectors; the other passes are plain numbers, and only they may be floats. */
#pragma once

#include "base/os/thread_pool.h"
#include "base/simd/simd.h"
#include "image/image.h"
#include "render/core/pass.h"

/* Each pixel of `image` becomes the mean of its own square of `fine`, a whole number of times as large.
 * No square reaches past an edge, so a picture that tiles still does. */
void average_downsample(const Image *fine, Pass pass, Image *image, ThreadPool *pool);

/* A running total of pictures of one shape. */
typedef struct {
    Pass pass;
    int count;
    float *sums;
} Average;

Average average_start(ImageShape shape, Pass pass);
void average_add(Average *average, const Image *image, ThreadPool *pool);
/* Writes the mean of at least one picture, and frees the total. */
void average_finish(Average *average, Image *image, ThreadPool *pool);

/* A row of sums is a run of pad_to_lanes(width) floats for each channel. */
KERNEL_DECLARE(void, average_add_row, (const Image *fine, Pass pass, int factor, int y, float *sums));
KERNEL_DECLARE(void, average_write_row, (const float *sums, Pass pass, int count, int y, Image *image));
