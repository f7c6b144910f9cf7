#include "job/render/render_files.h"

#include <stdlib.h>
#include <string.h>

#include "job/render/sheet_files.h"
#include "output/formats/animation.h"
#include "output/formats/container_writers.h"
#include "output/formats/sheet_layout.h"
#include "output/frame_name.h"
#include "output/manifest/manifest.h"
#include "output/metrics/metrics_write.h"
#include "report/preview_page.h"

static FileKind frame_kind(const RenderPlan *plan)
{
    return plan->options.format == FORMAT_EXR ? FILE_EXR : FILE_PNG;
}

/* A listed frame is drawn again even if it is damaged. */
static void list_frames(const RenderPlan *plan, Pass pass, const WrittenFiles *written, JobFiles *files)
{
    for (int frame = 0; frame < plan->frames.total; frame++) {
        if (!frame_set_holds(&plan->frames, frame)) continue;
        char *name = frame_file_name(plan->options.format, pass, frame, plan->frames.total);
        job_files_write(files, plan->options.folder, name,
                        written_files_lists(written, name) ? FILE_ANY : frame_kind(plan));
        free(name);
    }
}

/* Nothing lists them, but an earlier render of the run vouches for them. */
static void list_stills(const RenderPlan *plan, const WrittenFiles *written, JobFiles *files)
{
    for (int frame = 0; frame < plan->stills.total; frame++) {
        if (!frame_set_holds(&plan->stills, frame)) continue;
        char *name = frame_file_name(FORMAT_PNG, first_pass(plan->options.passes), frame, plan->frames.total);
        job_files_write(files, plan->options.stills_folder, name,
                        written->files.count ? FILE_PICTURE : FILE_PNG);
        free(name);
    }
}

/* 0 where the frames cannot fit, which the format's own check refuses. */
static int count_pages(const RenderPlan *plan)
{
    if (plan->options.sheet.trim) return plan->trimmed_pages ? plan->trimmed_pages : 1;
    SheetLayout layout = sheet_layout(&plan->sequence);
    return layout.rows > 0 ? layout.pages : 0;
}

static void list_animation(const RenderPlan *plan, Pass pass, const WrittenFiles *written, JobFiles *files)
{
    static const FileKind KINDS[FORMAT_COUNT] = {
        [FORMAT_APNG] = FILE_APNG, [FORMAT_GIF] = FILE_GIF, [FORMAT_Y4M] = FILE_Y4M};
    char *name = animation_file_name(&plan->sequence, pass, 0);
    job_files_write(files, plan->options.folder, name,
                    written_files_lists(written, name) ? FILE_PICTURE : KINDS[plan->options.format]);
    free(name);
}

static void list_pictures(const RenderPlan *plan, const WrittenFiles *written, JobFiles *files)
{
    const RenderOptions *options = &plan->options;
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        if (!options->passes[pass] || options->format == FORMAT_NONE) continue;
        if (format_is_numbered(options->format))
            list_frames(plan, (Pass)pass, written, files);
        else if (options->format != FORMAT_SHEET)
            list_animation(plan, (Pass)pass, written, files);
    }
    if (options->format == FORMAT_SHEET)
        sheet_files_list(options->passes, count_pages(plan), options->sheet.godot, written, files);
    list_stills(plan, written, files);
}

/* Past the sequence's end, or with another width of number. Only a whole sequence makes frames stale, and
 * only those of its own format. */
static bool is_stale_frame(const RenderPlan *plan, Pass pass, const char *name)
{
    int frame = frame_of_file_name(pass, name);
    if (frame == NO_INDEX || !strstr(name, frame_extension(plan->options.format)) ||
        plan->options.shard.count || plan->frames.count != plan->frames.total)
        return false;
    char *current = frame_file_name(plan->options.format, pass, frame, plan->frames.total);
    bool stale = frame >= plan->frames.total || strcmp(name, current) != 0;
    free(current);
    return stale;
}

