#include <stdlib.h>

#include "base/math/maths.h"
#include "job/sweep/sweep_job.h"
#include "job/sweep/sweep_run.h"
#include "output/folder/output_folder.h"
#include "output/formats/container_writers.h"

enum { MAX_PROBES = 256 };

/* A varied value may be just what the scene lacks, so runs from all over the sweep get a try. */
static bool some_run_loads(const Sweep *sweep)
{
    int count = sweep->plan->run_count, probes = min_int(count, MAX_PROBES);
    bool loads = false;
    for (int probe = 0; probe < probes && !loads; probe++) {
        SweepRun run;
        sweep_run_open(&run, sweep, spread_index(probe, probes, count));
        loads = run.scene != NULL;
        sweep_run_close(&run);
    }
    return loads;
}

/* An earlier axis may bring the path into being, as a list does its items. */
static bool first_run_has_path(const Sweep *sweep, int axis)
{
    RunParameters run = sweep_plan_parameters(sweep->plan, 0);
    Overrides earlier = {run.overrides.items, sweep->plan->fixed.count + (size_t)axis};
    Diagnostics ignored = {0};
    bool found = scene_has_path(sweep->source, earlier, sweep->plan->axes[axis].path, "--vary", &ignored);
    diagnostics_free(&ignored);
    run_parameters_free(&run);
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
    SweepRun run;
    sweep_run_open(&run, sweep, index);
    bool refuses = run.scene && container_format_check(&run.outline.sequence, run.outline.options.shard,
                                                       diagnostics) != STATUS_OK;
    sweep_run_close(&run);
    return refuses;
}

/* What both the first run and the last cannot hold is taken for an error in the options. */
static Status check_format(const Sweep *sweep, Diagnostics *diagnostics)
{
    if (sweep->sim_only || !container_format_of(sweep->options.format)) return STATUS_OK;
    Diagnostics ignored = {0};
    bool refused =
        format_refuses(sweep, sweep->plan->run_count - 1, &ignored) && format_refuses(sweep, 0, diagnostics);
    diagnostics_free(&ignored);
    return refused ? STATUS_BAD_INPUT : STATUS_OK;
}

static Status check_loads(const Sweep *sweep, Diagnostics *diagnostics)
{
    SweepRun plain;
    sweep_run_open(&plain, sweep, NO_INDEX);
    bool hopeless = !plain.scene && !some_run_loads(sweep);
    if (hopeless) diagnostics_move(diagnostics, &plain.diagnostics);
    sweep_run_close(&plain);
    return hopeless ? STATUS_BAD_INPUT : STATUS_OK;
}

/* Outlines are enough to judge the options, so no refusal of one waits for a large map. */
Status sweep_check(const Sweep *sweep, Diagnostics *diagnostics)
{
    SceneSource source = *sweep->source;
    source.outline_only = true;
    Sweep outlined = *sweep;
    outlined.source = &source;
    Status status = check_loads(&outlined, diagnostics);
    if (status != STATUS_OK) return status;

    for (int axis = 0; axis < sweep->plan->axis_count; axis++)
        if (!check_path(sweep, axis, diagnostics)) status = STATUS_BAD_INPUT;
    if (status == STATUS_OK) status = check_format(&outlined, diagnostics);
    if (status == STATUS_OK) status = output_folder_check(sweep->options.folder, diagnostics);
    return status == STATUS_OK ? check_loads(sweep, diagnostics) : status;
}

Status sweep_check_device(const Sweep *sweep, const JobContext *context, DeviceLoad *load,
                          Diagnostics *diagnostics)
{
    SceneSource source = *sweep->source;
    source.outline_only = true;
    Sweep outlined = *sweep;
    outlined.source = &source;
    int runs = 0;
    for (int index = 0; index < sweep->plan->run_count; index++) {
        if (job_is_stopped(context)) return STATUS_FAILED;
        if (!shard_holds(sweep->options.shard, index)) continue;
        SweepRun run;
        sweep_run_open(&run, &outlined, index);
        Diagnostics refusal = {0};
        bool fits = !run.scene || device_load_add(load, device_in_use(), run.scene, &refusal) == STATUS_OK;
        if (!fits)
            diagnostics_fail(diagnostics, STATUS_BAD_INPUT, "%s: %s", run.parameters.folder,
                             refusal.items[0].message);
        runs += run.scene != NULL;
        diagnostics_free(&refusal);
        sweep_run_close(&run);
        if (!fits) return STATUS_BAD_INPUT;
    }

    const DeviceInfo *info = device_info(device_in_use());
    int at_once = min_int(thread_pool_size(context->pool), runs);
    if (!load->bytes || load->bytes * (uint64_t)at_once <= info->memory_bytes) return STATUS_OK;
    return diagnostics_fail(
        diagnostics, STATUS_BAD_INPUT,
        "%d runs at once need up to %.1f MB of device memory each, and \"%s\" has %.1f MB; "
        "use --threads %d, or --device cpu",
        at_once, (double)load->bytes / 1e6, info->title, (double)info->memory_bytes / 1e6,
        (int)(info->memory_bytes / load->bytes));
}
