#include "cli/scene_run.h"
#include "cli/values.h"
#include "job/sim/sim_job.h"

static Status run_sim(const Arguments *arguments, Diagnostics *diagnostics)
{
    require_output_folder(arguments, diagnostics);
    SceneRun run;
    Status status = scene_run_start(&run, arguments, diagnostics);
    if (status != STATUS_OK) return status;
    SimOptions options = {.folder = run.folder,
                          .frames = arguments_value(arguments, OPTION_FRAMES),
                          .dumps = arguments_value(arguments, OPTION_DUMP)};
    return scene_run_end(&run, sim_job_run(run.scene, &options, &run.context, diagnostics), "Simulated",
                         diagnostics);
}

const Command SIM_COMMAND = {
    .name = "sim",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Simulate a scene and write its numbers",
    .description =
        "Simulates SCENE without drawing it, and writes metrics.csv: a row a frame, with the count of "
        "particles, each water's volume, energy and peak, and each probe's height. SCENE may be - for "
        "standard input.",
    .examples = {"sploosh sim rock.json", "sploosh sim rock.json --dump 0:120:30 -o numbers"},
    .options = {OPTION_OUTPUT, OPTION_SET, OPTION_FRAMES, OPTION_DUMP, OPTION_THREADS, OPTION_SIMD,
                OPTION_DEVICE, OPTION_STATS, OPTION_QUIET, OPTION_HELP},
    .preflight = PREFLIGHT_SIM,
    .run = run_sim,
};
