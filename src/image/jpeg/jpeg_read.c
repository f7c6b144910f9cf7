#include "image/jpeg/jpeg_read.h"

#include "image/refusal.h"

#ifdef HAVE_JPEG

#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

#include "base/memory.h"
#include "image/jpeg/exif.h"
#include "image/orientation.h"

#define CALLS(CALL)                                                                                          \
    CALL(jpeg_std_error)                                                                                     \
    CALL(jpeg_CreateDecompress)                                                                              \
    CALL(jpeg_mem_src)                                                                                       \
    CALL(jpeg_save_markers)                                                                                  \
    CALL(jpeg_read_header)                                                                                   \
    CALL(jpeg_start_decompress)                                                                              \
    CALL(jpeg_read_scanlines)                                                                                \
    CALL(jpeg_finish_decompress)                                                                             \
    CALL(jpeg_destroy_decompress)

#if JPEG_LIB_VERSION >= 80
#define ABI "8"
#elif JPEG_LIB_VERSION >= 70
#define ABI "7"
#else
#define ABI "62"
#endif

/* Each scan is a pass over the whole picture. Encoders write about ten. */
enum { SCAN_LIMIT = 100, MARKER_SCAN = 0xDA, MARKER_EXIF = JPEG_APP0 + 1 };

static SharedLibrary library = {.file = SHARED_LIBRARY_FILE("libjpeg", ABI), .version = "libjpeg-turbo 2.1"};
static struct {
    CALLS(SHARED_CALL_POINTER)
} jpeg;

static void load(void)
{
#define FIND(call) SHARED_CALL_FIND(library, jpeg, call)
    CALLS(FIND)
}

typedef struct {
    struct jpeg_decompress_struct file;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    bool past_header;
    Text *problem;
} Decoder;

static _Noreturn void on_error(j_common_ptr common)
{
    Decoder *decoder = common->client_data;
    char message[JMSG_LENGTH_MAX];
    common->err->format_message(common, message);
    int code = common->err->msg_code;
    if (code == JERR_OUT_OF_MEMORY) memory_exhausted(0);
    if (code == JERR_IMAGE_TOO_BIG)
        require_side_limit(decoder->file.image_width, decoder->file.image_height, decoder->problem);
    else if (code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED)
        text_append(decoder->problem, "is a lossless or 12-bit JPEG file, which is not read; save it as an "
                                      "ordinary JPEG, or as PNG");
    else
        (void)REFUSE_DAMAGED(decoder->problem, "JPEG", code == JWRN_JPEG_EOF ? "it is cut short" : message);
    longjmp(decoder->escape, 1);
}

/* libjpeg only warns of most damage, and makes up the pixels that are lost. A level below 0 is a warning. */
static void on_message(j_common_ptr common, int level)
{
    const Decoder *decoder = common->client_data;
    int code = common->err->msg_code;
    bool harmless = code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL ||
                    (code == JWRN_EXTRANEOUS_DATA && !decoder->past_header);
    if (level < 0 && !harmless) on_error(common);
}

/* Within a scan, 0xFF is followed only by 0 or a restart marker, so the others can be found undecoded. */
static bool check_scans(const struct jpeg_decompress_struct *file, Text *problem)
{
    const uint8_t *start = file->src->next_input_byte, *end = start + file->src->bytes_in_buffer;
    size_t blocks = 0, scans = 1;
    for (int i = 0; i < file->num_components; i++)
        blocks += (size_t)file->comp_info[i].width_in_blocks * file->comp_info[i].height_in_blocks;
    for (const uint8_t *at = start; (at = memchr(at, 0xFF, (size_t)(end - at))) && ++at < end;) {
        /* A block takes at least a bit, so that a few forged bytes cannot claim gigabytes. */
        if (*at == JPEG_EOI && (size_t)(at - start) >= blocks / 8) return true;
        if (*at == MARKER_SCAN && ++scans > SCAN_LIMIT)
            return REFUSE(problem, "is a JPEG file of more than %d scans, the limit; save it again",
                          SCAN_LIMIT);
    }
    return REFUSE_DAMAGED(problem, "JPEG", "it is cut short");
}

