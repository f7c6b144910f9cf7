#include "job/diff/diff_job.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "job/diff/page.h"
#include "job/diff/reasons.h"
#include "job/diff/summary.h"
#include "job/diff/update.h"
#include "job/output_folder.h"

typedef struct {
    const DiffOptions *options;
    const JobContext *context;
    Arena *arena;
    DiffResult *result;
    Operand expected, actual;
    Pair *pairs; /* one for each of the result's frames */
    pthread_mutex_t progress_lock;
    int done;
} DiffJob;

static void match_names(DiffJob *job)
{
    const Entries *expected = &job->expected.pictures, *actual = &job->actual.pictures;
    DiffResult *result = job->result;
    job->pairs = ARENA_ARRAY(job->arena, Pair, expected->count + actual->count);
    result->frames = ARENA_ARRAY(job->arena, DiffFrame, expected->count + actual->count);
    for (size_t i = 0, j = 0; i < expected->count || j < actual->count; result->frame_count++) {
        int order = (i == expected->count) - (j == actual->count);
        if (!order && job->actual.kind != OPERAND_FILE)
            order = natural_order(expected->items[i].name, actual->items[j].name);
        result->frames[result->frame_count].file =
            order < 0 ? expected->items[i].name : actual->items[j].name;
        if (order <= 0) job->pairs[result->frame_count].expected = &expected->items[i++];
        if (order >= 0) job->pairs[result->frame_count].actual = &actual->items[j++];
    }
}

static void compare_one(void *context, size_t index)
{
    DiffJob *job = context;
    if (job_is_stopped(job->context)) return;
    pair_compare(&job->pairs[index], job->options, job->context->pool, &job->result->frames[index]);
    pthread_mutex_lock(&job->progress_lock);
    job_report(job->context, (Progress){.done = ++job->done, .total = (int)job->result->frame_count});
    pthread_mutex_unlock(&job->progress_lock);
}

static Status compare_all(DiffJob *job, Diagnostics *diagnostics)
{
    DiffResult *result = job->result;
    match_names(job);
    thread_pool_run(job->context->pool, result->frame_count, compare_one, job);
    Status status = job_is_stopped(job->context) ? STATUS_FAILED : STATUS_OK;
    for (size_t i = 0; i < result->frame_count; i++) {
        Pair *pair = &job->pairs[i];
        if (status == STATUS_FAILED) diagnostics_free(&pair->diagnostics); /* a full disk is said once */
        diagnostics_move(diagnostics, &pair->diagnostics);
        if (pair->status > status) status = pair->status;
        for (size_t k = 0; k < pair->strings.count; k++)
            arena_adopt(job->arena, pair->strings.blocks[k]);
        free(pair->strings.blocks);
        if (result->frames[i].status != DIFF_SAME && !result->different_count++)
            result->first_different = &result->frames[i];
    }
    return status;
}

static void explain(const DiffJob *job, Diagnostics *diagnostics)
{
    const DiffOptions *options = job->options;
    const CompareRules *rules = &options->rules;
    bool lenient = rules->tolerance > 0 || rules->use_threshold || rules->ignore_antialiasing ||
                   rules->ignored_count || options->allowed_pixels > 0 || options->allowed_percent > 0;
    bool by_hashes = job->expected.kind == OPERAND_MANIFEST || job->actual.kind == OPERAND_MANIFEST;
    if (lenient && by_hashes)
        diagnostics_add(diagnostics, SEVERITY_WARNING, (Place){0},
                        "a manifest holds only hashes, so this comparison was exact; to allow small "
                        "differences, compare two folders of frames");
    if (job->expected.manifest && job->actual.manifest)
        reasons_find(job->expected.manifest, job->actual.manifest, by_hashes, job->arena, job->result,
                     diagnostics);
}

static Status compare_and_report(DiffJob *job, Diagnostics *diagnostics)
{
    const DiffOptions *options = job->options;
    OutputFolder folder;
    Status status = options->report_folder
                        ? output_folder_hold(&folder, options->report_folder, HOLD_ALONE, diagnostics)
                        : STATUS_OK;
    if (status != STATUS_OK) return status;
    status = compare_all(job, diagnostics);
    if (status == STATUS_OK && job->result->different_count) explain(job, diagnostics);
    if (options->report_folder) {
        if (status == STATUS_OK) status = diff_page_write(job->result, options->report_folder, diagnostics);
        output_folder_release(&folder);
    }
    if (status != STATUS_OK || !options->junit_file) return status;
    Text junit = {0};
    diff_write_junit(job->result, &junit);
    status = job_write_path(options->junit_file, &junit, diagnostics);
    text_free(&junit);
    return status;
}

/* A folder's manifest and its frames may be of two renders. */
static Status check_manifest_is_current(const DiffJob *job, Diagnostics *diagnostics)
{
    DiffOptions options = {.expected = job->actual.manifest, .actual = job->actual.path};
    JobContext silent = {.pool = job->context->pool, .stop = job->context->stop};
    DiffResult result;
    Status status = diff_job_run(&options, &silent, job->arena, &result, diagnostics);
    if (status != STATUS_DIFFERENT) return status;
    return diagnostics_fail(
        diagnostics, STATUS_BAD_INPUT,
        "%s does not match %s beside it; render again into an empty folder, or name the manifest itself",
        options.expected, result.first_different->file);
}

static Status update(const DiffJob *job, Diagnostics *diagnostics)
{
    Status status =
        job->expected.kind == OPERAND_MANIFEST ? check_manifest_is_current(job, diagnostics) : STATUS_OK;
    OutputFolder folder;
    bool holds = status == STATUS_OK && job->expected.kind == OPERAND_FOLDER;
    if (holds) status = output_folder_hold(&folder, job->expected.path, HOLD_ALONE, diagnostics);
    if (status != STATUS_OK) return status;
    status = update_apply(&job->expected, &job->actual, job->pairs, job->result->frame_count, diagnostics);
    if (holds) output_folder_release(&folder);
    return status;
}

Status diff_job_run(const DiffOptions *options, const JobContext *context, Arena *arena, DiffResult *result,
                    Diagnostics *diagnostics)
{
    *result = (DiffResult){.expected = options->expected, .actual = options->actual};
    DiffJob job = {.options = options,
                   .context = context,
                   .arena = arena,
                   .result = result,
                   .expected.path = options->expected,
                   .actual.path = options->actual,
                   .progress_lock = PTHREAD_MUTEX_INITIALIZER};
    Status status = operands_list(&job.expected, &job.actual, options->update, arena, diagnostics);
    if (status == STATUS_OK && options->update)
        status = update_check(&job.expected, &job.actual, diagnostics);
    if (status == STATUS_OK) status = compare_and_report(&job, diagnostics);
    if (status == STATUS_OK && options->update) status = update(&job, diagnostics);
    /* Frames left by an earlier render must not pass for those of the latest. The check is itself a
     * comparison with the folder's own manifest, which needs no second one. */
    if (status == STATUS_OK && !options->update && !result->different_count &&
        operand_has_leftovers(&job.actual) && strcmp(options->expected, job.actual.manifest) != 0)
        status = check_manifest_is_current(&job, diagnostics);
    result->created = !job.expected.exists;
    operand_free(&job.expected);
    operand_free(&job.actual);
    return status == STATUS_OK && result->different_count && !options->update ? STATUS_DIFFERENT : status;
}
