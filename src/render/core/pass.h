/* The pictures that can be drawn of one instant. */
#pragma once

typedef enum {
    PASS_COLOR,
    PASS_NORMAL,
    PASS_HEIGHT,
    PASS_MASK,
    PASS_FLOW,
    PASS_FOAM,
    PASS_CAUSTICS,
    PASS_DISPLACEMENT,
    PASS_COUNT
} Pass;

/* Of a data pass. */
static inline int pass_channels(Pass pass)
{
    return pass == PASS_NORMAL || pass == PASS_FLOW || pass == PASS_DISPLACEMENT ? 3 : 1;
}

static inline int pass_bits(Pass pass) { return pass == PASS_HEIGHT || pass == PASS_DISPLACEMENT ? 16 : 8; }

/* The caustics pass under level water. */
enum { CAUSTICS_LEVEL = 64 };
