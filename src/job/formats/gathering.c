#include "job/formats/gathering.h"

#include "job/formats/animation.h"
#include "job/formats/sheet.h"

static const SequenceFormat *const FORMATS[FORMAT_COUNT] = {
    [FORMAT_SHEET] = &SHEET_FORMAT,
    [FORMAT_APNG] = &APNG_FORMAT,
    [FORMAT_GIF] = &GIF_FORMAT,
    [FORMAT_Y4M] = &Y4M_FORMAT,
};

const SequenceFormat *sequence_format_of(Format format) { return FORMATS[format]; }

Status gathering_check(const RenderPlan *plan, Diagnostics *diagnostics)
{
    const RenderOptions *options = &plan->options;
    const SequenceFormat *format = FORMATS[options->format];
    if (!format) return STATUS_OK;
    if (options->shard.count)
        return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                                "--shard cannot share out --format %s, which gathers all frames together; "
                                "leave out --shard, or use --format png",
                                FORMAT_NAMES[options->format]);
    Status status = STATUS_OK;
    for (int pass = 0; status == STATUS_OK && format->check && pass < PASS_COUNT; pass++)
        if (options->passes[pass]) status = format->check(plan, (Pass)pass, diagnostics);
    return status;
}

Status gathering_open(Gathering *gathering, const RenderPlan *plan, const JobContext *context,
                      Diagnostics *diagnostics)
{
    *gathering = (Gathering){.format = FORMATS[plan->options.format]};
    for (int pass = 0; gathering->format && pass < PASS_COUNT; pass++) {
        if (!plan->options.passes[pass]) continue;
        gathering->writers[pass] = gathering->format->open(plan, (Pass)pass, context, diagnostics);
        if (!gathering->writers[pass]) return STATUS_FAILED;
    }
    return STATUS_OK;
}

void gathering_encode(const Gathering *gathering, Frame *frame, Pass pass)
{
    void *writer = gathering->writers[pass];
    if (writer && !gathering->format->encode) return;
    if (writer)
        gathering->format->encode(writer, frame->position, &frame->images[pass], &frame->encoded[pass]);
    image_free(&frame->images[pass]); /* now, so that this thread's next frame reuses the memory */
}

Status gathering_add(const Gathering *gathering, const Frame *frame, Diagnostics *diagnostics)
{
    Status status = STATUS_OK;
    for (int pass = 0; status == STATUS_OK && pass < PASS_COUNT; pass++) {
        if (!gathering->writers[pass]) continue;
        const Image *image = gathering->format->encode ? NULL : &frame->images[pass];
        status = gathering->format->add(gathering->writers[pass], frame->position, image,
                                        &frame->encoded[pass], diagnostics);
    }
    return status;
}

Status gathering_close(Gathering *gathering, Status status, Diagnostics *diagnostics)
{
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (gathering->writers[pass])
            status = gathering->format->close(gathering->writers[pass], status, diagnostics);
    return status;
}
