/* The primitives that may shade each cell of a ShadowBounds, which spare most rays the walk of the tree. */
#pragma once

#include "render/shadows/shadows.h"

enum { RUNS_PER_CELL = 2, RUN_LENGTH = 32 };

/* Some parts of one object: bit i stands for primitive `first` + i. A run with no parts is unused. */
typedef struct {
    int32_t first;
    uint32_t parts;
} CasterRun;

/* As `first` in a cell's first run: the cell has a mesh, or more than its runs can hold. */
enum { UNLISTED_CASTERS = -1 };

/* RUNS_PER_CELL for each cell, in the tree's order. They follow `nearest` in its block. */
static inline const CasterRun *casters_of(const ShadowBounds *bounds)
{
    return (const CasterRun *)(bounds->nearest + (size_t)bounds->side * (size_t)bounds->side);
}
