/* The table that `make bench` prints. */
#pragma once

#include "bench/measure.h"

void table_print_heading(void);
/* Measures the row and returns its result, which is NaN if it was skipped. */
double table_print_row(Bench *bench, const Row *row);
/* A speed-up that was worked out from other rows. */
void table_print_summary(const char *name, double speed_up, double target);
