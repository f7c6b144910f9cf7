#include "job/sweep/sweep_run.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/os/path.h"
#include "job/render/render_job.h"
#include "job/sim/sim_job.h"
#include "job/sweep/run_metrics.h"
#include "output/folder/output_folder.h"
#include "output/metrics/metrics_write.h"

static RenderOptions run_options(const SweepRun *run)
{
    RenderOptions options = run->sweep->options;
    if (run->sweep->sim_only) options = (RenderOptions){.frames = options.frames};
    options.folder = run->folder;
    options.stills_folder = run->stills_folder;
    options.shard = (Shard){0};
    options.metrics = true;
    return options;
}

uint64_t sweep_run_hash(const SweepRun *run, const char *refusal)
{
    Hasher *hasher = hasher_begin();
    hasher_add_u32(hasher, run->sweep->sim_only);
    if (run->scene) {
        hasher_add_u64(hasher, run->outline.job_hash);
    } else {
        hasher_add(hasher, refusal, strlen(refusal) + 1);
        for (size_t i = 0; i < run->parameters.overrides.count; i++)
            hasher_add(hasher, run->parameters.overrides.items[i],
                       strlen(run->parameters.overrides.items[i]) + 1);
    }
    return hasher_end(hasher);
}

static void check_options(const void *options, const Scene *outline, Diagnostics *diagnostics)
{
    RenderPlan plan;
    render_plan_check(outline, options, &plan, diagnostics);
    render_plan_free(&plan);
}

void sweep_run_open(SweepRun *run, const Sweep *sweep, int index)
{
    *run = (SweepRun){.sweep = sweep, .parameters = {.overrides = sweep->plan->fixed}};
    if (index != NO_INDEX) {
        run->parameters = sweep_plan_parameters(sweep->plan, index);
        run->folder = path_join(sweep->options.folder, run->parameters.folder);
        if (sweep_needs_stills(sweep))
            run->stills_folder =
                string_format("%s/" STILLS_FOLDER "/%s", sweep->options.folder, run->parameters.folder);
    }
    RenderOptions options = run_options(run);
    SceneSource source = *sweep->source;
    source.check = check_options;
    source.check_context = &options;
    Scene *scene = scene_load(&source, run->parameters.overrides, &run->diagnostics);
    if (scene && render_plan_outline(scene, &options, &run->outline, &run->diagnostics) == STATUS_OK)
        run->scene = scene;
    else
        scene_free(scene);
}

void sweep_run_close(SweepRun *run)
{
    render_plan_free(&run->outline);
    scene_free(run->scene);
    run_parameters_free(&run->parameters);
    free(run->folder);
    free(run->stills_folder);
    diagnostics_free(&run->diagnostics);
}

static Status render(SweepRun *run, const RenderOptions *options, const JobContext *context)
{
    if (!run->stills_folder) return render_job_run(run->scene, options, context, &run->diagnostics);
    OutputFolder stills;
    Status status = output_folder_acquire(&stills, run->stills_folder, (FolderClaim){.stop = context->stop},
                                          &run->diagnostics);
    if (status != STATUS_OK) return status;
    status = render_job_run(run->scene, options, context, &run->diagnostics);
    output_folder_release(&stills);
    return status;
}

Status sweep_run_execute(SweepRun *run, SimulationCache *cache, const JobContext *context)
{
    if (!run->scene) return STATUS_BAD_INPUT;
    RenderOptions options = run_options(run);
    options.cache = cache;
    if (!run->sweep->sim_only) return render(run, &options, context);
    SimOptions numbers = {.folder = options.folder, .frames = options.frames, .cache = cache};
    return sim_job_run(run->scene, &numbers, context, &run->diagnostics);
}

Status sweep_run_measure(SweepRun *run, ResultRun *result)
{
    char *path = path_join(run->folder, METRICS_FILE_NAME);
    int error = run_metrics_read(path, run->scene, result->metrics);
    if (error)
        diagnostics_fail(&run->diagnostics, STATUS_FAILED, "cannot read %s: %s", path, strerror(error));
    free(path);
    if (error) return STATUS_FAILED;

    const RenderPlan *outline = &run->outline;
    result->ok = true;
    result->fps = run->scene->fps;
    result->frame_total = outline->frames.total;
    result->width = outline->options.width;
    result->height = outline->options.height;
    if (!run->sweep->sim_only && outline->options.format == FORMAT_PNG)
        result->frames = memory_copy_string(outline->frame_list);
    else if (run->stills_folder && access(run->stills_folder, F_OK) == 0)
        result->frames = frame_set_list(&outline->stills);
    return STATUS_OK;
}

char *sweep_run_message(const SweepRun *run)
{
    Text message = {0};
    for (size_t i = 0; i < run->diagnostics.count; i++) {
        const Diagnostic *item = &run->diagnostics.items[i];
        if (item->severity == SEVERITY_ERROR)
            text_printf(&message, "%s%s", message.length ? " | " : "", item->message);
    }
    return text_take(&message);
}
