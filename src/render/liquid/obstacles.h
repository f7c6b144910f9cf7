/* What bounds a liquid, on its lattice: the rect's edges, solids and rigid bodies. Distances are in nodes,
 * below zero inside an obstacle, and clamped to OBSTACLE_REACH either way. */
#pragma once

#include "render/core/request.h"
#include "render/liquid/lattice.h"

#define OBSTACLE_REACH 3.0f

typedef struct {
    int first, end;
} NodeSpan;

/* A node in an obstacle that takes a field's value from its neighbours. */
typedef struct {
    int node;
    bool known[4]; /* whether they have one by then: left, right, above and below */
} Extension;

typedef struct {
    float *glass; /* the distance to solids of glass, or NULL if there are none */
    float *walls; /* the distance to the rect's edges and to solids */
    float *room;  /* the same, and to bodies */
    Runs runs;
    NodeSpan *spans;       /* the nodes in obstacles, */
    int *shell;            /* and those of them that are within the reach */
    Extension *extensions; /* ring by ring inward */
    size_t span_count, shell_count, extension_count;
} Obstacles;

Obstacles obstacles_create(const Scene *scene, int water, const Snapshot *snapshot, const Lattice *lattice,
                           Arena *arena);
/* The distance to what must cut the liquid's picture off, or NULL if nothing must. Solids do that themselves,
 * apart from glass. */
float *obstacles_cut(const Obstacles *obstacles, const Scene *scene, int water, const Snapshot *snapshot,
                     bool at_bodies, const Lattice *lattice, Arena *arena);
static inline bool obstacles_have_bodies(const Obstacles *obstacles)
{
    return obstacles->room != obstacles->walls;
}
/* Carries a field on a little way into the obstacles. Nodes further in get `beyond`. */
void obstacles_extend(const Obstacles *obstacles, const Lattice *lattice, float beyond, float *field);
/* Moves what lies on the nodes in obstacles to their open neighbours, or else drops it. */
void obstacles_expel(const Obstacles *obstacles, const Lattice *lattice, float *field);
/* Gives each run of blocked nodes in a row the straight line between the values at its ends. */
void obstacles_bridge_row(const int32_t *runs, int columns, float *row);
