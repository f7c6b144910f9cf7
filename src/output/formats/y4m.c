#include <inttypes.h>
#include <stdlib.h>

#include "base/math/fraction.h"
#include "base/memory.h"
#include "image/video/ycbcr.h"
#include "output/formats/animation.h"

typedef struct {
    Animation animation;
    int step;         /* frames of the whole sequence in one of the video */
    int chroma_block; /* 2 for 4:2:0, which every player takes, or 1 for 4:4:4 */
} Y4m;

static Status check_y4m(const Sequence *sequence, Pass pass, Diagnostics *diagnostics)
{
    (void)sequence;
    if (pass_bits(pass) == 8 || pass_channels(pass) == 1) return STATUS_OK;
    return diagnostics_fail(
        diagnostics, STATUS_BAD_INPUT,
        "--format y4m cannot hold the three 16-bit channels of the %s pass; leave it out of "
        "--pass, or use --format apng",
        PASS_NAMES[pass]);
}

static void write_header(Y4m *y4m)
{
    Animation *animation = &y4m->animation;
    ImageShape shape = animation->shape;
    Fraction rate = fraction_near(animation->sequence->fps / y4m->step, INT32_MAX);
    const char *layout = y4m->chroma_block == 2 ? "420jpeg" : "444";
    if (shape.channels == 1) layout = shape.depth == 16 ? "mono16" : "mono";
    Text header = {0};
    text_printf(&header, "YUV4MPEG2 W%d H%d F%" PRId64 ":%" PRId64 " Ip A1:1 C%s XCOLORRANGE=%s\n",
                shape.width, shape.height, rate.numerator, rate.denominator, layout,
                shape.channels == 1 ? "FULL" : "LIMITED");
    file_writer_add(&animation->file, header.bytes, header.length);
    text_free(&header);
}

static void *open_y4m(const Sequence *sequence, Pass pass, const JobContext *context,
                      Diagnostics *diagnostics)
{
    Animation animation;
    if (animation_open(&animation, sequence, pass, context, diagnostics) != STATUS_OK) return NULL;
    bool even = animation.shape.width % 2 == 0 && animation.shape.height % 2 == 0;
    Y4m *y4m = NEW(Y4m);
    *y4m = (Y4m){animation, y4m_frame_step(&sequence->frames), pass == PASS_COLOR && even ? 2 : 1};
    write_header(y4m);
    return y4m;
}

/* Y4M has the low byte of a 16-bit sample first. */
static void encode_grey(const Image *image, Text *encoded)
{
    text_append_bytes(encoded, image->samples, image_row_bytes(image->shape) * (size_t)image->shape.height);
    for (size_t i = 0; image->shape.depth == 16 && i < encoded->length; i += 2) {
        encoded->bytes[i] = (char)image->samples[i + 1];
        encoded->bytes[i + 1] = (char)image->samples[i];
    }
}

static void encode_color(const Image *image, int chroma_block, Text *encoded)
{
    size_t pixels = (size_t)image->shape.width * (size_t)image->shape.height;
    uint8_t *samples = memory_allocate(pixels, 1);
    for (int plane = 0; plane < PLANE_COUNT; plane++) {
        int block = plane == PLANE_LUMA ? 1 : chroma_block;
        KERNEL_PICK(ycbcr_plane)(image, (Plane)plane, block, samples);
        text_append_bytes(encoded, samples, pixels / (size_t)(block * block));
    }
    free(samples);
}

static void encode_frame(void *writer, int position, const Image *image, Text *encoded)
{
    (void)position;
    const Y4m *y4m = writer;
    if (image->shape.channels == 1)
        encode_grey(image, encoded);
    else
        encode_color(image, y4m->chroma_block, encoded);
}

static Status add_frame(void *writer, int position, const Image *image, const Text *encoded,
                        Diagnostics *diagnostics)
{
    (void)position, (void)image;
    static const char MARK[] = "FRAME\n";
    Y4m *y4m = writer;
    Animation *animation = &y4m->animation;
    frame_iterator_advance(&animation->iterator);
    for (int shown = 0; shown < animation->iterator.duration; shown += y4m->step) {
        file_writer_add(&animation->file, MARK, sizeof MARK - 1);
        file_writer_add(&animation->file, encoded->bytes, encoded->length);
    }
    return animation_check(animation, diagnostics);
}

static Status close_y4m(void *writer, Status status, Diagnostics *diagnostics)
{
    Y4m *y4m = writer;
    status = animation_close(&y4m->animation, status, diagnostics);
    free(y4m);
    return status;
}

const ContainerFormat Y4M_FORMAT = {.check = check_y4m,
                                    .open = open_y4m,
                                    .encode = encode_frame,
                                    .add = add_frame,
                                    .close = close_y4m,
                                    .file_name = animation_file_name};
