/* A comparison's verdict, with its counts. */
#pragma once

#include "report/diff_result.h"

/* "Same: 60 frames" or "Different: 29 of 60 frames, 1 atlas", for the caller to free(). */
char *diff_tally(const DiffResult *result);
