#include "job/render/finished_frames.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "image/compare/hash_match.h"
#include "image/frame_decode.h"
#include "output/frame_name.h"

enum { FILE_OVERHEAD = 1 << 20 };

FinishedFrames finished_frames_create(const RenderPlan *plan)
{
    int total = plan->frames.total;
    return (FinishedFrames){plan, NEW_ARRAY(bool, total), NEW_ARRAY(FrameRecord, total)};
}

void finished_frames_free(FinishedFrames *finished)
{
    free(finished->present);
    free(finished->records);
}

void finished_frames_add(FinishedFrames *finished, const FrameRecord *record)
{
    if (!frame_set_holds(&finished->plan->frames, (int)record->index)) return;
    finished->present[record->index] = true;
    finished->records[record->index] = *record;
}

void finished_frames_add_manifest(FinishedFrames *finished, ManifestReader *manifest)
{
    for (const ManifestFrame *frame; (frame = manifest_next(manifest));)
        finished_frames_add(finished, &frame->record);
}

static bool holds_pixels(const Text *file, uint64_t pixel_hash)
{
    PngInfo info;
    Image image = {0};
    Text problem = {0};
    bool holds = frame_inspect(file, &info, &problem) && frame_decode(file, &info, &image, &problem) &&
                 image_matches_hash(&image, pixel_hash);
    image_free(&image);
    text_free(&problem);
    return holds;
}

static bool file_is_intact(const RenderPlan *plan, const FrameRecord *record, Pass pass)
{
    ImageShape shape = plan->sequence.shapes[pass];
    char *name = frame_file_name(plan->options.format, pass, (int)record->index, plan->frames.total);
    char *path = path_join(plan->options.folder, name);
    Text file = {0};
    size_t limit = 2 * image_row_bytes(shape) * (size_t)shape.height + FILE_OVERHEAD;
    bool intact = file_read(path, limit, &file) == 0 &&
                  (hash_bytes(text_string(&file), file.length) == record->file_hashes[pass] ||
                   holds_pixels(&file, record->pixel_hashes[pass]));
    text_free(&file);
    free(path);
    free(name);
    return intact;
}

typedef struct {
    FinishedFrames *finished;
    const JobContext *context;
} Verification;

static void verify_frame(void *argument, size_t frame)
{
    const Verification *verification = argument;
    const FinishedFrames *finished = verification->finished;
    for (int pass = 0; finished->present[frame] && pass < PASS_COUNT; pass++)
        if (finished->plan->options.passes[pass])
            finished->present[frame] = !job_is_stopped(verification->context) &&
                                       file_is_intact(finished->plan, &finished->records[frame], (Pass)pass);
}

void finished_frames_verify(FinishedFrames *finished, const JobContext *context)
{
    if (finished->plan->options.format == FORMAT_NONE) return;
    Verification verification = {finished, context};
    thread_pool_run(context->pool, (size_t)finished->plan->frames.total, verify_frame, &verification);
}
