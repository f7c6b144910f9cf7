#include "job/sweep/sweep_job.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/math/maths.h"
#include "base/os/path.h"
#include "job/sweep/folder.h"
#include "job/sweep/record.h"
#include "job/sweep/run_queue.h"
#include "job/time_estimate.h"

enum {
    MAX_WARNINGS = 20,
    PIXELS_IN_FLIGHT = 64 << 20, /* a run keeps some 16 bytes a pixel */
};

typedef struct {
    const Sweep *sweep;
    const JobContext *context;
    Summary summary;
    int runs_at_once;
    RunQueue *queue;
    atomic_bool halted;

    pthread_mutex_t lock; /* for the rest */
    Progress progress;
    Status status;
    Diagnostics *diagnostics;
} SweepJob;

/* Most warnings are the same in every run. */
static void pass_on_warnings(const SweepRun *run, Diagnostics *diagnostics)
{
    for (size_t i = 0; i < run->diagnostics.count && diagnostics->count < MAX_WARNINGS; i++) {
        const Diagnostic *item = &run->diagnostics.items[i];
        bool is_new = item->severity == SEVERITY_WARNING;
        for (size_t known = 0; is_new && known < diagnostics->count; known++)
            is_new = strcmp(diagnostics->items[known].message, item->message) != 0;
        if (is_new)
            diagnostics_add(diagnostics, SEVERITY_WARNING, (TextLocation){.file = item->location}, "%s",
                            item->message);
    }
}

/* A run in hand, as a part of the sweep's progress. */
typedef struct {
    SweepJob *job;
    TimeEstimate estimate;
    double fraction, reported; /* its part of `partial`, and when that was set */
} RunProgress;

static void report_run(void *listener, Progress progress)
{
    if (progress.encoded) return;
    static const double INTERVAL = 0.1; /* seconds; runs tick too often to take the lock each time */
    RunProgress *run = listener;
    double now = monotonic_seconds();
    time_estimate_update(&run->estimate, progress, now);
    if (now - run->reported < INTERVAL) return;
    /* Multiples of 2^-30 add up, and are taken away again, without rounding. */
    double fraction = floor(time_estimate_fraction(&run->estimate) * 0x1p30) * 0x1p-30;
    pthread_mutex_lock(&run->job->lock);
    run->job->progress.partial += fraction - run->fraction;
    job_report(run->job->context, run->job->progress);
    pthread_mutex_unlock(&run->job->lock);
    run->fraction = fraction;
    run->reported = now;
}

/* An error here is the sweep's own, not a run's, and ends it. */
static void count_run(SweepJob *job, const SweepRun *run, bool kept, double fraction, Diagnostics *errors)
{
    pthread_mutex_lock(&job->lock);
    pass_on_warnings(run, job->diagnostics);
    if (errors->errors && job->status == STATUS_OK) {
        diagnostics_move(job->diagnostics, errors);
        job->status = STATUS_FAILED;
        job->halted = true;
    }
    job->progress.done++;
    job->progress.partial -= fraction;
    job->progress.kept += kept;
    job_report(job->context, job->progress);
    pthread_mutex_unlock(&job->lock);
}

/* A run is fastest and smallest on one thread. It shares its work only where threads could fall idle. */
static JobContext run_context(const SweepJob *job, const Turn *turn)
{
    ThreadPool *pool = job->context->pool;
    bool uses_pool = job->runs_at_once < thread_pool_size(pool) ||
                     job->summary.result.run_count - turn->number <= job->runs_at_once;
    return (JobContext){.pool = uses_pool ? pool : NULL, .stop = job->context->stop};
}

/* A lost device is no fault of the run's values, so the run gets no record, and the sweep ends. */
static void lose_device(SweepJob *job, SweepRun *run)
{
    char *message = sweep_run_message(run);
    pthread_mutex_lock(&job->lock);
    if (job->status == STATUS_OK)
        job->status =
            diagnostics_fail(job->diagnostics, STATUS_FAILED, "%s: %s", run->parameters.folder, message);
    job->halted = true;
    pthread_mutex_unlock(&job->lock);
    free(message);
}

