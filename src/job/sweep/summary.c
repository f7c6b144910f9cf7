#include "job/sweep/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/os/file.h"
#include "base/os/job_context.h"
#include "base/text/count.h"
#include "base/text/escape.h"
#include "output/folder/listing.h"
#include "output/frame_name.h"
#include "output/manifest/manifest.h"
#include "output/metrics/metrics_write.h"
#include "output/write.h"
#include "report/contact_sheet.h"
#include "report/sweep_page.h"

int summary_run_index(const Summary *summary, int position)
{
    Shard shard = summary->sweep->options.shard;
    return shard.count ? shard.number - 1 + position * shard.count : position;
}

static void list_run(Summary *summary, int position, const char ***labels)
{
    const SweepPlan *plan = summary->sweep->plan;
    int index = summary_run_index(summary, position);
    RunParameters run = sweep_plan_parameters(plan, index);
    Text command = {0};
    run_parameters_command(&run, summary->sweep->command_start, &command);
    ResultRun *result = &summary->result.runs[position];
    *result = (ResultRun){.folder = memory_copy_string(run.folder),
                          .choices = NEW_ARRAY(int, plan->axis_count),
                          .command = text_take(&command)};
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        result->metrics[metric] = NAN;
    for (int axis = plan->axis_count - 1, rest = index; axis >= 0; axis--) {
        int count = plan->axes[axis].count, choice = summary->result.product ? rest % count : index;
        rest /= count;
        result->choices[axis] = choice;
        if (!labels[axis][choice])
            labels[axis][choice] = arena_adopt(&summary->arena, memory_copy_string(run.labels[axis]));
    }
    run_parameters_free(&run);
}

void summary_open(Summary *summary, const Sweep *sweep)
{
    const SweepPlan *plan = sweep->plan;
    Shard shard = sweep->options.shard;
    int count = plan->run_count;
    if (shard.count) count = count < shard.number ? 0 : (count - shard.number) / shard.count + 1;
    *summary = (Summary){.sweep = sweep};
    Arena *arena = &summary->arena;
    summary->result = (SweepResult){.scene_name = sweep->source->name,
                                    .piped_scene = sweep->piped ? &sweep->source->text : NULL,
                                    .picture_root = sweep_needs_stills(sweep) ? STILLS_FOLDER "/" : "",
                                    .prefix = pass_file_prefix(first_pass(sweep->options.passes)),
                                    .product = plan->product,
                                    .parameters = ARENA_ARRAY(arena, ResultParameter, plan->axis_count),
                                    .parameter_count = plan->axis_count,
                                    .runs = ARENA_ARRAY(arena, ResultRun, count),
                                    .run_count = count};
    const char ***labels = ARENA_ARRAY(arena, const char **, plan->axis_count);
    for (int axis = 0; axis < plan->axis_count; axis++) {
        int label_count = summary->result.product ? plan->axes[axis].count : plan->run_count;
        labels[axis] = ARENA_ARRAY(arena, const char *, label_count);
        summary->result.parameters[axis] =
            (ResultParameter){plan->axes[axis].path, labels[axis], label_count};
    }
    for (int position = 0; position < count; position++)
        list_run(summary, position, labels);
}

void summary_close(Summary *summary)
{
    for (int i = 0; i < summary->result.run_count; i++) {
        ResultRun *run = &summary->result.runs[i];
        free(run->folder);
        free(run->choices);
        free(run->command);
        free(run->message);
        free(run->frames);
    }
    arena_free(&summary->arena);
}

static void append_cell(Text *table, const char *string)
{
    text_append(table, ",");
    escape_csv_cell(table, string);
}

static void append_row(Text *table, const SweepResult *result, int index)
{
    const ResultRun *run = &result->runs[index];
    text_printf(table, "%d", index);
    for (int i = 0; i < result->parameter_count; i++)
        append_cell(table, result->parameters[i].labels[run->choices[i]]);
    append_cell(table, run->ok ? "ok" : "failed");
    append_cell(table, run->message);
    for (int metric = 0; metric < METRIC_COUNT; metric++) {
        text_append(table, ",");
        if (!isnan(run->metrics[metric])) text_append_double(table, run->metrics[metric]);
    }
    text_append(table, "\n");
}

