#include "output/formats/animation.h"

#ifdef HAVE_CGIF

#include <cgif.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/os/unchecked_malloc.h"
#include "image/png/picture_decode.h"
#include "image/video/palette.h"
#include "output/formats/spool.h"
#include "output/write.h"

enum { GREY_LEVELS = 256 };

/* The palette is known only after the last frame, so frames in colour wait in a spool, as PNG. A grey pass
 * needs neither: its samples are its palette indices. */
typedef struct {
    Animation animation;
    const JobContext *context;
    uint16_t *delays; /* by position, in centiseconds; 0 for a frame that is left out */
    CGIF *encoder;
    FILE *spool;
    HistogramBin *histogram;
    Swatches exact; /* the frames' colours, while they are few */
    pthread_mutex_t histogram_lock;
} Gif;

static Status check_gif(const Sequence *sequence, Pass pass, Diagnostics *diagnostics)
{
    (void)sequence;
    if (pass_bits(pass) == 8) return STATUS_OK;
    return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                            "--format gif cannot hold the 16-bit %s pass; leave it out of --pass, or use "
                            "--format apng",
                            PASS_NAMES[pass]);
}

/* The file keeps its first error, for animation_check. */
static int write_bytes(void *file, const uint8_t *bytes, const size_t count)
{
    file_writer_add(file, bytes, count);
    return 0;
}

/* `palette` is NULL for a grey pass. */
static void start_encoder(Gif *gif, const Palette *palette)
{
    ImageShape shape = gif->animation.shape;
    int count = palette ? palette->count : GREY_LEVELS;
    uint8_t table[3 * GREY_LEVELS];
    for (int i = 0; i < 3 * count; i++)
        table[i] = (uint8_t)(palette ? palette->colors[i / 3] >> 8 * (i % 3) : i / 3);
    CGIF_Config config = {.pGlobalPalette = table,
                          .attrFlags =
                              CGIF_ATTR_IS_ANIMATED | (shape.channels == 4 ? CGIF_ATTR_HAS_TRANSPARENCY : 0),
                          .width = (uint16_t)shape.width,
                          .height = (uint16_t)shape.height,
                          .numGlobalPaletteEntries = (uint16_t)count,
                          .numLoops = CGIF_INFINITE_LOOP,
                          .pWriteFn = write_bytes,
                          .pContext = &gif->animation.file};
    /* A GIF counts the repeats after the first play. One that has no count plays once. */
    int plays = gif->animation.sequence->plays;
    if (plays == 1) config.attrFlags |= CGIF_ATTR_NO_LOOP;
    if (plays > 1) config.numLoops = (uint16_t)(plays - 1);
#ifdef CGIF_GEN_KEEP_IDENT_FRAMES /* a cgif that has this flag merges equal frames without it */
    config.genFlags = CGIF_GEN_KEEP_IDENT_FRAMES;
#endif
    unchecked_malloc_begin();
    gif->encoder = cgif_newgif(&config);
    unchecked_malloc_end();
    if (!gif->encoder) memory_exhausted(0);
}

static Status write_indices(Gif *gif, int position, void *indices, Diagnostics *diagnostics)
{
    CGIF_FrameConfig frame = {
        .pImageData = indices, .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW, .delay = gif->delays[position]};
    if (gif->animation.shape.channels == 3) frame.genFlags |= CGIF_FRAME_GEN_USE_TRANSPARENCY;
    unchecked_malloc_begin();
    int result = cgif_addframe(gif->encoder, &frame);
    unchecked_malloc_end();
    if (result != CGIF_OK) memory_exhausted(0);
    return animation_check(&gif->animation, diagnostics);
}

static Status check_spool(const Gif *gif, int error, Diagnostics *diagnostics)
{
    return output_check_write(error, gif->animation.sequence->folder, gif->animation.name, diagnostics);
}

typedef struct {
    FILE *spool;
    const Palette *palette;
    uint8_t *indices;
    int error;
} Dithering;

static void dither_next_frame(void *context, size_t index)
{
    (void)index;
    Dithering *dithering = context;
    Text file = {0}, problem = {0};
    PngInfo info;
    Image image = {0};
    dithering->error = spool_next(dithering->spool, &file);
    if (!dithering->error && !(png_inspect(file.bytes, file.length, &info, &problem) &&
                               picture_decode(&file, &info, &image, &problem)))
        dithering->error = EIO;
    if (!dithering->error)
        (dithering->palette->exact ? palette_look_up : KERNEL_PICK(palette_dither))(
            dithering->palette, &image, dithering->indices);
    image_free(&image);
    text_free(&file);
    text_free(&problem);
}

