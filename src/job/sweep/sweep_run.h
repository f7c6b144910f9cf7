/* One run of a sweep, with its scene loaded and its identity known. */
#pragma once

#include "base/os/job_context.h"
#include "job/render/render_plan.h"
#include "job/sweep/sweep.h"
#include "report/sweep_result.h"

typedef struct {
    const Sweep *sweep;
    RunParameters parameters;
    char *folder;
    char *stills_folder; /* NULL unless the sweep needs stills */
    Scene *scene;        /* NULL if the run is refused */
    RenderPlan outline;
    Diagnostics diagnostics;
} SweepRun;

/* NO_INDEX gives the scene with nothing varied, which has no folder. Any thread may call these. */
void sweep_run_open(SweepRun *run, const Sweep *sweep, int index);
void sweep_run_close(SweepRun *run);

/* The `job_hash` of its record. A run with no scene is known by its overrides and the words
 * of its `refusal`. */
uint64_t sweep_run_hash(const SweepRun *run, const char *refusal);

/* Writes the run's folder. `cache` may be NULL. */
Status sweep_run_execute(SweepRun *run, SimulationCache *cache, const JobContext *context);
/* Fills in the metrics and the frames of a run whose folder is complete. */
Status sweep_run_measure(SweepRun *run, ResultRun *result);
/* Its errors on one line, for the caller to free(). */
char *sweep_run_message(const SweepRun *run);
