#include "image/webp/webp_read.h"

#include "image/refusal.h"

#ifdef HAVE_WEBP

#include <pthread.h>
#include <webp/decode.h>

#include "image/stored_number.h"

#define CALLS(CALL) CALL(WebPGetFeaturesInternal) CALL(WebPInitDecoderConfigInternal) CALL(WebPDecode)

enum { RIFF_HEADER_BYTES = 8 };

static SharedLibrary library = {.file = SHARED_LIBRARY_FILE("libwebp", "7"), .version = "libwebp 1.0"};
static struct {
    CALLS(SHARED_CALL_POINTER)
} webp;

static void load(void)
{
#define FIND(call) SHARED_CALL_FIND(library, webp, call)
    CALLS(FIND)
}

bool webp_inspect(const uint8_t *bytes, size_t count, ImageShape *shape, Text *problem)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!require_library(&library, "a WebP", problem)) return false;
    if (count < RIFF_HEADER_BYTES || stored_bits(bytes + 4, 4, false) > count - RIFF_HEADER_BYTES)
        return REFUSE_DAMAGED(problem, "WebP", "it is cut short");
    WebPBitstreamFeatures features;
    if (webp.WebPGetFeaturesInternal(bytes, count, &features, WEBP_DECODER_ABI_VERSION) != VP8_STATUS_OK)
        return REFUSE_DAMAGED(problem, "WebP", "its header is invalid");
    if (features.has_animation)
        return REFUSE(problem, "is an animated WebP file, which is not read; save it as a still picture");
    *shape = (ImageShape){features.width, features.height, 4, 8};
    return require_side_limit((size_t)features.width, (size_t)features.height, problem);
}

/* The format defines every sample of Y, Cb and Cr. The default options, smooth upsampling and no dither, turn
 * them into RGB in whole numbers. */
bool webp_decode(const uint8_t *bytes, size_t count, Image *image, Text *problem)
{
    *image = (Image){0};
    ImageShape shape;
    if (!webp_inspect(bytes, count, &shape, problem)) return false;
    WebPDecoderConfig config = {0};
    webp.WebPInitDecoderConfigInternal(&config, WEBP_DECODER_ABI_VERSION);
    *image = image_create(shape);
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = (WebPRGBABuffer){image->samples, (int)image_row_bytes(shape),
                                            image_row_bytes(shape) * (size_t)shape.height};
    VP8StatusCode status = webp.WebPDecode(bytes, count, &config);
    if (status == VP8_STATUS_OK) return true;
    image_free(image);
    if (status == VP8_STATUS_OUT_OF_MEMORY)
        return REFUSE(problem,
                      "is a damaged WebP file, or too large for the free memory; save it again, or smaller");
    return REFUSE_DAMAGED(problem, "WebP", "its pixels do not decode");
}

#else

bool webp_inspect(const uint8_t *bytes, size_t count, ImageShape *shape, Text *problem)
{
    (void)bytes, (void)count, (void)shape;
    return REFUSE_UNBUILT(problem, "a WebP", "libwebp");
}

bool webp_decode(const uint8_t *bytes, size_t count, Image *image, Text *problem)
{
    *image = (Image){0};
    return webp_inspect(bytes, count, &image->shape, problem);
}

#endif
