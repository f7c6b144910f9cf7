#include <stdio.h>
#include <unistd.h>

#include "base/os/file.h"
#include "cli/commands/watch.h"
#include "cli/console.h"
#include "cli/preflight.h"
#include "cli/scene_run.h"
#include "cli/values.h"
#include "job/preview/preview.h"
#include "job/render/collect_job.h"
#include "job/render/render_files.h"
#include "job/render/render_job.h"
#include "output/formats/container_writers.h"

static Status render(const Scene *scene, const RenderOptions *options, const JobContext *context,
                     Diagnostics *diagnostics)
{
    Status status = render_job_run(scene, options, context, diagnostics);
    return status == STATUS_OK ? preview_write(scene, options, diagnostics) : status;
}

static Status collect(const Scene *scene, const RenderOptions *options, const JobContext *context,
                      Diagnostics *diagnostics)
{
    Status status = collect_job_run(scene, options, context, diagnostics);
    return status == STATUS_OK ? preview_write(scene, options, diagnostics) : status;
}

static void check_stream(const RenderOptions *options, Diagnostics *diagnostics)
{
    int passes = 0;
    for (int pass = 0; pass < PASS_COUNT; pass++)
        passes += options->passes[pass];
    if (passes > 1)
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "-o - streams one pass; name one with --pass, or give -o a folder");
    if (isatty(STDOUT_FILENO))
        diagnostics_fail(
            diagnostics, STATUS_BAD_INPUT,
            "-o - would write video to the terminal; add \"| ffmpeg -i - water.mp4\", or give -o a folder");
}

/* --watch outlasts a render that is refused, but no save would cure a folder that is wrong from the start. */
static Status check_watched_folder(const Arguments *arguments, RenderOptions options,
                                   Diagnostics *diagnostics)
{
    SceneRun run;
    if (diagnostics->errors || options.streamed || !file_is_regular(arguments->operands.items[0]))
        return STATUS_OK;
    Status status = scene_run_prepare(&run, arguments, "frame", diagnostics);
    if (status != STATUS_OK) return status;
    Diagnostics ignored = {0}; /* the first round reports them */
    run.scene = preflight_load_scene(arguments, 0, NULL, &ignored);
    diagnostics_free(&ignored);
    run.quiet = true;
    options.folder = run.folder;
    return scene_run_end(&run, render_files_check_ahead(run.scene, &options, diagnostics), "", diagnostics);
}

static Status run_render(const Arguments *arguments, Diagnostics *diagnostics)
{
    RenderOptions options = read_render_options(arguments, diagnostics);
    bool collecting = arguments_have(arguments, OPTION_COLLECT);
    options.streamed = output_is_standard(arguments) && options.format == FORMAT_Y4M && !collecting;
    if (options.streamed)
        check_stream(&options, diagnostics);
    else
        require_output_folder(arguments, diagnostics);
    if (arguments_have(arguments, OPTION_WATCH)) {
        Status status = check_watched_folder(arguments, options, diagnostics);
        return status == STATUS_OK ? watch_scene(arguments, options, render, diagnostics) : status;
    }
    if (arguments_have(arguments, OPTION_CACHE))
        diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                         "--cache keeps a simulation for the next render; add --watch, or leave it out");
    SceneRun run;
    Status status = scene_run_start(&run, arguments, diagnostics);
    if (status != STATUS_OK) return status;
    options.folder = run.folder;
    if (collecting)
        return scene_run_end(&run, collect(run.scene, &options, &run.context, diagnostics), "Collected",
                             diagnostics);

    status =
        scene_run_end(&run, render(run.scene, &options, &run.context, diagnostics), "Rendered", diagnostics);
    if (status == STATUS_FAILED && run.meter.latest.done > 0 && !container_format_of(options.format)) {
        console_report(diagnostics, run.quiet);
        (void)fputs("The finished frames are whole; add --resume to go on from them.\n", stderr);
    }
    return status;
}

const Command RENDER_COMMAND = {
    .name = "render",
    .operands = "SCENE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Simulate a scene and write its pictures",
    .description =
        "Simulates SCENE and writes frame_0000.png, frame_0001.png and so on, with a manifest.json "
        "that holds the resolved scene and a hash of every frame. SCENE may be - for standard input.",
    .examples = {"sploosh render rock.json", "sploosh render rock.json --watch --preview",
                 "sploosh render rock.json --size 1920x1080 --frames 0:90:10 -o preview",
                 "sploosh init rock | sploosh render - --set water.0.material.preset=lava"},
    .options = {OPTION_WATCH, OPTION_PREVIEW, RENDER_OPTIONS},
    .preflight = PREFLIGHT_RENDER,
    .run = run_render,
};
