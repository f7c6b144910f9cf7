#include "job/render/render_plan.h"

#include <stdlib.h>
#include <string.h>

#include "base/math/maths.h"
#include "image/exr/exr_write.h"
#include "output/manifest/manifest_atlas.h"
#include "render/core/wrap_copies.h"
#include "render/renderer.h"
#include "scene/timing.h"

enum { MAX_STILLS = 8 };

static Status check_passes(const Scene *scene, const RenderOptions *options, Diagnostics *diagnostics)
{
    Status status = STATUS_OK;
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (!options->passes[pass] || renderer_has_pass(scene, (Pass)pass))
            continue;
        else if (pass == PASS_HEIGHT)
            status = diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                                      "--pass: a liquid has no height pass; leave it out, or use mask");
        else
            status = diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                                      "--pass: the side view has no %s pass; leave it out, or render flat "
                                      "water, such as \"model\": \"grid\", in the top view",
                                      PASS_NAMES[pass]);
    return status;
}

/* The options have their size filled in. */
static Status check_quality(const RenderOptions *options, Diagnostics *diagnostics)
{
    int factor = options->quality.supersample, side = max_int(options->width, options->height);
    if (side * factor > IMAGE_SIDE_LIMIT)
        return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                                "--supersample %d would draw %dx%d pixels, past the limit of %d a side; use "
                                "--supersample %d, or a --size of at most %d a side",
                                factor, options->width * factor, options->height * factor, IMAGE_SIDE_LIMIT,
                                IMAGE_SIDE_LIMIT / side, IMAGE_SIDE_LIMIT / factor);
    if (options->quality.blur_samples > 1 && !quality_blurs(&options->quality, options->passes))
        return diagnostics_fail(
            diagnostics, STATUS_BAD_INPUT,
            "--motion-blur blurs only the color and mask passes; add one to --pass, or leave it out");
    return STATUS_OK;
}

static Status check_encoder(Format format, Diagnostics *diagnostics)
{
    Text problem = {0};
    Status status =
        format != FORMAT_EXR || exr_can_encode(&problem)
            ? STATUS_OK
            : diagnostics_fail(diagnostics, STATUS_BAD_INPUT, "--format exr: %s", text_string(&problem));
    text_free(&problem);
    return status;
}

static void describe_sequence(RenderPlan *plan)
{
    const RenderOptions *options = &plan->options;
    plan->sequence =
        (Sequence){.folder = options->folder,
                   .streamed = options->streamed,
                   .frames = plan->frames,
                   .fps = plan->scene->fps,
                   .width = options->width,
                   .height = options->height,
                   .format = options->format,
                   .compression = options->compression,
                   .plays = options->plays,
                   .loops = plan->scene->loop,
                   .pivot = options->sheet.pivot.is_set ? options->sheet.pivot : plan->scene->export.pivot,
                   .sheet = options->sheet};
    memcpy(plan->sequence.passes, options->passes, sizeof options->passes);
}

Status render_plan_check(const Scene *scene, const RenderOptions *options, RenderPlan *plan,
                         Diagnostics *diagnostics)
{
    *plan = (RenderPlan){.scene = scene, .options = *options};
    Status status =
        frame_set_parse(options->frames, scene_frame_count(scene), "--frames", &plan->frames, diagnostics);
    if (status == STATUS_OK) status = check_passes(scene, options, diagnostics);
    if (status == STATUS_OK) status = check_encoder(options->format, diagnostics);
    if (status != STATUS_OK) return status;
    plan->frame_list = frame_set_list(&plan->frames);
    frame_set_narrow(&plan->frames, options->shard);
    if (options->stills_folder) plan->stills = frame_set_sample(&plan->frames, MAX_STILLS);
    if (!options->width) {
        plan->options.width = scene->size[0];
        plan->options.height = scene->size[1];
    }
    describe_sequence(plan);
    return check_quality(&plan->options, diagnostics);
}

Status render_plan_outline(const Scene *scene, const RenderOptions *options, RenderPlan *plan,
                           Diagnostics *diagnostics)
{
    Status status = render_plan_check(scene, options, plan, diagnostics);
    if (status != STATUS_OK) return status;
    render_plan_set_release(plan, 0);
    return STATUS_OK;
}