static void make_run(SweepJob *job, const Turn *turn)
{
    ResultRun *result = &job->summary.result.runs[turn->position];
    SweepRun run;
    sweep_run_open(&run, job->sweep, summary_run_index(&job->summary, turn->position));
    JobContext context = run_context(job, turn);
    RunProgress progress = {.job = job, .reported = monotonic_seconds()};
    context.report = job->context->report ? report_run : NULL;
    context.listener = &progress;
    bool kept = job->sweep->options.resume && record_check(&run, NULL) == RECORD_OF_SUCCESS;
    bool ok = (kept || sweep_run_execute(&run, turn->cache, &context) == STATUS_OK) &&
              sweep_run_measure(&run, result) == STATUS_OK;
    if (!ok && run.diagnostics.errors && device_in_use() && device_has_failed(device_in_use())) {
        lose_device(job, &run);
    } else if (ok || run.diagnostics.errors) { /* else a signal cut it short */
        if (!ok && job->sweep->fail_fast) job->halted = true;
        result->message = sweep_run_message(&run);
        Diagnostics errors = {0};
        if (!ok || !kept) record_write(&run, ok ? NULL : result->message, &errors);
        count_run(job, &run, kept, progress.fraction, &errors);
        diagnostics_free(&errors);
    }
    sweep_run_close(&run);
}

static void take_runs(void *context, size_t index)
{
    (void)index;
    SweepJob *job = context;
    for (Turn turn; !job->halted && !job_is_stopped(job->context) && run_queue_take(job->queue, &turn);) {
        make_run(job, &turn);
        run_queue_end_turn(job->queue, &turn);
    }
}

/* A run a thread, unless their pictures are too large for that. */
static int count_runs_at_once(const SweepJob *job)
{
    int count = min_int(thread_pool_size(job->context->pool), job->summary.result.run_count);
    if (job->sweep->sim_only || count < 2) return count;
    SweepRun first;
    sweep_run_open(&first, job->sweep, summary_run_index(&job->summary, 0));
    int pixels = max_int(first.outline.options.width * first.outline.options.height, 1);
    sweep_run_close(&first);
    return min_int(count, max_int(PIXELS_IN_FLIGHT / pixels, 1));
}

/* An earlier sweep's summaries must not describe this one's runs, even if it is killed. */
static Status retire_summaries(const SweepJob *job)
{
    const RenderOptions *options = &job->sweep->options;
    char *table = path_join(options->folder, TABLE_FILE_NAME);
    bool present = access(table, F_OK) == 0;
    if (present && options->shard.number == 1)
        diagnostics_add(job->diagnostics, SEVERITY_WARNING, (TextLocation){.file = table},
                        "describes earlier runs until --collect replaces it");
    free(table);
    if (!present || options->shard.count) return STATUS_OK;
    return summary_write(&job->summary, job->context->pool, job->diagnostics);
}

static Status make_runs(SweepJob *job)
{
    Status status = retire_summaries(job);
    if (status != STATUS_OK) return status;
    job->runs_at_once = count_runs_at_once(job);
    job->progress.total = job->summary.result.run_count;
    job_report(job->context, job->progress);
    job->queue = run_queue_create(&job->summary, job->context);
    thread_pool_run(job->context->pool, (size_t)job->runs_at_once, take_runs, job);
    run_queue_free(job->queue);

    status = job->status;
    if (status == STATUS_OK && !job->sweep->options.shard.count)
        status = summary_write(&job->summary, job->context->pool, job->diagnostics);
    Status verdict = summary_report(&job->summary, job->diagnostics);
    if (job_is_stopped(job->context)) return STATUS_FAILED;
    return status == STATUS_OK ? verdict : status;
}

Status sweep_job_run(const Sweep *sweep, const JobContext *context, Diagnostics *diagnostics)
{
    OutputFolder folder;
    Status status = sweep_folder_acquire(&folder, sweep, true, context, diagnostics);
    if (status != STATUS_OK) return status;
    SweepJob job = {.sweep = sweep, .context = context, .diagnostics = diagnostics};
    pthread_mutex_init(&job.lock, NULL);
    summary_open(&job.summary, sweep);
    status = make_runs(&job);
    summary_close(&job.summary);
    pthread_mutex_destroy(&job.lock);
    output_folder_release(&folder);
    return status;
}
