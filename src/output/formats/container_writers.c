#include "output/formats/container_writers.h"

#include "output/formats/animation.h"
#include "output/formats/sheet.h"
#include "output/frame_name.h"

static const ContainerFormat *const FORMATS[FORMAT_COUNT] = {
    [FORMAT_SHEET] = &SHEET_FORMAT,
    [FORMAT_APNG] = &APNG_FORMAT,
    [FORMAT_GIF] = &GIF_FORMAT,
    [FORMAT_Y4M] = &Y4M_FORMAT,
};

const ContainerFormat *container_format_of(Format format) { return FORMATS[format]; }

char *sequence_file_name(const Sequence *sequence, Pass pass, int frame, int position)
{
    const ContainerFormat *format = FORMATS[sequence->format];
    return format ? format->file_name(sequence, pass, position)
                  : frame_file_name(sequence->format, pass, frame, sequence->frames.total);
}

Status container_format_check(const Sequence *sequence, Shard shard, Diagnostics *diagnostics)
{
    const ContainerFormat *format = FORMATS[sequence->format];
    if (!format) return STATUS_OK;
    if (shard.count)
        return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                                "--shard cannot share out --format %s, which gathers all frames together; "
                                "leave out --shard, or use --format png",
                                FORMAT_NAMES[sequence->format]);
    Status status = STATUS_OK;
    for (int pass = 0; status == STATUS_OK && format->check && pass < PASS_COUNT; pass++)
        if (sequence->passes[pass]) status = format->check(sequence, (Pass)pass, diagnostics);
    return status;
}

Status container_writers_open(ContainerWriters *containers, const Sequence *sequence,
                              const JobContext *context, Diagnostics *diagnostics)
{
    *containers = (ContainerWriters){.format = FORMATS[sequence->format]};
    for (int pass = 0; containers->format && pass < PASS_COUNT; pass++) {
        if (!sequence->passes[pass]) continue;
        containers->writers[pass] = containers->format->open(sequence, (Pass)pass, context, diagnostics);
        if (!containers->writers[pass]) return STATUS_FAILED;
    }
    return STATUS_OK;
}

void container_writers_encode(const ContainerWriters *containers, Pass pass, int position, Image *image,
                              Text *encoded)
{
    void *writer = containers->writers[pass];
    if (writer && !containers->format->encode) return;
    if (writer) containers->format->encode(writer, position, image, encoded);
    image_free(image); /* now, so that this thread's next frame reuses the memory */
}

Status container_writers_add(const ContainerWriters *containers, int position, const Image images[PASS_COUNT],
                             const Text encoded[PASS_COUNT], Diagnostics *diagnostics)
{
    Status status = STATUS_OK;
    for (int pass = 0; status == STATUS_OK && pass < PASS_COUNT; pass++) {
        if (!containers->writers[pass]) continue;
        const Image *image = containers->format->encode ? NULL : &images[pass];
        status =
            containers->format->add(containers->writers[pass], position, image, &encoded[pass], diagnostics);
    }
    return status;
}

Status container_writers_close(ContainerWriters *containers, Status status, Diagnostics *diagnostics)
{
    for (int pass = 0; pass < PASS_COUNT; pass++)
        if (containers->writers[pass])
            status = containers->format->close(containers->writers[pass], status, diagnostics);
    return status;
}
