#include "image/radiance/radiance_read.h"

#include "image/refusal.h"

#ifdef HAVE_HDR

#include <limits.h>
#include <pthread.h>
#include <stb_image.h>
#include <string.h>

#define CALLS(CALL) CALL(stbi_info_from_memory) CALL(stbi_loadf_from_callbacks)

/* The longest run has 127 pixels in 8 bytes. */
enum { PIXEL_BYTES = 4, MAX_PIXELS_PER_BYTE = 16, LONGEST_RUN = 0xFF };

static SharedLibrary library = {.file = SHARED_LIBRARY_FILE("libstb", "0"), .version = "libstb"};
static struct {
    CALLS(SHARED_CALL_POINTER)
} stb;

static void load(void)
{
#define FIND(call) SHARED_CALL_FIND(library, stb, call)
    CALLS(FIND)
}

bool radiance_inspect(const uint8_t *bytes, size_t count, ImageShape *shape, Text *problem)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!require_library(&library, "a Radiance HDR", problem)) return false;
    *shape = (ImageShape){.channels = 3, .depth = IMAGE_FLOAT_DEPTH};
    if (!stb.stbi_info_from_memory(bytes, count < INT_MAX ? (int)count : INT_MAX, &shape->width,
                                   &shape->height, NULL) ||
        shape->width < 1 || shape->height < 1)
        return REFUSE(
            problem,
            "is a damaged Radiance HDR file, or is not in RGBE with its rows from the top; save it again");
    size_t width = (size_t)shape->width, height = (size_t)shape->height;
    return require_side_limit(width, height, problem) &&
           (width * height / MAX_PIXELS_PER_BYTE <= count ||
            REFUSE_DAMAGED(problem, "Radiance HDR", "it is cut short"));
}

typedef struct {
    const uint8_t *next;
    size_t left;
    bool cut_short;
} Stream;

/* stb_image does not notice the end of a file: it reads zeros there, which are runs that never fill a row. So
 * the end is noted here, and is followed by runs that do. It reads ahead, except for the rest of a pixel. */
static int read_stream(void *user, char *buffer, int wanted)
{
    Stream *stream = user;
    size_t count = (size_t)wanted;
    if (count > stream->left && (!stream->left || wanted <= PIXEL_BYTES)) {
        stream->cut_short = true;
        memset(buffer, LONGEST_RUN, count);
        return wanted;
    }
    if (count > stream->left) count = stream->left;
    memcpy(buffer, stream->next, count);
    stream->next += count;
    stream->left -= count;
    return (int)count;
}

static int is_at_end(void *user) { return ((const Stream *)user)->cut_short; }

bool radiance_decode(const uint8_t *bytes, size_t count, Image *image, Text *problem)
{
    *image = (Image){0};
    ImageShape shape;
    if (!radiance_inspect(bytes, count, &shape, problem)) return false;
    Stream stream = {bytes, count, false};
    stbi_io_callbacks callbacks = {.read = read_stream, .eof = is_at_end}; /* this format skips nothing */
    float *samples =
        stb.stbi_loadf_from_callbacks(&callbacks, &stream, &shape.width, &shape.height, NULL, shape.channels);
    *image = (Image){shape, (uint8_t *)samples};
    if (samples && !stream.cut_short) return true;
    image_free(image);
    return REFUSE_DAMAGED(problem, "Radiance HDR",
                          stream.cut_short ? "it is cut short" : "its pixels do not decode");
}

#else

bool radiance_inspect(const uint8_t *bytes, size_t count, ImageShape *shape, Text *problem)
{
    (void)bytes, (void)count, (void)shape;
    return REFUSE_UNBUILT(problem, "a Radiance HDR", "libstb");
}

bool radiance_decode(const uint8_t *bytes, size_t count, Image *image, Text *problem)
{
    *image = (Image){0};
    return radiance_inspect(bytes, count, &image->shape, problem);
}

#endif
