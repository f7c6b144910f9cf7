/* Compares the two sides of one frame, and writes its pictures for the report. */
#pragma once

#include "job/diff/operand.h"
#include "job/diff/options.h"
#include "job/diff/result.h"

typedef struct {
    const Entry *expected, *actual; /* one may be NULL */
    bool identical;                 /* byte for byte */
    Difference difference;          /* once the pixels have been compared */
    Status status;                  /* of reading and writing */
    Diagnostics diagnostics;
    Arena strings; /* of the frame */
} Pair;

void pair_compare(Pair *pair, const DiffOptions *options, ThreadPool *pool, DiffFrame *frame);
