/* What a command costs: the median of whole-process measurements. */
#pragma once

#include <stdbool.h>

#include "bench/rows.h"

typedef struct Measurement Measurement;

/* Rows share commands, and each is measured once. A peer is measured again beside each row, since a shared
 * machine's speed drifts. */
typedef struct {
    char *folder; /* $OUT */
    Measurement *known;
    size_t count;
} Bench;

Bench bench_open(void);
void bench_close(Bench *bench);

/* Exits if the command fails. */
double bench_measure(Bench *bench, Command command, Quantity quantity);
bool shell_succeeds(const char *line);
