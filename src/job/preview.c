#include "job/preview.h"

#include <inttypes.h>

#include "job/frame_name.h"
#include "job/job.h"
#include "job/json_add.h"
#include "job/page.h"
#include "job/render_plan.h"

enum { TILED_COPIES = 3 };

static int copies_along(Repeat repeat) { return repeat.fills ? TILED_COPIES : 1; }

static void write_data(const RenderPlan *plan, Text *json)
{
    const RenderOptions *options = &plan->options;
    Tiling tiling = render_plan_tiling(plan);
    json_add_string(json, "{\"folder\": ", options->folder);
    json_add_number(json, ", \"fps\": ", plan->scene->fps);
    text_printf(json, ", \"job\": \"%016" PRIx64 "\", \"live\": %s, \"size\": [%d, %d], \"copies\": [%d, %d]",
                plan->job_hash, options->preview == PREVIEW_LIVE ? "true" : "false", options->width,
                options->height, copies_along(tiling.x), copies_along(tiling.y));
    text_printf(json, ", \"digits\": %d, \"passes\": [", frame_number_width(plan->frames.total));
    for (int pass = 0, written = 0; pass < PASS_COUNT; pass++)
        if (options->passes[pass])
            text_printf(json, "%s{\"name\": \"%s\", \"prefix\": \"%s\"}", written++ ? ", " : "",
                        PASS_NAMES[pass], pass_file_prefix((Pass)pass));
    text_append(json, "], \"frames\": [");
    for (int frame = 0, written = 0; frame < plan->frames.total; frame++)
        if (frame_set_holds(&plan->frames, frame)) text_printf(json, "%s%d", written++ ? "," : "", frame);
    text_append(json, "]}");
}

/* A page on disk may not fetch a file, but it may run one. */
static Status announce_job(const RenderPlan *plan, Diagnostics *diagnostics)
{
    Text script = {0};
    text_printf(&script, "document.currentScript.dataset.job = \"%016" PRIx64 "\";\n", plan->job_hash);
    Status status = job_write_file(plan->options.folder, "preview.js", &script, diagnostics);
    text_free(&script);
    return status;
}

Status preview_write(const Scene *scene, const RenderOptions *options, Diagnostics *diagnostics)
{
    if (options->preview == PREVIEW_NONE) return STATUS_OK;
    RenderPlan plan;
    Text json = {0};
    Diagnostics repeated = {0}; /* the render has already said what there is to say of its plan */
    Status status = render_plan_outline(scene, options, &plan, &repeated);
    if (status == STATUS_OK) {
        write_data(&plan, &json);
        status = page_write("preview.html", &json, options->folder, diagnostics);
    }
    if (status == STATUS_OK && options->preview == PREVIEW_LIVE) status = announce_job(&plan, diagnostics);
    diagnostics_free(&repeated);
    text_free(&json);
    render_plan_free(&plan);
    return status;
}
