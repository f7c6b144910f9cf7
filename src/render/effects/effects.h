/* The scene's effects, applied in order to the finished colour picture of either flat view. */
#pragma once

#include "render/shot.h"

/* Draws a Shot. Effects ask it for the mask of each water that they cover. */
typedef void (*ShotFunction)(const Renderer *renderer, const Shot *shot);

void effects_apply(const Scene *scene, const Shot *shot, ShotFunction draw, const Renderer *renderer,
                   ThreadPool *pool);
