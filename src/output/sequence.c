#include "output/sequence.h"

#include <stddef.h>

const char *const FORMAT_NAMES[] = {"png", "sheet", "apng", "gif", "y4m", "exr", "none", NULL};
const char *const COMPRESSION_NAMES[] = {"fast", "small", NULL};
const char *const PASS_NAMES[PASS_COUNT + 1] = {"color",   "normal", "height",   "mask",
                                                "flow",    "foam",   "caustics", "displacement",
                                                "z_depth", "motion", NULL};
