/* Turns snapshots into pictures. A renderer is constant once made, so frames can be drawn at once. */
#pragma once

#include "base/os/thread_pool.h"
#include "image/image.h"
#include "render/core/pass.h"
#include "render/film/film.h"
#include "scene/scene.h"
#include "snapshot/snapshot.h"

typedef struct Renderer Renderer;

/* Each pixel is the mean of `factor` by `factor` finer ones, whose sides must be within IMAGE_SIDE_LIMIT. */
Renderer *renderer_create(const Scene *scene, int width, int height, int factor, ThreadPool *pool);
/* One that may start sooner, and must not draw the colour pass. */
Renderer *renderer_create_for_data(const Scene *scene, int width, int height, int factor, ThreadPool *pool);
void renderer_free(Renderer *renderer);

/* Whether the scene's view has that pass. No other may be drawn. */
bool renderer_has_pass(const Scene *scene, Pass pass);
ImageShape renderer_shape(const Renderer *renderer, Pass pass);

/* Whether the colour pass is made of radiance. That of the side view, or with toon shading or outlines, is
 * painted in sRGB. */
bool renderer_has_film(const Renderer *renderer);

/* Draws each pass whose image has samples. Such an image has that pass's shape, but may hold floats, in the
 * pass's own units; the colour pass may only if it has a film. Returns the number of
 * triangles in the picture: 0 in a view that has none. */
int64_t renderer_draw(const Renderer *renderer, const Snapshot *snapshot, Image images[PASS_COUNT]);
/* The motion pass, from `snapshot` to `next`. Without a next frame, renderer_draw shows everything at rest.
 */
void renderer_draw_motion(const Renderer *renderer, const Snapshot *snapshot, const Snapshot *next,
                          Image *image);

/* For motion blur: adds the colour at one of `count` instants to `sum`, which the first creates. `floats`
 * tells how it will be developed. Returns the number of triangles. */
int64_t renderer_expose(const Renderer *renderer, const Snapshot *snapshot, int instant, int count,
                        bool floats, Film *sum);
