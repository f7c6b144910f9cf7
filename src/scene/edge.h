/* The sides of a water's rect, and what each does to the water. */
#pragma once

typedef enum { EDGE_WALL, EDGE_WRAP, EDGE_OPEN } Edge;
typedef enum { SIDE_LEFT, SIDE_RIGHT, SIDE_TOP, SIDE_BOTTOM, SIDE_COUNT } Side;

/* What a river's edge holds steady. Such an edge is EDGE_OPEN to everything but the solver. */
typedef enum { CONTROL_NONE, CONTROL_DISCHARGE, CONTROL_LEVEL } ControlKind;

typedef struct {
    ControlKind kind;
    double discharge; /* m³/s, inward */
    double level;     /* a z */
} EdgeControl;
