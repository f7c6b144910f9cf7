/* A smooth curve through timed vectors of numbers. Each number eases out of the first key and into the last,
 * and never leaves the range of the two keys around it, so it holds still between equal ones. */
#pragma once

#include <stddef.h>

/* One or more rows, each a time and then `width` numbers. Times rise strictly. */
typedef struct {
    const double *rows;
    int count, width;
} Keyframes;

static inline const double *keyframes_row(Keyframes keys, int index)
{
    return keys.rows + (size_t)index * (size_t)(keys.width + 1);
}

/* How many keys lie at or before `time`. */
int keyframes_passed(Keyframes keys, double time);
/* Fills `width` values. Before the first key and after the last, they wait there. */
void keyframes_at(Keyframes keys, double time, double *values);
