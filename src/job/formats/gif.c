#include "job/formats/animation.h"

#ifdef HAVE_CGIF

#include <cgif.h>
#include <stdlib.h>

#include "image/palette.h"
#include "scene/timing.h"
#include "sim/playback.h"

enum {
    SHORTEST_DELAY = 2, /* centiseconds; players stretch a shorter one to 10 */
    FRAMES_SURVEYED = 16,
    GREY_LEVELS = 256,
};

typedef struct {
    Animation animation;
    Palette *palette; /* NULL for a grey pass, whose samples are its entries */
    uint16_t *delays; /* by position, in centiseconds; 0 for a frame that is left out */
    CGIF *encoder;
} Gif;

static Status check_gif(const RenderPlan *plan, Pass pass, Diagnostics *diagnostics)
{
    if (renderer_shape(plan->renderer, pass).depth == 8) return STATUS_OK;
    return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                            "--format gif cannot hold the 16-bit %s pass; leave it out of --pass, or use "
                            "--format apng",
                            PASS_NAMES[pass]);
}

static bool lasts_long_enough(int frames, double fps)
{
    return floor_count(frames * 100 / fps) >= SHORTEST_DELAY;
}

/* Both ends are rounded from the start, so that the delays add up to the length. */
static uint16_t delay_between(int start, int end, double fps)
{
    int64_t delay = round_count(end * 100.0 / fps) - round_count(start * 100.0 / fps);
    return (uint16_t)floor_within((double)delay, SHORTEST_DELAY, UINT16_MAX);
}

/* A frame that would cut the one before it too short, or the end, gives that one its time. */
static uint16_t *plan_delays(const FrameSet *frames, double fps)
{
    int length = 0;
    Showing showing = showing_start(frames);
    for (int position = 0; position < frames->count; position++) {
        showing_advance(&showing);
        length += showing.span;
    }
    uint16_t *delays = NEW_ARRAY(uint16_t, frames->count);
    int kept = 0, kept_start = 0;
    showing = showing_start(frames);
    for (int position = 0, start = 0; position < frames->count; position++, start += showing.span) {
        showing_advance(&showing);
        if (!lasts_long_enough(start - kept_start, fps) || !lasts_long_enough(length - start, fps)) continue;
        delays[kept] = delay_between(kept_start, start, fps);
        kept = position;
        kept_start = start;
    }
    delays[kept] = delay_between(kept_start, length, fps);
    return delays;
}

/* Draws a spread of the frames ahead of the render, so that no frame has to be kept. NULL on failure. */
static Palette *survey_colors(const RenderPlan *plan, Pass pass, const JobContext *context,
                              Diagnostics *diagnostics)
{
    ColorTally *cells = NEW_ARRAY(ColorTally, PALETTE_CELL_COUNT);
    Playback *playback = playback_create(plan->scene, context->pool, context->stop);
    Image images[PASS_COUNT] = {0};
    images[pass] = image_create(renderer_shape(plan->renderer, pass));
    FrameSet sample = frame_set_sample(&plan->frames, FRAMES_SURVEYED);
    int frame = frame_set_next(&sample, -1);
    for (; frame < sample.total; frame = frame_set_next(&sample, frame)) {
        Snapshot *snapshot = playback_at(playback, scene_frame_time(plan->scene, frame), diagnostics);
        if (!snapshot) break;
        renderer_draw(plan->renderer, snapshot, images);
        palette_tally(cells, &images[pass]);
        snapshot_free(snapshot);
    }
    Palette *palette = frame == sample.total ? palette_choose(cells, context->pool) : NULL;
    frame_set_free(&sample);
    image_free(&images[pass]);
    playback_free(playback);
    free(cells);
    return palette;
}

/* The file keeps its first error, for animation_check. */
static int write_bytes(void *file, const uint8_t *bytes, const size_t count)
{
    file_writer_add(file, bytes, count);
    return 0;
}