/* Each frame is dithered on the pool while the one before it is written. */
static Status write_spooled_frames(Gif *gif, Diagnostics *diagnostics)
{
    ThreadPool *pool = gif->animation.pool;
    int count = gif->animation.sequence->frames.count, ready_position = -1;
    Palette *palette = gif->exact.overflowed ? palette_choose(gif->histogram, count, pool)
                                             : palette_of_swatches(&gif->exact);
    start_encoder(gif, palette);
    size_t pixels = (size_t)gif->animation.shape.width * (size_t)gif->animation.shape.height;
    Dithering next = {gif->spool, palette, memory_allocate(pixels, 1), spool_rewind(gif->spool)};
    uint8_t *ready = memory_allocate(pixels, 1);
    Status status = check_spool(gif, next.error, diagnostics);
    for (int position = 0; status == STATUS_OK && position <= count; position++) {
        if (position < count && !gif->delays[position]) continue;
        Batch batch;
        thread_pool_start(pool, &batch, position < count ? 1 : 0, dither_next_frame, &next);
        if (ready_position >= 0) status = write_indices(gif, ready_position, ready, diagnostics);
        thread_pool_finish(pool, &batch);
        if (status == STATUS_OK) status = check_spool(gif, next.error, diagnostics);
        if (job_is_stopped(gif->context)) status = STATUS_FAILED;
        if (position)
            job_report(gif->context, (Progress){.done = count, .total = count, .encoded = position});
        uint8_t *spare = ready;
        ready = next.indices;
        next.indices = spare;
        ready_position = position;
    }
    free(ready);
    free(next.indices);
    free(palette);
    return status;
}

static Status close_gif(void *writer, Status status, Diagnostics *diagnostics)
{
    Gif *gif = writer;
    if (gif->spool && status == STATUS_OK) status = write_spooled_frames(gif, diagnostics);
    if (gif->spool) (void)fclose(gif->spool);
    unchecked_malloc_begin();
    int result = gif->encoder ? cgif_close(gif->encoder) : CGIF_OK;
    unchecked_malloc_end();
    if (result != CGIF_OK && status == STATUS_OK) memory_exhausted(0);
    status = animation_close(&gif->animation, status, diagnostics);
    pthread_mutex_destroy(&gif->histogram_lock);
    free(gif->histogram);
    free(gif->delays);
    free(gif);
    return status;
}

static void *open_gif(const Sequence *sequence, Pass pass, const JobContext *context,
                      Diagnostics *diagnostics)
{
    Animation animation;
    if (animation_open(&animation, sequence, pass, context, diagnostics) != STATUS_OK) return NULL;
    Gif *gif = NEW(Gif);
    *gif = (Gif){
        .animation = animation, .context = context, .delays = gif_delays(&sequence->frames, sequence->fps)};
    pthread_mutex_init(&gif->histogram_lock, NULL);
    if (animation.shape.channels == 1) {
        start_encoder(gif, NULL);
        return gif;
    }
    gif->histogram = NEW_ARRAY(HistogramBin, PALETTE_BIN_COUNT);
    if (check_spool(gif, spool_open(sequence->folder, &gif->spool), diagnostics) == STATUS_OK) return gif;
    close_gif(gif, STATUS_FAILED, diagnostics);
    return NULL;
}

static void encode_frame(void *writer, int position, const Image *image, Text *encoded)
{
    Gif *gif = writer;
    if (gif->histogram) {
        pthread_mutex_lock(&gif->histogram_lock);
        palette_histogram_add(gif->histogram, image, position);
        swatches_add_image(&gif->exact, image);
        pthread_mutex_unlock(&gif->histogram_lock);
    }
    if (!gif->delays[position]) return;
    if (gif->spool)
        png_encode(image, PNG_HOLDS_DATA, PNG_COMPRESS_FAST, gif->animation.pool, encoded);
    else
        text_append_bytes(encoded, image->samples, (size_t)image->shape.width * (size_t)image->shape.height);
}

static Status add_frame(void *writer, int position, const Image *image, const Text *encoded,
                        Diagnostics *diagnostics)
{
    (void)image;
    Gif *gif = writer;
    if (!gif->delays[position]) return STATUS_OK;
    return gif->spool ? check_spool(gif, spool_add(gif->spool, encoded), diagnostics)
                      : write_indices(gif, position, encoded->bytes, diagnostics);
}

const ContainerFormat GIF_FORMAT = {.check = check_gif,
                                    .open = open_gif,
                                    .encode = encode_frame,
                                    .add = add_frame,
                                    .close = close_gif,
                                    .file_name = animation_file_name};

#else

static Status refuse_gif(const Sequence *sequence, Pass pass, Diagnostics *diagnostics)
{
    (void)sequence, (void)pass;
    return diagnostics_fail(diagnostics, STATUS_BAD_INPUT,
                            "--format gif needs the cgif library, which this build lacks; run \"make setup\" "
                            "and build again, or use --format apng");
}

const ContainerFormat GIF_FORMAT = {.check = refuse_gif};

#endif
