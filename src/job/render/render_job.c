#include "job/render/render_job.h"

#include <errno.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/os/path.h"
#include "base/os/stats.h"
#include "image/alpha.h"
#include "image/exr/exr_write.h"
#include "image/float_preview.h"
#include "job/render/journal.h"
#include "job/render/pipeline.h"
#include "job/render/render_files.h"
#include "job/render/trimmed_sheet.h"
#include "output/folder/listing.h"
#include "output/folder/output_folder.h"
#include "output/formats/container_writers.h"
#include "output/frame_name.h"
#include "output/manifest/manifest_write.h"
#include "output/metrics/metrics_write.h"
#include "output/write.h"
#include "scene/timing.h"

typedef struct {
    RenderPlan plan;
    const JobContext *context;
    Journal journal;
    WrittenFiles written;
    FinishedFrames kept;
    ManifestWriter manifest;
    MetricsWriter metrics;
    ContainerWriters containers;
    TrimmedSheet trimmed; /* in their place with --trim */
    Progress progress;
    PngCache *png_caches[PASS_COUNT];
} RenderJob;

static bool encode_frame(const RenderJob *job, const Image *image, Pass pass, Format format, Text *file)
{
    PngCompression compression = job->plan.options.compression;
    if (format == FORMAT_EXR) return exr_encode(image, compression == PNG_COMPRESS_SMALL, file);
    /* A sweep's stills are PNG files in any format. */
    Image preview =
        image_holds_floats(image->shape) ? float_preview_create(image, pass == PASS_COLOR) : (Image){0};
    png_encode_next(preview.samples ? &preview : image, pass_content(pass), compression,
                    job->png_caches[pass], job->context->pool, file);
    image_free(&preview);
    return true;
}

static Status write_frame(const RenderJob *job, Frame *frame, Pass pass, Format format, const char *folder,
                          Diagnostics *diagnostics)
{
    Text file = {0};
    stats_enter(PHASE_ENCODING);
    bool encoded = encode_frame(job, &frame->capture.images[pass], pass, format, &file);
    stats_enter(PHASE_HASHING);
    frame->record.file_hashes[pass] = hash_bytes(file.bytes, file.length);
    stats_enter(PHASE_WRITING);
    char *name = frame_file_name(format, pass, (int)frame->record.index, job->plan.frames.total);
    Status status = encoded ? output_write_file(folder, name, &file, diagnostics)
                            : output_check_write(ENOMEM, folder, name, diagnostics);
    free(name);
    text_free(&file);
    return status;
}

/* On any thread, and for several frames at once. */
static Status process_frame(void *context, Frame *frame, Diagnostics *diagnostics)
{
    const RenderJob *job = context;
    const RenderPlan *plan = &job->plan;
    if (job_is_stopped(job->context)) return STATUS_FAILED;
    Capture *capture = &frame->capture;
    player_draw(plan->player, capture);
    Phase outer = stats_enter(PHASE_HASHING);
    frame->record.state_hash = snapshot_hash(capture->snapshot);
    frame->record.triangles = capture->triangles;

    Status status = STATUS_OK;
    if (frame_set_holds(&plan->stills, (int)frame->record.index))
        status = write_frame(job, frame, first_pass(plan->options.passes), FORMAT_PNG,
                             plan->options.stills_folder, diagnostics);
    if (plan->options.sheet.trim) trimmed_sheet_trim(&job->trimmed, frame);
    for (int pass = 0; status == STATUS_OK && pass < PASS_COUNT; pass++) {
        if (!plan->options.passes[pass]) continue;
        stats_enter(PHASE_DRAWING);
        if (plan->options.sheet.premultiply) alpha_premultiply(&capture->images[pass]);
        stats_enter(PHASE_HASHING);
        frame->record.pixel_hashes[pass] = image_hash(&capture->images[pass]);
        if (format_is_numbered(plan->options.format))
            status =
                write_frame(job, frame, (Pass)pass, plan->options.format, plan->options.folder, diagnostics);
        stats_enter(PHASE_ENCODING);
        if (!plan->options.sheet.trim)
            container_writers_encode(&job->containers, (Pass)pass, frame->position, &capture->images[pass],
                                     &frame->encoded[pass]);
    }
    stats_enter(PHASE_WRITING);
    /* No frame of a container format outlasts a stopped job. */
    if (status == STATUS_OK && !container_format_of(plan->options.format))
        status = journal_add(&job->journal, &frame->record, diagnostics);
    stats_enter(outer);
    return status;
}