static Status write_table(const SweepResult *result, const char *folder, Diagnostics *diagnostics)
{
    Text table = {0};
    text_append(&table, "run");
    for (int i = 0; i < result->parameter_count; i++)
        append_cell(&table, result->parameters[i].path);
    text_append(&table, ",status,message");
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        append_cell(&table, SWEEP_METRIC_NAMES[metric]);
    text_append(&table, "\n");
    for (int index = 0; index < result->run_count; index++)
        append_row(&table, result, index);
    Status status = output_write_file(folder, TABLE_FILE_NAME, &table, diagnostics);
    text_free(&table);
    return status;
}

Status summary_write(const Summary *summary, ThreadPool *pool, Diagnostics *diagnostics)
{
    char unfinished[] = "not run: the sweep stopped first";
    const char *folder = summary->sweep->options.folder;
    SweepResult result = summary->result;
    result.runs = memory_copy(result.runs, (size_t)result.run_count, sizeof *result.runs);
    for (int i = 0; i < result.run_count; i++)
        if (!result.runs[i].message) result.runs[i].message = unfinished;
    Status status = write_table(&result, folder, diagnostics);
    if (status == STATUS_OK) status = contact_sheet_write(&result, folder, pool, diagnostics);
    if (status == STATUS_OK) status = sweep_page_write(&result, folder, pool, diagnostics);
    free(result.runs);
    return status;
}

typedef struct {
    const Summary *summary;
    char *first;
    int count;
} Leftovers;

static bool has_file(const char *folder, const char *run, const char *name)
{
    char *path = string_format("%s/%s/%s", folder, run, name);
    bool found = access(path, F_OK) == 0;
    free(path);
    return found;
}

static bool is_left_over(const Summary *summary, const char *name)
{
    const char *rest = name, *folder = summary->sweep->options.folder;
    int index;
    if (!count_read(&rest, "run_", &index) || *rest) return false;
    if (index >= summary->result.run_count || strcmp(name, summary->result.runs[index].folder) != 0)
        return true;
    const ResultRun *run = &summary->result.runs[index];
    if (run->ok) return summary->sweep->sim_only && has_file(folder, name, MANIFEST_FILE_NAME);
    return has_file(folder, name, METRICS_FILE_NAME);
}

static void count_leftover(void *context, const char *name)
{
    Leftovers *leftovers = context;
    if (is_left_over(leftovers->summary, name) && leftovers->count++ == 0)
        leftovers->first = memory_copy_string(name);
}

/* They are the user's to delete. */
static void warn_of_leftovers(const Summary *summary, Diagnostics *diagnostics)
{
    const char *folder = summary->sweep->options.folder;
    Leftovers leftovers = {.summary = summary};
    output_folder_visit(folder, "run_", count_leftover, &leftovers);
    if (leftovers.count)
        diagnostics_add(diagnostics, SEVERITY_WARNING, (TextLocation){.file = folder},
                        "an earlier sweep's files remain in %d run folder%s, starting with %s; the summaries "
                        "leave them out, and you may delete them",
                        leftovers.count, leftovers.count == 1 ? "" : "s", leftovers.first);
    free(leftovers.first);
}

static void name_failure(const SweepResult *result, const ResultRun *run, Diagnostics *diagnostics)
{
    Text values = {0};
    for (int i = 0; i < result->parameter_count; i++)
        text_printf(&values, "%s%s=%s", i ? ", " : "", result->parameters[i].path,
                    result->parameters[i].labels[run->choices[i]]);
    diagnostics_add(diagnostics, SEVERITY_ERROR, (TextLocation){.file = run->folder}, "with %s: %s",
                    text_string(&values), run->message);
    text_free(&values);
}

Status summary_report(const Summary *summary, Diagnostics *diagnostics)
{
    const SweepResult *result = &summary->result;
    if (!summary->sweep->options.shard.count) warn_of_leftovers(summary, diagnostics);
    int failed = 0, unfinished = 0;
    for (int i = 0; i < result->run_count; i++) {
        const ResultRun *run = &result->runs[i];
        unfinished += !run->message;
        if (run->ok || !run->message) continue;
        failed++;
        name_failure(result, run, diagnostics);
    }
    if (unfinished)
        return diagnostics_fail(
            diagnostics, STATUS_DIFFERENT,
            "stopped with %d of %d runs failed and %d not run; --resume goes on from here", failed,
            result->run_count, unfinished);
    if (!failed) return STATUS_OK;
    return diagnostics_fail(diagnostics, STATUS_DIFFERENT, "%d of %d runs failed in %s", failed,
                            result->run_count, summary->sweep->options.folder);
}
