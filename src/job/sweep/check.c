#include <stdlib.h>

#include "base/maths.h"
#include "job/formats/gathering.h"
#include "job/sweep/sweep_job.h"
#include "job/sweep/trial.h"

enum { MOST_PROBES = 256 };

/* A varied value may be just what the scene lacks, so runs from all over the sweep get a try. */
static bool some_run_loads(const Sweep *sweep)
{
    int count = sweep->plan->run_count, probes = min_int(count, MOST_PROBES);
    bool loads = false;
    for (int probe = 0; probe < probes && !loads; probe++) {
        Trial trial;
        trial_open(&trial, sweep, spread_index(probe, probes, count));
        loads = trial.scene != NULL;
        trial_close(&trial);
    }
    return loads;
}

/* An earlier axis may bring the path into being, as a list does its items. */
static bool first_run_has_path(const Sweep *sweep, int axis)
{
    SweepRun run = sweep_plan_run(sweep->plan, 0);
    Overrides earlier = {run.overrides.items, sweep->plan->fixed.count + (size_t)axis};
    Diagnostics ignored = {0};
    bool found = scene_has_path(sweep->source, earlier, sweep->plan->axes[axis].path, "--vary", &ignored);
    diagnostics_free(&ignored);
    sweep_run_free(&run);
    return found;
}

static bool check_path(const Sweep *sweep, int axis, Diagnostics *diagnostics)
{
    if (axis > 0 && first_run_has_path(sweep, axis)) return true;
    const char *path = sweep->plan->axes[axis].path;
    char *origin = string_format("--vary %s", path);
    bool found = scene_has_path(sweep->source, sweep->plan->fixed, path, origin, diagnostics);
    free(origin);
    return found;
}

static bool format_refuses(const Sweep *sweep, int index, Diagnostics *diagnostics)
{
    Trial trial;
    RenderPlan plan = {0};
    trial_open(&trial, sweep, index);
    bool refuses = trial.scene && (render_plan_make(trial.scene, &trial.outline.options, NULL, &plan,
                                                    diagnostics) != STATUS_OK ||
                                   gathering_check(&plan, diagnostics) != STATUS_OK);
    render_plan_free(&plan);
    trial_close(&trial);
    return refuses;
}

/* What both the first run and the last cannot hold is taken for a fault of the options. */
static Status check_format(const Sweep *sweep, Diagnostics *diagnostics)
{
    if (!sweep_gathers(sweep)) return STATUS_OK;
    Diagnostics ignored = {0};
    bool refused =
        format_refuses(sweep, sweep->plan->run_count - 1, &ignored) && format_refuses(sweep, 0, diagnostics);
    diagnostics_free(&ignored);
    return refused ? STATUS_BAD_INPUT : STATUS_OK;
}

Status sweep_check(const Sweep *sweep, Diagnostics *diagnostics)
{
    Trial plain;
    trial_open(&plain, sweep, NO_INDEX);
    bool hopeless = !plain.scene && !some_run_loads(sweep);
    if (hopeless) diagnostics_move(diagnostics, &plain.diagnostics);
    trial_close(&plain);
    if (hopeless) return STATUS_BAD_INPUT;

    Status status = STATUS_OK;
    for (int axis = 0; axis < sweep->plan->axis_count; axis++)
        if (!check_path(sweep, axis, diagnostics)) status = STATUS_BAD_INPUT;
    return status == STATUS_OK ? check_format(sweep, diagnostics) : status;
}