/* In order, on the job's own thread. */
static Status retire_frame(void *context, Frame *frame, Diagnostics *diagnostics)
{
    RenderJob *job = context;
    Phase outer = stats_enter(PHASE_ENCODING);
    bool trims = job->plan.options.sheet.trim;
    Status status = trims ? trimmed_sheet_add(&job->trimmed, frame, diagnostics)
                          : container_writers_add(&job->containers, frame->position, frame->capture.images,
                                                  frame->encoded, diagnostics);
    stats_enter(outer);
    if (status != STATUS_OK) return status;
    if (frame->capture.snapshot) {
        job->progress.done++;
        job_report(job->context, job->progress);
    }
    if (job->plan.options.streamed || trims) return STATUS_OK;
    return manifest_writer_add(&job->manifest, &frame->record, diagnostics);
}

/* Simulates up to the frame, unless it is kept and has no row of metrics to give. */
static Status prepare_frame(RenderJob *job, int index, Frame *frame, Diagnostics *diagnostics)
{
    const RenderPlan *plan = &job->plan;
    const FrameRecord *kept = finished_frames_find(&job->kept, index);
    *frame = (Frame){.record = kept ? *kept : (FrameRecord){.index = index}};
    if (kept && !plan->options.metrics) return STATUS_OK;

    Capture *capture = &frame->capture;
    if (kept)
        capture->instant = cache_reader_at(player_simulation(plan->player), index, diagnostics);
    else
        player_capture(plan->player, index, capture, diagnostics);
    if (!capture->instant) return STATUS_FAILED;
    Status status = plan->options.metrics
                        ? metrics_add(&job->metrics, index, capture->instant->snapshot, diagnostics)
                        : STATUS_OK;
    if (kept || status != STATUS_OK) capture_free(capture);
    return status;
}

/* The pictures, and as much again for drawing and encoding them. */
static size_t frame_bytes(const RenderPlan *plan)
{
    size_t bytes = 0;
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        if (!plan->options.passes[pass]) continue;
        ImageShape shape = plan->sequence.shapes[pass];
        bytes += 2 * image_row_bytes(shape) * (size_t)shape.height;
    }
    if (plan->options.passes[PASS_COLOR] && scene_is_3d(plan->scene)) { /* and the film */
        ImageShape film = plan->sequence.shapes[PASS_COLOR];
        film.depth = IMAGE_FLOAT_DEPTH;
        bytes += image_row_bytes(film) * (size_t)film.height;
    }
    int factor = max_int(plan->options.quality.supersample, 1);
    return bytes * (size_t)(factor * factor);
}

static Status record_seam(RenderJob *job, Diagnostics *diagnostics)
{
    if (!job->plan.scene->loop) return STATUS_OK;
    const Seam *seam = cache_reader_seam(player_simulation(job->plan.player), diagnostics);
    if (seam) job->manifest.seam = *seam;
    return seam ? STATUS_OK : STATUS_FAILED;
}

static void report_ticks(void *context, int64_t ticks, int64_t total)
{
    RenderJob *job = context;
    job->progress.ticks = ticks;
    job->progress.total_ticks = total;
    job_report(job->context, job->progress);
}

static double last_simulated_time(const RenderJob *job)
{
    const RenderPlan *plan = &job->plan;
    int last = plan->frames.total - 1;
    while (last > 0 && (!frame_set_holds(&plan->frames, last) ||
                        (finished_frames_find(&job->kept, last) && !plan->options.metrics)))
        last--;
    return scene_frame_time(plan->scene, last);
}

static Status run_frames(RenderJob *job, Diagnostics *diagnostics)
{
    const RenderPlan *plan = &job->plan;
    cache_reader_count_ticks(player_simulation(plan->player),
                             (TickCount){last_simulated_time(job), report_ticks, job});
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (plan->options.passes[pass]) job->png_caches[pass] = png_cache_create();
    Stages stages = {process_frame, retire_frame, job, frame_bytes(plan)};
    Pipeline *pipeline = pipeline_create(stages, job->context->pool, diagnostics);
    Status status = STATUS_OK;
    for (int index = 0, position = 0; status == STATUS_OK && index < plan->frames.total; index++) {
        if (!frame_set_holds(&plan->frames, index)) continue;
        status = render_files_add_frame(plan, index, position, &job->written, diagnostics);
        if (status != STATUS_OK) break;
        Frame frame;
        status = prepare_frame(job, index, &frame, diagnostics);
        frame.position = position++;
        if (status == STATUS_OK) status = pipeline_add(pipeline, frame);
    }
    Status drained = pipeline_finish(pipeline);
    if (status == STATUS_OK && drained == STATUS_OK) status = record_seam(job, diagnostics);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        png_cache_free(job->png_caches[pass]);
    return status == STATUS_OK ? drained : status;
}

