/* How much of a cell, and of each of its faces, a solid covers. */
#pragma once

#include "scene/water.h"

/* A cell whose centre is farther than this from a solid's edge is wholly inside or outside. */
#define CUT_REACH 1.1f
/* A face with less than this share open is closed. */
#define MIN_OPENING 0.03f

typedef struct {
    float cover[SIDE_COUNT];
    bool flush[SIDE_COUNT]; /* the face is closed, and lies along the solid's side */
    float solid;            /* the share round the centre, under the tent that particles are weighted by */
    float area;             /* the share of the cell itself */
} CellCut;

/* Signed distances at a cell's corners, the middles of its faces and its centre, by row and then column. */
typedef struct {
    float at[3][3];
} CellDistances;

static const CellCut SOLID_CELL = {{1, 1, 1, 1}, {0}, 1, 1};

CellCut cut_cell(const CellDistances *distances);

/* The axis of a side's face, and where that face is held, counting from the cell. */
static inline int side_axis(int side) { return side / 2; }
static inline int side_offset(int side, int stride)
{
    return side == SIDE_RIGHT ? 1 : side == SIDE_BOTTOM ? stride : 0;
}
