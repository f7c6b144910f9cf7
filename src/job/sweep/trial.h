/* One run of a sweep, with its scene loaded and its identity known. */
#pragma once

#include "job/job.h"
#include "job/render_plan.h"
#include "job/sweep/result.h"
#include "job/sweep/sweep.h"

typedef struct {
    const Sweep *sweep;
    SweepRun run;
    char *folder;
    char *stills_folder; /* NULL unless the sweep gathers frames */
    Scene *scene;        /* NULL if the run is refused */
    RenderPlan outline;
    Diagnostics diagnostics;
} Trial;

/* NO_INDEX gives the scene with nothing varied, which has no folder. Any thread may call these. */
void trial_open(Trial *trial, const Sweep *sweep, int index);
void trial_close(Trial *trial);

/* The `job_hash` of its record. A run with no scene is known by its overrides and the words
 * of its `refusal`. */
uint64_t trial_hash(const Trial *trial, const char *refusal);

/* Writes the run's folder. */
Status trial_run(Trial *trial, const JobContext *context);
/* Fills in the metrics and the frames of a run whose folder is complete. */
Status trial_measure(Trial *trial, ResultRun *result);
/* Its errors on one line, for the caller to free(). */
char *trial_message(const Trial *trial);
