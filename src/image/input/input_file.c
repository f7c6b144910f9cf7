#include "image/input/input_file.h"

#include "image/exr/exr_read.h"
#include "image/jpeg/jpeg_read.h"
#include "image/npy/npy_read.h"
#include "image/png/png_chunks.h"
#include "image/png/png_read.h"
#include "image/radiance/radiance_read.h"
#include "image/raw/raw_read.h"
#include "image/refusal.h"
#include "image/tiff/tiff_read.h"
#include "image/webp/webp_read.h"

static bool check_use(InputKind kind, InputUse use, Text *problem)
{
    static const char *const RULES[] = {[INPUT_AS_PICTURE] = "a picture must be a " PICTURE_FORMATS " file",
                                        [INPUT_AS_BACKGROUND] =
                                            "a picture must be a " BACKGROUND_FORMATS " file",
                                        [INPUT_AS_MAP] = "a map must be a " MAP_FORMATS " (.r16, .raw) file"};
    if (kind.format == INPUT_OTHER)
        return REFUSE(problem, "is %s; %s", kind.noun ? kind.noun : "in a format that is not read",
                      RULES[use]);
    bool is_sky = kind.format == INPUT_RADIANCE || kind.format == INPUT_EXR,
         is_map = kind.format >= INPUT_EXR;
    if ((!is_sky && !is_map) || (is_sky && use == INPUT_AS_BACKGROUND) || (is_map && use == INPUT_AS_MAP))
        return true;
    return REFUSE(problem, "is %s, which is read only as a %s; %s", kind.noun,
                  !is_sky  ? "map"
                  : is_map ? "sky or a map"
                           : "sky",
                  RULES[use]);
}

/* Its floats take 1.5 GiB while it is read. */
static bool check_sky_size(ImageShape shape, Text *problem)
{
    enum { HEIGHT_LIMIT = IMAGE_SIDE_LIMIT / 2 };
    return shape.height <= HEIGHT_LIMIT ||
           REFUSE(problem, "is %dx%d pixels, and the limit for a sky is %dx%d; scale it down", shape.width,
                  shape.height, IMAGE_SIDE_LIMIT, HEIGHT_LIMIT);
}

static bool inspect_png(const InputFile *file, ImageShape *shape, Text *problem)
{
    PngInfo info;
    if (!png_inspect(file->bytes, file->count, &info, problem)) return false;
    *shape = (ImageShape){info.width, info.height, 4, info.depth};
    return true;
}

static bool inspect_tiff(InputFile *file, ImageShape *shape, Text *problem)
{
    TiffInfo info;
    if (!tiff_inspect(file->bytes, file->count, &info, problem)) return false;
    *shape = info.shape;
    file->holds_values = info.shape.depth == IMAGE_FLOAT_DEPTH;
    file->lowest = info.lowest;
    file->highest = info.highest;
    return true;
}

static bool inspect_contents(InputFile *file, ImageShape *shape, Text *problem)
{
    switch (file->kind.format) {
    case INPUT_PNG: return inspect_png(file, shape, problem);
    case INPUT_JPEG: return jpeg_inspect(file->bytes, file->count, shape, problem);
    case INPUT_WEBP: return webp_inspect(file->bytes, file->count, shape, problem);
    case INPUT_TIFF: return inspect_tiff(file, shape, problem);
    case INPUT_RAW: return raw_inspect(file->count, shape, problem);
    default: break;
    }
    file->holds_values = true;
    if (file->kind.format == INPUT_EXR) return exr_inspect(file->bytes, file->count, shape, problem);
    return file->kind.format == INPUT_NPY || radiance_inspect(file->bytes, file->count, shape, problem);
}

bool input_inspect(const char *name, const void *bytes, size_t count, InputUse use, InputFile *file,
                   Text *problem)
{
    *file = (InputFile){.bytes = bytes, .count = count, .kind = input_kind(name, bytes, count)};
    ImageShape shape = {0};
    if (!check_use(file->kind, use, problem) || !inspect_contents(file, &shape, problem)) return false;
    file->pixels = (size_t)shape.width * (size_t)shape.height;
    return use != INPUT_AS_BACKGROUND || !file->holds_values || check_sky_size(shape, problem);
}

static bool decode(const InputFile *file, PngLayout png_layout, Image *image, Text *problem)
{
    switch (file->kind.format) {
    case INPUT_JPEG: return jpeg_decode(file->bytes, file->count, image, problem);
    case INPUT_WEBP: return webp_decode(file->bytes, file->count, image, problem);
    case INPUT_TIFF: return tiff_decode(file->bytes, file->count, image, problem);
    case INPUT_RADIANCE: return radiance_decode(file->bytes, file->count, image, problem);
    case INPUT_EXR: return exr_decode(file->bytes, file->count, 3, image, problem);
    case INPUT_RAW: return raw_decode(file->bytes, file->count, image, problem);
    default: return png_decode(file->bytes, file->count, png_layout, image, problem);
    }
}

bool input_decode_picture(const InputFile *file, Image *image, Text *problem)
{
    return decode(file, PNG_AS_RGBA_8, image, problem);
}

bool input_decode_levels(const InputFile *file, Image *image, Text *problem)
{
    return decode(file, PNG_AS_RGBA_16, image, problem);
}

bool input_decode_values(const InputFile *file, ValueGrid *grid, Text *problem)
{
    if (file->kind.format == INPUT_NPY) return npy_decode(file->bytes, file->count, grid, problem);
    Image image;
    bool valid = file->kind.format == INPUT_EXR ? exr_decode(file->bytes, file->count, 1, &image, problem)
                                                : tiff_decode(file->bytes, file->count, &image, problem);
    *grid = (ValueGrid){image.shape.width, image.shape.height, (void *)image.samples};
    return valid;
}