/* Only a picture's own name counts, so an edited manifest can reach no other file. */
static void list_stale(const RenderPlan *plan, const WrittenFiles *written, JobFiles *files)
{
    const RenderOptions *options = &plan->options;
    if (options->format == FORMAT_SHEET)
        sheet_files_list_stale(options->passes, count_pages(plan), options->sheet.godot, written, files);
    for (size_t i = 0; format_is_numbered(options->format) && i < written->files.capacity; i++) {
        const char *name = written->files.entries[i].key;
        const WrittenFile *file = written->files.entries[i].value;
        for (int pass = 0; name && pass < PASS_COUNT; pass++)
            if (options->passes[pass] && is_stale_frame(plan, (Pass)pass, name))
                job_files_delete_if_kind(files, written->folder, name,
                                         file->in_manifest ? FILE_PICTURE : frame_kind(plan));
    }
}

/* These are the same for any scene. */
static void list_documents(const RenderOptions *options, JobFiles *files)
{
    char *manifest = manifest_name(options->shard);
    job_files_write(files, options->folder, manifest, FILE_MANIFEST);
    free(manifest);
    if (options->metrics) job_files_write(files, options->folder, METRICS_FILE_NAME, FILE_METRICS);
    if (options->preview != PREVIEW_NONE) job_files_write(files, options->folder, "index.html", FILE_PAGE);
    if (options->preview == PREVIEW_LIVE)
        job_files_write(files, options->folder, PREVIEW_SCRIPT_NAME, FILE_PREVIEW_SCRIPT);
}

void render_files_list(const RenderPlan *plan, const WrittenFiles *written, bool draws, JobFiles *files)
{
    job_files_read_scene(files, plan->scene);
    list_documents(&plan->options, files);
    if (draws) list_pictures(plan, written, files);
    list_stale(plan, written, files);
}

Status render_files_check(const RenderPlan *plan, bool draws, WrittenFiles *written, Diagnostics *diagnostics)
{
    JobFiles files = {0};
    written_files_read(written, plan->options.folder, plan->options.shard);
    render_files_list(plan, written, draws, &files);
    return job_files_check(&files, ANOTHER_FOLDER, diagnostics);
}

Status render_files_check_ahead(const Scene *scene, const RenderOptions *options, Diagnostics *diagnostics)
{
    RenderPlan plan = {0};
    WrittenFiles written;
    JobFiles files = {0};
    Diagnostics ignored = {0}; /* the render will say what is wrong with its plan */
    written_files_read(&written, options->folder, options->shard);
    if (scene && render_plan_outline(scene, options, &plan, &ignored) == STATUS_OK)
        render_files_list(&plan, &written, true, &files);
    else
        list_documents(options, &files);
    diagnostics_free(&ignored);
    written_files_free(&written);
    render_plan_free(&plan);
    return job_files_check(&files, ANOTHER_FOLDER, diagnostics);
}

Status render_files_add_frame(const RenderPlan *plan, int frame, int position, WrittenFiles *written,
                              Diagnostics *diagnostics)
{
    const RenderOptions *options = &plan->options;
    if (options->streamed || options->sheet.trim ||
        (!format_is_numbered(options->format) && options->format != FORMAT_SHEET))
        return STATUS_OK;
    Status status = STATUS_OK;
    for (int pass = 0; status == STATUS_OK && pass < PASS_COUNT; pass++) {
        if (!options->passes[pass]) continue;
        char *name = sequence_file_name(&plan->sequence, (Pass)pass, frame, position);
        status = written_files_add(written, name, diagnostics);
        free(name);
    }
    return status;
}

void render_files_end(const RenderPlan *plan, WrittenFiles *written, bool complete, Diagnostics *diagnostics)
{
    JobFiles stale = {0};
    if (complete) list_stale(plan, written, &stale);
    job_files_remove(&stale, diagnostics);
    written_files_end(written, complete);
}