static Status write_pictures(RenderJob *job, Diagnostics *diagnostics)
{
    Phase outer = stats_enter(PHASE_SET_UP);
    Status status = container_writers_open(&job->containers, &job->plan.sequence, job->context, diagnostics);
    stats_enter(outer);
    if (status == STATUS_OK) status = run_frames(job, diagnostics);
    stats_enter(PHASE_ENCODING);
    status = container_writers_close(&job->containers, status, diagnostics);
    stats_enter(outer);
    return status;
}

static Status write_trimmed_sheet(RenderJob *job, Diagnostics *diagnostics)
{
    Status status = trimmed_sheet_open(&job->trimmed, &job->plan, diagnostics);
    if (status == STATUS_OK) status = run_frames(job, diagnostics);
    Phase outer = stats_enter(PHASE_ENCODING);
    if (status == STATUS_OK)
        status = trimmed_sheet_write(&job->trimmed, &job->written, &job->manifest, job->context, diagnostics);
    stats_enter(outer);
    return status;
}

static Status write_sequence(RenderJob *job, Diagnostics *diagnostics)
{
    const RenderPlan *plan = &job->plan;
    Status status = render_plan_open_manifest(plan, &job->manifest, diagnostics);
    bool measured = status == STATUS_OK && plan->options.metrics;
    if (measured) status = metrics_open(&job->metrics, plan->scene, plan->options.folder, diagnostics);
    if (status == STATUS_OK)
        status = (plan->options.sheet.trim ? write_trimmed_sheet : write_pictures)(job, diagnostics);
    if (measured) status = metrics_close(&job->metrics, status, diagnostics);
    status = manifest_writer_close(&job->manifest, status, diagnostics);
    trimmed_sheet_free(&job->trimmed);
    return status;
}

/* A manifest of the same job counts whichever frames it chose, so a preview is a start on the whole. */
static void recall_manifest(void *context, const char *name)
{
    FinishedFrames *kept = context;
    if (!manifest_name_read(name, &(Shard){0})) return;
    char *path = path_join(kept->plan->options.folder, name);
    ManifestReader *manifest = manifest_open(path);
    const ManifestHead *head = manifest_head(manifest);
    if (head && head->job_hash == render_plan_hash(kept->plan, head->frame_list))
        finished_frames_add_manifest(kept, manifest);
    manifest_close(manifest);
    free(path);
}

static void recall_frames(RenderJob *job)
{
    output_folder_visit(job->plan.options.folder, MANIFEST_PREFIX, recall_manifest, &job->kept);
    journal_recall(&job->journal, &job->kept);
    Phase outer = stats_enter(PHASE_HASHING);
    finished_frames_verify(&job->kept, job->context);
    stats_enter(outer);
    for (int frame = 0; frame < job->plan.frames.total; frame++)
        job->progress.kept += job->kept.present[frame];
    job->progress.done = job->progress.kept;
}

static Status run_in_folder(RenderJob *job, Diagnostics *diagnostics)
{
    Status status = journal_open(&job->journal, &job->plan, diagnostics);
    if (status != STATUS_OK) return status;
    if (job->plan.options.resume && !container_format_of(job->plan.options.format)) recall_frames(job);
    job_report(job->context, job->progress);
    status = write_sequence(job, diagnostics);
    journal_close(&job->journal, status == STATUS_OK);
    return status;
}

static Status run_to_files(RenderJob *job, Diagnostics *diagnostics)
{
    const RenderOptions *options = &job->plan.options;
    OutputFolder folder;
    FolderClaim claim = {options->shard, job->context->stop};
    Status status = render_files_check(&job->plan, true, &job->written, diagnostics);
    if (status == STATUS_OK) status = output_folder_acquire(&folder, options->folder, claim, diagnostics);
    if (status == STATUS_OK) {
        status = written_files_begin(&job->written, diagnostics);
        if (status == STATUS_OK) status = run_in_folder(job, diagnostics);
        render_files_end(&job->plan, &job->written, status == STATUS_OK, diagnostics);
        output_folder_release(&folder);
    }
    written_files_free(&job->written);
    return status;
}

Status render_job_run(const Scene *scene, const RenderOptions *options, const JobContext *context,
                      Diagnostics *diagnostics)
{
    RenderJob job = {.context = context};
    Phase outer = stats_enter(PHASE_SET_UP);
    Status status = render_plan_make(scene, options, context, &job.plan, diagnostics);
    if (status == STATUS_OK)
        status = container_format_check(&job.plan.sequence, job.plan.options.shard, diagnostics);
    stats_enter(PHASE_WRITING); /* the manifest and the folder; all other work names its own phase */
    if (status == STATUS_OK) {
        job.kept = finished_frames_create(&job.plan);
        job.progress.total = job.plan.frames.count;
        status = (options->streamed ? write_pictures : run_to_files)(&job, diagnostics);
        finished_frames_free(&job.kept);
    }
    render_plan_free(&job.plan);
    stats_enter(outer);
    return status;
}
