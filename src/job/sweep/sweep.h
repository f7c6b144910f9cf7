/* A sweep as it was asked for. */
#pragma once

#include "job/render/render_options.h"
#include "job/sweep/plan.h"
#include "output/formats/container_writers.h"

typedef struct {
    const SceneSource *source;
    const SweepPlan *plan;
    RenderOptions options;     /* the folder and the shard are the sweep's; the rest are each run's */
    const char *command_start; /* as run_parameters_command takes it */
    bool piped;                /* the scene cannot be read again, so the commands take it on standard input */
    bool sim_only, fail_fast;
    size_t cache_bytes; /* for the simulations that runs share */
} Sweep;

#define STILLS_FOLDER "stills"

/* Whether its runs write a format that a page cannot show a frame of. The summaries then show stills. */
static inline bool sweep_needs_stills(const Sweep *sweep)
{
    return !sweep->sim_only &&
           (container_format_of(sweep->options.format) || sweep->options.format == FORMAT_EXR);
}
