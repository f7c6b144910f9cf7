/* Compares two PNG files, or two sequences given as folders or manifests. */
#pragma once

#include "base/memory.h"
#include "image/compare.h"
#include "job/diff/result.h"
#include "job/job.h"

typedef struct {
    const char *expected, *actual;
    CompareRules rules;
    double allowed_pixels, allowed_percent; /* in each frame */
    const char *report_folder, *junit_file; /* either may be NULL */
    bool update;
} DiffOptions;

/* `result` lives in `arena`, and is whole after STATUS_OK or STATUS_DIFFERENT. After an update it tells
 * what differed before, and the status is STATUS_OK. */
Status diff_job_run(const DiffOptions *options, const JobContext *context, Arena *arena, DiffResult *result,
                    Diagnostics *diagnostics);
