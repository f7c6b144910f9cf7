/* A sweep as it was asked for. */
#pragma once

#include "job/render_options.h"
#include "job/sweep/plan.h"

typedef struct {
    const SceneSource *source;
    const SweepPlan *plan;
    RenderOptions options;     /* the folder and the shard are the sweep's; the rest are each run's */
    const char *command_start; /* as sweep_run_command takes it */
    bool sim_only, fail_fast;
} Sweep;
