/* Compares the two sides of one frame, and writes its pictures for the report. */
#pragma once

#include "job/diff/diff_job.h"
#include "job/diff/operand.h"

typedef struct {
    const Entry *expected, *actual; /* one may be NULL */
    bool identical;                 /* byte for byte */
    Difference difference;          /* once the pixels have been compared */
    Status status;                  /* of reading and writing */
    Diagnostics diagnostics;
    Arena strings; /* of the frame */
} Pair;

void pair_compare(Pair *pair, const DiffOptions *options, ThreadPool *pool, DiffFrame *frame);

/* Writes a whole file, and makes its folder if that is missing. */
Status diff_file_write(const char *path, const Text *contents, Diagnostics *diagnostics);
