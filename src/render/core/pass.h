/* The pictures that can be drawn of one instant. */
#pragma once

#include <stdbool.h>

typedef enum {
    PASS_COLOR,
    PASS_NORMAL,
    PASS_HEIGHT,
    PASS_MASK,
    PASS_FLOW,
    PASS_FOAM,
    PASS_CAUSTICS,
    PASS_DISPLACEMENT,
    PASS_Z_DEPTH,
    PASS_MOTION,
    PASS_COUNT
} Pass;

/* Of a data pass. */
static inline int pass_channels(Pass pass)
{
    return pass == PASS_NORMAL || pass == PASS_FLOW || pass == PASS_DISPLACEMENT || pass == PASS_MOTION ? 3
                                                                                                        : 1;
}

/* These tell of the first surface in each pixel, whatever it is, and not of the water alone. */
static inline bool pass_is_geometric(Pass pass) { return pass == PASS_Z_DEPTH || pass == PASS_MOTION; }

static inline int pass_bits(Pass pass)
{
    return pass == PASS_HEIGHT || pass == PASS_DISPLACEMENT || pass_is_geometric(pass) ? 16 : 8;
}

/* The caustics pass under level water. */
enum { CAUSTICS_LEVEL = 64 };
