#include "job/finished_frames.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/hash.h"
#include "image/png_read.h"

enum { RGBA = 4, FILE_OVERHEAD = 1 << 20 };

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

/* Packs an RGBA image down to its first `channels`. False if that would lose colour or transparency. */
static bool drop_channels(Image *image, int channels)
{
    size_t sample = (size_t)image->shape.depth / 8, kept = sample * (size_t)channels;
    size_t pixels = channels == RGBA ? 0 : (size_t)image->shape.width * (size_t)image->shape.height;
    for (size_t i = 0; i < pixels; i++) {
        const uint8_t *pixel = image->samples + i * sample * RGBA;
        if (pixel[3 * sample] != UINT8_MAX || pixel[RGBA * sample - 1] != UINT8_MAX) return false;
        if (channels == 1 && memcmp(pixel, pixel + sample, 2 * sample) != 0) return false;
        for (size_t byte = 0; byte < kept; byte++)
            image->samples[i * kept + byte] = pixel[byte];
    }
    image->shape.channels = channels;
    return true;
}

static bool holds_pixels(const Text *file, ImageShape shape, uint64_t pixel_hash)
{
    Image image = {0};
    Text problem = {0};
    PngLayout layout = shape.depth == 16 ? PNG_AS_RGBA_16 : PNG_AS_RGBA_8;
    bool holds = png_decode(text_string(file), file->length, layout, &image, &problem) &&
                 drop_channels(&image, shape.channels) && image_hash(&image) == pixel_hash;
    image_free(&image);
    text_free(&problem);
    return holds;
}

static bool file_is_intact(const RenderPlan *plan, const FrameRecord *record, Pass pass)
{
    ImageShape shape = renderer_shape(plan->renderer, pass);
    char *name = render_plan_file_name(plan, pass, (int)record->index);
    char *path = path_join(plan->options.folder, name);
    Text file = {0};
    size_t limit = 2 * image_row_bytes(shape) * (size_t)shape.height + FILE_OVERHEAD;
    bool intact = file_read(path, limit, &file) == 0 &&
                  (hash_bytes(text_string(&file), file.length) == record->file_hashes[pass] ||
                   holds_pixels(&file, shape, record->pixel_hashes[pass]));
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
