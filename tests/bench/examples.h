/* Every example, whole and at its own size. Those that release 0.1.1 had are its own files, from
 * $RELEASED_SCENES, and are timed beside it. */
#pragma once

#include "bench/measure.h"

/* Prints the rows whose names hold `word`, and returns their number. */
int examples_print(Bench *bench, const char *word);
