/* Drawing a scene inside a test, and reading the result. */
#pragma once

#include "render/renderer.h"

/* The colour pass at `time`, at the scene's own size. Releases the scene. */
Image picture_at(Scene *scene, double time);
/* Any pass at any size. Keeps the scene. */
Image picture_of(const Scene *scene, double time, Pass pass, int width, int height, ThreadPool *pool);
Image picture_of_snapshot(const Scene *scene, const Snapshot *snapshot, Pass pass, int width, int height,
                          ThreadPool *pool);

/* One sample, 8-bit or 16-bit. */
int picture_sample(const Image *image, int x, int y, int channel);
/* The largest difference between two pictures' samples. */
int picture_difference(const Image *a, const Image *b);
/* The sum of one channel over the picture, in whole pixels. */
double picture_total(const Image *image, int channel);

/* Fails unless every SIMD level and thread count draws the same pixels. */
void assert_same_everywhere(const Scene *scene, double time, Pass pass, int width, int height);