static bool check_header(const struct jpeg_decompress_struct *file, Text *problem)
{
    if (file->jpeg_color_space == JCS_CMYK || file->jpeg_color_space == JCS_YCCK)
        return REFUSE(problem, "is a CMYK JPEG file, whose colours depend on a printer; save it as RGB");
    /* Not every build of the library reads these. */
    if (file->arith_code || file->data_precision != 8)
        return REFUSE(problem, "is %s JPEG file, which is not read; save it as an ordinary JPEG, or as PNG",
                      file->arith_code ? "an arithmetic-coded" : "a 12-bit");
    return require_side_limit(file->image_width, file->image_height, problem) && check_scans(file, problem);
}

static void read_pixels(struct jpeg_decompress_struct *file, Image *image)
{
    int orientation = 0;
    for (jpeg_saved_marker_ptr marker = file->marker_list; marker && !orientation; marker = marker->next)
        orientation = exif_orientation(marker->data, marker->data_length);
    /* The choices for which every CPU and version of libjpeg-turbo gives the same samples. */
    file->dct_method = JDCT_ISLOW;
    file->do_fancy_upsampling = TRUE;
    file->do_block_smoothing = FALSE;
    file->out_color_space = JCS_EXT_RGBA;
    jpeg.jpeg_start_decompress(file);
    *image = image_create(image->shape);
    while (file->output_scanline < file->output_height)
        jpeg.jpeg_read_scanlines(file, &(JSAMPROW){image_row(image, (int)file->output_scanline)}, 1);
    jpeg.jpeg_finish_decompress(file);
    image_orient(image, orientation);
}

static bool try_reading(Decoder *decoder, const uint8_t *bytes, size_t count, bool with_pixels, Image *image)
{
    if (setjmp(decoder->escape)) return false;
    struct jpeg_decompress_struct *file = &decoder->file;
    jpeg.jpeg_CreateDecompress(file, JPEG_LIB_VERSION, sizeof *file);
    jpeg.jpeg_mem_src(file, bytes, count);
    jpeg.jpeg_save_markers(file, MARKER_EXIF, UINT16_MAX);
    jpeg.jpeg_read_header(file, TRUE);
    decoder->past_header = true;
    if (!check_header(file, decoder->problem)) return false;
    image->shape = (ImageShape){(int)file->image_width, (int)file->image_height, 4, 8};
    if (with_pixels) read_pixels(file, image);
    return true;
}

static bool read_file(const uint8_t *bytes, size_t count, bool with_pixels, Image *image, Text *problem)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!require_library(&library, "a JPEG", problem)) return false;
    Decoder decoder = {.file.client_data = &decoder, .problem = problem};
    decoder.file.err = jpeg.jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;
    bool valid = try_reading(&decoder, bytes, count, with_pixels, image);
    jpeg.jpeg_destroy_decompress(&decoder.file);
    if (!valid) image_free(image);
    return valid;
}

#else

static bool read_file(const uint8_t *bytes, size_t count, bool with_pixels, Image *image, Text *problem)
{
    (void)bytes, (void)count, (void)with_pixels, (void)image;
    return REFUSE_UNBUILT(problem, "a JPEG", "libjpeg-turbo");
}

#endif

bool jpeg_inspect(const uint8_t *bytes, size_t count, ImageShape *shape, Text *problem)
{
    Image image = {0};
    bool valid = read_file(bytes, count, false, &image, problem);
    *shape = image.shape;
    return valid;
}

bool jpeg_decode(const uint8_t *bytes, size_t count, Image *image, Text *problem)
{
    *image = (Image){0};
    return read_file(bytes, count, true, image, problem);
}