Status render_plan_make(const Scene *scene, const RenderOptions *options, const JobContext *context,
                        RenderPlan *plan, Diagnostics *diagnostics)
{
    Status status = render_plan_outline(scene, options, plan, diagnostics);
    if (status != STATUS_OK) return status;
    Sequence *sequence = &plan->sequence;
    PlayerOptions pictures = {.width = sequence->width,
                              .height = sequence->height,
                              .quality = options->quality,
                              .floats = options->format == FORMAT_EXR,
                              .skips_alpha_bleed = options->sheet.premultiply,
                              .cache = options->cache};
    memcpy(pictures.passes, options->passes, sizeof options->passes);
    plan->player = player_create(scene, &pictures, context->pool, context->stop);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (options->passes[pass]) sequence->shapes[pass] = player_shape(plan->player, (Pass)pass);
    render_plan_tiling(plan, &sequence->tiles_x, &sequence->tiles_y);
    return STATUS_OK;
}

void render_plan_free(RenderPlan *plan)
{
    frame_set_free(&plan->frames);
    frame_set_free(&plan->stills);
    free(plan->frame_list);
    scene_identity_free(&plan->identity);
    player_free(plan->player);
}

bool render_plan_set_release(RenderPlan *plan, size_t release)
{
    if (!scene_identify(plan->scene, release, &plan->identity)) return false;
    plan->job_hash = render_plan_hash(plan, plan->frame_list);
    return true;
}

void render_plan_tiling(const RenderPlan *plan, bool *tiles_x, bool *tiles_y)
{
    Viewport view = viewport_covering(plan->scene->camera.rect, plan->options.width, plan->options.height);
    Wrapping wrapping = wrapping_of(plan->scene, &view);
    *tiles_x = wrapping.x.fills;
    *tiles_y = wrapping.y.fills;
}

Status render_plan_open_manifest(const RenderPlan *plan, ManifestWriter *writer, Diagnostics *diagnostics)
{
    Text options = {0};
    render_plan_write_options(plan, plan->frame_list, &options);
    ManifestJob job = {.scene = plan->scene,
                       .identity = &plan->identity,
                       .options_json = text_string(&options),
                       .job_hash = plan->job_hash,
                       .shard = plan->options.shard};
    Status status = manifest_writer_open(writer, &plan->sequence, &job, diagnostics);
    text_free(&options);
    return status;
}

static void put_quality(JsonWriter *parent, const Quality *quality)
{
    if (quality->supersample > 1) json_put_integer(parent, "supersample", quality->supersample);
    if (quality->blur_samples <= 1) return;
    json_put_integer(parent, "motion_blur", quality->blur_samples);
    json_put_number(parent, "shutter", quality->shutter);
}

/* Stored job hashes cover this text, so its order and spacing must stay. */
void render_plan_write_options(const RenderPlan *plan, const char *frame_list, Text *json)
{
    const RenderOptions *options = &plan->options;
    JsonWriter document = json_document(json), root = json_begin_object(&document, NULL, JSON_ONE_LINE);
    json_put_numbers(&root, "size", (double[]){options->width, options->height}, 2);
    json_put_string(&root, "frames", frame_list);
    JsonWriter passes = json_begin_array(&root, "passes", JSON_ONE_LINE);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (options->passes[pass]) json_put_string(&passes, NULL, PASS_NAMES[pass]);
    json_end(&passes);
    if (options->format == FORMAT_SHEET) manifest_put_sheet_options(&root, &options->sheet);
    json_put_string(&root, "format", FORMAT_NAMES[options->format]);
    json_put_string(&root, "compress", COMPRESSION_NAMES[options->compression]);
    if (options->plays) json_put_integer(&root, "plays", options->plays);
    put_quality(&root, &options->quality);
    json_end(&root);
}

uint64_t render_plan_hash(const RenderPlan *plan, const char *frame_list)
{
    Text options = {0};
    render_plan_write_options(plan, frame_list, &options);
    uint64_t hash = job_hash(&plan->identity, &options);
    text_free(&options);
    return hash;
}
