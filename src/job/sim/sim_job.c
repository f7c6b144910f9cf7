#include "job/sim/sim_job.h"

#include "base/os/stats.h"
#include "job/sim/dump.h"
#include "output/folder/output_folder.h"
#include "output/frame_set.h"
#include "output/metrics/metrics_write.h"
#include "scene/timing.h"

typedef struct {
    const Scene *scene;
    const char *folder;
    const JobContext *context;
    FrameSet rows;
    DumpChoice dumps;
    bool dumping;
    SimulationCache *cache;
    CacheReader *simulation;
    MetricsWriter metrics;
    Progress progress;
} SimJob;

static bool wants_frame(const SimJob *job, int frame)
{
    return frame_set_holds(&job->rows, frame) || frame_set_holds(&job->dumps.frames, frame);
}

static Status write_frame(SimJob *job, int frame, Diagnostics *diagnostics)
{
    if (job_is_stopped(job->context)) return STATUS_FAILED;
    Instant *instant = cache_reader_at(job->simulation, frame, diagnostics);
    if (!instant) return STATUS_FAILED;
    const Snapshot *snapshot = instant->snapshot;
    Status status = STATUS_OK;
    if (frame_set_holds(&job->rows, frame)) status = metrics_add(&job->metrics, frame, snapshot, diagnostics);
    if (status == STATUS_OK && frame_set_holds(&job->dumps.frames, frame))
        status = dump_write(job->scene, &job->dumps, snapshot, frame, job->folder, diagnostics);
    instant_release(instant);
    return status;
}

static void report_ticks(void *context, int64_t ticks, int64_t total)
{
    SimJob *job = context;
    job->progress.ticks = ticks;
    job->progress.total_ticks = total;
    job_report(job->context, job->progress);
}

static Status write_frames(SimJob *job, Diagnostics *diagnostics)
{
    int last = 0;
    for (int frame = 0; frame < job->rows.total; frame++) {
        if (!wants_frame(job, frame)) continue;
        job->progress.total++;
        last = frame;
    }
    job_report(job->context, job->progress);
    job->simulation = cache_reader_open(job->cache, job->scene, job->dumping ? NEED_STATE : NEED_METRICS,
                                        job->context->pool, job->context->stop);
    cache_reader_count_ticks(job->simulation,
                             (TickCount){scene_frame_time(job->scene, last), report_ticks, job});
    Status status = metrics_open(&job->metrics, job->scene, job->folder, diagnostics);
    for (int frame = 0; status == STATUS_OK && frame < job->rows.total; frame++) {
        if (!wants_frame(job, frame)) continue;
        status = write_frame(job, frame, diagnostics);
        job->progress.done += status == STATUS_OK;
        job_report(job->context, job->progress);
    }
    cache_reader_close(job->simulation);
    return metrics_close(&job->metrics, status, diagnostics);
}

static Status check_files(const SimJob *job, Diagnostics *diagnostics)
{
    JobFiles files = {0};
    job_files_read_scene(&files, job->scene);
    job_files_write(&files, job->folder, METRICS_FILE_NAME, FILE_METRICS);
    dump_list_files(job->scene, &job->dumps, job->folder, &files);
    return job_files_check(&files, ANOTHER_FOLDER, diagnostics);
}

Status sim_job_run(const Scene *scene, const SimOptions *options, const JobContext *context,
                   Diagnostics *diagnostics)
{
    SimJob job = {.scene = scene,
                  .folder = options->folder,
                  .context = context,
                  .dumping = options->dumps != NULL,
                  .cache = options->cache};
    int total = scene_frame_count(scene);
    OutputFolder folder;
    Status status = frame_set_parse(options->frames, total, "--frames", &job.rows, diagnostics);
    if (status == STATUS_OK && options->dumps)
        status = dump_choose(scene, options->dumps, options->frames, &job.dumps, diagnostics);
    if (status == STATUS_OK) status = check_files(&job, diagnostics);
    if (status == STATUS_OK)
        status = output_folder_acquire(&folder, options->folder, (FolderClaim){.stop = context->stop},
                                       diagnostics);
    if (status == STATUS_OK) {
        Phase outer = stats_enter(PHASE_WRITING);
        status = write_frames(&job, diagnostics);
        stats_enter(outer);
        output_folder_release(&folder);
    }
    frame_set_free(&job.rows);
    frame_set_free(&job.dumps.frames);
    return status;
}
