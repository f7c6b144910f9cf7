#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/os/file.h"
#include "cli/commands/schedulers.h"
#include "cli/device_option.h"
#include "cli/scene_run.h"
#include "cli/values.h"
#include "job/sweep/sweep_job.h"

static void read_sampling(const Arguments *arguments, SweepRequest *request, Diagnostics *diagnostics)
{
    read_count(arguments, OPTION_SAMPLE, 1, SWEEP_MAX_RUNS, &request->samples, diagnostics);
    const char *seed = arguments_value(arguments, OPTION_SEED);
    if (!seed) return;
    errno = 0;
    request->seed = strtoull(seed, NULL, 10);
    if (errno || seed[strspn(seed, "0123456789")])
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT, "--seed takes a whole number from 0, not \"%s\"",
                         seed);
    if (!arguments_have(arguments, OPTION_SAMPLE))
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "--seed goes with --sample; for the scene's own seed, use --set seed=%s", seed);
}

static SweepRequest read_request(const Arguments *arguments, Diagnostics *diagnostics)
{
    const Words *varied = &arguments->values[OPTION_VARY];
    SweepRequest request = {.varied = {varied->items, varied->count},
                            .fixed = arguments_overrides(arguments),
                            .zip = arguments_have(arguments, OPTION_ZIP)};
    read_sampling(arguments, &request, diagnostics);
    return request;
}

static bool scene_is_piped(const Arguments *arguments)
{
    const char *scene = arguments->operands.items[0];
    struct stat file;
    return strcmp(scene, "-") == 0 || file_is_stream(scene) ||
           (stat(scene, &file) == 0 && !S_ISREG(file.st_mode));
}

/* Has only the options that shape a run's files, so that it is the same however the sweep was shared out. */
static char *run_command_start(const Arguments *arguments)
{
    static const OptionId DRAWING[] = {PICTURE_OPTIONS};
    bool drawn = !arguments_have(arguments, OPTION_SIM_ONLY);
    Text command = {0};
    text_printf(&command, "sploosh %s", drawn ? "render" : "sim");
    if (scene_is_piped(arguments))
        text_append(&command, " -");
    else
        arguments_write_scene(arguments, &command);
    arguments_write_option(arguments, OPTION_FRAMES, &command);
    for (size_t i = 0; drawn && i < COUNT_OF(DRAWING); i++)
        arguments_write_option(arguments, DRAWING[i], &command);
    return text_take(&command);
}

static Status run_planned(const Arguments *arguments, Sweep *sweep, Diagnostics *diagnostics)
{
    SceneRun run;
    Status status = scene_run_prepare(&run, arguments, "run", diagnostics);
    if (status != STATUS_OK) return status;
    sweep->options.folder = run.folder;
    bool collect = arguments_have(arguments, OPTION_COLLECT);
    status = sweep_check(sweep, diagnostics);
    DeviceLoad load = {0};
    if (status == STATUS_OK && device_in_use())
        status = sweep_check_device(sweep, &run.context, &load, diagnostics);
    if (status == STATUS_OK) device_option_note(&load, run.quiet);
    if (status == STATUS_OK)
        status = (collect ? sweep_job_collect : sweep_job_run)(sweep, &run.context, diagnostics);
    return scene_run_end(&run, status, collect ? "Collected" : "Finished", diagnostics);
}

static Status print_planned(const Arguments *arguments, Sweep *sweep, Diagnostics *diagnostics)
{
    sweep->options.folder = "."; /* the check writes nothing */
    Status status = sweep_check(sweep, diagnostics);
    return status == STATUS_OK ? schedulers_print(arguments, sweep->plan->run_count, diagnostics) : status;
}

static Status run_sweep(const Arguments *arguments, Diagnostics *diagnostics)
{
    RenderOptions options = read_render_options(arguments, diagnostics);
    require_output_folder(arguments, diagnostics);
    SweepRequest request = read_request(arguments, diagnostics);
    size_t cache_bytes = read_cache_bytes(arguments, diagnostics);
    if (diagnostics->errors) return STATUS_BAD_INPUT;
    SweepPlan plan;
    SceneSource source = {0};
    char *command_start = run_command_start(arguments);
    Sweep sweep = {.source = &source,
                   .plan = &plan,
                   .options = options,
                   .command_start = command_start,
                   .piped = scene_is_piped(arguments),
                   .sim_only = arguments_have(arguments, OPTION_SIM_ONLY),
                   .fail_fast = arguments_have(arguments, OPTION_FAIL_FAST),
                   .cache_bytes = cache_bytes};
    Status status = sweep_plan_make(&request, &plan, diagnostics);
    if (status == STATUS_OK) status = scene_source_read(arguments->operands.items[0], &source, diagnostics);
    bool printed = arguments_have(arguments, OPTION_LIST) || arguments_have(arguments, OPTION_SLURM);
    if (status == STATUS_OK) status = (printed ? print_planned : run_planned)(arguments, &sweep, diagnostics);
    scene_source_free(&source);
    sweep_plan_free(&plan);
    free(command_start);
    return status;
}

const Command SWEEP_COMMAND = {
    .name = "sweep",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Run a scene once for each combination of values",
    .description =
        "Renders SCENE once for each combination of the --vary values, into run_0000, run_0001 and so on, "
        "and sums the runs up in runs.csv, contact.png and index.html. A failed run is recorded and the "
        "rest go on; the exit code is then 1.",
    .examples = {"sploosh sweep rock.json --vary water.0.tension=0.01:0.05:0.01",
                 "sploosh sweep rock.json --vary water.0.material.preset=water,lava --vary seed=1,2,3",
                 "sploosh sweep rock.json --vary water.0.damping=0.01:0.1 --sample 1000 --sim-only"},
    .options = {OPTION_VARY, OPTION_ZIP, OPTION_SAMPLE, OPTION_SEED, OPTION_SIM_ONLY, OPTION_FAIL_FAST,
                OPTION_LIST, OPTION_SLURM, RENDER_OPTIONS},
    .run = run_sweep,
};
