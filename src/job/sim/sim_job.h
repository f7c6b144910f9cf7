/* Simulates a scene and writes its numbers. */
#pragma once

#include "base/os/job_context.h"
#include "player/simulation/cache.h"

typedef struct {
    const char *folder;
    const char *frames;     /* the rows of metrics.csv, as --frames takes them, or NULL for all */
    const char *dumps;      /* as --dump takes it, or NULL for none */
    SimulationCache *cache; /* may be NULL; it changes no file */
} SimOptions;

Status sim_job_run(const Scene *scene, const SimOptions *options, const JobContext *context,
                   Diagnostics *diagnostics);