static void start_encoder(Gif *gif)
{
    ImageShape shape = gif->animation.shape;
    int count = gif->palette ? gif->palette->count : GREY_LEVELS;
    uint8_t table[3 * GREY_LEVELS];
    for (int i = 0; i < 3 * count; i++)
        table[i] = (uint8_t)(gif->palette ? gif->palette->colors[i / 3] >> 8 * (i % 3) : i / 3);
    CGIF_Config config = {.pGlobalPalette = table,
                          .attrFlags =
                              CGIF_ATTR_IS_ANIMATED | (shape.channels == 4 ? CGIF_ATTR_HAS_TRANSPARENCY : 0),
                          .width = (uint16_t)shape.width,
                          .height = (uint16_t)shape.height,
                          .numGlobalPaletteEntries = (uint16_t)count,
                          .numLoops = CGIF_INFINITE_LOOP,
                          .pWriteFn = write_bytes,
                          .pContext = &gif->animation.file};
    gif->encoder = cgif_newgif(&config);
    if (!gif->encoder) memory_exhausted(0);
}

static Status close_gif(void *writer, Status status, Diagnostics *diagnostics)
{
    Gif *gif = writer;
    if (gif->encoder && cgif_close(gif->encoder) != CGIF_OK && status == STATUS_OK) memory_exhausted(0);
    status = animation_close(&gif->animation, status, diagnostics);
    free(gif->palette);
    free(gif->delays);
    free(gif);
    return status;
}

static void *open_gif(const RenderPlan *plan, Pass pass, const JobContext *context, Diagnostics *diagnostics)
{
    Animation animation;
    if (animation_open(&animation, plan, pass, context, diagnostics) != STATUS_OK) return NULL;
    Gif *gif = NEW(Gif);
    *gif = (Gif){.animation = animation, .delays = plan_delays(&plan->frames, plan->scene->fps)};
    if (animation.shape.channels > 1) {
        gif->palette = survey_colors(plan, pass, context, diagnostics);
        if (!gif->palette) {
            close_gif(gif, STATUS_FAILED, diagnostics);
            return NULL;
        }
    }
    start_encoder(gif);
    return gif;
}

static void encode_frame(void *writer, int position, const Image *image, Text *encoded)
{
    const Gif *gif = writer;
    if (!gif->delays[position]) return;
    size_t pixels = (size_t)image->shape.width * (size_t)image->shape.height;
    uint8_t *entries = gif->palette ? memory_allocate(pixels, 1) : NULL;
    if (entries) KERNEL_PICK(palette_dither)(gif->palette, image, entries);
    text_append_bytes(encoded, entries ? entries : image->samples, pixels);
    free(entries);
}

static Status add_frame(void *writer, int position, const Image *image, const Text *encoded,
                        Diagnostics *diagnostics)
{
    (void)image;
    Gif *gif = writer;
    if (!gif->delays[position]) return STATUS_OK;
    CGIF_FrameConfig frame = {.pImageData = (uint8_t *)encoded->bytes,
                              .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                              .delay = gif->delays[position]};
    if (gif->animation.shape.channels == 3) frame.genFlags |= CGIF_FRAME_GEN_USE_TRANSPARENCY;
    if (cgif_addframe(gif->encoder, &frame) != CGIF_OK) memory_exhausted(0);
    return animation_check(&gif->animation, diagnostics);
}

const SequenceFormat GIF_FORMAT = {.check = check_gif,
                                   .open = open_gif,
                                   .encode = encode_frame,
                                   .add = add_frame,
                                   .close = close_gif,
                                   .file_name = animation_file_name};

#else

static Status refuse_gif(const RenderPlan *plan, Pass pass, Diagnostics *diagnostics)
{
    (void)plan, (void)pass;
    return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                            "--format gif needs the cgif library, which this build lacks; run \"make setup\" "
                            "and build again, or use --format apng");
}

const SequenceFormat GIF_FORMAT = {.check = refuse_gif};

#endif
